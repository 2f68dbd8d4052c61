// The page's two switches, for the voice and for sounds. web/templates/hearing.html draws them.
import { openReader } from "./aloud.js";
import { ask } from "./dialog.js";
import { around, byId, find } from "./dom.js";
import { openProgress } from "./progress.js";
import { newSounds, play, wakeSound } from "./sounds.js";

/** @param {boolean} sounds whether they are on until the learner chooses */
export function offerHearing(sounds) {
  const settings = openProgress(".settings");
  const on = { aloud: false, sounds };
  const reader = openReader(JSON.parse(String(byId("no-voice").dataset.words)), () => {
    choose("aloud", false);
    ask(byId("no-voice"));
  });

  function recall() {
    for (const name of /** @type {const} */ (["aloud", "sounds"])) {
      on[name] = Boolean(settings.read()[name] ?? on[name]);
      byId(name).setAttribute("aria-pressed", String(on[name]));
    }
    if (!on.aloud) reader.stop();
  }

  /** @param {keyof typeof on} name @param {boolean} value */
  function choose(name, value) {
    settings.change((saved) => (saved[name] = value));
    recall();
  }

  function readAll() {
    if (on.aloud && !document.hidden) reader.readAll();
    else reader.stop();
  }

  byId("aloud").onclick = () => {
    choose("aloud", !on.aloud);
    if (on.aloud) reader.wake();
    readAll();
  };
  byId("sounds").onclick = () => {
    choose("sounds", !on.sounds);
    if (on.sounds) wakeSound();
  };
  for (const type of ["click", "keydown"]) {
    addEventListener(type, () => on.sounds && wakeSound(), true);
  }
  // A new page may be refused speech until it is tapped, as always on iOS.
  document.addEventListener("click", ({ target }) => {
    if (on.aloud && !reader.hasSpoken() && !around(target, "#aloud")) readAll();
  });

  let step = "";
  addEventListener("gc-screen", (event) => {
    const { live, moved, pressed } = /** @type {CustomEvent} */ (event).detail;
    const board = /** @type {HTMLElement} */ (event.target);
    const was = step;
    step = find("[aria-current=step]", board)?.textContent ?? ""; // a class turns steps this way
    const names = newSounds(board, moved);
    if (document.hidden) return;
    if (on.sounds && live && step === was && !find("[data-quiet]", board)) play(names);
    if (on.aloud) reader.readNews(pressed);
  });
  addEventListener("hashchange", readAll);
  addEventListener("pagehide", reader.stop);
  addEventListener("storage", recall);
  addEventListener("pageshow", recall); // Back may bring the page as it was left
  document.addEventListener("visibilitychange", () => document.hidden && reader.stop());
  recall();
  readAll();
}
