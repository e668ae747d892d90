// Looking back over a game with a slider.

/** @import { Board } from "./board.js" */
/** @import { Game, History } from "./views.js" */
import { button, find, input, make, part } from "./dom.js";
import { drawChance, drawSides } from "./panels.js";

const slider = input("replay-slider");
const points = (/** @type {number} */ share) => (100 * share).toFixed(1);

/**
 * @param {Game} game
 * @param {Board} board
 * @param {History} history
 */
export function drawReplay(game, board, { frames, review }) {
  const last = frames.length - 1;
  /** @param {number} wanted */
  const goTo = (wanted) => {
    const turns = Math.max(0, Math.min(wanted, last));
    const frame = frames[turns];
    const note = review?.notes[turns - 1];
    const words = [
      frame.last ? `Turn ${turns} of ${last}. ${frame.last.words}.` : "The start.",
      game.layout.betting ? `Pot ${frame.pot}.` : "",
      note ? `Luck ${note.luck > 0 ? "+" : ""}${points(note.luck)} points.` : "",
      note && note.cost >= 0.0005 ? `It cost ${points(note.cost)} points against ${note.best}.` : "",
    ];
    slider.value = String(turns);
    part("replay-words").textContent = words.join(" ");
    board.show(frame);
    drawSides(game, frame, null);
    drawChance(review?.chances[turns], game.advice?.note ?? "");
  };
  slider.max = String(last);
  slider.oninput = () => goTo(slider.valueAsNumber);
  button("replay-back").onclick = () => goTo(slider.valueAsNumber - 1);
  button("replay-on").onclick = () => goTo(slider.valueAsNumber + 1);

  const curve = review?.chances.map((chance, turns) => `${(100 * turns) / (last || 1)},${100 - 100 * chance}`);
  find("replay-curve", SVGElement).setAttribute("points", curve ? `0,100 ${curve.join(" ")} 100,100` : "");
  part("replay-blunders").replaceChildren(...(review?.blunders ?? []).map((index) => {
    const text = `Blunder at turn ${index + 1}: ${points(review?.notes[index].cost ?? 0)} points`;
    return make("button", { onclick: () => goTo(index + 1) }, text);
  }));
  board.offer(null);
  goTo(slider.valueAsNumber);
}
