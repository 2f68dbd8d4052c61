// All of one learner's progress as a file. docs/formats.md gives the format.
/** @import { Learner } from "./learners.js" */
/** @import { Stored } from "./progress.js" */
import { documentsIn } from "./files.js";
import { cleanName, keysUnder, load, prefixOf } from "./learners.js";
import { STATUSES, VERSION as STORED_VERSION } from "./progress.js";

const FORMAT = "gamecore-progress";
const VERSION = 1;
export const SIZE_LIMIT = 12 << 20; // a browser's whole storage, in UTF-16

/** @typedef {{ name: string, notebooks: Record<string, Stored> }} ProgressFile */

/** Its message is the name of a sentence in the page. */
export class Refused extends Error {}

/** @param {unknown} value */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {any} record */
const isRecord = (record) =>
  isObject(record) &&
  [...STATUSES, "read"].includes(record.status) &&
  typeof (record.edition ?? "") === "string" &&
  typeof (record.star ?? false) === "boolean" &&
  isObject(record.save ?? {});

/** A notebook's entry, less what is damaged. @param {string} key @returns {Stored | null} */
export function soundEntry(key) {
  const stored = load(key);
  if (stored?.version > STORED_VERSION) throw new Refused("newerHere");
  if (!isObject(stored?.steps)) return null;
  const steps = Object.entries(stored.steps).filter(([, record]) => isRecord(record));
  return { ...stored, version: STORED_VERSION, steps: Object.fromEntries(steps) };
}

/** @param {Learner} learner @returns {[name: string, text: string]} */
export function writeProgress({ id, name }) {
  const entries = keysUnder(prefixOf(id))
    .sort()
    .map((key) => /** @type {const} */ ([key.slice(prefixOf(id).length), soundEntry(key)]))
    .filter(([, stored]) => Object.keys(stored?.steps ?? {}).length);
  if (!entries.length) throw new Refused("nothingYet");
  const file = { format: FORMAT, version: VERSION, name, notebooks: Object.fromEntries(entries) };
  // In ASCII it outlives any editor's idea of an encoding.
  const text = JSON.stringify(file).replace(
    /[^ -~]/g,
    (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const day = new Date().toLocaleDateString("sv"); // year, month, day
  return [`${["gamecore", ...(name.match(/[\p{L}\p{N}]+/gu) ?? []), day].join("-")}.json`, text];
}

/** @param {string} text a file's, or a chat's with the file's in it @returns {ProgressFile} */
export function readProgress(text) {
  if (!text.trim()) throw new Refused("empty");
  const found = documentsIn(text).filter((each) => each.includes(FORMAT));
  if (new Set(found).size > 1) throw new Refused("several");
  if (!found.length) {
    if (text.includes("gamecore-game")) throw new Refused("game");
    if (text.includes("gamecore-result")) throw new Refused("result");
    throw new Refused(/"notebooks"|"edition"/.test(text) ? "damaged" : "foreign");
  }
  let file;
  try {
    file = JSON.parse(found[0]);
  } catch {
    throw new Refused("damaged");
  }
  if (file?.format !== FORMAT) throw new Refused("foreign");
  const entries = Object.values(file.notebooks ?? {});
  if (file.version > VERSION || entries.some((each) => each?.version > STORED_VERSION)) {
    throw new Refused("newer");
  }
  const sound = (/** @type {any} */ each) =>
    isObject(each?.steps) && Object.values(each.steps).every(isRecord);
  if (file.version !== VERSION || !isObject(file.notebooks) || !entries.every(sound)) {
    throw new Refused("damaged");
  }
  return { name: cleanName(String(file.name ?? "")), notebooks: file.notebooks };
}
