// Teaching each rule when it first matters. A rule counts as taught by its words, so a variant
// that changes one teaches it again.

/** @import { Words } from "./types.js" */
/** @import { Game } from "./views.js" */
import { input, make, part } from "./dom.js";
import { readJson, remove, write } from "./storage.js";

/** The board shows the first two, and the others come with a game's first choice. */
const TAUGHT_OTHERWISE = ["Board", "Routes", "Dice", "Entering"];

/** @type {Set<string>} */
const taught = new Set(readJson("taught") ?? []);
/** The moment of the game whose lesson is on show, so that redrawing does not teach the next. */
let shownAt = "";

/**
 * The engine's rules, with how to read the board and the dice on this table.
 * @param {Game} game
 * @returns {Words}
 */
export function rulesOf({ words, layout: { binaryDice, blankRoll } }) {
  const reading = binaryDice
    ? `Each of the ${binaryDice} dice lands with or without a white dot on top. Count the dots${blankRoll ? `, but no dot at all counts as ${blankRoll}` : ""}.`
    : "The die shows the roll.";
  /** @type {Record<string, (sentences: string) => string>} */
  const additions = {
    Dice: (sentences) => `${reading} ${sentences}`,
    Routes: (sentences) => `${sentences} Light follows the white arrows, dark the blue ones, and both the brown ones.`,
  };
  return words.map(([topic, sentences]) => [topic, additions[topic]?.(sentences) ?? sentences]);
}

/**
 * @param {Game} game
 * @returns {Words}
 */
function lessonsOf(game) {
  /** @type {Words[number]} */
  const aim = ["The race", "Roll, then move a piece that many squares along the arrows, starting at your dot. Bring your pieces home before the other side does."];
  // Many rules show in no choice, such as where a piece is safe, so these are taught while the dice wait.
  if (game.phase === "roll") return [aim, ...rulesOf(game).filter(([topic]) => !TAUGHT_OTHERWISE.includes(topic))];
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
  const moment = `${game.saved} ${input("teach").checked}`;
  if (moment === shownAt) return;
  shownAt = moment;
  const lesson = input("teach").checked && isPersonsTurn && lessonsOf(game).find(([, sentences]) => !taught.has(sentences));
  part("lesson").hidden = !lesson;
  if (!lesson) return;
  part("lesson").replaceChildren(make("b", {}, `${lesson[0]}. `), lesson[1]);
  write("taught", JSON.stringify([...taught.add(lesson[1])]));
}

export function forgetLessons() {
  taught.clear();
  remove("taught");
}
