// Text reaches the page only as text nodes, never as markup.

/** @import { Words } from "./types.js" */
/** @import { Entry } from "./views.js" */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page has no ${kind.name} "${id}".`);
  return element;
}

export const part = (/** @type {string} */ id) => find(id, HTMLElement);
export const button = (/** @type {string} */ id) => find(id, HTMLButtonElement);
export const input = (/** @type {string} */ id) => find(id, HTMLInputElement);
export const select = (/** @type {string} */ id) => find(id, HTMLSelectElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Sets CSS variables.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {Record<string, number | string>} variables
 */
export function styled(element, variables) {
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, String(value));
  return element;
}

/**
 * Calls back as the pointer or the focus comes and goes.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {(isOn: boolean) => void} notice
 */
export function onHoverOrFocus(element, notice) {
  element.onpointerenter = () => notice(true);
  element.onfocus = () => notice(element.matches(":focus-visible"));
  element.onpointerleave = element.onblur = () => notice(false);
  return element;
}

/** @param {Entry[]} entries */
export function options(entries) {
  return entries.map(({ name, description }) => make("option", { value: name, title: description }, name));
}

/** @param {Words} words */
export function definitions(words) {
  return words.flatMap(([topic, sentences]) => [make("dt", {}, topic), make("dd", {}, sentences)]);
}

export const percent = (/** @type {number} */ share) => `${(100 * share).toFixed(1)}%`;
export const pause = (/** @type {number} */ milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
export const causeOf = (/** @type {unknown} */ error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export function complain(error) {
  part("alert-text").textContent = causeOf(error);
  part("alert").hidden = false;
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
