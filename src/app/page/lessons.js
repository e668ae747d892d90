// Teaching each rule when it first matters. A rule counts as taught by its words, so a variant
// that changes one teaches it again.

/** @import { Words } from "./types.js" */
/** @import { Game } from "./views.js" */
import { input, make, part } from "./dom.js";

/** @type {Set<string>} */
const taught = new Set(JSON.parse(localStorage.getItem("taught") ?? "[]"));
/** The moment of the game whose lesson is on show, so that redrawing does not teach the next. */
let shownAt = "";

/**
 * The server's rules, with how to read the board and the dice on this table.
 * @param {Game} game
 * @returns {Words}
 */
export function rulesOf({ words, layout: { binaryDice } }) {
  const reading = binaryDice
    ? `Each of the ${binaryDice} dice lands with or without a white dot on top. Count the dots.`
    : "The die shows the roll.";
  /** @type {Record<string, (sentences: string) => string>} */
  const additions = {
    Dice: (sentences) => `${reading} ${sentences}`,
    Routes: (sentences) => `${sentences} Each side's line starts at its dot and ends at its arrow.`,
  };
  return words.map(([topic, sentences]) => [topic, additions[topic]?.(sentences) ?? sentences]);
}

/**
 * @param {Game} game
 * @returns {Words}
 */
function lessonsOf(game) {
  /** @type {Words[number]} */
  const aim = ["The race", "Roll, then move a piece that many squares along your line, from its dot to its arrow. Bring your pieces home before the other side does."];
  if (game.phase === "roll") return [aim];
  // A turn with no move ends by itself, too soon for a lesson to be read.
  const waitsForPlayer = game.phase === "choose" && !game.isLost;
  const topics = waitsForPlayer ? ["Dice", ...game.choices.flatMap((choice) => choice.topics)] : [];
  // What happens only now and then is taught before what can wait for any turn.
  const rules = rulesOf(game).filter(([topic]) => topics.includes(topic));
  return [...rules.filter(([topic]) => topic !== "Moving"), ...rules.filter(([topic]) => topic === "Moving")];
}

/** @param {Game} game */
export function drawLesson(game) {
  const isPersonsTurn = game.seat !== null && !game.sides[game.seat].bot;
  const moment = `${game.id} ${game.revision} ${input("teach").checked}`;
  if (moment === shownAt) return;
  shownAt = moment;
  const lesson = input("teach").checked && isPersonsTurn && lessonsOf(game).find(([, sentences]) => !taught.has(sentences));
  part("lesson").hidden = !lesson;
  if (!lesson) return;
  part("lesson").replaceChildren(make("b", {}, `${lesson[0]}. `), lesson[1]);
  localStorage.setItem("taught", JSON.stringify([...taught.add(lesson[1])]));
}

export function forgetLessons() {
  taught.clear();
  localStorage.removeItem("taught");
}
