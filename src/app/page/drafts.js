// The workshop's drafts with their histories. Each is kept under a key of its own, so that two tabs
// do not overwrite each other's.

/** @import { Draft, Version } from "./types.js" */

const PREFIX = "draft ";
const MOST_UNDONE = 60;
/** Changes to one thing that follow within this many milliseconds are undone together. */
const BURST = 1000;

let last = { what: "", time: 0 };

/** @returns {Draft[]} */
export function allDrafts() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).sort();
  return keys.map((key) => JSON.parse(localStorage.getItem(key) ?? ""));
}

/** The one that this tab had open, or else the last one that any had. */
export function lastDraft() {
  const id = sessionStorage.getItem("open draft") ?? localStorage.getItem("open draft");
  return allDrafts().find((draft) => draft.id === id) ?? allDrafts().at(-1);
}

/** @param {Draft} draft */
export function store(draft) {
  localStorage.setItem(PREFIX + draft.id, JSON.stringify(draft));
  for (const place of [sessionStorage, localStorage]) place.setItem("open draft", draft.id);
}

/** @param {Draft} draft */
export function discard({ id }) {
  localStorage.removeItem(PREFIX + id);
}

/** @type {(original: string, now: Version) => Draft} */
export function newDraft(original, now) {
  const taken = allDrafts().map(({ name }) => name);
  let name = `My ${original}`;
  for (let number = 2; taken.includes(name); number++) name = `My ${original} ${number}`;
  return { id: `${Date.now()}-${Math.random().toString(36).slice(2)}`, name, original, past: [], now, future: [] };
}

/**
 * Makes a change that can be undone.
 * @param {Draft} draft
 * @param {string} what The field that is typed in, or nothing for a change that stands alone.
 * @param {Partial<Version>} change
 */
export function revise(draft, what, change) {
  const continues = what !== "" && what === last.what && Date.now() - last.time < BURST;
  last = { what, time: Date.now() };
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
  last = { what: "", time: 0 };
  store(draft);
}
