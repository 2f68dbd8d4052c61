// Stands in for the browser's speech, sound and vibration, and notes what they are asked to do.
// A sentence lasts until the test calls `ear.finish()`, unless `ear.quick` is set.
window.ear = { said: [], cut: 0, notes: [], buzzes: 0, voices: [], quick: true, failure: "" };

let speaking = null;
ear.finish = () => {
  const utterance = speaking;
  speaking = null;
  utterance?.onend?.();
};
window.SpeechSynthesisUtterance = class {
  constructor(text) {
    this.text = text;
  }
};
const speech = {
  getVoices: () => ear.voices,
  cancel() {
    const utterance = speaking;
    speaking = null;
    ear.cut += 1;
    setTimeout(() => utterance?.onerror?.({ error: "interrupted" }));
  },
  speak(utterance) {
    // As on iOS: silence, unless the first utterance comes inside a tap.
    ear.allowed ||= window.event?.type === "click";
    if (!ear.allowed || !utterance.text) return;
    if (ear.failure) return setTimeout(() => utterance.onerror({ error: ear.failure }));
    ear.said.push(utterance.text);
    ear.voice = `${utterance.voice.name} ${utterance.lang}`;
    speaking = utterance;
    utterance.onstart?.();
    if (ear.quick) Promise.resolve().then(ear.finish);
  },
};
Object.defineProperty(window, "speechSynthesis", { value: speech });

const { createOscillator } = AudioContext.prototype;
AudioContext.prototype.createOscillator = function () {
  const tone = createOscillator.call(this);
  tone.frequency.setValueAtTime = (pitch) => ear.notes.push(pitch);
  return tone;
};
Object.defineProperty(AudioContext.prototype, "state", { value: "running" });
navigator.vibrate = () => (ear.buzzes += 1);
