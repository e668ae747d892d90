// The game on the table: it sends what the player does, and draws what comes back.

/** @import { Offer } from "./types.js" */
/** @import { Choice, Game } from "./views.js" */
import { Refusal, get, post, request } from "./api.js";
import { Board, leaderOf, movesOf } from "./board.js";
import { drawDice } from "./dice.js";
import { button, clearComplaint, complain, download, input, part } from "./dom.js";
import { keep, openRecord, recall } from "./keeping.js";
import { drawLesson, forgetLessons } from "./lessons.js";
import { drawChance, drawChoices, drawNotes, drawRules, drawSides, drawStatuses, drawTurn } from "./panels.js";
import { drawReplay } from "./replay.js";

/** Milliseconds, at the usual pace. */
const WAITS = { hop: 130, botRoll: 450, botMove: 750, lostTurn: 1100, endTurn: 150 };
/** A turn that a person cannot play stays up this long even at the fast pace. */
const SHORTEST_LOST_TURN = 800;
const POLL = 400;
const RETRY = 1000;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {{ game: Game, board: Board, offer: Offer | null } | null} */
let table = null;
/** Requests run one after another, each with its animation. */
let queue = Promise.resolve();
let replaying = false;
let hasFailed = false;
let isTouch = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

const isOn = (/** @type {string} */ id) => input(id).checked;
const paced = (/** @type {number} */ wait) => (isOn("brisk") ? wait / 25 : wait);

/** @param {() => Promise<void>} work */
function enqueue(work) {
  clearTimeout(timer);
  part("game").ariaBusy = "true";
  const done = queue.then(work).catch(recover).then(() => {
    if (queue === done) part("game").ariaBusy = "false";
  });
  queue = done;
}

/**
 * After a failure the table asks how the game stands until it is told, and then goes on.
 * @param {unknown} error
 */
async function recover(error) {
  const isRefused = error instanceof Refusal;
  const kept = isRefused ? await recall().catch(() => null) : null;
  if (kept?.isRestored) return seatKept(kept);
  complain(error);
  // What the server refused it would refuse again, so that waits for the player.
  hasFailed = true;
  if (!isRefused || error.status > 500) timer = setTimeout(send, RETRY);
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
    if (hasFailed || changed) clearComplaint();
    hasFailed = false;
    if (changed) {
      await keep(game);
      table.offer = null;
      board.offer(null);
      await board.travel(game.frame, reducedMotion.matches ? 0 : paced(WAITS.hop));
    }
    if (table.board !== board) return;
    table.game = game;
    // Redrawing at each poll would take the focus and the picked piece away.
    if (changed || !game.isWaiting) await draw(changed);
    else drawWaiting(game);
    schedule(game);
  });
}

/**
 * A poll replaces the game but not what is drawn, so a choice is looked up in the list that it came from.
 * @type {(choices: Choice[], choice: Choice, piece?: number) => void}
 */
function play(choices, choice, piece) {
  send({ act: "choose", choice: choices.indexOf(choice), piece });
}

function endTurn() {
  send(table?.game.isLost ? { act: "choose", choice: 0 } : { act: "end-turn" });
}

/** @type {(game: Game, board: Board) => Offer} */
function makeOffer(game, board) {
  /** The moves that are on show, waiting for the player to pick one. @type {Choice[]} */
  let picked = [];
  /** @type {(moves: Choice[], piece?: number) => void} */
  const pickAmong = (moves, piece) => {
    const isConfirmed = !isTouch || moves[0]?.kind !== "move" || (picked.length === 1 && picked[0] === moves[0]);
    if (moves.length === 1 && isConfirmed) return play(game.choices, moves[0], piece);
    picked = moves;
    board.mark(moves, (choice) => play(game.choices, choice, piece));
    if (moves.length > 0) part("prompt").textContent = moves.length > 1 ? "Pick where it goes." : "Tap again to play it.";
    /** @type {HTMLElement | null} */ (document.querySelector(".target"))?.focus({ preventScroll: true });
  };
  /** @type {Offer} */
  const offer = {
    seat: game.seat,
    choices: game.seat === null || game.sides[game.seat].bot ? [] : game.choices,
    preview(choices) {
      if (picked.length === 0 && table?.offer === offer) board.mark(choices);
    },
    pick: (piece) => pickAmong(movesOf(offer, piece), piece),
    choose: (choice) => pickAmong([choice], leaderOf(choice, game.frame.steps[game.seat ?? 0])),
  };
  return offer;
}

