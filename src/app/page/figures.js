// People's figures for the draft and its original, which follow each change.

/** @import { Figure, Figures } from "./views.js" */
import { RETRY, Refusal, post } from "./api.js";
import { causeOf, make, part, tableOf } from "./dom.js";

/** Milliseconds without a change, after which games are played. */
const PAUSE = 200;

/** @type {Map<string, Figures>} */
const originals = new Map();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
/** The original and the text of the draft whose figures are wanted. */
let wanted = "";
/** Those whose figures are on show. */
let shown = "";

/** @type {(figure: Figure | null, scale: number, unit?: string) => string} */
function written(figure, scale, unit = "") {
  if (!figure) return "no game ended";
  const margin = figure.margin === null ? "" : ` ± ${(scale * figure.margin).toPrecision(2)}`;
  return `${(scale * figure.value).toFixed(1)}${unit}${margin}`;
}

/** @param {Figures[]} both */
function draw(both) {
  const rows = [
    ["Rolls a game", ...both.map(({ rolls }) => written(rolls, 1))],
    ["First mover wins", ...both.map(({ lightWin }) => written(lightWin, 100, "%"))],
    ["Captures a game", ...both.map(({ captures }) => written(captures, 1))],
  ];
  if (both.some(({ unfinished }) => unfinished > 0)) rows.push(["Games that stalled", ...both.map(({ unfinished, games }) => `${unfinished} of ${games}`)]);
  const key = `From ${both[1].games} games of the bot “human” against itself, with 95% intervals.`;
  const table = tableOf({ header: ["", "Original", "Yours"], rows });
  part("figures").replaceChildren(make("h2", {}, "As people play it"), table, make("p", { className: "quiet" }, key));
  part("figures").classList.remove("stale");
}

/**
 * Without a draft that can be played, the figures stay marked as stale.
 * @param {string} original
  * @param {string | null} toml
 */
export function followFigures(original, toml) {
  const pair = toml === null || part("room-workshop").hidden ? "" : JSON.stringify([original, toml]);
  if (pair === wanted) return;
  wanted = pair;
  clearTimeout(timer);
  part("figures").classList.toggle("stale", pair !== shown);
  const ask = async () => {
    try {
      const both = await Promise.all([originals.get(original) ?? post("figures", { name: original }), post("figures", { toml })]);
      originals.set(original, both[0]);
      if (pair !== wanted) return;
      shown = pair;
      draw(both);
    } catch (error) {
      if (pair !== wanted) return;
      shown = "";
      part("figures").replaceChildren(make("h2", {}, "As people play it"), make("p", {}, causeOf(error)));
      if (!(error instanceof Refusal)) timer = setTimeout(ask, RETRY);
    }
  };
  if (pair && pair !== shown) timer = setTimeout(ask, PAUSE);
}
