// Large type for the back of the room, with a step's text beside its table.
import { byId, find, findAll } from "./dom.js";
import { openProgress } from "./progress.js";

export function offerProjector() {
  for (const section of findAll("[data-step]")) {
    const cell = find(".cell", section);
    const text = cell?.previousElementSibling;
    if (!(text instanceof HTMLElement) || !cell || cell.nextElementSibling) continue;
    new MutationObserver(() => {
      const table = find(".gc-layout:not(.gc-pictured):not(.gc-bare) > .gc-stage", cell);
      section.classList.toggle("beside", Boolean(table));
      section.classList.toggle("plotted", Boolean(find(".gc-plotted", cell)));
    }).observe(cell, { childList: true, subtree: true });
    new ResizeObserver(() => {
      const height = text.offsetTop + text.offsetHeight - section.offsetTop;
      section.style.setProperty("--intro", `${height + 8}px`);
    }).observe(text);
  }

  const settings = openProgress(".settings");
  function project() {
    const on = settings.read().projector === true;
    document.documentElement.classList.toggle("projector", on);
    byId("projector").setAttribute("aria-pressed", String(on));
  }
  byId("projector").onclick = () => {
    settings.change((saved) => (saved.projector = !saved.projector));
    project();
  };
  project();
}
