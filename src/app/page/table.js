// The game on the table. The page keeps its record, sends that with what the player does, and draws
// what comes back.

/** @import { Kept, Offer } from "./types.js" */
/** @import { Advice, Choice, Game, History } from "./views.js" */
import { followAdvice } from "./advice.js";
import { POLL, RETRY, Refusal, post } from "./api.js";
import { Board, leaderOf, movesOf } from "./board.js";
import { drawDice } from "./dice.js";
import { button, clearComplaint, complain, download, input, part, showProgress } from "./dom.js";
import { changed, forget, lastGame, latest, newGame } from "./games.js";
import { drawLesson, forgetLessons } from "./lessons.js";
import { offerLink } from "./links.js";
import { drawChance, drawChoices, drawNotes, drawRules, drawSides, drawTurn } from "./panels.js";
import { drawPlaytest } from "./playtests.js";
import { drawReplay } from "./replay.js";
import { onOtherTab, read, write } from "./storage.js";

/** Milliseconds, at the usual pace. */
const WAITS = { hop: 130, botRoll: 450, botMove: 750, lostTurn: 1100, explained: 2600, endTurn: 150 };
/** A turn that a person cannot play stays up this long even at the fast pace. */
const SHORTEST_LOST_TURN = 800;
/** A tab that only follows a game moves its bot after this long, in case the tab that played has closed. */
const TAKEOVER = 4000;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @typedef {object} Table
 * @property {Kept} kept
 * @property {Game} game
 * @property {Board} board
 * @property {Offer | null} offer
 * @property {History | null} history While the game is reviewed.
 * @property {Advice | null} advice
 * @property {boolean} isFollowing Whether the last change came from another tab.
 * @property {number | null} turnStart When the last turn ended, if this one can be timed.
 */
/** @typedef {{ act: string, choice?: number, piece?: number }} Action */

/** @type {Table | null} */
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

/** @type {(path: string, body: object | string) => Promise<any>} */
const ask = (path, body) => post(path, body, showProgress).finally(showProgress);

/** @type {(work: () => Promise<void>, again: () => void) => void} */
function enqueue(work, again) {
  clearTimeout(timer);
  part("game").ariaBusy = "true";
  const done = queue.then(work).catch((error) => {
    complain(error);
    hasFailed = true;
    // What the engine refused it would refuse again, so that waits for the player.
    if (!(error instanceof Refusal)) timer = setTimeout(again, RETRY);
  }).then(() => {
    if (queue === done) part("game").ariaBusy = "false";
  });
  queue = done;
}

/**
 * The seconds of each turn once the game has come to this, which may be after an undo.
 * @type {(at: Table, game: Game, action: Action | undefined) => Kept["seconds"]}
 */
function timed(at, { frame: { turns } }, action) {
  const seconds = Array.from({ length: turns }, (_, turn) => at.kept.seconds[turn] ?? null);
  const isPlayed = turns === at.game.frame.turns + 1;
  if (isPlayed && action?.act === "choose" && at.turnStart !== null) seconds[turns - 1] = Math.round((performance.now() - at.turnStart) / 100) / 10;
  // Filling a hand adds turns to the record, which belong to the one that is being timed.
  if (action?.act === "roll") return seconds;
  if (turns !== at.game.frame.turns || action?.act === "undo") at.turnStart = isPlayed ? performance.now() : null;
  return seconds;
}

/**
 * Sends an action on the game as it is shown now. Without one, it only asks how the game stands.
 * @param {Action} [wanted]
 */
function send(wanted) {
  const at = table;
  if (!at) return;
  const seen = at.kept.revision;
  enqueue(async () => {
    if (table !== at) return;
    const base = latest(at.kept);
    // An undo still applies if a bot has moved since the click. Any other click was meant for what it saw.
    const action = base.revision === seen || wanted?.act === "undo" ? wanted : undefined;
    /** @type {Game} */
    const game = await ask("game", { saved: base.saved, action });
    if (table !== at) return;
    if (latest(base).revision !== base.revision) return send();
    if (action || base.revision !== at.kept.revision) at.isFollowing = !action;
    if (at.isFollowing) at.turnStart = null;
    at.kept = base;
    if (action && game.saved !== base.saved) at.kept = changed(base, { revision: base.revision + 1, saved: game.saved, seconds: timed(at, game, action) });
    await show(at, game);
  }, () => send(wanted));
}

/** @type {(at: Table, game: Game) => Promise<void>} */
async function show(at, game) {
  const hasMoved = game.saved !== at.game.saved;
  if (hasFailed || hasMoved) clearComplaint();
  hasFailed = false;
  if (hasMoved) {
    Object.assign(at, { offer: null, history: null, advice: at.advice && { ...at.advice, worths: [], review: null } });
    at.board.offer(null);
    await at.board.travel(game.frame, reducedMotion.matches ? 0 : paced(WAITS.hop));
  }
  if (replaying) at.history ??= await ask("history", game.saved);
  if (table !== at) return;
  // The offer knows its choices by identity, and a poll brings the same ones again.
  at.game = at.offer ? { ...game, choices: at.game.choices } : game;
  draw(at, hasMoved);
  schedule(at);
  /** @param {Advice} advice */
  const showAdvice = (advice) => {
    if (table !== at || at.game.saved !== game.saved) return;
    at.advice = advice;
    drawAdvice(at);
  };
  followAdvice(isOn("hints") || replaying ? { saved: game.saved, review: replaying, rules: JSON.stringify(game.words), show: showAdvice } : null);
}

