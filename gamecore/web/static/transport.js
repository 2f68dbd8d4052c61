// What a board and Python say to each other. Each host carries it in its own way.

/**
 * A picture, the two `data-at` places that it travels between, its beat, and whether it lies in
 * sight until then.
 * @typedef {[art: string, source: string, target: string, beat: number, rests: boolean]} Flight
 */

/**
 * As `Screen` in gamecore.activities.
 * @typedef {object} Screen
 * @property {number} number
 * @property {string} html
 * @property {Flight[]} flights
 * @property {number | null} timer milliseconds until the board presses "tick"
 * @property {string} status
 * @property {unknown} save
 * @property {[name: string, text: string] | null} download
 * @property {string} [error]
 * @property {Record<string, Ahead>} [ahead] what some of its presses lead to
 */

/**
 * A screen whose HTML and pictures are new lines, and ranges of lines that came before them.
 * @typedef {(string | [from: number, to: number])[]} Parts
 * @typedef {[art: Parts, source: string, target: string, beat: number, rests: boolean]} PackedFlight
 * @typedef {Omit<Screen, "html" | "flights"> & { html: Parts, flights: PackedFlight[] }} Ahead
 */

/**
 * @typedef {{ press: string, screen: number, ms: number, fields: Record<string, string> }} Input
 * @typedef {Input | { restore: unknown } | { resume: unknown }} Message
 * @typedef {(screen: Screen, answers: boolean) => void} Listener
 */

/**
 * Each message is answered with one screen, in order. Other screens, such as the first, are given
 * to the listener with `answers` false.
 * @typedef {object} Transport
 * @property {(message: Message) => void} send
 * @property {(show: Listener) => void} listen called once, when the board first has a size
 */

export {};
