// The game on the table: it sends what the player does, and draws what comes back.

/** @import { Offer } from "./types.js" */
/** @import { Choice, Game } from "./views.js" */
import { get, post, request } from "./api.js";
import { Board, movesOf } from "./board.js";
import { drawDice } from "./dice.js";
import { button, complain, download, input, part } from "./dom.js";
import { drawChance, drawChoices, drawNotes, drawRules, drawSides, drawTurn } from "./panels.js";
import { drawReplay } from "./replay.js";

/** Milliseconds, at the usual pace. */
const WAITS = { hop: 130, botRoll: 450, botMove: 750, lostTurn: 1100, endTurn: 150 };
const POLL = 400;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {{ game: Game, board: Board, offer: Offer | null } | null} */
let table = null;
/** Requests run one after another, each with its animation. */
let queue = Promise.resolve();
let replaying = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

const isOn = (/** @type {string} */ id) => input(id).checked;
const paced = (/** @type {number} */ wait) => (isOn("brisk") ? wait / 25 : wait);

/** @param {() => Promise<void>} work */
function enqueue(work) {
  clearTimeout(timer);
  part("game").ariaBusy = "true";
  const done = queue.then(work).catch(complain).then(() => {
    if (queue === done) part("game").ariaBusy = "false";
  });
  queue = done;
}

/**
 * Sends an action on the game as it is shown now. Without one, it only asks how the game stands.
 * @param {{ act: string, choice?: number, piece?: number }} [action]
 */
function send(action) {
  if (!table) return;
  const { board, game: { id, revision } } = table;
  enqueue(async () => {
    // An undo still applies if a bot has moved since the click, so it takes the latest revision.
    const seen = action?.act === "undo" ? table?.game.revision : revision;
    /** @type {Game} */
    const game = await (action ? post(`games/${id}`, { revision: seen, ...action }) : get(`games/${id}`));
    if (table?.board !== board) return;
    const changed = game.revision !== table.game.revision;
    if (changed) {
      table.offer = null;
      board.offer(null);
      await board.travel(game.frame, reducedMotion.matches ? 0 : paced(WAITS.hop));
    }
    if (table.board !== board) return;
    table.game = game;
    // Redrawing at each poll would take the focus and the picked piece away.
    if (changed || !game.advice?.preparing) await draw(changed);
    else drawWaiting(game);
    schedule(game);
  });
}

/** @type {(choice: Choice, piece?: number) => void} */
function play(choice, piece) {
  send({ act: "choose", choice: table?.game.choices.indexOf(choice), piece });
}

function endTurn() {
  const lost = table?.game.choices.find(({ kind }) => kind === "lost");
  if (lost) play(lost);
  else send({ act: "end-turn" });
}

/** @type {(game: Game, board: Board) => Offer} */
function makeOffer(game, board) {
  let isPicked = false;
  /** @type {Offer} */
  const offer = {
    seat: game.seat,
    choices: game.seat === null || game.sides[game.seat].bot ? [] : game.choices,
    preview(choices) {
      if (!isPicked && table?.offer === offer) board.mark(choices);
    },
    pick(piece) {
      const moves = movesOf(offer, piece);
      if (moves.length === 1) return play(moves[0], piece);
      isPicked = moves.length > 1;
      board.mark(moves, (choice) => play(choice, piece));
      if (isPicked) part("prompt").textContent = "Pick where it goes.";
      /** @type {HTMLElement | null} */ (document.querySelector(".target"))?.focus();
    },
  };
  return offer;
}

/** @param {Game} game */
function drawWaiting(game) {
  part("advice").hidden = !isOn("hints");
  drawChance(game.advice?.light, game.advice?.note ?? "");
  if (game.preparing) drawTurn(game);
}

