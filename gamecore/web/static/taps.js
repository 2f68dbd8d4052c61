// The second tap of a double tap must not hit whatever the first has brought under the finger.
import { around } from "./dom.js";

export const DOUBLE_TAP = 350;
// For a click that the system counts as double, and for a link, which takes the learner away.
const SLOW_DOUBLE = 700;
const NEAR = 24; // pixels

let first = { at: -Infinity, x: 0, y: 0, repeats: "" };
let touching = false;
let spent = false; // the finger that is down has had its press, as it landed

/** Note a tap that has pressed a button. @param {MouseEvent} event @param {HTMLElement} button */
export function tapped({ type, timeStamp, clientX, clientY }, button) {
  const repeats = "repeat" in button.dataset ? String(button.dataset.press) : "";
  first = { at: timeStamp, x: clientX, y: clientY, repeats };
  spent = type === "pointerdown";
}

/** @param {MouseEvent} event */
export function isSecondTap({ target, timeStamp, clientX, clientY, detail }) {
  const soon =
    timeStamp - first.at < (detail > 1 || around(target, "a") ? SLOW_DOUBLE : DOUBLE_TAP);
  if (around(target, "[data-repeat]")?.dataset.press === first.repeats) return false;
  return soon && Math.hypot(clientX - first.x, clientY - first.y) < NEAR;
}

/** @param {MouseEvent} event */
function dropSecondClick(event) {
  if (event.detail === 0) return; // a key, or a script
  // A mouse counts its own clicks. A finger on an iPhone doesn't, and a link is too costly to risk.
  const doubtful = event.detail > 1 || touching || around(event.target, "a") !== null;
  const second = spent || (doubtful && isSecondTap(event));
  spent = false;
  if (!second) return;
  event.preventDefault();
  event.stopPropagation();
}

// On the whole page, since a board that shrinks brings the page's own links under the finger.
addEventListener("click", dropSecondClick, true);
addEventListener(
  "pointerdown",
  (event) => {
    touching = event.pointerType !== "mouse";
    spent = false;
  },
  true,
);
