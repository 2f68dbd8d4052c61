// Reads out what is on show, and then whatever is new on it.
import { findAll } from "./dom.js";
import { openVoice } from "./voice.js";
import { sentencesOf } from "./wording.js";

const READ = "section h2, .prose, .gc-task, .gc-option, .gc-error, [data-say], #tally";
const PASSING = ".gc-log > li, .gc-times";
const HEADING = "section h2, .gc-task";

/** @typedef {{ node: HTMLElement, sentences: string[], key: string }} Passage */

/** @param {Record<string, string>} words as for `inWords` @param {() => void} onNoVoice */
export function openReader(words, onNoVoice) {
  const voice = openVoice(document.documentElement.lang, onNoVoice);
  /** @type {Passage[]} */
  let before = [];

  /** What a small screen folds away counts too, or it would be read again when it came back. */
  function passages() {
    const nodes = findAll(`${READ}, ${PASSING}`).filter(
      (node) => node.closest("main") && !node.closest("[hidden]") && !node.matches(".gc-log"),
    );
    return nodes
      .filter((node) => !nodes.some((other) => other !== node && other.contains(node)))
      .map((node) => ({ node, sentences: sentencesOf(node, words) }))
      .map((passage) => ({ ...passage, key: passage.sentences.join(" ") }))
      .filter(({ key }) => key);
  }

  /** @param {boolean} pressed the learner has just done something, and so has heard enough */
  function readNews(pressed) {
    const [now, old] = [passages(), before.map(({ key }) => key)];
    const isNew = (/** @type {Passage} */ { key }) =>
      !old.includes(key) || !old.splice(old.indexOf(key), 1);
    const fresh = now.filter(isNew);
    const gone = before.some(({ node, key }) => old.includes(key) && node.matches(HEADING));
    // A new question is read with all its options, though the last one had some of them.
    const asked = fresh.some(({ node }) => node.matches(HEADING));
    const news = now.filter(
      (each) => fresh.includes(each) || (asked && each.node.matches(".gc-task, .gc-option")),
    );
    before = now;
    if (pressed || (gone && asked)) voice.stop();
    voice.say(
      news.flatMap(({ node, sentences }) =>
        sentences.map((text) => ({ text, passing: node.matches(PASSING) })),
      ),
    );
  }

  function readAll() {
    before = [];
    readNews(true);
  }

  return { ...voice, readNews, readAll };
}
