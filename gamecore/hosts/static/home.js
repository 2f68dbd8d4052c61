// The home page: who is learning, and how far each of their lessons has come.
import { findAll } from "../../web/static/dom.js";
import { learnerOfTab, sweep } from "../../web/static/learners.js";
import { openProgress } from "../../web/static/progress.js";
import { offerCarrying } from "./carry.js";
import { offerLearners } from "./who.js";

const drawLearners = offerLearners(showProgress);

function showProgress() {
  const { id } = learnerOfTab(true);
  drawLearners();
  for (const badge of findAll("[data-progress]")) {
    const { progress = "", editions = "{}", text = "" } = badge.dataset;
    const steps = Object.values(openProgress(progress, JSON.parse(editions), id).steps());
    const done = steps.filter((step) => step.status === "done").length;
    badge.textContent = done ? text.replace("#", String(done)) : "";
  }
}

sweep();
offerCarrying(showProgress);
showProgress();
addEventListener("storage", showProgress);
addEventListener("pageshow", showProgress); // Back may bring the page as it was left
