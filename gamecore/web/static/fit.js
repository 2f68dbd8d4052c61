// Tells the style how much room a board has, since old phones have no container queries.
// In a part of the page marked `data-fit`, the board also keeps to the screen's height.
import { around, find } from "./dom.js";

const WIDE = 40; // em
const MARGIN = 6; // px under the board
const TRIES = 3;
const STAGE = ".gc-tabled > .gc-stage";

/**
 * Writes only what has changed, so that most screens are laid out once.
 * @param {HTMLElement} node @param {string} name @param {number} pixels
 */
function set(node, name, pixels) {
  const value = `${Math.floor(pixels)}px`;
  if (node.style.getPropertyValue(name) !== value) node.style.setProperty(name, value);
}

/** @param {HTMLElement} stage */
const tableOn = (stage) => /** @type {HTMLElement} */ (stage.firstElementChild);

/** @param {HTMLElement} root a board */
export function fitter(root) {
  let [known, knownTable] = ["", ""];

  const offered = () => parseFloat(root.style.getPropertyValue("--gc-left"));

  /**
   * A table is told the room that is left for it. One that was offered more, and fits, stays as it is.
   * @param {HTMLElement} stage
   */
  function offerRoom(stage) {
    const size = `${stage.clientWidth} ${stage.clientHeight}`;
    const room = stage.clientHeight;
    const content = offered() >= room && tableOn(stage).offsetHeight <= room;
    if (size !== known && !content) set(root, "--gc-left", room);
    known = size;
  }

  /** If it then takes more, it is told less. @param {HTMLElement} stage */
  function squeeze(stage) {
    const table = tableOn(stage);
    let room = Math.min(offered(), stage.clientHeight);
    for (let tried = 0; tried < TRIES; tried++) {
      const over = table.offsetHeight - stage.clientHeight;
      if (over <= 0) return;
      set(root, "--gc-left", (room -= over * 1.25 + 1));
    }
  }

  /** @param {HTMLElement} host @param {boolean} wide @returns the stage, if it has a height */
  function fitHeight(host, wide) {
    const layout = find(host.dataset.fit || ".gc-layout, .gc-game", root);
    const intro = find(".intro", host);
    const screen = document.documentElement.clientHeight;
    const top = ((intro ?? layout)?.getBoundingClientRect().top ?? 0) + scrollY;
    const fits = layout !== null && top < screen * 0.4; // else a long text comes first
    const has = (/** @type {string} */ name) => fits && layout.classList.contains(name);
    // A lab is read from top to bottom, except on a projector.
    const projected = wide && has("gc-lab") && around(root, ".projector, .teacher") !== null;
    host.classList.toggle("gc-fit", has("gc-step"));
    host.classList.toggle("gc-beside", projected || (wide && has("gc-step") && !has("gc-bare")));
    host.classList.toggle("gc-plot", has("gc-plotted"));
    if (!fits) return null;
    set(host, "--gc-around", top + MARGIN);
    set(host, "--gc-height", screen - top - MARGIN);
    set(host, "--gc-intro", intro?.offsetHeight ?? 0);
    return find(STAGE, host);
  }

  function measure() {
    const width = root.clientWidth;
    if (!width) return null;
    const wide = width >= WIDE * parseFloat(getComputedStyle(root).fontSize);
    const host = around(root, "[data-fit]");
    const stage = host && fitHeight(host, wide);
    set(root, "--gc-width", width);
    root.classList.toggle("gc-wide", wide);
    return stage;
  }

  /** A new kind of table has no size worth keeping, so it is laid out only once its room is known. */
  function roomForNewTable() {
    const stage = find(STAGE, root);
    const [before, kind] = [knownTable, stage?.firstElementChild?.className ?? ""];
    if (kind === before) return;
    [known, knownTable] = ["", kind];
    // Elsewhere a stage would shrink without its table, and the page would scroll.
    if (!stage || (before && !around(root, ".gc-fit"))) return;
    stage.style.setProperty("content-visibility", "hidden");
    if (measure()) set(root, "--gc-left", stage.clientHeight);
    stage.style.removeProperty("content-visibility");
  }

  function fit() {
    roomForNewTable();
    const stage = measure();
    if (!stage) return;
    offerRoom(stage);
    squeeze(stage);
  }

  /** The rest waits for the next frame, which has to lay the page out anyway. */
  function fitSoon() {
    roomForNewTable();
    requestAnimationFrame(fit);
  }

  return { fit, fitSoon };
}
