// The home page's "who is learning?": switching, adding, renaming and removing learners.
/** @import { Family, Learner } from "../../web/static/learners.js" */
import { ask } from "../../web/static/dialog.js";
import { byId, copyOf, find, findAll } from "../../web/static/dom.js";
import {
  changeFamily,
  cleanName,
  currentLearner,
  dress,
  nameOf,
  present,
  readFamily,
} from "../../web/static/learners.js";
import { openProgress } from "../../web/static/progress.js";
import { notebooks, say } from "./shelf.js";

/** @param {HTMLElement} parent @param {Learner} learner */
export const dressIn = (parent, learner) => dress(find(".pawn", parent) ?? parent, learner);

/** @param {string} template */
const buttonsOf = (template) => findAll("button", /** @type {ParentNode} */ (copyOf(template)));

/** A learner's row in the dialog. Each button's value is "VERB ID". @param {Learner} learner */
function seatOf(learner) {
  const name = nameOf(learner);
  if (learner.removed) {
    const [restore] = buttonsOf("removed");
    restore.setAttribute("value", `restore ${learner.id}`);
    restore.append(say("restore", { name }));
    return restore;
  }
  const [pick, rename, remove] = buttonsOf("seat");
  dressIn(pick, learner);
  pick.setAttribute("value", `pick ${learner.id}`);
  pick.setAttribute("aria-pressed", String(learner.id === currentLearner().id));
  for (const [verb, button] of Object.entries({ rename, remove })) {
    button.setAttribute("value", `${verb} ${learner.id}`);
    button.setAttribute("aria-label", (button.title = say(verb, { name })));
  }
  remove.hidden = present(readFamily()).length < 2;
  return /** @type {HTMLElement} */ (pick.parentElement);
}

/** @param {Learner} learner @returns {Promise<string>} "" if they thought better of it */
async function askName(learner) {
  const field = /** @type {HTMLInputElement} */ (byId("name"));
  dressIn(byId("naming-pawn"), learner);
  field.value = learner.name;
  byId("naming-problem").textContent = "";
  while (await ask(byId("naming"))) {
    const name = cleanName(field.value);
    const others = present(readFamily()).filter((each) => each.id !== learner.id);
    const taken = others.some((each) => nameOf(each).toLowerCase() === name.toLowerCase());
    if (name && !taken) return name;
    byId("naming-problem").textContent = say(taken ? "sameName" : "noName");
  }
  return "";
}

/** @param {Learner} learner */
function askToRemove(learner) {
  byId("removing-title").textContent = say("removing", { name: nameOf(learner) });
  const begun = notebooks().filter(
    ({ key, editions }) => Object.keys(openProgress(key, editions, learner.id).steps()).length,
  );
  const line = (/** @type {string} */ textContent) =>
    Object.assign(document.createElement("li"), { textContent });
  byId("removing-list").replaceChildren(...begun.map(({ title }) => line(title)));
  return ask(byId("removing"));
}

/**
 * Asks what more a button needs, and gives its edit. Another tab may act while we ask.
 * @param {string} verb @param {string} id
 * @returns {Promise<((family: Family) => unknown) | undefined>}
 */
async function editFor(verb, id) {
  const { learners } = readFamily();
  if (verb === "add") {
    const number = Math.max(...learners.map((each) => each.number)) + 1;
    const added = { id: Date.now().toString(36), name: "", number };
    added.name = await askName(added);
    if (!added.name) return;
    return (family) => {
      family.learners.push(added);
      family.current = added.id;
    };
  }
  const learner = learners.find((each) => each.id === id);
  if (!learner) return;
  /** @param {Partial<Learner>} changes @returns {(family: Family) => unknown} */
  const set = (changes) => (family) =>
    Object.assign(family.learners.find((each) => each.id === id) ?? {}, changes);
  if (verb === "pick") return (family) => (family.current = id);
  if (verb === "restore") return set({ removed: undefined });
  if (verb === "rename") {
    const name = await askName(learner);
    return name ? set({ name }) : undefined;
  }
  if (!(await askToRemove(learner))) return;
  return (family) => present(family).length > 1 && set({ removed: Date.now() })(family);
}

/** @param {() => void} onChange @returns {() => void} what draws the learners */
export function offerLearners(onChange) {
  /** @param {string} value @param {HTMLElement} problem */
  async function act(value, problem) {
    const [verb, id] = value.split(" ");
    const edit = await editFor(verb, id);
    problem.textContent = !edit || changeFamily(edit) ? "" : say("full");
    onChange();
  }

  byId("naming").onsubmit = (event) => event.preventDefault();
  byId("open-who").onclick = async () => {
    const problem = byId("who-problem");
    problem.textContent = "";
    for (let value; (value = await ask(byId("who")));) {
      await act(value, problem);
      if (value.startsWith("pick") && !problem.textContent) return;
    }
  };

  return () => {
    const family = readFamily();
    const removed = family.learners.filter((each) => each.removed);
    byId("seats").replaceChildren(...[...present(family), ...removed].map(seatOf));
    const pawns = present(family).map((learner) => findAll("button", seatOf(learner))[0]);
    byId("pawns").replaceChildren(...pawns);
    byId("pawns").hidden = pawns.length < 2;
    for (const pawn of pawns) {
      pawn.onclick = async () => {
        await act(String(pawn.getAttribute("value")), byId("family-problem"));
        find('#pawns [aria-pressed="true"]')?.focus();
      };
    }
  };
}
