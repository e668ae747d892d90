// The browser's storage, which may be full or blocked. What it refuses is held in memory, with a warning.

import { part } from "./dom.js";
import { designs } from "./shared.js";

/** All pages that are opened from a disk share one storage, so a designer's page has a corner of its own. */
const CORNER = designs.length > 0 ? `urlab ${JSON.stringify(designs)} ` : "";

/** @type {Map<string, string>} */
const refused = new Map();

/**
 * @template T
 * @param {() => T} use
 * @returns {T | null} `null` if storage throws.
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** @type {(key: string) => string | null} */
export const read = (key) => refused.get(key) ?? attempt(() => localStorage.getItem(CORNER + key));

/**
 * @param {string} key
 * @returns {any}
 */
export const readJson = (key) => attempt(() => JSON.parse(read(key) ?? "null"));

function flush() {
  for (const [key, text] of refused) {
    attempt(() => {
      localStorage.setItem(CORNER + key, text);
      refused.delete(key);
    });
  }
  part("unsaved").hidden = refused.size === 0;
}

/**
 * Tells whether the browser has kept it.
 * @type {(key: string, text: string) => boolean}
 */
export function write(key, text) {
  refused.set(key, text);
  flush();
  return !refused.has(key);
}

/** @param {string} key */
export function remove(key) {
  refused.delete(key);
  attempt(() => localStorage.removeItem(CORNER + key));
  flush();
}

/**
 * What is kept under each key that starts so, in the order of the keys.
 * @param {string} prefix
 * @returns {any[]}
 */
export function readAll(prefix) {
  const stored = attempt(() => Object.keys(localStorage)) ?? [];
  const own = stored.filter((key) => key.startsWith(CORNER)).map((key) => key.slice(CORNER.length));
  const keys = [...new Set([...own, ...refused.keys()])].filter((key) => key.startsWith(prefix));
  return keys.sort().map(readJson).filter(Boolean);
}

/** This tab's own value, or else the one that any tab set last. @param {string} key */
export function readForTab(key) {
  return attempt(() => sessionStorage.getItem(CORNER + key)) ?? read(key);
}

/** @type {(key: string, text: string) => void} */
export function writeForTab(key, text) {
  attempt(() => sessionStorage.setItem(CORNER + key, text));
  write(key, text);
}

/** @param {string} key */
export function removeForTab(key) {
  attempt(() => sessionStorage.removeItem(CORNER + key));
  remove(key);
}

/** Calls back whenever another tab may have changed something. @param {() => void} notice */
export function onOtherTab(notice) {
  addEventListener("storage", notice);
  // A tab that was frozen or in the history has missed its events.
  addEventListener("pageshow", notice);
  document.addEventListener("visibilitychange", notice);
}

/** One that sorts by the time when it was made. */
export const newId = () => `${Date.now()}-${Math.random().toString(36).slice(2)}`;

addEventListener("beforeunload", (event) => {
  if ([...refused.keys()].some((key) => /^(game|draft) /.test(key))) event.preventDefault();
});
