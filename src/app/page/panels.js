// What stands around the board: the players, the turn, the chances and the notes.

/** @import { Offer } from "./types.js" */
/** @import { Choice, Frame, Game } from "./views.js" */
import { leaderOf, movesOf } from "./board.js";
import { SEATS, button, definitions, make, onHoverOrFocus, part, patch, percent, tableOf } from "./dom.js";
import { rulesOf } from "./lessons.js";

const PHASES = { roll: "Roll", choose: "Move", "end-turn": "End of turn", over: "Finished" };

/** @type {(game: Game, frame: Frame, offer: Offer | null) => void} */
export function drawSides(game, frame, offer) {
  game.sides.forEach((side, seat) => {
    /** @param {number} piece */
    const chip = (piece) => {
      const moves = offer?.seat === seat ? movesOf(offer, piece) : [];
      const properties = { className: `chip seat-${seat}`, disabled: moves.length === 0, onclick: () => offer?.pick(piece) };
      const launch = frame.steps[seat][piece] === 0 && side.launchRolls[piece] ? ` · on a ${side.launchRolls[piece]}` : "";
      const made = make("button", properties, `${side.pieces[piece] ?? piece + 1}${launch}`);
      return onHoverOrFocus(made, (isOn) => offer?.preview(isOn ? moves : []));
    };
    const length = game.layout.routes[seat].length;
    /** @param {number} step */
    const groupOf = (step) => {
      if (step === 0) return "Waiting";
      return step > length ? "Home" : "Playing";
    };
    const groups = ["Waiting", "Playing", "Home"].map((title) => {
      const chips = frame.steps[seat].flatMap((step, piece) => (groupOf(step) === title ? [chip(piece)] : []));
      return make("div", { className: "group" }, make("span", { className: "quiet" }, `${title} · ${chips.length}`), ...chips);
    });
    const heading = make("h2", {}, side.name, make("small", {}, `${SEATS[seat]}${side.bot ? " · bot" : ""}`));
    const purse = game.layout.betting ? make("p", { className: "coins" }, `${frame.purses[seat]} counters`) : "";
    const markers = frame.markers[seat].map((words) => make("p", { className: "marker" }, words));
    patch(part(`side-${seat}`), [heading, make("p", { className: "status quiet" }, side.status ?? ""), purse, ...markers, ...groups]);
    part(`side-${seat}`).classList.toggle("active", offer?.seat === seat);
  });
  Object.assign(part("pot"), { className: "coins", hidden: !game.layout.betting, textContent: `Pot ${frame.pot}` });
}

/** @param {Game} game */
function outcome({ winner, sides }) {
  if (winner === null) return "Game over";
  if (sides[0].bot === sides[1].bot) return `${sides[winner].name} wins`;
  return sides[winner].bot ? "You lost" : "You win!";
}

/** @param {Game} game */
export function drawTurn(game) {
  const side = game.seat === null ? null : game.sides[game.seat];
  const whose = side ? `${side.name}, ${SEATS[game.seat ?? 0]}` : outcome(game);
  part("turn").classList.toggle("over", !side);
  part("turn").classList.toggle("won", game.winner !== null && !side && !game.sides[game.winner].bot);
  part("whose").replaceChildren(whose, make("small", {}, game.preparing ? "Getting ready" : PHASES[game.phase]));
  part("prompt").textContent = game.prompt;
  const canEnd = !side?.bot && (game.phase === "end-turn" || game.isLost);
  Object.assign(button("roll"), { hidden: canEnd || !side, disabled: game.phase !== "roll" || side?.bot });
  Object.assign(button("end-turn"), { hidden: !canEnd, disabled: !canEnd });
  button("again").hidden = button("review").hidden = button("game-link").hidden = side !== null;
  button("undo").disabled = !game.canUndo;
}

/**
 * @param {Game} game
 * @param {Offer} offer
 * @param {number[]} worths Those of the game's choices, if they are to be shown.
 * @param {(roll: number) => void} pickRoll
 */
export function drawChoices({ choices, hand, isLost, frame, seat }, offer, worths, pickRoll) {
  const best = Math.max(...worths);
  const isPersons = offer.choices.length > 0;
  const { preview, choose: play } = offer;
  patch(part("hand"), hand.map((roll, place) => {
    const own = worths.filter((_, each) => choices[each]?.roll === roll);
    const disabled = !isPersons || choices.every((choice) => choice.roll !== roll);
    const ariaPressed = String(isPersons && roll === offer.roll && hand.indexOf(roll) === place);
    const worth = own.length > 0 ? make("b", {}, percent(Math.max(...own))) : "";
    return make("button", { disabled, ariaPressed, ariaLabel: `Play the ${roll}`, onclick: () => pickRoll(roll) }, String(roll), worth);
  }));
  patch(part("choices"), (isLost || (!isPersons && hand.length > 0) ? [] : isPersons ? offer.choices : choices).map((choice) => {
    const place = choices.indexOf(choice);
    const key = make("kbd", {}, choice.key?.toUpperCase() ?? String(leaderOf(choice, frame.steps[seat ?? 0]) + 1));
    const worth = place in worths ? make("b", {}, percent(worths[place])) : "";
    const className = `${choice.kind}${worths[place] === best ? " best" : ""}`;
    const words = [make("span", { className: "summary" }, choice.summary), make("span", { className: "brief" }, choice.brief)];
    const made = make("button", { className, disabled: !isPersons, onclick: () => play(choice) }, key, ...words, worth);
    return onHoverOrFocus(made, (isOn) => preview(isOn ? [choice] : []));
  }));
}

/** @type {(light: number | null | undefined, note: string) => void} */
export function drawChance(light, note) {
  part("meter").hidden = typeof light !== "number";
  part("advice-note").textContent = note;
  [light ?? 0, 1 - (light ?? 0)].forEach((share, seat) => {
    part(`meter-${SEATS[seat]}`).textContent = `${SEATS[seat]} ${percent(share)}`;
    part(`meter-${SEATS[seat]}`).style.flexGrow = String(100 * share);
  });
}

/** @param {Game} game */
export function drawRules(game) {
  part("label").textContent = game.title;
  document.title = `${game.title} · urlab`;
  part("rules").replaceChildren(...definitions([...rulesOf(game), ["Seed", `${game.seed} decides the rolls to come.`]]));
}

/** @param {string[]} lines The latest first. */
export function drawLog(lines) {
  part("log").replaceChildren(...lines.map((line) => make("li", {}, line)));
}

/** @param {Game} game */
export function drawNotes({ log, tally }) {
  drawLog(log);
  part("tally").hidden = !tally;
  if (tally) part("tally").replaceChildren(make("h2", {}, tally.caption), tableOf(tally));
}
