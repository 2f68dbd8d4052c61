// Files that a learner keeps or opens.

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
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
