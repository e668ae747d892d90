// Looking back over a game with a slider, and how well each side played.

/** @import { Board } from "./board.js" */
/** @import { Advice, Game, History, Review } from "./views.js" */
import { SEATS, button, find, input, make, part, tableOf } from "./dom.js";
import { drawChance, drawLog, drawSides } from "./panels.js";

const slider = input("replay-slider");
const points = (/** @type {number} */ share) => (100 * share).toFixed(1);
const signed = (/** @type {number} */ share) => `${share > 0 ? "+" : ""}${points(share)}`;

/** @type {(game: Game, review: Review) => HTMLElement[]} */
function performances(game, review) {
  if (review.chances.every((chance) => chance === null)) return [];
  const rows = review.players.map(({ decisions, best, luck, cost }, seat) => {
    const accuracy = decisions > 0 ? `${Math.round((100 * best) / decisions)}% (${best} of ${decisions})` : "no choices";
    return [`${game.sides[seat].name}, ${SEATS[seat]}`, accuracy, points(cost), signed(luck)];
  });
  const key = make("p", { className: "quiet" }, "Losses and luck are in points of the chance of winning.");
  return [tableOf({ header: ["Player", "Best choices", "Lost by mistakes", "Luck"], rows }), key];
}

/**
 * @param {Game} game
 * @param {Board} board
 * @param {History} history
 * @param {Advice | null} advice
 */
export function drawReplay(game, board, { frames }, advice) {
  const review = advice?.review;
  const last = frames.length - 1;
  const seatOf = (/** @type {number} */ index) => frames[index + 1].last?.roll.seat ?? 0;
  /** It shows the position after so many turns, and any better move than the one made from there. */
  const goTo = (/** @type {number} */ wanted) => {
    const turns = Math.max(0, Math.min(wanted, last));
    const frame = frames[turns];
    const luck = review?.notes[turns - 1]?.luck;
    const next = review?.notes[turns];
    const words = [
      frame.last ? `Turn ${turns} of ${last}. ${frame.last.words}.` : "The start.",
      game.layout.betting ? `Pot ${frame.pot}.` : "",
      luck === undefined ? "" : `Luck ${signed(luck)} points.`,
    ];
    const mistake = next?.better && `Next, ${frames[turns + 1].last?.words}. It cost ${points(next.cost)} points. The better choice is marked: ${next.better.summary}.`;
    slider.value = String(turns);
    part("replay-words").replaceChildren(words.join(" "), mistake ? make("b", {}, mistake) : "");
    board.show(frame);
    board.mark(next?.better ? [next.better] : [], undefined, next ? seatOf(turns) : 0);
    drawSides(game, frame, null);
    drawChance(review?.chances[turns], review?.basis ?? advice?.note ?? "");
    drawLog(frames.slice(1, turns + 1).map((each) => each.last?.words ?? "").reverse());
  };
  slider.max = String(last);
  slider.oninput = () => goTo(slider.valueAsNumber);
  button("replay-back").onclick = () => goTo(slider.valueAsNumber - 1);
  button("replay-on").onclick = () => goTo(slider.valueAsNumber + 1);

  const curve = (review?.chances ?? []).flatMap((chance, turns) => (chance === null ? [] : [[(100 * turns) / (last || 1), 100 - 100 * chance]]));
  find("replay-curve", SVGElement).setAttribute("points", curve.length > 0 ? `${curve[0][0]},100 ${curve.join(" ")} 100,100` : "");
  part("replay-players").replaceChildren(...(review ? performances(game, review) : [advice?.isWaiting === false ? "" : "The review is getting ready."]));
  part("replay-blunders").replaceChildren(...(review?.blunders ?? []).map((index) => {
    const text = `${game.sides[seatOf(index)].name} lost ${points(review?.notes[index]?.cost ?? 0)} points at turn ${index + 1}`;
    const onclick = () => {
      goTo(index);
      part("stage").scrollIntoView({ block: "nearest" });
    };
    return make("button", { onclick }, text);
  }));
  board.offer(null);
  goTo(slider.valueAsNumber);
}
