// Text reaches the page only as text nodes, never as markup.

/** @import { Words } from "./types.js" */
/** @import { Entry, Tally } from "./views.js" */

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
  // A finger has no hover, and previews by a first tap instead.
  element.onpointerenter = ({ pointerType }) => pointerType !== "touch" && notice(true);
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

/** @param {Pick<Tally, "header" | "rows">} tally */
export function tableOf({ header, rows }) {
  /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
  const row = (tag, cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
  return make("div", { className: "figures" }, make("table", {}, row("th", header), ...rows.map((cells) => row("td", cells))));
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export const SEATS = ["light", "dark"];
export const percent = (/** @type {number} */ share) => `${(100 * share).toFixed(1)}%`;
export const pause = (/** @type {number} */ milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
export const causeOf = (/** @type {unknown} */ error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export function complain(error) {
  part("alert-text").textContent = causeOf(error);
  part("alert").hidden = false;
}

export function clearComplaint() {
  part("alert").hidden = true;
}

/**
 * @param {string} name
 * @param {Blob | string} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(contents instanceof Blob ? contents : new Blob([contents], { type: "application/toml" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
