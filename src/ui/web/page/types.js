// The page's own types, for the type checker only. What the server sends is in views.d.ts.

/** @import { Choice, Game } from "./views.js" */

/**
 * @typedef {{ name: string } | { toml: string }} Source A variant of the menu, or a variant file.
 * @typedef {Record<string, any>} Keys A variant file's keys.
 * @typedef {Game["words"]} Words Rules in plain words, as topics with their sentences.
 */

/**
 * What can be done with the pieces on show.
 * @typedef {object} Offer
 * @property {number | null} seat Whose turn it is.
 * @property {Choice[]} choices
 * @property {(piece: number) => void} pick
 * @property {(choices: Choice[]) => void} preview
 */

export {};