/** @type {(choices: Choice[], choice: Choice, piece?: number) => void} */
function play(choices, choice, piece) {
  send({ act: "choose", choice: choices.indexOf(choice), piece });
}

function endTurn() {
  send(table?.game.isLost ? { act: "choose", choice: 0 } : { act: "end-turn" });
}

/** @type {(game: Game, board: Board, wanted?: number) => Offer} */
function makeOffer(game, board, wanted) {
  const withMove = game.hand.findLast((value) => game.choices.some(({ kind, roll }) => kind === "move" && roll === value));
  const roll = wanted ?? withMove ?? game.hand.at(-1) ?? null;
  /** The moves that are on show, waiting for the player to pick one. @type {Choice[]} */
  let picked = [];
  /** @type {(moves: Choice[], piece?: number) => void} */
  const pickAmong = (moves, piece) => {
    const isConfirmed = !isTouch || moves[0]?.kind !== "move" || (picked.length === 1 && picked[0] === moves[0]);
    if (moves.length === 1 && isConfirmed) return play(game.choices, moves[0], piece);
    picked = moves;
    board.mark(moves, (choice) => play(game.choices, choice, piece));
    if (moves.length > 0) part("prompt").textContent = moves.length > 1 ? "Pick where it goes." : `${moves[0].summary}. Tap again to play it.`;
    /** @type {HTMLElement | null} */ (document.querySelector(".target"))?.focus({ preventScroll: true });
  };
  /** @type {Offer} */
  const offer = {
    seat: game.seat,
    choices: game.seat === null || game.sides[game.seat].bot ? [] : game.choices.filter((choice) => choice.roll === null || choice.roll === roll),
    roll,
    preview(choices) {
      if (picked.length === 0 && table?.offer === offer) board.mark(choices);
    },
    pick: (piece) => pickAmong(movesOf(offer, piece), piece),
    choose: (choice) => pickAmong([choice], leaderOf(choice, game.frame.steps[game.seat ?? 0])),
  };
  return offer;
}

/** @param {Table} at */
function drawAdvice(at) {
  const { game, board, offer, history, advice } = at;
  part("advice").hidden = !isOn("hints") && !replaying;
  drawChance(advice?.light, advice?.note ?? "");
  if (replaying && history) drawReplay(game, board, history, advice);
  if (!offer) return;
  const worths = (isOn("hints") && advice?.worths) || [];
  drawChoices(game, offer, worths, (roll) => pickRoll(at, roll));
}

/** @type {(at: Table, roll: number) => void} */
function pickRoll(at, roll) {
  at.offer = makeOffer(at.game, at.board, roll);
  at.board.offer(at.offer);
  draw(at, false);
}

