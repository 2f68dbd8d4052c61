// A question that must be answered first. `<dialog>` would need iOS 15.4.
import { around, findAll } from "./dom.js";

/**
 * Shows a `.veil` until one of its buttons with a `value`, or Escape, is pressed.
 * @param {HTMLElement} veil
 * @returns {Promise<string>} that value; "" for Escape
 */
export function ask(veil) {
  const opener = document.activeElement;
  const controls = () =>
    findAll("button, input, textarea, summary, [href]", veil).filter(
      (each) => each.offsetWidth > 0 && !each.matches("details:not([open]) :not(summary)"),
    );
  veil.hidden = false;
  controls()[0].focus();
  return new Promise((resolve) => {
    /** @param {string} value */
    function close(value) {
      veil.hidden = true;
      if (opener instanceof HTMLElement) opener.focus();
      resolve(value);
    }
    veil.onclick = ({ target, detail }) => {
      if (detail > 1) return; // a double tap's second half was meant for what was here before
      const value = around(target, "button")?.getAttribute("value");
      if (typeof value === "string") close(value);
    };
    veil.onkeydown = (event) => {
      if (event.key === "Escape") close("");
      if (event.key !== "Tab") return;
      event.preventDefault();
      const all = controls();
      const index = all.findIndex((each) => each === document.activeElement);
      all[(index + all.length + (event.shiftKey ? -1 : 1)) % all.length].focus();
    };
  });
}
