// The dialog that starts a game. Its pictures and levels set the lists that are folded away.

/** @import { Source } from "./types.js" */
/** @import { Entry, Layout, Menu } from "./views.js" */
import { Refusal, post } from "./api.js";
import { button, causeOf, find, input, make, options, part, select, shape } from "./dom.js";
import { designs, hasWorkshop, shared } from "./shared.js";
import { seatNew } from "./table.js";
import { endJob } from "./workers.js";
import { playableDraft } from "./workshop.js";

const DRAFT = "";

const dialog = find("lobby", HTMLDialogElement);
const draftOption = make("option", { value: DRAFT, title: "The draft that is open in the workshop" });
/** @type {HTMLElement | null} */
let draftCard = null;
let isStarting = false;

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
    draftOption.textContent = draft.name;
    draftCard = card("lobby-rules", DRAFT, picture(draft.layout), draft.name);
    part("lobby-boards").prepend(draftCard);
    select("lobby-rules").prepend(draftOption);
    draftOption.selected = picksDraft || wasPicked;
  }
  describe();
  dialog.showModal();
  button("lobby-start").focus();
}

/**
 * Starts a game between the players that the lobby shows.
 * @param {Source} rules
 * @param {boolean} [solve] Whether `perfect` may take long to solve the rules.
 */
export async function startWith(rules, solve = false) {
  const request = {
    rules,
    players: [select("lobby-first").value, select("lobby-second").value],
    starts: { first: true, second: false }[select("lobby-starts").value],
    seed: input("lobby-seed").value.trim() || undefined,
    solve,
  };
  const game = await post("games", request, (words) => (part("lobby-progress").textContent = words));
  isStarting = false;
  dialog.close();
  // Unlike setting the hash, this lays the room out at once.
  history.replaceState(null, "", "#play");
  dispatchEvent(new Event("hashchange"));
  seatNew(game);
}

/** @param {boolean} solve */
async function start(solve) {
  if (isStarting) return;
  const name = select("lobby-rules").value;
  const draft = name === DRAFT ? playableDraft() : null;
  isStarting = true;
  try {
    await startWith(draft ? { name: draft.name, toml: draft.toml } : { name }, solve);
  } catch (error) {
    const isUnsolved = error instanceof Refusal && error.status === 409;
    const cause = isUnsolved && shared ? "This game is too large for perfect play in a browser. Pick another opponent." : causeOf(error);
    Object.assign(part("lobby-error"), { hidden: false, textContent: cause });
    button("lobby-solve").hidden = !isUnsolved || shared !== null;
  }
  isStarting = false;
  part("lobby-progress").textContent = "";
}

/** @type {(id: string, entries: Entry[], picked: string) => void} */
function fill(id, entries, picked) {
  select(id).replaceChildren(...options(entries));
  Object.assign(select(id), { value: picked, onchange: describe });
}

/** @param {Menu} menu */
export function setUpLobby({ variants, layouts, shortGame, players, levels, person, opponent }) {
  // A bot that the server was given is offered first. Otherwise a newcomer starts at the easiest.
  const isLevel = levels.some(([, bot]) => bot === opponent);
  const offered = hasWorkshop ? variants : variants.slice(0, designs.length);
  fill("lobby-rules", offered, variants[0].name);
  fill("lobby-first", players, person);
  fill("lobby-second", players, isLevel ? levels[0][1] : opponent);
  part("lobby-levels").replaceChildren(...[...levels, ["Two people", person]].map(([level, name]) => card("lobby-second", name, level)));
  const boards = offered.map(({ name, title }, place) => card("lobby-rules", name, picture(layouts[place]), title));
  const place = offered.findIndex(({ name }) => name === shortGame);
  if (place > designs.length) boards.splice(designs.length || 1, 0, ...boards.splice(place, 1));
  part("lobby-boards").replaceChildren(...boards);
  dialog.onclose = () => isStarting && endJob("games");
  button("new-game").onclick = button("again").onclick = () => openLobby();
  button("lobby-cancel").onclick = () => dialog.close();
  button("lobby-solve").onclick = () => start(true);
  part("lobby-form").onsubmit = (event) => {
    event.preventDefault();
    start(false);
  };
}
