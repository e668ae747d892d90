// The page's own types, for the type checker only. What the server sends is in views.d.ts.

/** @import { Choice, Game } from "./views.js" */

/**
 * @typedef {{ name: string } | { toml: string }} Source A variant of the menu, or a variant file.
 * @typedef {Record<string, any>} Keys A variant file's keys.
 * @typedef {Game["words"]} Words Rules in plain words, as topics with their sentences.
 */

/**
 * A state of a workshop's draft, which undo can go back to.
 * @typedef {object} Version
 * @property {string} toml The text as it was typed.
 * @property {string} readable The last text that was TOML, in which the form's changes are made.
 * @property {Keys} written The keys that `readable` stands for.
 * @property {Keys} keys The form's keys. They are ahead of `written` while the server does not answer.
 */

/** @typedef {{ id: string, name: string, original: string, past: Version[], now: Version, future: Version[] }} Draft */

/**
 * What can be done with the pieces on show.
 * @typedef {object} Offer
 * @property {number | null} seat Whose turn it is.
 * @property {Choice[]} choices
 * @property {(piece: number) => void} pick
 * @property {(choice: Choice) => void} choose
 * @property {(choices: Choice[]) => void} preview
 */

export {};
