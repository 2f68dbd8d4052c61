// A rule's link opens its step ready to be tried, though the learner has done it before.
/** @import { Progress } from "./progress.js" */
import { around, findAll } from "./dom.js";

// A note for the next page, since a step's address has to stay the same.
const NOTE = "gamecore/again";

/** Call before the boards open. The step keeps its tick. @param {Progress} progress */
export function followRuleLinks(progress) {
  addEventListener("click", (event) => {
    const link = around(event.target, ".gc-board a[href]");
    if (link instanceof HTMLAnchorElement) swapNote(link.hash);
  });
  const wanted = swapNote("");
  if (!wanted || wanted !== location.hash) return;
  const id = decodeURIComponent(wanted.slice(1));
  const step = findAll("[data-step]").find((each) => each.dataset.step === id);
  progress.change(({ steps }) => {
    for (const cell of step ? findAll("[data-cell]", step) : []) {
      const record = steps[String(cell.dataset.cell)];
      // Help that was had on an unfinished try still counts against its star.
      const aided = record?.status !== "done" && Object(record?.save).star === false;
      if (record) record.save = aided ? { star: false } : null;
    }
  });
}

/** @param {string} hash @returns the note that was there */
function swapNote(hash) {
  try {
    const was = sessionStorage.getItem(NOTE);
    sessionStorage.setItem(NOTE, hash);
    return was;
  } catch {
    return null; // where nothing can be stored, every step opens unplayed anyway
  }
}
