// What the home page's template tells its scripts: the notebooks on offer, and its sentences.
import { byId, findAll } from "../../web/static/dom.js";

/**
 * @typedef {Record<string, string>} ByCell
 * @returns {{ key: string, title: string, editions: ByCell, names: ByCell }[]}
 */
export const notebooks = () =>
  findAll("[data-notebook]").map(({ dataset }) => ({
    key: String(dataset.notebook),
    title: String(dataset.title),
    editions: JSON.parse(String(dataset.today)),
    names: JSON.parse(String(dataset.names)),
  }));

/** @param {string} sentence its name @param {Record<string, unknown>} values */
export function say(sentence, values = {}) {
  /** @type {string} */
  const text = JSON.parse(String(byId("family").dataset.words))[sentence];
  return text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
