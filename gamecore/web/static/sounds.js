// Plays the sounds that a screen names in `data-sound`. Python chooses them; these are their notes.
import { findAll } from "./dom.js";

const GAP = 0.3; // seconds between the sounds of one move

/**
 * Each note's pitch in hertz, start and length in seconds, and the pitch that it slides to.
 * @type {Record<string, [number, number, number, number?][]>}
 */
// prettier-ignore
const NOTES = {
  flip: [[520, 0, 0.07, 880]],
  grab: [[260, 0, 0.12, 130], [520, 0.06, 0.14]],
  foul: [[311, 0, 0.16], [233, 0.14, 0.26]],
  sale: [[988, 0, 0.09], [1319, 0.08, 0.3]],
  season: [[440, 0, 0.3], [587, 0.11, 0.3], [740, 0.22, 0.4]],
  right: [[659, 0, 0.12], [880, 0.09, 0.22]],
  win: [[523, 0, 0.16], [659, 0.12, 0.16], [784, 0.24, 0.16], [1047, 0.36, 0.55]],
};

/** @type {AudioContext | undefined} */
let audio;

/** Call inside a tap, since browsers let sound start only there. */
export function wakeSound() {
  const Context = window.AudioContext ?? /** @type {any} */ (window).webkitAudioContext;
  audio ??= Context && new Context();
  if (audio?.state !== "running") audio?.resume().catch(() => {});
}

/** @param {string[]} names */
export function play(names) {
  if (!audio) return; // nothing has been tapped yet
  if (names.includes("grab")) navigator.vibrate?.(60);
  if (audio.state !== "running") return; // or they would all sound together when it wakes
  for (const [index, name] of names.entries()) {
    for (const [pitch, delay, length, slide] of NOTES[name] ?? []) {
      const start = audio.currentTime + index * GAP + delay;
      const [tone, volume] = [audio.createOscillator(), audio.createGain()];
      tone.type = "triangle";
      tone.frequency.setValueAtTime(pitch, start);
      if (slide) tone.frequency.exponentialRampToValueAtTime(slide, start + length);
      volume.gain.setValueAtTime(0, start);
      volume.gain.linearRampToValueAtTime(0.2, start + 0.01); // a sudden start would click
      volume.gain.exponentialRampToValueAtTime(0.001, start + length);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + length);
    }
  }
}

/** @type {WeakMap<Element, string[]>} each board's sounds, as its last screen had them */
const last = new WeakMap();

/**
 * A table names its last move's sounds for as long as it stands, so `data-cue` tells moves apart.
 * @param {HTMLElement} board
 * @param {boolean} moved cards are flying, so the move is new whatever its cue
 */
export function newSounds(board, moved) {
  const now = findAll("[data-sound]", board).map(({ dataset }) => dataset);
  const [before, keys] = [last.get(board) ?? [], now.map(({ sound, cue }) => `${sound} ${cue}`)];
  last.set(board, keys);
  return now
    .filter(({ cue }, index) => (moved && cue) || !before.includes(keys[index]))
    .sort((one, other) => Number(!one.cue) - Number(!other.cue)) // the move, then what came of it
    .flatMap(({ sound = "" }) => sound.split(" "));
}
