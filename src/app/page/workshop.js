// The rule editor. Every change is stored first, and then checked by the engine. All that is shown
// is drawn from the draft and from the last answer about it.

/** @import { Draft, Edit, Source, Version } from "./types.js" */
/** @import { Draft as Checked, Menu } from "./views.js" */
import { RETRY, Refusal, post, request } from "./api.js";
import { drawCanvas, forgetCanvas } from "./canvas.js";
import { compare, followDraft } from "./comparison.js";
import { button, clearComplaint, complain, definitions, download, fileName, find, input, make, options, part, patch, select, showProgress } from "./dom.js";
import { allDrafts, baseOf, complete, discard, lastDraft, latest, markOpen, newDraft, originalOf, revise, stopTyping, store, travel } from "./drafts.js";
import { drawFaults, drawLines } from "./faults.js";
import { followFigures } from "./figures.js";
import { drawForm, forgetForm } from "./form.js";
import { offerLink } from "./links.js";
import { openLobby } from "./lobby.js";
import { onOtherTab } from "./storage.js";

const text = find("toml", HTMLTextAreaElement);
/** @type {Draft} */
let draft;
/** The last answer about the draft's last text that was TOML. @type {Checked | null} */
let sketch = null;
/** The answer about the draft as it stands, once there is one. @type {Checked | null} */
let checked = null;
/** Counts checks, so that a late answer does not undo a newer change. */
let checks = 0;
let hasFailed = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;
/** @type {Promise<void> | undefined} */
let entered;

const isSame = (/** @type {unknown} */ a, /** @type {unknown} */ b) => JSON.stringify(a) === JSON.stringify(b);

export function playableDraft() {
  return checked?.layout ? { name: draft.name, toml: draft.now.toml, layout: checked.layout } : null;
}

/** @type {Edit} */
function edit(what, change) {
  draft = latest(draft);
  const { toml, readable, written, keys: before } = baseOf(draft, what);
  const keys = structuredClone(before);
  if (toml !== readable) complain("Your unfinished typing in the file was set aside. Undo brings it back.");
  change(keys);
  revise(draft, what, { toml: readable, readable, written, keys });
  check();
}

/**
 * Sends the draft, with any change of the form that its text lacks.
 * @returns {Promise<void>}
 */
async function check() {
  const number = ++checks;
  const { now } = draft;
  const isEdit = !isSame(now.keys, now.written) && now.toml === now.readable;
  clearTimeout(retry);
  checked = null;
  part("room-workshop").ariaBusy = "true";
  draw();
  try {
    /** @type {Checked} */
    const answer = await post("drafts", isEdit ? { edit: { toml: now.readable, before: now.written, after: now.keys } } : { toml: now.toml });
    const readable = answer.keys ? answer : await post("drafts", { toml: now.readable });
    if (number !== checks) return;
    if (latest(draft) !== draft) return void show(latest(draft));
    const next = { ...now, toml: answer.toml, readable: readable.toml, written: readable.keys ?? now.keys, keys: readable.keys ?? now.keys };
    if (!isSame(next, now)) complete(draft, next);
    if (text.value !== next.toml) text.value = next.toml;
    if (hasFailed) clearComplaint();
    [checked, sketch, hasFailed] = [answer, readable, false];
    draw();
  } catch (error) {
    if (number !== checks) return;
    hasFailed = true;
    complain(error);
    part("draft-words").classList.add("stale");
    if (!(error instanceof Refusal)) retry = setTimeout(check, RETRY);
  }
  part("room-workshop").ariaBusy = "false";
}

function drawControls() {
  const drafts = allDrafts();
  patch(select("drafts"), drafts.map(({ id, name }) => make("option", { value: id }, name)));
  select("drafts").value = draft.id;
  if (document.activeElement !== input("draft-name")) input("draft-name").value = draft.name;
  button("draft-undo").disabled = draft.past.length === 0;
  button("draft-redo").disabled = draft.future.length === 0;
  button("draft-delete").disabled = drafts.length < 2;
}

function draw() {
  drawControls();
  followFigures(originalOf(draft), checked?.layout ? draft.now.toml : null);
  if (!sketch) return;
  drawForm(draft.now.keys, sketch, edit);
  drawCanvas(draft.now.keys, sketch, edit);
  if (!checked) return;
  if (checked.words) patch(part("draft-words"), definitions(checked.words));
  part("draft-words").classList.toggle("stale", !checked.words);
  drawFaults(checked.faults);
  followDraft(originalOf(draft), draft.now.toml);
}

/** Shows a draft that was not changed by typing here, so no field keeps what it had. @param {Draft} next */
function show(next) {
  draft = next;
  stopTyping();
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  select("original").value = originalOf(draft);
  text.value = draft.now.toml;
  return check();
}

