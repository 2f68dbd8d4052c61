// A lesson's bar, whether the browser turns its steps or the class's server does.
import { around, find } from "./dom.js";

const DOUBLE_TAP = 350;
const FINGER = 24; // px

/** @param {boolean} open */
function showMenu(open) {
  find("#steps")?.setAttribute("aria-expanded", String(open));
}

export function workBar() {
  let last = { at: -Infinity, x: 0, y: 0 };

  // A step's own "next" gives way to the next step's buttons, which a second tap must not press.
  /** @param {MouseEvent} event */
  function dropSecondTap(event) {
    const near = Math.hypot(event.clientX - last.x, event.clientY - last.y) < FINGER;
    if (!event.detail || !near || event.timeStamp - last.at > DOUBLE_TAP) return;
    event.preventDefault();
    event.stopPropagation();
  }

  addEventListener("click", dropSecondTap, true);
  addEventListener("click", (event) => {
    const toggle = around(event.target, "#steps");
    showMenu(toggle?.getAttribute("aria-expanded") === "false");
    if (!around(event.target, "[data-onward]")) return;
    find("#next")?.click();
    last = { at: event.timeStamp, x: event.clientX, y: event.clientY };
  });
  addEventListener("focusin", ({ target }) => {
    if (!around(target, "#steps, .menu")) showMenu(false);
  });
  addEventListener("keydown", ({ key }) => {
    const toggle = find("#steps[aria-expanded=true]");
    if (key !== "Escape" || !toggle) return;
    showMenu(false);
    toggle.focus();
  });
}
