// Ties a lesson's page to its kernel. The page knows this module as the promise `gamecorePage`,
// and voila/index.html.j2 calls it as the cells run.
/** @import { View } from "../../../web/static/widget.js" */
import { copyOf, find, findAll } from "../../../web/static/dom.js";
import { openShell } from "../../../web/static/shell.js";
import { throughWidget } from "../../../web/static/widget.js";
import { awaitKernel, heal } from "./healing.js";
import { openKernel } from "./kernel.js";
import { base, check, kernel, timed, trouble, watch } from "./server.js";

const BOARD = "application/vnd.gamecore.board+json";

const shell = openShell();
/** @type {ReturnType<typeof openKernel>} */
let line;
const awaited = new Set(findAll("[data-cell]").map((cell) => cell.dataset.cell));

export { heal };

export function connect() {
  const wanted = async () => (await check()) && !trouble.kernel;
  line = openKernel(`${base}api/kernels/${kernel()}/channels`, wanted);
}

/** Also the view of a board that Voila's front end shows inside another widget. @param {View} view */
export function render({ model, el }) {
  const add = () => shell.addBoard(el, timed(throughWidget(model)), model.get("_language"));
  if (el.isConnected) return void add();
  const watcher = new ResizeObserver(() => {
    if (!el.isConnected) return;
    watcher.disconnect();
    add();
  });
  watcher.observe(el);
}

/** @param {HTMLElement} cell @param {any} output */
function show(cell, output) {
  const board = output.data?.[BOARD];
  const node = cell.appendChild(
    document.createElement(board ? "div" : output.data ? "script" : "pre"),
  );
  if (board) return render({ model: line.modelOf(board.id, board), el: node });
  if (output.data) node.setAttribute("type", "application/vnd.voila.cell-output+json");
  node.textContent = output.text ?? JSON.stringify({ ...output, trusted: true });
}

/** @param {string} id @param {any[]} outputs */
export function place(id, outputs) {
  awaited.delete(id);
  const cell = find(`[data-cell="${CSS.escape(id)}"]`);
  const failed = outputs.some((output) => output.output_type === "error");
  if (!cell) return failed && find("main")?.prepend(copyOf("failed"));
  if (!outputs.some((output) => output.data?.[BOARD])) cell.replaceChildren();
  cell.toggleAttribute("data-no-board", !failed && !outputs.some((output) => output.data));
  for (const output of outputs) if (output.data || output.text) show(cell, output);
  if (failed) cell.append(copyOf("failed"));
  shell.mark();
}

// A line that drops while widgets load leaves Voila's English error in their place.
function replaceBrokenWidgets() {
  for (const widget of findAll(".cell > .jupyter-widgets:not(:empty)")) {
    if (!widget.firstElementChild) widget.replaceWith(copyOf("failed"));
  }
}

function loaded() {
  watch();
  awaitKernel(awaited.size ? undefined : line);
  setInterval(replaceBrokenWidgets, 4000);
}

// A page that is cut short becomes complete too, but may have no load event.
function whenComplete() {
  if (document.readyState === "complete") setTimeout(loaded);
  else document.addEventListener("readystatechange", whenComplete, { once: true });
}
whenComplete();
