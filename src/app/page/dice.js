/** @import { Layout, Roll } from "./views.js" */
import { make, part } from "./dom.js";

/**
 * @param {Layout} layout
 * @param {Roll | null} roll
 * @param {{ spent: boolean, tumbling: boolean }} state
 */
export function drawDice(layout, roll, { spent, tumbling }) {
  const { binaryDice } = roll ?? layout;
  // A throw with no marked corner may count as more than there are dice.
  const marked = roll && binaryDice && roll.main <= binaryDice ? roll.main : 0;
  const dice = binaryDice
    ? Array.from({ length: binaryDice }, (_, die) => make("span", { className: die < marked ? "die marked" : "die" }))
    : [make("span", { className: "die" }, String(roll?.main ?? ""))];
  if (layout.followUpDie) {
    const face = roll === null || roll.followUpWon === null ? "?" : roll.followUpWon ? "yes" : "no";
    dice.push(make("span", { className: "die stick", title: layout.followUpDie }, face));
  }
  const total = make("output", { ariaLabel: spent ? "The last roll" : "The roll" }, String(roll?.value ?? ""));
  part("dice").replaceChildren(...(roll?.isFromHand ? [] : [...dice, total]));
  part("dice").classList.toggle("spent", spent);
  part("dice").classList.toggle("tumbling", tumbling);
}