/** @type {(at: Table, hasMoved: boolean) => void} */
function draw(at, hasMoved) {
  const { game, board } = at;
  const hadFocus = document.activeElement === document.body || document.activeElement?.closest("#turn, #board, .side");
  part("turn").hidden = replaying;
  part("replay").hidden = !replaying;
  button("replay-toggle").ariaPressed = String(replaying);
  drawNotes(game);
  drawPlaytest(at.kept, game.phase === "over");
  if (replaying) {
    at.offer = null;
    return drawAdvice(at);
  }
  // A poll keeps the offer that there is, and with it the piece that was picked.
  const isNew = at.offer === null;
  const offer = (at.offer ??= makeOffer(game, board));
  drawSides(game, game.frame, offer);
  drawTurn(game);
  drawLesson(game);
  drawAdvice(at);
  if (!isNew) return;
  board.show(game.frame);
  board.offer(offer);
  drawDice(game.layout, game.roll ?? game.frame.last?.roll ?? null, { spent: !game.roll, tumbling: hasMoved && !!game.roll });
  const next = document.querySelector("#choices :enabled") ?? document.querySelector("#actions .primary:enabled:not([hidden], #review)");
  if (hadFocus && next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/**
 * Sets off whatever happens next without a click.
 * @param {Table} at
 */
function schedule({ game, isFollowing }) {
  /** @type {(wait: number, next: () => void) => void} */
  const after = (wait, next) => void (timer = setTimeout(next, wait));
  const isBotsTurn = game.seat !== null && game.sides[game.seat].bot;
  const isLive = !replaying && !game.stuck && !game.preparing;
  const endsTurns = isLive && isOn("automatic") && !isFollowing;
  clearTimeout(timer);
  if (isLive && isBotsTurn) after(isFollowing ? TAKEOVER : paced(game.roll ? WAITS.botMove : WAITS.botRoll), () => send({ act: "bot" }));
  else if (endsTurns && game.phase === "end-turn") after(paced(WAITS.endTurn), endTurn);
  else if (endsTurns && game.isLost) after(Math.max(paced(game.roll?.value ? WAITS.explained : WAITS.lostTurn), SHORTEST_LOST_TURN), endTurn);
  else if (game.isWaiting) after(POLL, () => send());
}

/** @type {(kept: Kept, game: Game, asReplay: boolean) => void} */
function seat(kept, game, asReplay) {
  part("game").hidden = false;
  clearComplaint();
  // The button that opened the lobby has the focus back, and Enter should roll instead.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  scrollTo(0, 0);
  button("save").disabled = button("replay-toggle").disabled = false;
  const turnStart = game.frame.turns === 0 ? performance.now() : null;
  const at = { kept, game, board: new Board(game), offer: null, history: null, advice: null, isFollowing: false, turnStart };
  table = at;
  replaying = asReplay;
  input("replay-slider").value = "0";
  drawRules(game);
  enqueue(() => show(at, game), () => send());
}

/** @type {(game: Game, asReplay?: boolean) => void} */
export function seatNew(game, asReplay = false) {
  if (table?.game.frame.turns === 0 && latest(table.kept).revision === table.kept.revision) forget(table.kept);
  seat(newGame(game.saved), game, asReplay);
}

/** @param {string | ArrayBuffer} record */
export async function openRecord(record) {
  /** @type {Game} */
  const game = await ask("records", record);
  // A game that is still on goes on, and one that is over is there to be looked at.
  seatNew(game, game.phase === "over" || game.sides.every(({ bot }) => !bot));
}

function refresh() {
  if (table) table.offer = null;
  send();
}

export async function resume() {
  const kept = lastGame();
  if (kept) seat(kept, await ask("game", { saved: kept.saved }), false);
}

export function refit() {
  table?.board.build();
}

function nextRoll() {
  const rolls = [...new Set(table?.game.choices.flatMap(({ roll }) => roll ?? []))];
  if (table && rolls.length > 1) pickRoll(table, rolls[(rolls.indexOf(table.offer?.roll ?? 0) + 1) % rolls.length]);
}

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** Goes through the choices, or through the places where a piece can land. @type {(event: KeyboardEvent, by: number) => void} */
function moveFocus(event, by) {
  const targets = [...document.querySelectorAll("button.target:not(.preview)")];
  const all = targets.length > 0 ? targets : [...document.querySelectorAll("#choices :enabled")];
  const next = all.at((all.findIndex((each) => each === document.activeElement) + by) % all.length);
  if (!(next instanceof HTMLElement) || document.activeElement instanceof HTMLInputElement) return;
  event.preventDefault();
  next.focus();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, ctrlKey, metaKey, altKey } = event;
  const offer = table?.offer;
  if (!offer || ctrlKey || metaKey || altKey || part("room-play").hidden || document.querySelector("dialog[open], textarea:focus")) return;
  isTouch = false;
  const letter = key.toLowerCase();
  const choice = offer.choices.find((each) => each.key === letter);
  const control = { r: "roll", e: "end-turn", u: "undo" }[letter];
  if (choice) play(table?.game.choices ?? [], choice);
  else if (letter === "n") nextRoll();
  else if (control) button(control).click();
  else if (/^[0-9]$/.test(key)) offer.pick((Number(key) + 9) % 10);
  else if (key === "Escape") refresh();
  else if (key in ARROWS) moveFocus(event, ARROWS[key]);
}

export function setUpTable() {
  const tilt = () => part("board").classList.toggle("tilted", isOn("tilt"));
  const coordinates = () => part("board").classList.toggle("numbered", isOn("coordinates"));
  const teach = () => {
    if (isOn("teach")) forgetLessons();
    refresh();
  };
  for (const [id, apply] of Object.entries({ tilt, coordinates, teach, hints: refresh, automatic: refresh, brisk: refresh })) {
    input(id).checked = (read(id) ?? String(isOn(id))) === "true";
    input(id).onchange = () => {
      write(id, String(isOn(id)));
      apply();
    };
  }
  tilt();
  coordinates();
  button("save").disabled = button("replay-toggle").disabled = true;
  button("roll").onclick = () => send({ act: "roll" });
  button("undo").onclick = () => send({ act: "undo" });
  button("end-turn").onclick = endTurn;
  button("replay-toggle").onclick = button("review").onclick = () => {
    replaying = !replaying;
    const turns = String(table?.game.frame.turns);
    input("replay-slider").max = turns;
    input("replay-slider").value = turns;
    refresh();
  };
  button("save").onclick = () => table && download("game.toml", latest(table.kept).saved);
  button("game-link").onclick = () => table && offerLink("game", table.kept.saved);
  button("open").onclick = () => input("open-file").click();
  input("open-file").onchange = async () => {
    const body = await input("open-file").files?.[0]?.arrayBuffer();
    input("open-file").value = "";
    if (body) await openRecord(body);
  };
  part("lesson").onclick = () => (part("lesson").hidden = true);
  onOtherTab(() => table && latest(table.kept).revision !== table.kept.revision && send());
  addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"), { capture: true });
  addEventListener("keydown", onKey);
  addEventListener("resize", refit);
}
