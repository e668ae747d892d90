// The rule editor. Every change is stored first, and then checked by the server.

/** @import { Draft, Keys, Version } from "./types.js" */
/** @import { Draft as Checked, Layout, Menu } from "./views.js" */
import { Refusal, post, submit } from "./api.js";
import { drawCanvas, forgetCanvas } from "./canvas.js";
import { compare, followDraft, setUpComparison } from "./comparison.js";
import { button, clearComplaint, complain, definitions, download, find, input, make, options, part, select } from "./dom.js";
import { allDrafts, discard, lastDraft, newDraft, revise, store, travel } from "./drafts.js";
import { drawFaults, drawLines } from "./faults.js";
import { followFigures } from "./figures.js";
import { drawForm, drawHints, forgetForm } from "./form.js";
import { openLobby } from "./lobby.js";

const RETRY = 1000;

const text = find("toml", HTMLTextAreaElement);
/** @type {Draft} */
let draft;
/** The form and the canvas change this in place. @type {Keys} */
let keys = {};
/** The draft's board, if the draft as it stands can be played. @type {Layout | null} */
let layout = null;
/** Counts checks, so that a late answer does not undo a newer change. */
let checks = 0;
let hasFailed = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;

const isSame = (/** @type {Keys} */ a, /** @type {Keys} */ b) => JSON.stringify(a) === JSON.stringify(b);

export function playableDraft() {
  return layout && { name: draft.name, toml: draft.now.toml, layout };
}

/** @param {string} [field] The field that is being typed in. */
function edited(field = "") {
  const { toml, readable } = draft.now;
  if (toml !== readable) complain("Your unfinished typing in the file was set aside. Undo brings it back.");
  revise(draft, toml === readable ? field : "", { keys, toml: readable });
  check();
}

/**
 * Sends the draft, with any change of the form that its text lacks.
 * @returns {Promise<Checked>}
 */
async function send() {
  const { now } = draft;
  const isEdit = !isSame(now.keys, now.written) && now.toml === now.readable;
  /** @type {Checked} */
  const checked = await post("drafts", isEdit ? { edit: { toml: now.readable, before: now.written, after: now.keys } } : { toml: now.toml });
  now.toml = checked.toml;
  if (checked.isToml) now.readable = checked.toml;
  if (checked.keys) now.written = now.keys = checked.keys;
  // Faulty text has no keys of its own, so the board is drawn from the last that there were.
  return { ...checked, routes: checked.routes ?? (await post("drafts", { keys: now.keys })).routes };
}

async function check() {
  const number = ++checks;
  clearTimeout(retry);
  layout = null;
  part("room-workshop").ariaBusy = "true";
  drawControls();
  followFigures(draft.original, null);
  try {
    const checked = await send();
    if (number !== checks) return;
    store(draft);
    if (hasFailed) clearComplaint();
    hasFailed = false;
    draw(checked);
  } catch (error) {
    if (number !== checks) return;
    hasFailed = true;
    complain(error);
    part("draft-words").classList.add("stale");
    if (!(error instanceof Refusal)) retry = setTimeout(check, RETRY);
  }
  part("room-workshop").ariaBusy = "false";
}

/** @param {Checked} checked */
function draw(checked) {
  layout = checked.layout;
  if (text.value !== draft.now.toml) text.value = draft.now.toml;
  // Redrawing the form after its own edit would take the focus away.
  if (!isSame(keys, draft.now.keys) || !part("form").hasChildNodes()) {
    keys = structuredClone(draft.now.keys);
    drawForm(keys, checked.form, checked.dice, edited);
  }
  drawHints(checked.hints);
  drawCanvas(keys, checked.routes ?? [[], []], layout, () => {
    // Painting changes tables that the form shows too.
    drawForm(keys, checked.form, checked.dice, edited);
    edited();
  });
  if (checked.words) part("draft-words").replaceChildren(...definitions(checked.words));
  part("draft-words").classList.toggle("stale", !checked.words);
  drawFaults(checked.faults);
  drawControls();
  followDraft(draft.original, draft.now.toml);
  followFigures(draft.original, layout && { toml: draft.now.toml });
}

function drawControls() {
  const drafts = allDrafts();
  select("drafts").replaceChildren(...drafts.map(({ id, name }) => make("option", { value: id, selected: id === draft.id }, name)));
  button("draft-undo").disabled = draft.past.length === 0;
  button("draft-redo").disabled = draft.future.length === 0;
  button("draft-delete").disabled = drafts.length < 2;
}

/** @param {Draft} next */
function open(next) {
  draft = next;
  store(draft);
  input("draft-name").value = draft.name;
  select("original").value = draft.original;
  text.value = draft.now.toml;
  forgetCanvas();
  forgetForm();
  return check();
}

/** @type {(original: string) => Promise<Version>} */
async function versionOf(original) {
  part("room-workshop").ariaBusy = "true";
  const { toml, keys: written } = await post("drafts", { name: original });
  return { toml, readable: toml, written, keys: written };
}

/** @param {"past" | "future"} from */
function goBack(from) {
  travel(draft, from);
  text.value = draft.now.toml;
  clearComplaint();
  check();
}

/**
 * The buttons stay enabled while a change is checked, so that a click just after typing counts.
 * @param {(toml: string) => unknown} action
 */
function ifPlayable(action) {
  return async () => {
    await check();
    if (layout) await action(draft.now.toml);
    else button("draft-error-show").click();
  };
}

function setUpDrafts() {
  select("drafts").onchange = () => open(allDrafts().find(({ id }) => id === select("drafts").value) ?? draft);
  input("draft-name").oninput = () => {
    draft.name = input("draft-name").value.trim() || "Unnamed";
    store(draft);
    drawControls();
  };
  button("draft-new").onclick = async () => open(newDraft(select("original").value, await versionOf(select("original").value)));
  button("draft-delete").onclick = () => {
    if (!confirm(`Delete the draft “${draft.name}” for good?`)) return;
    discard(draft);
    open(lastDraft() ?? draft);
  };
  button("reset").onclick = async () => {
    revise(draft, "", await versionOf(draft.original));
    open(draft);
  };
  button("draft-undo").onclick = () => goBack("past");
  button("draft-redo").onclick = () => goBack("future");
  addEventListener("keydown", (event) => {
    if (part("room-workshop").hidden || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(event.key.toLowerCase())) return;
    event.preventDefault();
    goBack(event.key === "z" && !event.shiftKey ? "past" : "future");
  });
}

/** @param {Menu} menu */
export async function setUpWorkshop({ variants }) {
  select("original").replaceChildren(...options(variants));
  setUpDrafts();
  setUpComparison();
  text.oninput = () => {
    revise(draft, "the file", { toml: text.value, keys: draft.now.written });
    drawLines();
    check();
  };
  text.onscroll = () => (part("lines").scrollTop = text.scrollTop);
  const fileName = () => draft.name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
  button("download").onclick = async () => download(`${fileName()}.toml`, await check().then(() => draft.now.toml));
  button("print").onclick = ifPlayable(async (toml) => download(`${fileName()}.pdf`, await (await submit("print", { toml })).blob()));
  button("try").onclick = ifPlayable(() => openLobby({ picksDraft: true }));
  button("compare").onclick = ifPlayable((toml) => compare(draft.original, toml));
  addEventListener("hashchange", () => setTimeout(check));
  await open(lastDraft() ?? newDraft(variants[0].name, await versionOf(variants[0].name)));
  setTimeout(() => followFigures(draft.original, layout && { toml: draft.now.toml }));
}
