// The form of a variant file's keys, drawn from the engine's list of them. An empty field leaves its
// key out, and the engine checks the values.

/** @import { Edit, Keys } from "./types.js" */
/** @import { Control, Draft, FormField } from "./views.js" */
import { keyed, make, part, patch } from "./dom.js";
import { pathOf } from "./faults.js";

/** What was taken out of the draft with a table, to come back with it. @type {Map<string, any>} */
const setAside = new Map();

export function forgetForm() {
  setAside.clear();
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

/** @type {(keys: Keys, path: string, value: unknown) => void} */
function setAt(keys, path, value) {
  const names = path.split(".");
  const last = names.pop() ?? "";
  const table = names.reduce((outer, name) => (outer[name] ??= {}), keys);
  if (value === undefined) delete table[last];
  else table[last] = value;
}

/**
 * The control of a key that holds one value.
 * @type {(value: unknown, field: FormField, path: string, edit: Edit) => HTMLElement}
 */
function controlOf(value, { key, control, default: usual }, path, edit) {
  /** @type {(what: string, read: (box: HTMLInputElement) => unknown) => (event: Event) => void} */
  const setting = (what, read) => ({ target }) => {
    const typed = read(/** @type {HTMLInputElement} */ (target));
    edit(what, (keys) => setAt(keys, path, typed));
  };
  if (control.kind === "flag") {
    return make("input", { name: key, type: "checkbox", checked: Boolean(value ?? usual), onchange: setting("", (box) => box.checked) });
  }
  if (control.kind === "word") {
    const chosen = String(value ?? usual ?? "");
    // A word that is not on the list is shown too, so that picking the right one is a change.
    const options = [...new Set([...control.words, chosen])].map((word) => make("option", { value: word, selected: word === chosen }, word || "as usual"));
    const onchange = setting("", (box) => ({ true: true, false: false })[box.value] ?? (box.value || undefined));
    return make("select", { name: key, onchange }, ...options);
  }
  // A field for numbers would hide what is not one, so the engine could not say what is wrong.
  const inputMode = control.kind === "number" ? "decimal" : "text";
  const oninput = setting(path, (box) => (box.value.trim() === "" ? undefined : parsed(box.value.trim(), control.kind)));
  const box = make("input", { name: key, inputMode, value: written(value), oninput });
  if (control.kind === "dice") box.setAttribute("list", "dice-names");
  return box;
}

/** Faulty text may have anything under a key. @type {(keys: Keys, key: string) => Keys[]} */
const tablesOf = (keys, key) => (Array.isArray(keys[key]) ? keys[key] : []);

/**
 * Makes a list's next table from its example. `#` becomes the first number that no other table has
 * there, and `#roll` the first such roll.
 * @type {(tables: Keys[], example: Keys, rolls: number[]) => Keys}
 */
function nextTable(tables, example, rolls) {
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
    const tables = tablesOf(keys, list);
    const needing = fields.filter(({ needs }) => needs === needed);
    return needing.flatMap(({ key }) => tables.map((table) => ({ table, key, name: `${list}.${table[fields[0].key]}.${key}` })));
  });
}

/**
 * Takes an optional table out or puts it back, with the keys that need it.
 * @type {(keys: Keys, form: FormField[], key: string, example: unknown) => void}
 */
function toggle(keys, form, key, example) {
  const isRemoved = keys[key] instanceof Object;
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

/** @type {(keys: Keys, sketch: Draft, edit: Edit) => void} */
export function drawForm(keys, { form, dice, faults, idle, rolls }, edit) {
  /** @type {(label: string, path: string, control: HTMLElement) => HTMLElement} */
  const labelled = (label, path, control) => {
    const fault = faults.find((each) => pathOf(each, form) === path);
    const reason = idle.find(([own]) => own === path)?.[1];
    control.dataset.path = path;
    if (fault) control.setAttribute("aria-invalid", "true");
    const notes = [fault && make("span", { className: "fault" }, fault.cause), reason && make("span", { className: "idle" }, reason)];
    return keyed(path, make("label", {}, label, control, ...notes.flatMap((note) => note || [])));
  };
  /** @type {(table: Keys, fields: FormField[], prefix: string) => HTMLElement[]} */
  const inputs = (table, fields, prefix) => fields.map((field) => {
    const path = prefix + field.key;
    return labelled(field.label, path, controlOf(table[field.key], field, path, edit));
  });
  /** @type {(key: string, children: HTMLElement[], kind?: string) => HTMLElement} */
  const grid = (key, children, kind = "") => keyed(key, make("div", { className: `fields ${kind}` }, ...children));

  /** @type {(field: FormField, fields: FormField[]) => HTMLElement[]} */
  const optionalTable = ({ key, label, example }, fields) => {
    const isOn = keys[key] instanceof Object;
    const box = make("input", { id: `with-${key}`, type: "checkbox", checked: isOn, onchange: () => edit("", (all) => toggle(all, form, key, example)) });
    return [grid(key, [labelled(label, key, box), ...(isOn ? inputs(keys[key], fields, `${key}.`) : [])])];
  };

  /** @type {(field: FormField, fields: FormField[]) => HTMLElement[]} */
  const listOfTables = ({ key, label, example, replaces }, fields) => {
    const rows = tablesOf(keys, key).map((table, place) => {
      const onclick = () => {
        edit("", (all) => {
          all[key].splice(place, 1);
          if (all[key].length > 0) return;
          delete all[key];
          if (replaces && setAside.has(replaces)) all[replaces] = setAside.get(replaces);
        });
        part(`add-${key}`).focus({ preventScroll: true });
      };
      return grid(`${key}.${place}`, [...inputs(table, fields, `${key}.${place}.`), make("button", { onclick }, "Remove")], "piece-row");
    });
    const add = () => edit("", (all) => {
      if (replaces && replaces in all) setAside.set(replaces, all[replaces]);
      if (replaces) delete all[replaces];
      all[key] = [...tablesOf(all, key), nextTable(tablesOf(all, key), example ?? {}, rolls)];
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
    const values = single.length > 0 ? [grid("", inputs(keys, single, ""))] : [];
    const notes = fields.flatMap(({ help }) => (help ? [make("p", { className: "quiet" }, help)] : []));
    return make("section", { className: "card" }, make("h2", {}, title), ...values, ...tables, ...notes);
  };

  const cards = [...new Set(form.flatMap((field) => field.card ?? []))].map(card);
  const names = make("datalist", { id: "dice-names" }, ...dice.map((value) => make("option", { value })));
  patch(part("form"), [...cards, names]);
}
