// Answers a board from its stored screens until Python is up, and then from Python.
/** @import { Listener, Message, Screen, Transport } from "../../../web/static/transport.js" */
/** @import { Starter } from "./starter.js" */
/** @import { Stored } from "./stored.js" */

/**
 * @param {string} id
 * @param {Stored} stored
 * @param {Starter} python
 * @returns {Transport}
 */
export function handover(id, stored, python) {
  /** @type {Listener} */
  let listener;
  /** @type {Screen | null} */
  let current = null;
  /** @type {Message[]} taken by the stored screens, and not yet by Python */
  let untold = [];
  /** @type {(Message | null)[]} for Python to answer; null asks for the first screen */
  const waiting = [];
  /** @type {Message | null} a step's save that only Python can put back */
  let putOff = null;
  let [live, busy, life] = [false, false, 0];

  /** @type {Listener} */
  function show(screen, answers) {
    current = screen;
    listener(screen, answers);
  }

  /** The learner may go on with what is stored, so no press is left waiting. */
  function refuse(error = "") {
    while (current && waiting[0] && "press" in waiting[0]) {
      waiting.shift();
      show({ ...current, error }, true);
    }
  }

  /** @param {Message} message */
  function answerFromStore(message) {
    if (live || waiting.some((each) => !each || !("press" in each))) return false;
    if (stored.take(message)) {
      refuse();
      // A stored race leaves the reaction time out, and Python must arrive at the same screen.
      untold.push("press" in message ? { ...message, ms: 0 } : message);
      putOff = null;
    } else if (stored.step && "restore" in message) putOff = message;
    else return false;
    show(/** @type {Screen} */ (stored.screen()), true);
    return true;
  }

  /** @param {Message[]} messages */
  function tell(messages) {
    // A new worker knows nothing of the old one's boards.
    if (live && life !== python.life) untold = current?.save ? [{ restore: current.save }] : [];
    life = python.life;
    return python.ask(id, [...untold.splice(0), ...messages]);
  }

  async function work() {
    if (busy) return;
    busy = true;
    let trouble = "";
    while (waiting.length && (await python.need(() => waiting.length > 0))) {
      if (!waiting.length) break;
      const [message] = waiting;
      try {
        const answer = tell(message && !trouble ? [message] : []);
        live = true;
        const screen = await answer;
        waiting.shift();
        show(trouble ? { ...screen, error: trouble } : screen, message !== null);
        trouble = "";
      } catch (error) {
        console.warn(error);
        if (trouble) break;
        trouble = python.texts.failed; // ask again, for the screen as it was before this message
      }
    }
    busy = false;
    refuse(trouble || python.why());
  }

  // Python first makes the board and plays what it missed, while the stored screens go on.
  async function takeOver() {
    if (live || waiting.length) return work();
    if (putOff) {
      untold.push(putOff);
      waiting.push(null);
      return work();
    }
    const told = [...untold];
    try {
      await tell([]);
      live = true;
    } catch {
      untold.unshift(...told); // this cell can't run here, so its stored screens stay in use
    }
  }

  return {
    listen(given) {
      listener = given;
      const first = stored.screen();
      if (first) show(first, false);
      else waiting.push(null);
      if (!stored.step) python.need(() => true);
      // After any save that the page is about to send.
      setTimeout(() => python.whenUp(takeOver));
    },
    send(message) {
      if (answerFromStore(message)) {
        if ("press" in message) python.soon();
      } else {
        waiting.push(message);
        work();
      }
    },
  };
}
