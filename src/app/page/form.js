// The form of a variant file's keys, drawn from the server's list of them. An empty field leaves its key out, and the
// server judges the values.

/** @import { Keys } from "./types.js" */
/** @import { Control, FormField } from "./views.js" */
import { make, part } from "./dom.js";

const HELP = "Squares are rosettes, none, all, or a list like B4 B8. Dice are a name, or weights like 0=1, 1=3, 4=2.";
const SENDING = "A piece goes to waiting or home, or to step 5, back 3 or forward 3. A captured one can also swap.";

/** What was taken out of the draft with a table, to come back with it. @type {Map<string, any>} */
const setAside = new Map();

/** The fields that can be without effect, each with a test for that and the reason. @type {[string, (keys: Keys) => boolean, string][]} */
const IDLE_FIELDS = [
  ["launch_order", (keys) => !keys.piece, "This needs named pieces."],
  ["repeat_needs_move", (keys) => !keys.repeat_rolls?.length, "This needs rolls that repeat."],
  ["blocked", (keys) => keys.safe === "none" && !keys.guard, "No square is safe, so this has no effect."],
  ["capture_extra_roll", (keys) => keys.safe === "all", "Nothing can be captured, so this has no effect."],
  ["must_capture", (keys) => keys.safe === "all", "Nothing can be captured, so this has no effect."],
  ["captured", (keys) => keys.safe === "all", "Nothing can be captured, so this has no effect."],
  ["to_win", (keys) => keys.to_win >= Math.max(keys.piece?.length ?? keys.pieces, keys.dark_pieces ?? 0), "That is every piece, as usual."],
  ["betting.land", (keys) => isStakedByPiece(keys), "Each piece's own stake is used instead."],
  ["betting.skip", (keys) => isStakedByPiece(keys), "Each piece's own stake is used instead."],
];

/** @param {Keys} keys */
function isStakedByPiece(keys) {
  return Boolean(keys.piece?.every((/** @type {Keys} */ piece) => "stake" in piece));
}

/** @param {Keys} keys */
export function drawIdleFields(keys) {
  document.querySelectorAll(".idle").forEach((note) => note.remove());
  for (const [path, isIdle, reason] of IDLE_FIELDS) {
    const isSet = Boolean(path.split(".").reduce((table, key) => table?.[key], keys));
    if (isSet && isIdle(keys)) document.querySelector(`[data-path="${path}"]`)?.closest("label")?.append(make("span", { className: "idle" }, reason));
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
 * Makes a list's next table from its example, with the table's number in place of `#`.
 * @type {(example: Keys, number: number) => Keys}
 */
function numbered(example, number) {
  /** @param {unknown} value */
  const filled = (value) => (typeof value === "string" ? scalar(value.replace("#", String(number))) : value);
  return Object.fromEntries(Object.entries(example).map(([key, value]) => [key, filled(value)]));
}

/**
 * A named piece whose name and launching roll no other has, and whose roll the dice can give.
 * @type {(keys: Keys, example: Keys) => Keys}
 */
function nextPiece(keys, example) {
  /** @type {Keys[]} */
  const pieces = keys.piece ?? [];
  const thrown = rollsOf(keys);
  const free = (/** @type {string} */ key, /** @type {unknown} */ value) => pieces.every((piece) => piece[key] !== value);
  const numbers = Array.from({ length: 15 }, (_, index) => index + 1);
  const number = numbers.find((each) => free("name", numbered(example, each).name)) ?? 1;
  return { ...numbered(example, number), enter_roll: [...thrown, ...numbers].find((roll) => free("enter_roll", roll)) };
}

/** The rolls that weighted dice or a gamble give. Dice that have a name give the low rolls. @param {Keys} keys */
function rollsOf({ dice, gamble }) {
  const thrown = dice instanceof Object ? Object.keys(dice).map(Number) : [Number(/^(\d+)d/.exec(dice)?.[1] ?? 1)];
  return [...thrown, ...(dice instanceof Object ? Object.values(gamble?.becomes ?? {}) : [])].filter((roll) => roll > 0);
}

/**
 * Takes an optional table out or puts it back, with the pieces' stakes where it is the betting.
 * @type {(keys: Keys, key: string, example: unknown) => void}
 */
function toggle(keys, key, example) {
  /** @type {Keys[]} */
  const pieces = key === "betting" ? (keys.piece ?? []) : [];
  if (keys[key]) {
    setAside.set(key, { table: keys[key], stakes: new Map(pieces.map(({ name, stake }) => [name, stake])) });
    delete keys[key];
    pieces.forEach((piece) => delete piece.stake);
  } else {
    const { table = structuredClone(example), stakes = new Map() } = setAside.get(key) ?? {};
    keys[key] = table;
    pieces.filter(({ name }) => stakes.get(name) !== undefined).forEach((piece) => (piece.stake = stakes.get(piece.name)));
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
    const onchange = reshaping(`with-${key}`, () => toggle(keys, key, example));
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
      keys[key] = [...tables, key === "piece" ? nextPiece(keys, example ?? {}) : numbered(example ?? {}, tables.length + 1)];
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
    return make("section", { className: "card" }, make("h2", {}, title), ...values, ...tables);
  };

  const cards = [...new Set(form.flatMap((field) => field.card ?? []))].map(card);
  const names = make("datalist", { id: "dice-names" }, ...diceNames.map((value) => make("option", { value })));
  cards[0]?.append(make("p", { className: "quiet" }, HELP), names);
  cards.find((each) => each.querySelector("[name=captured]"))?.append(make("p", { className: "quiet" }, SENDING));
  part("form").replaceChildren(...cards);
}
