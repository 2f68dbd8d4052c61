// Keeps a board's work in the browser, whatever carries its messages.
/** @import { Progress } from "./progress.js" */
/** @import { Listener, Message, Transport } from "./transport.js" */
import { better } from "./progress.js";

/**
 * The board opens where it was left. If another tab has gone on since, it takes up that tab's work
 * and does not write over it.
 * @param {Transport} transport
 * @param {Progress} progress
 * @param {string} id the board's name in `progress`
 * @param {() => void} onStatus
 * @returns {Transport}
 */
export function keeping(transport, progress, id, onStatus) {
  /** @type {{ loads: boolean, awaited: boolean }[]} messages that have no answer yet */
  const asked = [];
  let known = "null"; // the stored save that the board stands on
  const stored = () => JSON.stringify(progress.steps()[id]?.save ?? null);

  /** @param {Message} message @param {boolean} awaited by the board */
  function ask(message, awaited) {
    asked.push({ loads: !("press" in message), awaited });
    transport.send(message);
  }

  /** @param {boolean} awaited */
  function catchUp(awaited) {
    if (stored() === known) return false;
    known = stored();
    ask({ resume: JSON.parse(known) }, awaited);
    return true;
  }

  /** @param {string} status @param {unknown} save */
  function keep(status, save) {
    if (asked.some((message) => message.loads) || catchUp(false)) return;
    const { status: was = "", star: had } = progress.steps()[id] ?? {};
    const star = had || Object(save).star || undefined; // once won, it outlasts its save
    const now = { status: better(status, was), star, save, time: Date.now() };
    if (now.status === was && JSON.stringify(save) === known) return;
    known = JSON.stringify(save);
    progress.change((all) => (all.steps[id] = now));
    if (now.status !== was || star !== had) onStatus();
  }

  /** @param {Listener} show */
  function listen(show) {
    known = stored();
    let restoring = known !== "null";
    transport.listen((screen, answers) => {
      const message = answers ? asked.shift() : undefined;
      if (restoring && !message) return; // the step's start would flash by
      restoring = false;
      show(screen, message?.awaited ?? false);
      if (message && !message.loads) keep(screen.status, screen.save);
    });
    if (restoring) ask({ restore: JSON.parse(known) }, false);
    document.addEventListener("visibilitychange", () => document.hidden || catchUp(false));
  }

  return { listen, send: (message) => catchUp(true) || ask(message, true) };
}
