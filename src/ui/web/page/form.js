// A field for each of a variant file's keys. An empty field leaves its key out, and the server judges the values.

/** @import { Keys } from "./types.js" */
import { make, part } from "./dom.js";

/**
 * A list of words is a choice whose first is the default, and a truth value is a checkbox with that default.
 * @typedef {[key: string, label: string, kind: "number" | "text" | "list" | "pairs" | "dice" | boolean | string[]]} Field
 */

/** @type {Field[]} */
const BASICS = [
  ["dice", "Dice", "dice"],
  ["pieces", "Pieces a side", "number"],
  ["safe", "Safe squares", "text"],
  ["extra_roll", "Another roll on", "text"],
  ["exit", "Bearing off", ["exact", "overshoot", "bounce"]],
  ["capture_extra_roll", "A capture rolls again", false],
];
/** @type {Field[]} */
const HOUSE = [
  ["dark_pieces", "Dark's pieces", "number"],
  ["to_win", "Pieces home to win", "number"],
  ["enter_rolls", "Rolls that enter", "list"],
  ["repeat_rolls", "Rolls that repeat", "list"],
  ["stack", "Stack on", "text"],
  ["backward", "Moving back", ["never", "always", "to-capture"]],
  ["blocked", "When blocked", ["stop", "slide"]],
  ["pass", "May pass", false],
  ["overtake", "May overtake", true],
];
/** @type {Field[]} */
const BETTING = [
  ["purse", "Purse", "number"],
  ["ante", "Ante", "number"],
  ["land", "Won on a rosette", "number"],
  ["skip", "Paid to pass one", "number"],
  ["skip_on_exit", "Also on bearing off", false],
];
/** @type {Field[]} */
const GAMBLE = [["chance", "Chance of yes", "text"], ["becomes", "Roll = becomes", "pairs"]];
/** @type {Field[]} */
const PIECE = [
  ["name", "Name", "text"],
  ["enter_roll", "Launching roll", "number"],
  ["enter_steps", "Launching steps", "list"],
  ["stake", "Stake", "number"],
];

const scalar = (/** @type {string} */ text) => (/^(0|[1-9]\d{0,9})(\.\d+)?$/.test(text) ? Number(text) : text);

/** @type {(text: string, kind: Field[2]) => unknown} */
function parsed(text, kind) {
  const items = text.replace(/\s*=\s*/g, "=").split(/[\s,]+/).filter(Boolean);
  if (kind === "list") return items.map(scalar);
  if (kind !== "pairs" && !(kind === "dice" && text.includes("="))) return scalar(text);
  return Object.fromEntries(items.map((item) => item.split("=")).map(([key, value = ""]) => [key, scalar(value)]));
}

/** @param {unknown} value */
function written(value) {
  if (Array.isArray(value)) return value.join(", ");
  if (value instanceof Object) return Object.entries(value).map((pair) => pair.join("=")).join(", ");
  return String(value ?? "");
}

/** @type {(table: Keys, field: Field, edited: () => void) => HTMLLabelElement} */
function field(table, [key, label, kind], edited) {
  /** @param {unknown} value */
  const set = (value) => {
    if (value === undefined) delete table[key];
    else table[key] = value;
    edited();
  };
  if (typeof kind === "boolean") {
    const box = make("input", { name: key, type: "checkbox", checked: table[key] ?? kind });
    box.onchange = () => set(box.checked);
    return make("label", {}, label, box);
  }
  if (Array.isArray(kind)) {
    const words = kind.map((word) => make("option", { selected: word === table[key] }, word));
    const choice = make("select", { name: key }, ...words);
    choice.onchange = () => set(choice.value);
    return make("label", {}, label, choice);
  }
  const box = make("input", { name: key, type: kind === "number" ? "number" : "text", value: written(table[key]) });
  box.oninput = () => set(box.value.trim() === "" ? undefined : parsed(box.value.trim(), kind));
  if (kind === "dice") box.setAttribute("list", "dice-names");
  return make("label", {}, label, box);
}

/**
 * @param {Keys} keys
 * @param {string[]} diceNames
 * @param {() => void} edited
 */
export function drawForm(keys, diceNames, edited) {
  /** @type {(title: string, ...children: HTMLElement[]) => HTMLElement} */
  const card = (title, ...children) => make("section", { className: "card" }, make("h2", {}, title), ...children);
  /** @type {(table: Keys, list: Field[]) => HTMLElement[]} */
  const fields = (table, list) => list.map((each) => field(table, each, edited));
  const grid = (/** @type {HTMLElement[]} */ children) => make("div", { className: "fields" }, ...children);
  /** For a change that adds or removes fields. @type {(focus: string, change: () => void) => () => void} */
  const reshaping = (focus, change) => () => {
    change();
    drawForm(keys, diceNames, edited);
    part(focus).focus();
    edited();
  };
  /** @type {(key: string, label: string, list: Field[], example: Keys) => HTMLElement} */
  const optional = (key, label, list, example) => {
    const onchange = reshaping(`with-${key}`, () => (keys[key] ? delete keys[key] : (keys[key] = example)));
    const box = make("input", { id: `with-${key}`, type: "checkbox", checked: Boolean(keys[key]), onchange });
    return grid([make("label", {}, label, box), ...(keys[key] ? fields(keys[key], list) : [])]);
  };

  /** @type {Keys[]} */
  const named = keys.piece ?? [];
  const rows = named.map((piece, place) => {
    const onclick = reshaping("add-piece", () => (named.length > 1 ? named.splice(place, 1) : delete keys.piece));
    return make("div", { className: "fields piece-row" }, ...fields(piece, PIECE), make("button", { onclick }, "Remove"));
  });
  const add = reshaping("add-piece", () => {
    delete keys.pieces;
    keys.piece = [...named, { name: `bird ${named.length + 1}`, enter_roll: named.length + 1 }];
  });
  const names = make("datalist", { id: "dice-names" }, ...diceNames.map((value) => make("option", { value })));
  const help = "Squares are rosettes, none, all, or a list like B4 B8. Dice are a name, or weights like 0=1, 1=3, 4=2.";
  const basics = BASICS.filter(([key]) => key !== "pieces" || named.length === 0);
  part("form").replaceChildren(
    card("Dice and pieces", grid(fields(keys, basics)), make("p", { className: "quiet" }, help), names),
    card("Stakes", optional("betting", "Play for counters", BETTING, { purse: 25, ante: 5, land: 1, skip: 1 })),
    card("The gamble die", optional("gamble", "Offer a gamble", GAMBLE, { chance: 0.5, becomes: { 1: 5 } })),
    card("Named pieces", ...rows, make("button", { id: "add-piece", onclick: add }, "Add a named piece")),
    card("House rules", grid(fields(keys, HOUSE))),
  );
}
