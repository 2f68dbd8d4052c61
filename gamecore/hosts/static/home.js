// Says on the home page how far each lesson has come.
import { findAll } from "../../web/static/dom.js";
import { openProgress } from "../../web/static/progress.js";

function showProgress() {
  for (const badge of findAll("[data-progress]")) {
    const { progress = "", editions = "{}", text = "" } = badge.dataset;
    const steps = Object.values(openProgress(progress, JSON.parse(editions)).steps());
    const done = steps.filter((step) => step.status === "done").length;
    badge.textContent = done ? text.replace("#", String(done)) : "";
  }
}

showProgress();
addEventListener("pageshow", showProgress); // Back may bring the page as it was left
