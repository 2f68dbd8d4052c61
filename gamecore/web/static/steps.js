// Shows one step at a time, by the address, and keeps the strip's marks.
/** @import { Progress } from "./progress.js" */
import { around, byId, find, findAll } from "./dom.js";

/** @type {Record<string, number>} the keys that a presenter's clicker sends */
const TURNS = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 };

/** @param {Progress} progress */
export function turnSteps(progress) {
  const sections = findAll("[data-step]");
  const links = /** @type {HTMLAnchorElement[]} */ (findAll(".strip a"));
  const labels = links.map((link) => link.getAttribute("aria-label"));
  let current = 0;

  /** The cells that have a board, or may yet get one. @param {HTMLElement} section */
  const boardsIn = (section) =>
    findAll("[data-cell]:not([data-no-board])", section).map((cell) => String(cell.dataset.cell));

  function mark() {
    const steps = progress.steps();
    sections.forEach((section, index) => {
      const boards = boardsIn(section);
      const ids = boards.length ? boards : [String(section.dataset.step)];
      const all = ids.map((id) => steps[id]?.status ?? "");
      let status = all.some(Boolean) ? "tried" : "";
      if (all.includes("shown")) status = "shown";
      if (all.every((each) => each === "done" || each === "read")) status = "done";
      links[index].dataset.status = status;
      const label = [labels[index], byId("statuses").dataset[status]];
      links[index].setAttribute("aria-label", label.filter(Boolean).join(", "));
    });
    const done = links[current]?.dataset.status === "done";
    byId("next").classList.toggle("main", done);
    find(".turn")?.classList.toggle("due", done);
  }

  /** @param {Event} [event] */
  function show(event) {
    const wanted = links.findIndex((link) => link.hash === location.hash);
    const stored = sections.findIndex((section) => section.dataset.step === progress.read().at);
    current = wanted >= 0 ? wanted : Math.max(stored, 0);
    const section = sections[current];
    if (!section) return;
    history.replaceState(history.state, "", links[current].hash);
    sections.forEach((each, index) => {
      each.hidden = index !== current;
      if (each.hidden) links[index].removeAttribute("aria-current");
      else links[index].setAttribute("aria-current", "step");
    });
    byId("back").toggleAttribute("disabled", current === 0);
    byId("next").hidden = current === sections.length - 1;
    byId("finish").hidden = !byId("next").hidden;
    progress.change((saved) => {
      saved.at = String(section.dataset.step);
      if (!boardsIn(section).length) saved.steps[saved.at] = { status: "read" };
    });
    mark();
    links[current].scrollIntoView({ inline: "center", block: "nearest" });
    scrollTo(0, 0);
    if (event) find("h2", section)?.focus({ preventScroll: true });
  }

  /** @param {number} by */
  function turn(by) {
    if (links[current + by]) location.hash = links[current + by].hash;
  }

  byId("back").onclick = () => turn(-1);
  byId("next").onclick = () => turn(1);
  addEventListener("hashchange", show);
  addEventListener("storage", mark);
  addEventListener("keydown", (event) => {
    const by = TURNS[event.key];
    const busy = around(event.target, "input, select, textarea, .dialog, [role=slider]");
    if (!by || busy || sections.length < 2) return;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    turn(by);
  });

  show();
  return { mark };
}
