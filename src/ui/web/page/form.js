// The form of a variant file's keys, drawn from the server's list of them. An empty field leaves its key out, and the
// server judges the values.

/** @import { Keys } from "./types.js" */
/** @import { Control, FormField } from "./views.js" */
import { make, part } from "./dom.js";

const HELP = "Squares are rosettes, none, all, or a list like B4 B8. Dice are a name, or weights like 0=1, 1=3, 4=2.";
const SENDING = "A piece goes to waiting or home, or to step 5, back 3 or forward 3. A captured one can also swap.";

/** Text that looks like a number becomes one. @param {string} text */
function scalar(text) {
  return /^(0|[1-9]\d{0,9})(\.\d+)?$/.test(text) ? Number(text) : text;
}

/** The value that a field's text stands for. @type {(text: string, kind: Control["kind"]) => unknown} */
function parsed(text, kind) {
  const items = text.replace(/\s*=\s*/g, "=").split(/[\s,]+/).filter(Boolean);
  if (kind === "list") return items.map(scalar);
  const holdsPairs = kind === "pairs" || (kind === "dice" && text.includes("="));
  if (!holdsPairs) return scalar(text);
  const pairs = items.map((item) => item.split("="));
  return Object.fromEntries(pairs.map(([key, value = ""]) => [key, scalar(value)]));
}

/** @param {unknown} value */
function written(value) {
  if (Array.isArray(value)) return value.join(", ");
  if (value instanceof Object) return Object.entries(value).map((pair) => pair.join("=")).join(", ");
  return String(value ?? "");
}

/** A key that holds one value. @type {(table: Keys, field: FormField, edited: () => void) => HTMLLabelElement} */
function input(table, field, edited) {
  const { key, label, control } = field;
  /** @param {unknown} value */
  const set = (value) => {
    if (value === undefined) delete table[key];
    else table[key] = value;
    edited();
  };
  if (control.kind === "flag") {
    const box = make("input", { name: key, type: "checkbox", checked: Boolean(table[key] ?? field.default) });
    box.onchange = () => set(box.checked);
    return make("label", {}, label, box);
  }
  if (control.kind === "word") {
    const chosen = String(table[key] ?? field.default ?? "");
    const options = control.words.map((word) => make("option", { value: word, selected: word === chosen }, word || "as usual"));
    const choice = make("select", { name: key }, ...options);
    choice.onchange = () => set({ true: true, false: false }[choice.value] ?? (choice.value || undefined));
    return make("label", {}, label, choice);
  }
  const type = control.kind === "number" ? "number" : "text";
  const box = make("input", { name: key, type, value: written(table[key]) });
  box.oninput = () => set(box.value.trim() === "" ? undefined : parsed(box.value.trim(), control.kind));
  if (control.kind === "dice") box.setAttribute("list", "dice-names");
  return make("label", {}, label, box);
}

/**
 * Makes a list's next table from its example, with the table's number in place of `#`.
 * @type {(example: Keys, number: number) => Keys}
 */
function numbered(example, number) {
  /** @param {unknown} value */
  const filled = (value) => (typeof value === "string" ? scalar(value.replace("#", String(number))) : value);
  return Object.fromEntries(Object.entries(example).map(([key, value]) => [key, filled(value)]));
}

/**
 * @param {Keys} keys
 * @param {FormField[]} form
 * @param {string[]} diceNames
 * @param {() => void} edited
 */
export function drawForm(keys, form, diceNames, edited) {
  /** @type {(table: Keys, fields: FormField[]) => HTMLElement[]} */
  const inputs = (table, fields) => fields.map((field) => input(table, field, edited));
  const grid = (/** @type {HTMLElement[]} */ children) => make("div", { className: "fields" }, ...children);
  /**
   * Makes the handler for a change that adds or removes fields. It redraws the form and restores the focus.
   * @type {(focus: string, change: () => void) => () => void}
   */
  const reshaping = (focus, change) => () => {
    change();
    drawForm(keys, form, diceNames, edited);
    part(focus).focus();
    edited();
  };

  /** @type {(field: FormField, fields: FormField[]) => HTMLElement[]} */
  const optionalTable = ({ key, label, example }, fields) => {
    const onchange = reshaping(`with-${key}`, () => {
      if (keys[key]) delete keys[key];
      else keys[key] = structuredClone(example);
    });
    const box = make("input", { id: `with-${key}`, type: "checkbox", checked: Boolean(keys[key]), onchange });
    return [grid([make("label", {}, label, box), ...(keys[key] ? inputs(keys[key], fields) : [])])];
  };

  /** @type {(field: FormField, fields: FormField[]) => HTMLElement[]} */
  const listOfTables = ({ key, label, example, replaces }, fields) => {
    /** @type {Keys[]} */
    const tables = keys[key] ?? [];
    const rows = tables.map((table, place) => {
      const onclick = reshaping(`add-${key}`, () => {
        tables.splice(place, 1);
        if (tables.length === 0) delete keys[key];
      });
      return make("div", { className: "fields piece-row" }, ...inputs(table, fields), make("button", { onclick }, "Remove"));
    });
    const add = reshaping(`add-${key}`, () => {
      if (replaces) delete keys[replaces];
      keys[key] = [...tables, numbered(example ?? {}, tables.length + 1)];
    });
    return [...rows, make("button", { id: `add-${key}`, onclick: add }, label)];
  };

  const replaced = form.filter((field) => keys[field.key]).map((field) => field.replaces);
  /** @param {string} title */
  const card = (title) => {
    const fields = form.filter((field) => field.card === title && !replaced.includes(field.key));
    const single = fields.filter((field) => !("fields" in field.control));
    const tables = fields.flatMap((field) => {
      if (field.control.kind === "table") return optionalTable(field, field.control.fields);
      return field.control.kind === "tables" ? listOfTables(field, field.control.fields) : [];
    });
    const values = single.length > 0 ? [grid(inputs(keys, single))] : [];
    return make("section", { className: "card" }, make("h2", {}, title), ...values, ...tables);
  };

  const cards = [...new Set(form.flatMap((field) => field.card ?? []))].map(card);
  const names = make("datalist", { id: "dice-names" }, ...diceNames.map((value) => make("option", { value })));
  cards[0]?.append(make("p", { className: "quiet" }, HELP), names);
  cards.find((each) => each.querySelector("[name=captured]"))?.append(make("p", { className: "quiet" }, SENDING));
  part("form").replaceChildren(...cards);
}