/** @param {Draft} next */
function open(next) {
  markOpen(next);
  forgetCanvas();
  forgetForm();
  return show(next);
}

function followOtherTab() {
  if (draft && latest(draft) !== draft) show(latest(draft));
  else if (draft) drawControls();
}

/** @type {(source: { name: string } | { toml: string }) => Promise<Version>} */
async function versionOf(source) {
  const { toml, keys } = await post("drafts", source);
  return { toml, readable: toml, written: keys ?? {}, keys: keys ?? {} };
}

/** @param {() => Promise<unknown>} work */
async function busily(work) {
  part("room-workshop").ariaBusy = "true";
  await work().catch((error) => {
    part("room-workshop").ariaBusy = "false";
    throw error;
  });
}

async function openNew() {
  const { value: name, selectedOptions: [{ text: title }] } = select("original");
  return open(newDraft(`My ${title}`, name, await versionOf({ name })));
}

/** @param {"past" | "future"} from */
function goBack(from) {
  draft = latest(draft);
  travel(draft, from);
  clearComplaint();
  show(draft);
}

/**
 * The buttons stay enabled while a change is checked, so that a click just after typing counts.
 * @param {(source: Required<Source>) => unknown} action
 */
function ifPlayable(action) {
  return async () => {
    await check();
    if (checked?.layout) await action({ name: draft.name, toml: draft.now.toml });
    else button("draft-error-show").click();
  };
}

function setUpDrafts() {
  select("drafts").onchange = () => open(allDrafts().find(({ id }) => id === select("drafts").value) ?? draft);
  input("draft-name").oninput = () => {
    draft = Object.assign(latest(draft), { name: input("draft-name").value.trim() || "Unnamed" });
    store(draft);
    drawControls();
  };
  button("draft-new").onclick = () => busily(openNew);
  button("draft-delete").onclick = () => {
    if (!confirm(`Delete the draft “${draft.name}” for good?`)) return;
    discard(draft);
    open(lastDraft() ?? draft);
  };
  button("reset").onclick = () => busily(async () => {
    const original = select("original").value;
    const version = await versionOf({ name: original });
    draft = latest(draft);
    revise(draft, "", { ...version, original });
    return open(draft);
  });
  button("draft-undo").onclick = () => goBack("past");
  button("draft-redo").onclick = () => goBack("future");
  addEventListener("keydown", ({ key, ctrlKey, metaKey, shiftKey }) => {
    // A text box has an undo of its own.
    const isTyping = document.querySelector("textarea:focus, input:focus:not([type=checkbox], [type=radio])");
    if (part("room-workshop").hidden || isTyping || !(ctrlKey || metaKey) || !["z", "y"].includes(key.toLowerCase())) return;
    goBack(key === "z" && !shiftKey ? "past" : "future");
  });
  addEventListener("focusout", stopTyping);
  onOtherTab(followOtherTab);
}

export async function enterWorkshop() {
  if (entered) return entered.then(draw);
  const last = lastDraft();
  entered = busily(() => (last ? open(last) : openNew()));
  entered.catch(() => (entered = undefined));
  return entered;
}

/** A link that is opened again finds the draft that it made. @param {Required<Source> & { original: string }} linked */
export async function openLinkedDraft({ name, toml, original }) {
  const known = [...select("original").options].some(({ value }) => value === original) ? original : select("original").value;
  const same = allDrafts().find(({ now }) => now.toml === toml);
  entered = open(same ?? newDraft(String(name), known, await versionOf({ toml })));
  history.replaceState(null, "", "#workshop");
}

/** @param {Menu} menu */
export function setUpWorkshop({ variants }) {
  select("original").replaceChildren(...options(variants));
  setUpDrafts();
  text.oninput = () => {
    draft = latest(draft);
    revise(draft, "the file", { toml: text.value, keys: draft.now.written });
    drawLines();
    check();
  };
  text.onscroll = () => (part("lines").scrollTop = text.scrollTop);
  button("download").onclick = async () => download(`${fileName(draft.name)}.toml`, await check().then(() => draft.now.toml));
  button("print").onclick = ifPlayable(async (source) => {
    showProgress("Making the printed game…");
    const pdf = await request("POST", "print", JSON.stringify(source), showProgress).finally(showProgress);
    download(`${fileName(source.name)}.pdf`, new Blob([pdf], { type: "application/pdf" }));
  });
  button("draft-link").onclick = ifPlayable((source) => offerLink("variant", JSON.stringify({ ...source, original: originalOf(draft) })));
  button("try").onclick = ifPlayable(() => openLobby({ picksDraft: true }));
  button("compare").onclick = ifPlayable(({ toml }) => compare(originalOf(draft), toml));
}
