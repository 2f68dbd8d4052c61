// Keeps a running clock's digits up to date between screens. Python says when the time is up.
import { find } from "./dom.js";

/**
 * @param {HTMLElement} body
 * @param {() => number} elapsed milliseconds since the screen was painted
 * @returns {() => void} to call after each drawing
 */
export function countDown(body, elapsed) {
  let timer = 0;
  return function update() {
    clearTimeout(timer);
    const clock = find("[data-left]", body);
    if (!clock || !body.isConnected) return;
    const left = Math.max(Number(clock.dataset.left) - elapsed(), 0);
    const seconds = Math.ceil(left / 1000);
    const digits = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    clock.textContent = String(clock.textContent).replace(/\d+:\d\d/, digits);
    if (left) timer = setTimeout(update, (left % 1000) + 20);
  };
}
