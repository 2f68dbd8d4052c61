// Shows one step at a time, by the address, and keeps the strip's marks.
function turnSteps(progress) {
  const $ = (id) => document.getElementById(id);
  const sections = [...document.querySelectorAll("[data-step]")];
  const links = [...document.querySelectorAll(".strip a")];
  const labels = links.map((link) => link.ariaLabel);
  let current = 0;

  function mark() {
    const { steps } = progress.read();
    sections.forEach((section, index) => {
      const cells = [...section.querySelectorAll("[data-cell]:not(:empty)")];
      const ids = cells.length ? cells.map((cell) => cell.dataset.cell) : [section.dataset.step];
      const all = ids.map((id) => steps[id]?.status ?? "");
      const done = all.every((status) => status === "done" || status === "read");
      const status = done ? "done" : all.includes("shown") ? "shown" : all.some(Boolean) ? "tried" : "";
      links[index].dataset.status = status;
      links[index].ariaLabel = [labels[index], $("statuses").dataset[status]].filter(Boolean).join(", ");
    });
    const due = $("next").classList.toggle("main", links[current]?.dataset.status === "done");
    $("next").parentElement.classList.toggle("due", due);
  }

  function show(event) {
    const wanted = links.findIndex((link) => link.hash === location.hash);
    const stored = sections.findIndex((section) => section.dataset.step === progress.read().at);
    current = wanted >= 0 ? wanted : Math.max(stored, 0);
    const section = sections[current];
    if (!section) return;
    history.replaceState(null, "", links[current].hash);
    sections.forEach((each, index) => {
      each.hidden = index !== current;
      links[index].ariaCurrent = each.hidden ? null : "step";
    });
    $("back").disabled = current === 0;
    $("next").hidden = current === sections.length - 1;
    $("finish").hidden = !$("next").hidden;
    progress.change((saved) => {
      saved.at = section.dataset.step;
      if (!section.querySelector("[data-cell]:not(:empty)")) saved.steps[saved.at] = { status: "read" };
    });
    mark();
    links[current].scrollIntoView({ inline: "center", block: "nearest" });
    scrollTo(0, 0);
    if (event) section.querySelector("h2").focus({ preventScroll: true });
  }

  function turn(by) {
    if (links[current + by]) location.hash = links[current + by].hash;
  }

  $("back").onclick = () => turn(-1);
  $("next").onclick = () => turn(1);
  addEventListener("hashchange", show);
  // A presenter's clicker sends these keys.
  addEventListener("keydown", (event) => {
    const by = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 }[event.key];
    const busy = event.target.closest?.("input, select, textarea, dialog, [role=slider]");
    if (!by || busy || sections.length < 2 || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    turn(by);
  });

  for (const section of sections) {
    const cell = section.querySelector(".cell");
    if (!cell?.previousElementSibling || cell.nextElementSibling) continue;
    new MutationObserver(() => {
      const table = cell.querySelector(".gc-layout:not(.gc-pictured):not(.gc-bare) > .gc-stage");
      section.classList.toggle("beside", Boolean(table));
    }).observe(cell, { childList: true, subtree: true });
    const text = cell.previousElementSibling;
    new ResizeObserver(() => {
      const height = text.offsetTop + text.offsetHeight - section.offsetTop;
      section.style.setProperty("--intro", `${height + 8}px`);
    }).observe(text);
  }

  function project(on) {
    document.documentElement.classList.toggle("projector", on);
    $("projector").ariaPressed = on;
  }
  const settings = openProgress(".settings");
  project(settings.read().projector === true);
  $("projector").onclick = () => settings.change((saved) => project((saved.projector = !saved.projector)));

  show();
  return { mark };
}
