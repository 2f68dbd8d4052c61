// Shows one step at a time, by the address, and keeps the strip's marks.
/** @import { Progress } from "./progress.js" */
import { around, byId, find, findAll } from "./dom.js";
import { drawEnding } from "./ending.js";
import { statusOf } from "./progress.js";

const END = "#.end"; // no cell's id has a dot

/** @type {Record<string, number>} the keys that a presenter's clicker sends */
const TURNS = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 };

/** @param {Progress} progress */
export function turnSteps(progress) {
  const sections = findAll("[data-step]");
  const links = /** @type {HTMLAnchorElement[]} */ (findAll(".strip a"));
  const labels = links.map((link) => link.getAttribute("aria-label"));
  const ending = find("#ending");
  const main = ending ? links.slice(0, Number(ending.dataset.after)) : links;
  // Each screen in order, with its address. The ending also follows the later part.
  const screens = sections.map((section, index) => ({ section, hash: links[index].hash }));
  if (ending) screens.splice(main.length, 0, { section: ending, hash: END });
  let current = 0;

  /** The cells that have a board, or may yet get one. @param {HTMLElement} section */
  const boardsIn = (section) =>
    findAll("[data-cell]:not([data-no-board])", section)
      .filter((cell) => !cell.closest(".summary")) // it is read even before its pictures come
      .map((cell) => String(cell.dataset.cell));

  function mark() {
    const steps = progress.steps();
    sections.forEach((section, index) => {
      const boards = boardsIn(section);
      const status = statusOf(boards.length ? boards : [String(section.dataset.step)], steps);
      links[index].dataset.status = status;
      const star = links[index].toggleAttribute(
        "data-star",
        boards.some((id) => steps[id]?.star),
      );
      const { dataset } = byId("statuses");
      const label = [labels[index], dataset[status], star && dataset.star];
      links[index].setAttribute("aria-label", label.filter(Boolean).join(", "));
      find(".onward", section)?.classList.toggle("due", status === "done");
      find(".onward .button", section)?.classList.toggle("main", status === "done");
    });
    const index = sections.indexOf(screens[current]?.section);
    const part = index < main.length ? main : links;
    const done = part.filter((link) => link.dataset.status === "done");
    byId("next").classList.toggle("main", links[index]?.dataset.status === "done");
    byId("place").textContent = links[1] && index >= 0 ? `${index + 1}/${part.length}` : "";
    find(".meter i")?.style.setProperty("width", `${(100 * done.length) / part.length}%`);
    if (ending && index < 0) drawEnding(main);
  }

  /** @param {Event} [event] */
  function show(event) {
    const wanted = screens.findIndex(({ hash }) => hash === location.hash);
    const { at = "" } = progress.read();
    const stored = screens.findIndex(({ section }) => section.dataset.step === at);
    current = wanted >= 0 ? wanted : Math.max(stored, 0);
    if (!screens.length) return;
    const { section, hash } = screens[current];
    history.replaceState(null, "", hash);
    for (const each of screens) each.section.hidden = each.section !== section;
    for (const link of links) {
      if (link.hash === hash) link.setAttribute("aria-current", "step");
      else link.removeAttribute("aria-current");
    }
    byId("back").toggleAttribute("disabled", current === 0);
    byId("next").toggleAttribute("disabled", !following());
    if (section !== ending) {
      progress.change((saved) => {
        saved.at = String(section.dataset.step);
        if (!boardsIn(section).length) saved.steps[saved.at] = { status: "read" };
      });
    }
    mark();
    find(".strip [aria-current]")?.scrollIntoView({ inline: "center", block: "nearest" });
    scrollTo(0, 0);
    if (event) find("h2", section)?.focus({ preventScroll: true });
  }

  function following() {
    const later = ending?.hidden ? END : undefined;
    return screens[current + 1]?.hash ?? later;
  }

  /** @param {number} by */
  function turn(by) {
    const hash = by > 0 ? following() : screens[current - 1]?.hash;
    if (hash) location.hash = hash;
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