/** @param {Game} game */
function drawWaiting(game) {
  part("advice").hidden = !isOn("hints") && !replaying;
  drawStatuses(game);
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
    if (replaying && table.board === board) drawReplay(game, board, history);
    return;
  }
  const offer = makeOffer(game, board);
  table.offer = offer;
  board.show(game.frame);
  board.offer(offer);
  drawSides(game, game.frame, offer);
  drawTurn(game);
  drawLesson(game);
  drawDice(game.layout, game.roll ?? game.frame.last?.roll ?? null, { spent: !game.roll, tumbling: changed && !!game.roll });
  drawChoices(game, { worths: isOn("hints"), play: offer.choices.length > 0 ? offer.choose : null, preview: offer.preview });
  const next = document.querySelector("#choices :enabled") ?? document.querySelector("#actions .primary:enabled:not([hidden], #review)");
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
  else if (isLive && isOn("automatic") && game.isLost) after(Math.max(paced(WAITS.lostTurn), SHORTEST_LOST_TURN), endTurn);
  else if (game.isWaiting) after(POLL, send);
}

/**
 * Puts a game on the table.
 * @param {Game} game
 * @param {boolean} [asReplay]
 */
export function seat(game, asReplay = false) {
  part("game").hidden = false;
  clearComplaint();
  // The button that opened the lobby has the focus back, and Enter should roll instead.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  scrollTo(0, 0);
  button("save").disabled = button("replay-toggle").disabled = false;
  table = { game, board: new Board(game), offer: null };
  replaying = asReplay;
  input("replay-slider").value = "0";
  drawRules(game);
  enqueue(() => keep(game).then(() => draw(false)));
  refresh();
}

function refresh() {
  if (isOn("hints") || replaying) send({ act: "advise" });
  // This is a request of its own, so that the game goes on if advice is refused.
  send();
}

/** @param {{ game: Game, isRestored: boolean }} kept */
function seatKept({ game, isRestored }) {
  seat(game);
  if (isRestored) complain("The server no longer had this game, so it was restored from this browser's copy.");
}

/** Goes on with the game that this tab was playing, or else with the last one in this browser. */
export async function resume() {
  const kept = await recall().catch(complain);
  if (kept) seatKept(kept);
}

export function refit() {
  if (!part("room-play").hidden) table?.board.build();
}

/** @param {KeyboardEvent} event */
function onKey({ key, ctrlKey, metaKey, altKey }) {
  const offer = table?.offer;
  if (!offer || ctrlKey || metaKey || altKey || part("room-play").hidden || document.querySelector("dialog[open]")) return;
  isTouch = false;
  const letter = key.toLowerCase();
  const choice = offer.choices.find((each) => each.key === letter);
  const control = { r: "roll", e: "end-turn", u: "undo" }[letter];
  if (choice) play(offer.choices, choice);
  else if (control) button(control).click();
  else if (/^[0-9]$/.test(key)) offer.pick((Number(key) + 9) % 10);
  else if (key === "Escape") refresh();
}

export function setUpTable() {
  const tilt = () => part("board").classList.toggle("tilted", isOn("tilt"));
  const teach = () => {
    if (isOn("teach")) forgetLessons();
    refresh();
  };
  for (const [id, apply] of Object.entries({ tilt, teach, hints: refresh, automatic: refresh, brisk: refresh })) {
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
  button("replay-toggle").onclick = button("review").onclick = () => {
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
    if (body) {
      const game = await openRecord(body);
      // A game that is still on goes on, and one that is over is there to be looked at.
      seat(game, game.phase === "over" || game.sides.every(({ bot }) => !bot));
    }
  };
  addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"), { capture: true });
  addEventListener("keydown", onKey);
  addEventListener("resize", refit);
}
