// The rule editor. The server checks every change, whether it was made in the form or in the text.

/** @import { Keys } from "./types.js" */
/** @import { Draft, FormField, Menu } from "./views.js" */
import { post } from "./api.js";
import { drawCanvas } from "./canvas.js";
import { compare, setUpComparison } from "./comparison.js";
import { button, definitions, download, find, options, part, select } from "./dom.js";
import { drawForm } from "./form.js";
import { openLobby } from "./lobby.js";

const text = find("toml", HTMLTextAreaElement);
/** The form and the canvas change this in place. @type {Keys} */
let keys = {};
/** Counts checks, so that a late answer does not undo a newer change. */
let checks = 0;

/** @param {{ name: string } | { toml: string } | { keys: Keys }} change */
async function check(change) {
  const number = ++checks;
  part("room-workshop").ariaBusy = "true";
  /** @type {Draft<FormField>} */
  const draft = await post("drafts", change);
  if (number !== checks) return;
  const edited = () => check({ keys });
  if (!("toml" in change)) text.value = draft.toml;
  // Redrawing the form after its own edit would take the focus away.
  const isFormsOwnEdit = "keys" in change && change.keys === keys;
  if (draft.keys && !isFormsOwnEdit) {
    keys = draft.keys;
    drawForm(keys, draft.form, draft.dice, edited);
  }
  if (draft.routes) drawCanvas(keys, draft.routes, edited);
  if (draft.words) part("draft-words").replaceChildren(...definitions(draft.words));
  part("draft-words").classList.toggle("stale", !draft.words);
  Object.assign(part("draft-error"), { hidden: !draft.error, textContent: draft.error });
  // The form cannot show faulty text, and using it would throw that text away.
  for (const id of ["form", "drawing"]) find(id, HTMLFieldSetElement).disabled = !draft.keys;
  for (const id of ["compare", "try", "download"]) button(id).disabled = draft.error !== null;
  sessionStorage.setItem("draft", JSON.stringify("keys" in change ? { keys } : { toml: draft.toml }));
  sessionStorage.setItem("original", select("original").value);
  part("room-workshop").ariaBusy = "false";
}

/** @param {Menu} menu */
export async function setUpWorkshop({ variants }) {
  const original = select("original");
  const saved = JSON.parse(sessionStorage.getItem("draft") ?? "null");
  original.replaceChildren(...options(variants));
  original.selectedIndex = Math.max(variants.findIndex(({ name }) => name === sessionStorage.getItem("original")), 0);
  original.onchange = button("reset").onclick = () => check({ name: original.value });
  text.oninput = () => check({ toml: text.value });
  button("download").onclick = () => download("my-variant.toml", text.value);
  button("try").onclick = () => openLobby(text.value);
  button("compare").onclick = () => compare({ name: original.value }, { toml: text.value });
  setUpComparison();
  await check({ name: original.value });
  if (saved) {
    text.value = saved.toml ?? "";
    await check(saved);
  }
}
