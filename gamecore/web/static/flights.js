// Cards that travel from place to place.
/** @import { Flight } from "./transport.js" */
import { addDiv, findAll } from "./dom.js";
import { draw } from "./draw.js";

const GHOST = 96; // px, as .gc-ghost in board.css
const GHOSTS_KEPT = 16;

/** @type {WeakMap<Element, string>} */
const artOf = new WeakMap();

/** @typedef {{ node: HTMLElement, x: number, y: number, size: number } | null} Place */

/**
 * The box of each named place, relative to the board. Cards of one flight share out a place.
 * @param {HTMLElement} root
 * @param {string[]} names
 * @returns {Place[]}
 */
export function locate(root, names) {
  if (!names.length) return [];
  const origin = root.getBoundingClientRect();
  /** @type {Record<string, number>} */
  const seen = {};
  return names.map((name) => {
    const all = findAll(`[data-at="${name}"]`, root);
    if (!all.length) return null;
    seen[name] = (seen[name] ?? -1) + 1;
    const node = all[seen[name] % all.length];
    const box = node.getBoundingClientRect();
    const x = box.left + box.width / 2 - origin.left;
    const y = box.top + box.height / 2 - origin.top;
    return { node, x, y, size: Math.max(Math.min(box.width, box.height), 18) };
  });
}

/**
 * The flying cards, as yet unseen. They have one size, so one that has flown before needs no layout.
 * @param {HTMLElement} sky
 * @param {Flight[]} flights
 */
export function ready(sky, flights) {
  if (sky.children.length > GHOSTS_KEPT) sky.replaceChildren();
  const idle = findAll(".gc-ghost", sky);
  return flights.map(([art], index) => {
    const at = idle.findIndex((each) => artOf.get(each) === art);
    const ghost = at < 0 ? addDiv(sky, "gc-ghost") : idle.splice(at, 1)[0];
    if (at < 0) draw(ghost, art);
    artOf.set(ghost, art);
    ghost.style.zIndex = String(index);
    return ghost;
  });
}

/**
 * @param {HTMLElement[]} ghosts from `ready`
 * @param {Flight[]} flights
 * @param {Place[]} sources
 * @param {Place[]} targets
 * @param {number} pace milliseconds for a beat
 */
export function fly(ghosts, flights, sources, targets, pace) {
  return flights.flatMap(([, , , beat, rests], index) => {
    const [from, to, ghost] = [sources[index], targets[index], ghosts[index]];
    if (!from || !to) return [];
    const frames = [from, to].map(({ x, y, size }) => ({
      opacity: 1,
      transform: `translate(${x}px, ${y}px) translate(-50%, -50%) scale(${size / GHOST})`,
    }));
    const timing = { delay: beat * pace, duration: pace, easing: "ease-out" };
    const trip = ghost.animate(frames, { ...timing, fill: rests ? "backwards" : "none" });
    if (!("lands" in to.node.dataset)) return [trip];
    return [trip, to.node.animate({ opacity: [0, 0] }, (beat + 1) * pace)];
  });
}
