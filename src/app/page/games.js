// The games of this browser. Each is kept under a key of its own, with a count of its changes, so
// that no tab takes a game back to an earlier turn.

/** @import { Kept } from "./types.js" */
import { shared } from "./shared.js";
import { newId, readAll, readForTab, readJson, remove, removeForTab, write, writeForTab } from "./storage.js";

const PREFIX = "game ";
/** A designer's next edition starts with a game of its own, and keeps the earlier ones to send back. */
const OPEN = `open game${shared?.edition ?? ""}`;

/** @returns {Kept[]} */
export const allGames = () => readAll(PREFIX);

/** @type {(kept: Kept) => Kept} */
export const latest = (kept) => readJson(PREFIX + kept.id) ?? kept;

/** @type {(kept: Kept, change: Partial<Kept>) => Kept} */
export function changed(kept, change) {
  const next = { ...latest(kept), ...change };
  write(PREFIX + next.id, JSON.stringify(next));
  return next;
}

/** @param {Kept} kept */
export const forget = ({ id }) => remove(PREFIX + id);

/** @type {(saved: string, id?: string) => Kept} */
export function newGame(saved, id = newId()) {
  writeForTab(OPEN, id);
  return changed({ id, revision: 0, saved, seconds: [], rating: null, remark: "" }, {});
}

/** An earlier release kept one game, under this key. */
function migrate() {
  const text = readForTab("game");
  if (!text?.startsWith("{")) return;
  const { id, record } = JSON.parse(text);
  const other = readJson("game");
  removeForTab("game");
  if (other?.record && other.id !== id) newGame(other.record, other.id);
  newGame(record, id);
}

/**
 * The game that this tab was playing, or else the last one in this browser.
 * @returns {Kept | null}
 */
export function lastGame() {
  migrate();
  return readJson(PREFIX + readForTab(OPEN));
}
