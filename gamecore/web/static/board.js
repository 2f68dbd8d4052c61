// Shows the screens that Python draws, and sends back what is pressed. It knows no rules.

const BEAT = 450; // as in gamecore.activities.sitting
const QUICK_BEAT = 160; // where a card must be read at once
const DOUBLE_TAP = 350;
const AT_ONCE = 50; // an answer that comes sooner needs no sign that it is on its way
const PATIENCE = 6000;
const TYPING = 120;
const FOCUSABLE = "[tabindex], [href], button, input, select, textarea, summary";

const ART = /<svg viewBox="[^"]*" aria-hidden="true"[^]*?<\/svg>/g;
const ART_KEPT = 1000;

const still = matchMedia("(prefers-reduced-motion: reduce)");
const pictures = new Map();
let numbered = 0;

function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

// Most of a screen is pictures that were shown before. Each is parsed once, and compared by number.
function draw(parent, html, prepare) {
  if (pictures.size > ART_KEPT) pictures.clear();
  const used = {};
  const outline = html.replace(ART, (text) => {
    if (text.includes("<svg", 1)) return text; // the match ends with an inner one
    if (!pictures.has(text)) pictures.set(text, [++numbered, parse(`<svg data-art="${numbered}"${text.slice(4)}`)]);
    const [number, picture] = pictures.get(text);
    used[number] = picture;
    return `<svg data-art="${number}"></svg>`;
  });
  const next = parse(outline);
  prepare?.(next);
  morph(parent, next);
  for (const gap of parent.querySelectorAll("svg[data-art]:not([viewBox])")) {
    gap.replaceWith(used[gap.dataset.art].cloneNode(true));
  }
}

// Changes only what differs, so that focus, typing and a press under way all survive.
function morph(old, next) {
  const wanted = [...next.childNodes];
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
  wanted.forEach((node, index) => {
    const current = old.childNodes[index];
    if (!current) return old.append(node);
    if (current.isEqualNode(node)) return;
    if (node.nodeName === "svg" && node.dataset.art && node.dataset.art === current.dataset?.art) return;
    if (current.nodeName !== node.nodeName || !(node instanceof HTMLElement)) {
      return current.replaceWith(node);
    }
    for (const name of current.getAttributeNames()) {
      if (!node.hasAttribute(name) && name !== "open") current.removeAttribute(name);
    }
    const field = node.nodeName === "INPUT" && node.type !== "file" && current !== document.activeElement;
    const retyped = field && current.getAttribute("value") !== node.getAttribute("value");
    for (const name of node.getAttributeNames()) {
      if (current.getAttribute(name) !== node.getAttribute(name)) current.setAttribute(name, node.getAttribute(name));
    }
    if (retyped) current.value = node.value;
    morph(current, node);
  });
}

function element(tag, className, parent) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

// The box of each flight's place, relative to the board. Cards of one flight share out a place.
function locate(root, flights, end) {
  if (!flights.length) return [];
  const origin = root.getBoundingClientRect();
  const seen = {};
  return flights.map((flight) => {
    const all = root.querySelectorAll(`[data-at="${flight[end]}"]`);
    if (!all.length) return null;
    const node = all[(seen[flight[end]] = (seen[flight[end]] ?? -1) + 1) % all.length];
    const box = node.getBoundingClientRect();
    const x = box.left + box.width / 2 - origin.left;
    const y = box.top + box.height / 2 - origin.top;
    return { node, x, y, size: Math.max(Math.min(box.width, box.height), 18) };
  });
}

function fly(sky, flights, sources, targets, pace) {
  return flights.flatMap(([art, , , beat, rests], index) => {
    const [from, to] = [sources[index], targets[index]];
    if (!from || !to) return [];
    const size = Math.max(from.size, to.size);
    const ghost = element("div", "gc-ghost", sky);
    draw(ghost, art);
    ghost.style.width = `${size}px`;
    const at = (place) => ({
      opacity: 1,
      transform: `translate(${place.x}px, ${place.y}px) translate(-50%, -50%) scale(${place.size / size})`,
    });
    const timing = { delay: beat * pace, duration: pace, easing: "ease-out" };
    const trip = ghost.animate([at(from), at(to)], { ...timing, fill: rests ? "backwards" : "none" });
    if (!("lands" in to.node.dataset)) return [trip];
    return [trip, to.node.animate({ opacity: [0, 0] }, (beat + 1) * pace)];
  });
}

