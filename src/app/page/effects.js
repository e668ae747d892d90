// Painting effects on squares, by editing the draft's `square` tables.

/** @import { Keys } from "./types.js" */

/** @type {Record<string, Keys>} */
export const EFFECTS = {
  "Miss a turn": { miss_turn: true },
  "Forward 3": { go: "forward 3" },
  "Back 3": { go: "back 3" },
  "Back to waiting": { go: "waiting" },
  "Straight home": { go: "home" },
  "No passing over": { stop: true },
};

/** @param {Keys} table */
const squaresOf = (table) => String(table.at ?? "").split(/[\s,]+/).filter(Boolean);

/**
 * Gives a square an effect, or takes it away if the square has just that one.
 * @param {Keys} keys
 * @param {string} square
 * @param {Keys} effect
 */
export function paint(keys, square, effect) {
  /** @type {Keys[]} */
  const tables = keys.square ?? [];
  const isSame = (/** @type {Keys} */ table) => JSON.stringify({ ...table, at: "" }) === JSON.stringify({ at: "", ...effect });
  const holder = tables.find((table) => squaresOf(table).includes(square));
  if (holder) holder.at = squaresOf(holder).filter((other) => other !== square).join(" ");
  if (!holder || !isSame(holder)) {
    // A table may name its squares by a word, such as `rosettes`, which takes no others beside it.
    const alike = tables.find((table) => isSame(table) && squaresOf(table).every((name) => /\d/.test(name)));
    if (alike) alike.at = [...squaresOf(alike), square].join(" ");
    else tables.push({ at: square, ...effect });
  }
  keys.square = tables.filter((table) => table !== holder || holder.at !== "");
  if (keys.square.length === 0) delete keys.square;
}
