// The form of a variant file's keys, drawn from the server's list of them. An empty field leaves its key out, and the
// server checks the values.

/** @import { Keys } from "./types.js" */
/** @import { Control, FormField, Hints } from "./views.js" */
import { make, part } from "./dom.js";

/** What was taken out of the draft with a table, to come back with it. @type {Map<string, any>} */
const setAside = new Map();

/** The rolls that the draft's dice can give. @type {number[]} */
let rolls = [];

/** @param {Hints} hints */
export function drawHints(hints) {
  rolls = hints.rolls;
  document.querySelectorAll(".idle").forEach((note) => note.remove());
  for (const [path, reason] of hints.idle) {
    document.querySelector(`[data-path="${path}"]`)?.closest("label")?.append(make("span", { className: "idle" }, reason));
  }
}

export function forgetForm() {
  setAside.clear();
  part("form").replaceChildren();
}

/** Text that looks like a number becomes one. @param {string} text */
function scalar(text) {
  return /^(0|[1-9]\d{0,9})(\.\d+)?$/.test(text) ? Number(text) : text;
}

/** The value that a field's text stands for. @type {(text: string, kind: Control["kind"]) => unknown} */
function parsed(text, kind) {
  // Errors suggest values as a file has them, so brackets and quotes are passed over.
  const items = text.replace(/\s*=\s*/g, "=").split(/[\s,{}[\]"]+/).filter(Boolean);
  if (kind === "list") return items.map(scalar);
  const holdsPairs = kind === "pairs" || (kind === "dice" && text.includes("="));
  if (!holdsPairs) return scalar(text.replace(/^"(.*)"$/, "$1"));
  const pairs = items.map((item) => item.split("="));
  return Object.fromEntries(pairs.map(([key, value = ""]) => [key, scalar(value)]));
}

/** @param {unknown} value */
function written(value) {
  if (Array.isArray(value)) return value.join(", ");
  if (value instanceof Object) return Object.entries(value).map((pair) => pair.join("=")).join(", ");
  return String(value ?? "");
}

/**
 * A key that holds one value.
 * @type {(table: Keys, field: FormField, path: string, edited: (field?: string) => void) => HTMLLabelElement}
 */
function input(table, field, path, edited) {
  const { key, label, control } = field;
  /** @param {HTMLElement} box */
  const labelled = (box) => {
    box.dataset.path = path;
    return make("label", {}, label, box);
  };
  /** @param {unknown} value */
  const set = (value) => {
    if (value === undefined) delete table[key];
    else table[key] = value;
    edited(["flag", "word"].includes(control.kind) ? "" : path);
  };
  if (control.kind === "flag") {
    const box = make("input", { name: key, type: "checkbox", checked: Boolean(table[key] ?? field.default) });
    box.onchange = () => set(box.checked);
    return labelled(box);
  }
  if (control.kind === "word") {
    const chosen = String(table[key] ?? field.default ?? "");
    const options = control.words.map((word) => make("option", { value: word, selected: word === chosen }, word || "as usual"));
    const choice = make("select", { name: key }, ...options);
    choice.onchange = () => set({ true: true, false: false }[choice.value] ?? (choice.value || undefined));
    return labelled(choice);
  }
  // A field for numbers would hide what is not one, so the server could not say what is wrong.
  const inputMode = control.kind === "number" ? "decimal" : "text";
  const box = make("input", { name: key, inputMode, value: written(table[key]) });
  box.oninput = () => set(box.value.trim() === "" ? undefined : parsed(box.value.trim(), control.kind));
  if (control.kind === "dice") box.setAttribute("list", "dice-names");
  return labelled(box);
}

/**
 * Makes a list's next table from its example. `#` becomes the first number that no other table has
 * there, and `#roll` the first such roll.
 * @type {(tables: Keys[], example: Keys) => Keys}
 */
function nextTable(tables, example) {
  const numbers = Array.from({ length: tables.length + 1 }, (_, index) => index + 1);
  /** @type {(key: string, pattern: string) => unknown} */
  const unused = (key, pattern) => {
    const values = pattern === "#roll" ? [...rolls, ...numbers] : numbers.map((number) => pattern.replace("#", String(number)));
    return values.find((value) => tables.every((table) => table[key] !== value));
  };
  return Object.fromEntries(Object.entries(example).map(([key, value]) => [key, String(value).includes("#") ? unused(key, value) : value]));
}

/**
 * Each place in a list of tables for a key that needs this one. It is named by its table's first value.
 * @type {(keys: Keys, form: FormField[], needed: string) => { table: Keys, key: string, name: string }[]}
 */
function dependants(keys, form, needed) {
  return form.flatMap(({ key: list, control }) => {
    const fields = control.kind === "tables" ? control.fields : [];
    /** @type {Keys[]} */
    const tables = keys[list] ?? [];
    const needing = fields.filter(({ needs }) => needs === needed);
    return needing.flatMap(({ key }) => tables.map((table) => ({ table, key, name: `${list}.${table[fields[0].key]}.${key}` })));
  });
}

/**
 * Takes an optional table out or puts it back, with the keys that need it.
 * @type {(keys: Keys, form: FormField[], key: string, example: unknown) => void}
 */
function toggle(keys, form, key, example) {
  const isRemoved = Boolean(keys[key]);
  if (!setAside.has(key)) setAside.set(key, structuredClone(example));
  for (const place of [{ table: keys, key, name: key }, ...dependants(keys, form, key)]) {
    if (isRemoved) {
      setAside.set(place.name, place.table[place.key]);
      delete place.table[place.key];
    } else if (setAside.get(place.name) !== undefined) {
      place.table[place.key] = setAside.get(place.name);
    }
  }
}

/**
 * @param {Keys} keys
 * @param {FormField[]} form
 * @param {string[]} diceNames
 * @param {(field?: string) => void} edited
 */
export function drawForm(keys, form, diceNames, edited) {
  /** @type {(table: Keys, fields: FormField[], prefix: string) => HTMLElement[]} */
  const inputs = (table, fields, prefix) => fields.map((field) => input(table, field, prefix + field.key, edited));
  const grid = (/** @type {HTMLElement[]} */ children) => make("div", { className: "fields" }, ...children);
  /**
   * Makes the handler for a change that adds or removes fields. It redraws the form and restores the focus.
   * @type {(focus: string, change: () => void) => () => void}
   */
  const reshaping = (focus, change) => () => {
    change();
    drawForm(keys, form, diceNames, edited);
    part(focus).focus({ preventScroll: true });
    edited();
  };

  /** @type {(field: FormField, fields: FormField[]) => HTMLElement[]} */
  const optionalTable = ({ key, label, example }, fields) => {
    const onchange = reshaping(`with-${key}`, () => toggle(keys, form, key, example));
    const box = make("input", { id: `with-${key}`, type: "checkbox", checked: Boolean(keys[key]), onchange });
    box.dataset.path = key;
    return [grid([make("label", {}, label, box), ...(keys[key] ? inputs(keys[key], fields, `${key}.`) : [])])];
  };

  /** @type {(field: FormField, fields: FormField[]) => HTMLElement[]} */
  const listOfTables = ({ key, label, example, replaces }, fields) => {
    /** @type {Keys[]} */
    const tables = keys[key] ?? [];
    const rows = tables.map((table, place) => {
      const onclick = reshaping(`add-${key}`, () => {
        tables.splice(place, 1);
        if (tables.length > 0) return;
        delete keys[key];
        if (replaces && setAside.has(replaces)) keys[replaces] = setAside.get(replaces);
      });
      return make("div", { className: "fields piece-row" }, ...inputs(table, fields, `${key}.${place}.`), make("button", { onclick }, "Remove"));
    });
    const add = reshaping(`add-${key}`, () => {
      if (replaces && replaces in keys) setAside.set(replaces, keys[replaces]);
      if (replaces) delete keys[replaces];
      keys[key] = [...tables, nextTable(tables, example ?? {})];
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
    const values = single.length > 0 ? [grid(inputs(keys, single, ""))] : [];
    const notes = fields.flatMap(({ help }) => (help ? [make("p", { className: "quiet" }, help)] : []));
    return make("section", { className: "card" }, make("h2", {}, title), ...values, ...tables, ...notes);
  };

  const cards = [...new Set(form.flatMap((field) => field.card ?? []))].map(card);
  const names = make("datalist", { id: "dice-names" }, ...diceNames.map((value) => make("option", { value })));
  part("form").replaceChildren(...cards, names);
}