function keep(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Python says what is wrong with a file, so one that is too big still sends its size.
async function readFile(file, limit) {
  const about = { file_name: file.name, file_size: String(file.size) };
  if (file.size > limit) return about;
  const reader = new FileReader();
  await new Promise((done) => ((reader.onloadend = done), reader.readAsDataURL(file)));
  return { ...about, file: reader.result?.split(",")[1] ?? "" };
}

// `page` is optional: { load(root), save(root, screen), lost(isLost) }.
export function mount(parent, send, page, language = document.documentElement.lang) {
  const root = element("div", "gc-board", parent);
  Object.assign(root, { lang: language, tabIndex: -1 });
  root.dataset.lmSuppressShortcuts = "true";
  const [alert, body, sky, voice] = ["gc-error", "gc-body", "gc-sky", "gc-voice"].map((name) =>
    element("div", name, root),
  );
  alert.role = "alert";
  voice.ariaLive = "polite";
  sky.ariaHidden = "true";
  const listening = new AbortController();
  const on = (target, type, handler) => target.addEventListener(type, handler, listening);
  let screen, timer, watchdog, typing, painted, paintedBefore;
  let last = { at: -Infinity };
  let animations = [];
  let [waiting, restored, visible, flying] = [0, false, false, false];
  let landed = Promise.resolve();

  function update() {
    root.ariaBusy = waiting > 0 || flying;
    root.toggleAttribute("data-waiting", waiting > 0);
  }

  function post(message) {
    waiting += 1;
    watchdog ??= setTimeout(() => page?.lost(true), PATIENCE);
    update();
    send(message);
  }

  function submit(press, { at = performance.now(), since = painted, fields = {} } = {}) {
    for (const field of body.querySelectorAll("[name]")) fields[field.name] = field.value;
    post({ press, screen: screen.number, ms: Math.max(Math.round(at - (since ?? at)), 1), fields });
  }

  // Both clocks start when the screen is painted, so the line's delay decides no race.
  function startClock() {
    clearTimeout(timer);
    [paintedBefore, painted] = [painted, null];
    if (!screen || !visible || document.hidden) return;
    const { number } = screen;
    requestAnimationFrame(() => {
      if (screen.number !== number || painted !== null) return;
      painted = performance.now();
      if (screen.timer !== null) timer = setTimeout(submit, screen.timer, "tick");
    });
  }

  function press(button, event) {
    const action = button?.dataset.press;
    if (!action) return;
    const soon = event.timeStamp - last.at < DOUBLE_TAP && !("repeat" in button.dataset);
    const again = event.detail > 1 || (action === last.action && action.startsWith("move"));
    if (soon && again) return;
    last = { action, at: event.timeStamp };
    const pressedOn = screen;
    setTimeout(() => screen === pressedOn && button.classList.add("gc-sent"), AT_ONCE);
    submit(action, { at: event.timeStamp, since: "late" in button.dataset ? paintedBefore : painted });
  }

  on(root, "pointerdown", (event) => {
    if (event.button === 0) press(event.target.closest("[data-fast]"), event);
  });
  on(root, "click", (event) => {
    const button = event.target.closest("button[data-press]");
    if (!button || !("fast" in button.dataset) || event.detail === 0) press(button, event);
  });
  on(root, "keydown", (event) => {
    // JupyterLab takes single keys as commands, but should still run the cell on Shift-Enter.
    const runsCell = event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey);
    if (runsCell) delete root.dataset.lmSuppressShortcuts;
    else root.dataset.lmSuppressShortcuts = "true";
    if (event.key === "Enter" && event.target.dataset.enter) submit(event.target.dataset.enter);
    if (event.target.matches("input, select, textarea") || event.ctrlKey || event.metaKey || event.altKey) return;
    const button = body.querySelector(`[data-key="${event.code}"]`);
    if (button || (event.repeat && event.key === "Enter")) event.preventDefault();
    if (!event.repeat) press(button, event);
  });
  on(root, "input", ({ target }) => {
    if (!("live" in target.dataset)) return;
    clearTimeout(typing);
    typing = setTimeout(submit, TYPING, target.dataset.press);
  });
  on(root, "change", async ({ target }) => {
    if (!target.files) return;
    const [files, { press, limit }] = [[...target.files], target.dataset];
    target.value = "";
    for (const file of files) submit(press, { fields: await readFile(file, Number(limit)) });
  });
  on(document, "visibilitychange", () => {
    pauseIfHidden();
    startClock();
  });

  function pauseIfHidden() {
    const button = body.querySelector("[data-when-hidden][data-press]");
    if (button && (document.hidden || !visible)) submit(button.dataset.press);
  }

  // The style needs the board's width, and old phones have no container queries.
  function fit() {
    const width = root.clientWidth;
    if (!width) return;
    root.style.setProperty("--gc-width", `${width}px`);
    root.classList.toggle("gc-wide", width >= 40 * parseFloat(getComputedStyle(root).fontSize));
  }

  // A board has a size only while its step is on show.
  const watcher = new ResizeObserver(() => {
    requestAnimationFrame(fit); // an observer may not resize what it watches
    if (visible === root.offsetWidth > 0) return;
    visible = !visible;
    if (visible && !restored) {
      restored = true;
      const saved = page?.load(root);
      if (saved) post({ restore: saved });
    }
    pauseIfHidden();
    startClock();
  });
  watcher.observe(root);

  const sayings = () => [...body.querySelectorAll("[data-say]:not(.gc-log), .gc-log[data-say] > li")];
  const textOf = (node) => node.textContent.trim();

  // When the focused control goes, the focus stays as near to it as it can.
  function keepFocus(held = document.activeElement, within = body) {
    if (within.contains(held) && held.matches(FOCUSABLE)) return;
    for (const place of [body.querySelector('div[tabindex="-1"]'), root]) {
      if (place !== document.activeElement) place?.focus({ preventScroll: true });
      if (place === document.activeElement) return;
    }
  }

  // What `morph` will turn this node into, if anything.
  function heir(node, next) {
    if (node === body) return next;
    const found = heir(node.parentNode, next)?.childNodes[[...node.parentNode.childNodes].indexOf(node)];
    return found?.nodeName === node.nodeName ? found : null;
  }

  // Moving the focus needs a layout, and before the change there is one already.
  function spareFocus(next) {
    if (body.contains(document.activeElement)) keepFocus(heir(document.activeElement, next), next);
  }

  // Measuring waits for the next frame, which has to lay the page out anyway.
  async function move(flights, sources, follow) {
    const { number } = screen;
    flying = flights.length > 0;
    await new Promise(requestAnimationFrame);
    if (screen.number !== number) return;
    const pace = body.querySelector("[data-quick]") ? QUICK_BEAT : BEAT;
    const starts = locate(body, flights, 1).map((box, index) => sources[index] ?? box);
    animations = fly(sky, flights, starts, locate(body, flights, 2), pace);
    if (follow) body.querySelector(".gc-stage")?.scrollIntoView({ block: "nearest", behavior: still.matches ? "auto" : "smooth" });
    await Promise.allSettled(animations.map((each) => each.finished));
    if (screen.number === number) flying = false;
    update();
  }

  // A screen that answers no press of ours is one that the server pushed.
  function show(next, answers = true) {
    const [first, changed] = [!screen, next.number !== screen?.number];
    if (first) fit();
    const calm = first || still.matches;
    const flights = changed && !calm ? next.flights : [];
    const [focused, before] = [root.contains(document.activeElement), sayings().map(textOf)];
    const kept = changed ? null : screen.download?.join();
    screen = next;
    if (answers) [waiting, watchdog] = [Math.max(waiting - 1, 0), clearTimeout(watchdog)];

    const sources = locate(body, flights, 1); // before anything changes, so it needs no new layout
    if (changed) {
      animations.forEach((each) => each.cancel());
      sky.replaceChildren();
    }
    draw(body, screen.html, spareFocus);
    alert.textContent = screen.error ?? "";
    Object.assign(root.dataset, { screen: screen.number, status: screen.status });
    if (changed) {
      landed = move(flights, sources, focused && (flights.length || screen.timer !== null));
      startClock();
      if (!first) pauseIfHidden();
      if (focused) body.querySelector("[data-focus]")?.focus({ preventScroll: true });
    }
    update();
    if (first) return;

    if (focused) keepFocus();
    const news = sayings().filter((node) => {
      const index = before.indexOf(textOf(node));
      if (index >= 0) before.splice(index, 1);
      return index < 0 && textOf(node);
    });
    const spoken = news.filter((node) => node !== document.activeElement && !node.closest("details:not([open])"));
    if (spoken.length) voice.textContent = spoken.map(textOf).join(" ");
    // Scroll to a verdict only once the cards have landed: their flight is the explanation.
    const shown = news.find((node) => "reveal" in node.dataset);
    Promise.all([landed, new Promise(requestAnimationFrame)]).then(() => {
      if (screen.number === next.number) shown?.scrollIntoView({ block: "nearest", behavior: calm ? "auto" : "smooth" });
    });
    if (screen.download && screen.download.join() !== kept) keep(...screen.download);
    page?.lost(false);
    page?.save(root, screen);
  }

  function close() {
    listening.abort();
    watcher.disconnect();
    clearTimeout(timer);
    clearTimeout(watchdog);
    root.remove();
  }

  return { show, close };
}

// A widget's view. It is first drawn when it has a size, which in a lesson is when its step shows.
function render({ model, el }) {
  const board = mount(el, (message) => model.send(message), globalThis.gamecorePage, model.get("_language"));
  const show = () => board.show(model.get("_screen"));
  const watcher = new ResizeObserver(() => {
    if (!el.offsetWidth) return;
    watcher.disconnect();
    model.on("change:_screen", show);
    board.show(model.get("_screen"), false); // saved progress may be on its way already
  });
  watcher.observe(el);
  return () => {
    watcher.disconnect();
    model.off("change:_screen", show);
    board.close();
  };
}

export default { render };
