// Turns a part of the page into sentences that a voice can say.

const SILENT = "[hidden], [aria-hidden=true], .gc-rule, .gc-keys, script, style, pre, details";
const BLOCK = "p, li, div, h1, h2, h3, h4, tr, br, figcaption, .gc-heading, .gc-reward";
const LONGEST = 160; // letters. Chrome cuts an utterance off after about 15 seconds

/** @param {Node} node @returns {string} */
function textIn(node) {
  if (node instanceof Text) return node.data.replace(/\s+/g, " ");
  if (!(node instanceof Element) || node.matches(SILENT)) return "";
  if (node.matches("[data-say] .gc-cards")) return ""; // the sentence beside them names them
  const name = node.getAttribute("aria-label") ?? node.getAttribute("alt");
  const text = name === null ? [...node.childNodes].map(textIn).join("") : ` ${name} `;
  if (node.matches("td, th")) return `${text}, `;
  return node.matches(BLOCK) ? `\n${text}\n` : text;
}

/**
 * Voices skip some signs and spell out others, each in its own way.
 * @param {string} text
 * @param {Record<string, string>} words what hearing.html has for each sign, and for the parts of codes
 */
export function inWords(text, words) {
  return text
    .replace(/\b(\d+)-([a-z]+)\b/g, (code, shape, colour) =>
      words[colour] ? `${words.shape} ${shape} ${words[colour]}` : code,
    )
    .replace(/\b([A-Z])(\d+)\b/g, `${words.rule} $1 $2`)
    .replace(/(\d) ?– ?(?=\w)/g, `$1 ${words.range} `)
    .replace(/(^|[\s(])[−-](?=\d)/g, `$1${words.minus} `)
    .replace(/([\d)]) ?\/ ?(?=[\d(])/g, `$1 ${words["/"]} `)
    .replace(/[+−=×÷≈<>≤≥%]/g, (sign) => ` ${words[sign]} `)
    .replace(/ ?[→▸·|] ?/g, ", ")
    .replace(/[“”"*_`■✓✕]/g, "")
    .replace(/ +/g, " ")
    .replace(/ (?=[.,!?:;])/g, "");
}

/** Breaks at a comma if it can. @param {string} sentence @returns {string[]} */
function inBreaths(sentence) {
  if (sentence.length <= LONGEST) return [sentence];
  const [comma, space] = [", ", " "].map((mark) => sentence.lastIndexOf(mark, LONGEST - 1) + 1);
  const cut = comma > LONGEST / 3 ? comma : space || LONGEST;
  return [sentence.slice(0, cut).trim(), ...inBreaths(sentence.slice(cut).trim())];
}

/** @param {Element} element @param {Record<string, string>} words as for `inWords` */
export const sentencesOf = (element, words) =>
  inWords(textIn(element), words)
    .replace(/([.!?…]) /g, "$1\n")
    .split("\n")
    .map((sentence) => sentence.trim())
    .filter((sentence) => /[\p{L}\p{N}]/u.test(sentence))
    .flatMap(inBreaths);
