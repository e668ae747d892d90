// What the server sends, for the type checker only. Seats are 0 for light and 1 for dark.

/**
 * @typedef {{ name: string, description: string }} Entry
 * @typedef {{ variants: Entry[], players: Entry[], person: string, opponent: string }} Menu
 * @typedef {{ name: string } | { toml: string }} Source
 * @typedef {[topic: string, sentences: string][]} Words
 *
 * @typedef {{ name: string, row: number, column: number, owner: string, rosette: boolean }} Square
 * @typedef {{ rows: number, columns: number, squares: Square[], routes: string[][], betting: boolean,
 *   gamble: boolean, binaryDice: number | null }} Layout
 * @typedef {{ seat: number, value: number, main: number, gambleWon: boolean | null }} Roll
 * @typedef {{ roll: Roll, words: string, piece: number | null, path: number[] }} Played
 * @typedef {{ turns: number, steps: number[][], purses: number[], pot: number, last: Played | null }} Frame
 * @typedef {{ kind: "move" | "gamble" | "pass" | "lost", words: string, pieces: number[], path: number[],
 *   captures: boolean, worth: number | null }} Choice
 * @typedef {{ name: string, bot: boolean, pieces: (string | null)[] }} Side
 * @typedef {{ preparing: boolean, note: string, light?: number }} Advice
 * @typedef {{ caption: string, header: string[], rows: string[][] }} Tally
 * @typedef {{ id: string, revision: number, label: string, seed: string, layout: Layout, words: Words, sides: Side[],
 *   frame: Frame, seat: number | null, phase: "roll" | "choose" | "end-turn" | "over", prompt: string,
 *   roll: Roll | null, choices: Choice[], stuck: boolean, preparing: boolean, canUndo: boolean,
 *   advice: Advice | null, log: string[], tally: Tally | null }} Game
 * @typedef {{ chances: number[], notes: { luck: number, cost: number, best: string }[], blunders: number[] }} Review
 * @typedef {{ frames: Frame[], review: Review | null }} History
 *
 * @typedef {Record<string, any>} Keys A variant file's keys.
 * @typedef {{ kind: "flag" | "number" | "text" | "list" | "pairs" | "dice" } | { kind: "word", words: string[] }
 *   | { kind: "table", fields: FormField[] } | { kind: "tables", fields: FormField[] }} Control
 * @typedef {{ key: string, label: string, control: Control, card: string | null, default: any, example: Keys | null,
 *   replaces: string | null }} FormField
 * @typedef {{ form: FormField[], toml: string, keys: Keys | null, routes: string[][] | null, dice: string[], words: Words | null,
 *   error: string | null }} Draft
 * @typedef {{ state: "none" | "running" | "done" | "failed", log: string[], charts?: string[] }} Comparison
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
