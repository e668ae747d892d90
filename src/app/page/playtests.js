// What a player thought of a game, and all their games as one file for the designer.

/** @import { Kept } from "./types.js" */
import { button, download, fileName, find, make, part, patch } from "./dom.js";
import { allGames, changed, forget, latest } from "./games.js";
import { designs } from "./shared.js";

const RATINGS = ["Poor", "Weak", "Fair", "Good", "Great"];
const remark = find("remark", HTMLTextAreaElement);

/** Those in which a person has played a turn in this browser. */
const playtests = () => allGames().filter(({ seconds }) => seconds.some((time) => time !== null));

function saveAll() {
  const games = playtests().map(({ saved, seconds, rating, remark }) => ({ record: saved, seconds, rating, remark }));
  download(`${fileName(designs[0] ?? "ur")}-playtests.json`, `${JSON.stringify({ format: 1, playtests: games })}\n`);
}

/** @type {(shown: Kept, isOver: boolean) => void} */
export function drawPlaytest(shown, isOver) {
  const kept = latest(shown);
  part("opinion").hidden = !isOver;
  // On a phone the form is below the board and out of sight.
  const showForm = () => part("playtest").scrollIntoView({ block: "center" });
  Object.assign(button("rate"), { hidden: !isOver || designs.length === 0, onclick: showForm });
  patch(part("ratings"), RATINGS.map((word, place) => {
    const onchange = () => changed(kept, { rating: place + 1 });
    return make("label", {}, make("input", { type: "radio", name: "rating", checked: kept.rating === place + 1, onchange }), word);
  }));
  if (document.activeElement !== remark) remark.value = kept.remark;
  remark.oninput = () => changed(kept, { remark: remark.value });
  const count = playtests().length;
  Object.assign(button("save-all"), { disabled: count === 0, textContent: `Save all my games (${count})`, onclick: saveAll });
  const others = () => allGames().filter(({ id }) => id !== kept.id);
  button("forget").hidden = others().length === 0;
  button("forget").onclick = () => {
    if (confirm("Forget every game but this one, for good?")) others().forEach(forget);
    drawPlaytest(kept, isOver);
  };
}
