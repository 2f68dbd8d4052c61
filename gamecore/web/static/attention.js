// Where the focus goes when a screen changes, and what is new on it.
import { find, findAll } from "./dom.js";

const FOCUSABLE = "[tabindex], [href], button, input, select, textarea, summary";

/**
 * When the focused control goes, the focus stays as near to it as it can.
 * @param {HTMLElement} root
 * @param {Node | null} held
 * @param {Node} within
 */
export function keepFocus(root, held, within) {
  if (held instanceof Element && within.contains(held) && held.matches(FOCUSABLE)) return;
  for (const place of [find('div[tabindex="-1"]', root), root]) {
    if (place !== document.activeElement) place?.focus({ preventScroll: true });
    if (place === document.activeElement) return;
  }
}

/**
 * What drawing `next` into `body` will turn this node into, if anything.
 * @param {Node} node
 * @param {Node} body
 * @param {Node} next
 * @returns {Node | null}
 */
export function heir(node, body, next) {
  const parent = node.parentNode;
  if (node === body || !parent) return next;
  const index = [...parent.childNodes].findIndex((child) => child === node);
  const found = heir(parent, body, next)?.childNodes[index];
  return found?.nodeName === node.nodeName ? found : null;
}

/** @param {Element} body */
const sayings = (body) => findAll("[data-say]:not(.gc-log), .gc-log[data-say] > li", body);

/** @param {Node} node */
export const textOf = (node) => node.textContent?.trim() ?? "";

/**
 * Call this before drawing, and what it returns after, for the sentences that are new.
 * @param {Element} body
 */
export function watchNews(body) {
  const before = sayings(body).map(textOf);
  return () =>
    sayings(body).filter((node) => {
      const index = before.indexOf(textOf(node));
      if (index >= 0) before.splice(index, 1);
      return index < 0 && textOf(node);
    });
}
