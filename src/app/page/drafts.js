// The workshop's drafts with their histories. Each is kept under a key of its own, so that two tabs
// do not overwrite each other's.

/** @import { Draft, Version } from "./types.js" */
import { newId, readAll, readForTab, readJson, remove, write, writeForTab } from "./storage.js";

const PREFIX = "draft ";
const MOST_UNDONE = 60;

/** The field that is being typed in. All that is typed there before it is left is one change. */
let typing = "";
/** @type {WeakSet<Draft>} */
const changedHere = new WeakSet();

/** @returns {Draft[]} */
export const allDrafts = () => readAll(PREFIX);

/** The one that this tab had open, or else the last one that any had. */
export function lastDraft() {
  return allDrafts().find(({ id }) => id === readForTab("open draft")) ?? allDrafts().at(-1);
}

/** @param {Draft} draft */
export const markOpen = ({ id }) => writeForTab("open draft", id);

/**
 * The draft itself, unless another tab has changed it since.
 * @type {(draft: Draft) => Draft}
 */
export function latest(draft) {
  const stored = readJson(PREFIX + draft.id);
  return (stored?.revision ?? 0) > (draft.revision ?? 0) ? stored : draft;
}

/** @param {Draft} draft */
export function store(draft) {
  changedHere.add(draft);
  draft.revision = (draft.revision ?? 0) + 1;
  write(PREFIX + draft.id, JSON.stringify(draft));
}

/**
 * Takes in the engine's answer about a change. Only the tab that made the change stores it, since
 * a tab that follows would overwrite what is being typed there.
 * @type {(draft: Draft, now: Version) => void}
 */
export function complete(draft, now) {
  draft.now = now;
  if (changedHere.has(draft)) store(draft);
}

/** @param {Draft} draft */
export const discard = ({ id }) => remove(PREFIX + id);

/** @param {Draft} draft */
export const originalOf = (draft) => draft.now.original ?? draft.original;

export const stopTyping = () => void (typing = "");

/**
 * The version that a change starts from. While a field is typed in, that is the one from before, so
 * that a key which is cleared and typed again keeps its place and its comments.
 * @type {(draft: Draft, what: string) => Version}
 */
export function baseOf(draft, what) {
  return (what !== "" && what === typing && draft.past.at(-1)) || draft.now;
}

/** @type {(wanted: string, original: string, now: Version) => Draft} */
export function newDraft(wanted, original, now) {
  const taken = allDrafts().map(({ name }) => name);
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted} ${number}`;
  const draft = { id: newId(), name, original, past: [], now, future: [] };
  store(draft);
  return draft;
}

/**
 * Makes a change that can be undone.
 * @param {Draft} draft
 * @param {string} what The field that is typed in, or nothing for a change that stands alone.
 * @param {Partial<Version>} change
 */
export function revise(draft, what, change) {
  const continues = what !== "" && what === typing;
  typing = what;
  if (!continues) draft.past = [...draft.past, draft.now].slice(-MOST_UNDONE);
  draft.future = [];
  draft.now = { ...draft.now, ...structuredClone(change) };
  store(draft);
}

/** @type {(draft: Draft, from: "past" | "future") => void} */
export function travel(draft, from) {
  const version = draft[from].pop();
  if (!version) return;
  draft[from === "past" ? "future" : "past"].push(draft.now);
  draft.now = version;
  stopTyping();
  store(draft);
}