/** @param {boolean} changed Whether the game has moved on since it was last drawn. */
async function draw(changed) {
  if (!table) return;
  const { game, board } = table;
  const hadFocus = document.activeElement === document.body || document.activeElement?.closest("#turn, #board, .side");
  part("turn").hidden = replaying;
  part("replay").hidden = !replaying;
  button("replay-toggle").ariaPressed = String(replaying);
  drawWaiting(game);
  drawNotes(game);
  if (replaying) {
    table.offer = null;
    const history = await get(`games/${game.id}/history`);
    if (replaying && table.board === board) drawReplay(game, board, isOn("hints") ? history : { ...history, review: null });
    return;
  }
  const offer = makeOffer(game, board);
  table.offer = offer;
  board.show(game.frame);
  board.offer(offer);
  drawSides(game, game.frame, offer);
  drawTurn(game);
  drawDice(game.layout, game.roll ?? game.frame.last?.roll ?? null, { spent: !game.roll, tumbling: changed && !!game.roll });
  drawChoices(game.choices, { worths: isOn("hints"), play: offer.choices.length > 0 ? play : null, preview: offer.preview });
  const next = document.querySelector("#choices :enabled") ?? document.querySelector("#actions .primary:enabled:not([hidden], #again)");
  if (hadFocus && next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/**
 * Sets off whatever happens next without a click.
 * @param {Game} game
 */
function schedule(game) {
  /** @type {(wait: number, next: () => void) => void} */
  const after = (wait, next) => void (timer = setTimeout(next, wait));
  const isBotsTurn = game.seat !== null && game.sides[game.seat].bot;
  const isLive = !replaying && !game.stuck && !game.preparing;
  clearTimeout(timer);
  if (isLive && isBotsTurn) after(paced(game.roll ? WAITS.botMove : WAITS.botRoll), () => send({ act: "bot" }));
  else if (isLive && isOn("automatic") && game.phase === "end-turn") after(paced(WAITS.endTurn), endTurn);
  else if (isLive && isOn("automatic") && game.choices[0]?.kind === "lost") after(paced(WAITS.lostTurn), endTurn);
  else if (game.preparing || game.advice?.preparing) after(POLL, send);
}

/**
 * Puts a game on the table.
 * @param {Game} game
 * @param {boolean} [asReplay]
 */
export function seat(game, asReplay = false) {
  sessionStorage.setItem("game", game.id);
  part("game").hidden = false;
  part("alert").hidden = true;
  button("save").disabled = button("replay-toggle").disabled = false;
  table = { game, board: new Board(game), offer: null };
  replaying = asReplay;
  input("replay-slider").value = "0";
  drawRules(game);
  enqueue(() => draw(false));
  refresh();
}

function refresh() {
  if (isOn("hints")) send({ act: "advise" });
  // This is a request of its own, so that the game goes on if advice is refused.
  send();
}

/** Goes on with the game that this tab was playing, if the server still has it. */
export async function resume() {
  const id = sessionStorage.getItem("game");
  const game = id && (await get(`games/${id}`).catch(() => null));
  if (game) seat(game);
}

export function refit() {
  if (!part("room-play").hidden) table?.board.build();
}

/** @param {KeyboardEvent} event */
function onKey({ key, ctrlKey, metaKey, altKey }) {
  const offer = table?.offer;
  if (!offer || ctrlKey || metaKey || altKey || part("room-play").hidden || document.querySelector("dialog[open]")) return;
  const letter = key.toLowerCase();
  const choice = offer.choices.find(({ kind }) => kind === { g: "gamble", p: "pass", t: "reroll" }[letter]);
  const control = { r: "roll", e: "end-turn", u: "undo" }[letter];
  if (choice) play(choice);
  else if (control) button(control).click();
  else if (/^[0-9]$/.test(key)) offer.pick((Number(key) + 9) % 10);
  else if (key === "Escape") refresh();
}

export function setUpTable() {
  const tilt = () => part("board").classList.toggle("tilted", isOn("tilt"));
  for (const [id, apply] of Object.entries({ tilt, hints: refresh, automatic: refresh, brisk: refresh })) {
    input(id).checked = (localStorage.getItem(id) ?? String(isOn(id))) === "true";
    input(id).onchange = () => {
      localStorage.setItem(id, String(isOn(id)));
      apply();
    };
  }
  tilt();
  button("save").disabled = button("replay-toggle").disabled = true;
  button("roll").onclick = () => send({ act: "roll" });
  button("undo").onclick = () => send({ act: "undo" });
  button("end-turn").onclick = endTurn;
  button("replay-toggle").onclick = () => {
    replaying = !replaying;
    const turns = String(table?.game.frame.turns);
    input("replay-slider").max = turns;
    input("replay-slider").value = turns;
    enqueue(() => draw(false));
    refresh();
  };
  button("save").onclick = async () => download("game.toml", await (await request(`games/${table?.game.id}/record`)).text());
  button("open").onclick = () => input("open-file").click();
  input("open-file").onchange = async () => {
    const body = await input("open-file").files?.[0]?.arrayBuffer();
    input("open-file").value = "";
    if (body) seat(await (await request("records", { method: "POST", body })).json(), true);
  };
  addEventListener("keydown", onKey);
  addEventListener("resize", refit);
}
