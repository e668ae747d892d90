// The dialog that starts a game. Its pictures and levels set the lists that are folded away.

/** @import { Entry, Layout, Menu } from "./views.js" */
import { Refusal, post } from "./api.js";
import { button, causeOf, find, input, make, options, part, select, shape } from "./dom.js";
import { seat } from "./table.js";
import { playableDraft } from "./workshop.js";

const LEVELS = { Easy: "beginner", Medium: "human-bot", Hard: "expectimax", Perfect: "perfect", "Two people": "human" };
const DRAFT = "";

const dialog = find("lobby", HTMLDialogElement);
const draftOption = make("option", { value: DRAFT, title: "The draft that is open in the workshop" }, "your variant");
/** @type {HTMLElement | null} */
let draftCard = null;

/** @param {Layout} layout */
function picture({ rows, columns, squares }) {
  const cells = squares.flatMap(({ row, column, owner, rosette, effect }) => [
    shape("rect", { class: owner, x: column, y: row, width: 1, height: 1 }),
    ...(rosette || effect ? [shape("circle", { class: rosette ? "rosette" : "effect", cx: column + 0.5, cy: row + 0.5, r: 0.28 })] : []),
  ]);
  return shape("svg", { viewBox: `0 0 ${columns} ${rows}`, "aria-hidden": "true" }, ...cells);
}

/** A radio button that picks a value of a list. @type {(list: string, value: string, ...children: (Node | string)[]) => HTMLElement} */
function card(list, value, ...children) {
  const onchange = () => {
    select(list).value = value;
    describe();
  };
  return make("label", {}, make("input", { type: "radio", name: list, value, onchange }), ...children);
}

function describe() {
  for (const list of ["lobby-rules", "lobby-second"]) {
    part(`${list}-about`).textContent = select(list).selectedOptions[0].title;
    for (const radio of dialog.querySelectorAll("input")) {
      if (radio.name === list) radio.checked = radio.value === select(list).value;
    }
  }
  part("lobby-error").hidden = button("lobby-solve").hidden = true;
}

export function openLobby({ picksDraft = false } = {}) {
  const draft = playableDraft();
  const wasPicked = select("lobby-rules").value === DRAFT;
  const isOffered = picksDraft || draftCard !== null;
  draftOption.remove();
  draftCard?.remove();
  if (draft && isOffered) {
    draftCard = card("lobby-rules", DRAFT, picture(draft.layout), draft.name);
    part("lobby-boards").prepend(draftCard);
    select("lobby-rules").prepend(draftOption);
    draftOption.selected = picksDraft || wasPicked;
  }
  describe();
  dialog.showModal();
  button("lobby-start").focus();
}

/** @param {boolean} solve Whether `perfect` may take long to solve the rules. */
async function start(solve) {
  const name = select("lobby-rules").value;
  try {
    const game = await post("games", {
      rules: name === DRAFT ? { toml: playableDraft()?.toml } : { name },
      players: [select("lobby-first").value, select("lobby-second").value],
      starts: { first: true, second: false }[select("lobby-starts").value],
      seed: input("lobby-seed").value.trim() || undefined,
      solve,
    });
    dialog.close();
    // Unlike setting the hash, this lays the room out at once, so that the board can be fitted.
    history.pushState(null, "", "#play");
    dispatchEvent(new Event("hashchange"));
    seat(game);
  } catch (error) {
    Object.assign(part("lobby-error"), { hidden: false, textContent: causeOf(error) });
    button("lobby-solve").hidden = !(error instanceof Refusal && error.status === 409);
  }
}

/** @type {(id: string, entries: Entry[], picked: string) => void} */
function fill(id, entries, picked) {
  select(id).replaceChildren(...options(entries));
  Object.assign(select(id), { value: picked, onchange: describe });
}

/** @param {Menu} menu */
export function setUpLobby({ variants, layouts, shortGame, players, person, opponent }) {
  // A bot that the server was given is offered first. Otherwise a newcomer starts at the easiest.
  const isLevel = Object.values(LEVELS).includes(opponent);
  fill("lobby-rules", variants, variants[0].name);
  fill("lobby-first", players, person);
  fill("lobby-second", players, isLevel ? LEVELS.Easy : opponent);
  part("lobby-levels").replaceChildren(...Object.entries(LEVELS).map(([level, name]) => card("lobby-second", name, level)));
  const boards = variants.map(({ name }, place) => card("lobby-rules", name, picture(layouts[place]), name === shortGame ? "A short game" : name));
  const short = boards.splice(variants.findIndex(({ name }) => name === shortGame), 1);
  part("lobby-boards").replaceChildren(...boards.toSpliced(1, 0, ...short));
  button("new-game").onclick = button("again").onclick = () => openLobby();
  button("lobby-cancel").onclick = () => dialog.close();
  button("lobby-solve").onclick = () => start(true);
  part("lobby-form").onsubmit = (event) => {
    event.preventDefault();
    start(false);
  };
}
