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
  element.onfocus = () => notice(document.querySelector(":focus-visible") !== null);
  element.onpointerleave = element.onblur = () => notice(false);
  return element;
}

const HANDLERS = /** @type {const} */ (["onclick", "oninput", "onchange", "onfocus", "onblur", "onpointerenter", "onpointerleave"]);

/** @param {Node} node */
const identity = (node) => (node instanceof HTMLElement ? `${node.nodeName} ${node.id} ${node.dataset.key}` : node.nodeName);

/** @type {(old: Node, fresh: Node) => void} */
function update(old, fresh) {
  if (!(old instanceof HTMLElement && fresh instanceof HTMLElement)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const { value, checked } = /** @type {HTMLInputElement} */ (fresh);
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  for (const name of HANDLERS) Object.assign(old, { [name]: fresh[name] });
  patch(old, [...fresh.childNodes]);
  if (old instanceof HTMLSelectElement) old.value = value;
  if (!(old instanceof HTMLInputElement)) return;
  old.checked = checked;
  if (old !== document.activeElement && old.value !== value) old.value = value;
}

/**
 * Makes an element's children like these, and keeps each node that is there already. So the focus
 * stays, a click is not lost, and what is being typed is never overwritten.
 * @type {(parent: Element, children: (Node | string)[]) => void}
 */
export function patch(parent, children) {
  const spare = [...parent.childNodes];
  const nodes = children.map((child) => {
    const fresh = typeof child === "string" ? new Text(child) : child;
    const place = spare.findIndex((node) => identity(node) === identity(fresh));
    if (place < 0) return fresh;
    const [old] = spare.splice(place, 1);
    update(old, fresh);
    return old;
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, place) => parent.childNodes[place] === node || parent.insertBefore(node, parent.childNodes[place] ?? null));
}

/**
 * Tells `patch` which node of the last drawing this one is.
 * @template {HTMLElement} T
 * @param {string} key
 * @param {T} element
 */
export function keyed(key, element) {
  element.dataset.key = key;
  return element;
}

/** @param {Entry[]} entries */
export function options(entries) {
  return entries.map(({ name, title, description }) => make("option", { value: name, title: description }, title));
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

/** Shows how far a job is that holds the page up, or with no words hides that. @param {string} [words] */
export function showProgress(words = "") {
  Object.assign(part("progress"), { hidden: !words, textContent: words });
}

export const fileName = (/** @type {string} */ name) => name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");

export function clearComplaint() {
  part("alert").hidden = true;
}

/**
 * @param {string} name
 * @param {Blob | string} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(contents instanceof Blob ? contents : new Blob([contents], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
