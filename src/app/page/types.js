// The page's own types, for the type checker only. What the engine sends is in views.d.ts.

/** @import { Choice, Game } from "./views.js" */

/**
 * @typedef {{ name: string, toml?: string }} Source A variant of the menu, or a variant file and its name.
 * @typedef {{ status: number, body: Uint8Array<ArrayBuffer> }} Answer
 * @typedef {(words: string) => void} Progress
 * @typedef {(what: string, change: (keys: Keys) => void) => void} Edit Changes a draft's keys. `what` is the field that is typed in, if any.
 * @typedef {Record<string, any>} Keys A variant file's keys.
 * @typedef {Game["words"]} Words Rules in plain words, as topics with their sentences.
 */

/**
 * A state of a workshop's draft, which undo can go back to.
 * @typedef {object} Version
 * @property {string} toml The text as it was typed.
 * @property {string} readable The last text that was TOML, in which the form's changes are made.
 * @property {Keys} written The keys that `readable` stands for.
 * @property {Keys} keys The form's keys. They are ahead of `written` while the engine does not answer.
 * @property {string} [original] The variant that it was started over from, in place of the draft's.
 */

/** @typedef {{ id: string, name: string, original: string, past: Version[], now: Version, future: Version[], revision?: number }} Draft */

/**
 * A game as the browser keeps it.
 * @typedef {object} Kept
 * @property {string} id
 * @property {number} revision Counts the changes of `saved`.
 * @property {string} saved Its record.
 * @property {(number | null)[]} seconds What each turn took, where a person played it.
 * @property {number | null} rating
 * @property {string} remark
 */

/**
 * What can be done with the pieces on show.
 * @typedef {object} Offer
 * @property {number | null} seat Whose turn it is.
 * @property {Choice[]} choices Under rules with a hand, only those of the roll that is picked.
 * @property {number | null} roll That roll.
 * @property {(piece: number) => void} pick
 * @property {(choice: Choice) => void} choose
 * @property {(choices: Choice[]) => void} preview
 */

export {};
