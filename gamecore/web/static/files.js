// Reads the files that a learner opens, and text that is pasted in their place.

/** UTF-8, or UTF-16 as Notepad and PowerShell write it. @param {File} file */
export async function readText(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const [first, second] = bytes;
  if (first === 0xfe || first === 0) return new TextDecoder("utf-16be").decode(bytes);
  return new TextDecoder(first === 0xff || second === 0 ? "utf-16le" : "utf-8").decode(bytes);
}

/** The first JSON object in a text, or as much of it as there is. @param {string} text */
function objectIn(text) {
  const rest = text.slice(Math.max(text.search(/\{\s*"/), 0));
  let [depth, quoted] = [0, false];
  for (const { 0: mark, index = 0 } of rest.matchAll(/\\.|["{}]/g)) {
    if (mark === '"') quoted = !quoted;
    else if (!quoted && mark === "{") depth += 1;
    else if (!quoted && mark === "}" && --depth === 0) return rest.slice(0, index + 1);
  }
  return rest;
}

/**
 * Our files in a text, without the chat around them, its line breaks and its curly quotes.
 * A text with none is given back, for its reader to refuse.
 * @param {string} text
 */
export function documentsIn(text) {
  const straight = /[“”]format[“”]/.test(text) ? text.replace(/[“”]/g, '"') : text;
  const plain = straight.replace(/[\r\n\u200b\ufeff]/g, "").replace(/\u00a0/g, " ");
  const pieces = plain.split(/(?=\{\s*"format"\s*:)/).map(objectIn);
  const found = pieces.filter((piece) => /"format"\s*:/.test(piece));
  return found.length ? found : [text];
}

/**
 * A file as a press's fields. Python says what is wrong with it, so one that is too big still
 * sends its size.
 * @param {File} file
 * @param {number} limit
 * @returns {Promise<Record<string, string>>}
 */
export async function upload(file, limit) {
  const about = { file_name: file.name, file_size: String(file.size) };
  if (file.size > limit) return about;
  const reader = new FileReader();
  reader.readAsDataURL(file);
  await new Promise((done) => (reader.onloadend = done));
  return { ...about, file: String(reader.result).split(",")[1] ?? "" };
}
