// The dialog that starts a game.

/** @import { Entry, Menu } from "./views.js" */
import { post } from "./api.js";
import { button, causeOf, find, input, make, options, part, select } from "./dom.js";
import { seat } from "./table.js";

const dialog = find("lobby", HTMLDialogElement);
const draftOption = make("option", { value: "" }, "your variant, from the workshop");
let draftText = "";

/** @param {string} [draft] A variant file to offer, and to pick. */
export function openLobby(draft) {
  if (draft !== undefined) {
    draftText = draft;
    select("lobby-rules").prepend(draftOption);
    draftOption.selected = true;
    select("lobby-rules").dispatchEvent(new Event("change"));
  }
  part("lobby-error").hidden = true;
  dialog.showModal();
  button("lobby-start").focus();
}

async function start() {
  const game = await post("games", {
    rules: draftOption.parentNode && draftOption.selected ? { toml: draftText } : { name: select("lobby-rules").value },
    players: [select("lobby-first").value, select("lobby-second").value],
    starts: { first: true, second: false }[select("lobby-starts").value],
    seed: input("lobby-seed").value.trim() || undefined,
  });
  dialog.close();
  location.hash = "play";
  seat(game);
}

/** @type {(id: string, entries: Entry[], picked: string) => void} */
function fill(id, entries, picked) {
  const about = document.getElementById(`${id}-about`);
  const describe = () => about?.replaceChildren(select(id).selectedOptions[0].title);
  select(id).replaceChildren(...options(entries));
  Object.assign(select(id), { value: picked, onchange: describe });
  describe();
}

/** @param {Menu} menu */
export function setUpLobby({ variants, players, person, opponent }) {
  fill("lobby-rules", variants, variants[0].name);
  fill("lobby-first", players, person);
  fill("lobby-second", players, opponent);
  button("new-game").onclick = button("again").onclick = () => openLobby();
  button("lobby-cancel").onclick = () => dialog.close();
  part("lobby-form").onsubmit = (event) => {
    event.preventDefault();
    start().catch((error) => Object.assign(part("lobby-error"), { hidden: false, textContent: causeOf(error) }));
  };
}
