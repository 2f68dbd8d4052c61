// The screen that ends a lesson's main part: what is done, and what was left out.
import { byId, find } from "./dom.js";

/** @param {HTMLElement[]} links the strip's, for the main part */
export function drawEnding(links) {
  const left = links.filter((link) => link.dataset.status !== "done");
  const [ending, tally] = [byId("ending"), byId("tally")];
  const heading = find("h2", ending) ?? ending;
  ending.classList.toggle("whole", !left.length);
  heading.textContent = String(heading.dataset[left.length ? "some" : "all"]);
  tally.textContent = String(tally.dataset.text)
    .replace("{n}", String(links.length - left.length))
    .replace("{total}", String(links.length));
  byId("skipped").hidden = !left.length;
  find(".stops", ending)?.replaceChildren(...left.map((link) => link.cloneNode(true)));
}
