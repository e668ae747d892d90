// Following the adviser's view of the game. One request is under way at a time, and only the answer
// to the latest is shown.

/** @import { Advice } from "./views.js" */
import { POLL, RETRY, Refusal, post } from "./api.js";
import { causeOf, pause } from "./dom.js";
import { endJob } from "./workers.js";

/** @typedef {{ saved: string, review: boolean, rules: string, show: (advice: Advice) => void }} Wish */

/** @type {Wish | null} */
let wanted = null;
/** @type {Wish | null} */
let asked = null;

/** @type {(note: string, isWaiting: boolean) => Advice} */
const noted = (note, isWaiting) => ({ note, isWaiting, light: null, worths: [], review: null });

async function follow() {
  while ((asked = wanted)) {
    const { saved, review, show } = asked;
    let wait = POLL;
    /** @type {Advice} */
    const advice = await post("advice", { saved, review }, (note) => wanted?.show(noted(note, true))).catch((error) => {
      wait = RETRY;
      return noted(causeOf(error), !(error instanceof Refusal));
    });
    if (asked !== wanted) continue;
    show(advice);
    if (advice.isWaiting) await pause(wait);
    else wanted = null;
  }
}

/** @param {Wish | null} wish */
export function followAdvice(wish) {
  wanted = wish;
  if (!asked) follow();
  else if (wish && wish.rules !== asked.rules) endJob("advice");
}
