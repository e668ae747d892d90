// Comparing a draft with its original. The comparison is shown while the draft is the one that it is of.

/** @import { Comparison } from "./views.js" */
import { POLL, RETRY, Refusal, cancel, post } from "./api.js";
import { button, causeOf, make, part, pause, tableOf } from "./dom.js";

/** @typedef {{ original: { name: string }, draft: { toml: string } }} Pair */

/** @type {{ pair: Pair, isRunning: boolean } | null} */
let compared = null;
/** @type {Pair | null} */
let current = null;

/** @type {(name: string, toml: string) => Pair} */
const pairOf = (name, toml) => ({ original: { name }, draft: { toml } });

function drawVisibility() {
  part("comparison").hidden = JSON.stringify(compared?.pair) !== JSON.stringify(current);
}

/** @type {(words: string, isRunning: boolean) => void} */
function drawState(words, isRunning) {
  part("comparing").textContent = words;
  button("cancel").textContent = isRunning ? "Cancel" : "Close";
}

/** @param {Omit<Comparison, "progress">} comparison */
function draw({ charts, headlines, findings, tables, key }) {
  part("scorecard").replaceChildren(
    ...headlines.map((sentence) => make("p", {}, sentence)),
    ...tables.flatMap((table) => [make("h3", {}, table.caption), tableOf(table)]),
    make("p", { className: "quiet" }, key),
  );
  part("comparison-rest").hidden = charts.length === 0;
  part("findings").replaceChildren(...findings.map((line) => make("li", {}, line)));
  part("charts").querySelectorAll("img").forEach(({ src }) => URL.revokeObjectURL(src));
  part("charts").replaceChildren(...charts.map(([name, svg]) => {
    const src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    return make("a", { href: src, target: "_blank" }, make("img", { src, alt: `Chart: ${name}` }));
  }));
}

async function close() {
  const closed = compared;
  compared = null;
  drawVisibility();
  if (closed?.isRunning) await cancel("comparison", closed.pair).catch(() => {});
}

/** @type {(original: string, toml: string) => void} */
export function followDraft(original, toml) {
  current = pairOf(original, toml);
  drawVisibility();
}

/** @type {(original: string, toml: string) => Promise<void>} */
export async function compare(original, toml) {
  await close();
  const own = { pair: pairOf(original, toml), isRunning: true };
  compared = own;
  const report = (/** @type {string} */ words) => own === compared && drawState(words, own.isRunning);
  button("cancel").onclick = close;
  draw({ charts: [], headlines: [], findings: [], tables: [], key: "" });
  drawVisibility();
  report("Starting");
  part("comparison").scrollIntoView({ block: "nearest" });
  // Asking again is harmless, and starts the work anew if the server was restarted.
  while (own === compared && own.isRunning) {
    try {
      /** @type {Comparison} */
      const comparison = await post("comparison", own.pair, report);
      own.isRunning = comparison.progress !== null;
      report(comparison.progress ?? "");
      if (own.isRunning) await pause(POLL);
      else if (own === compared) draw(comparison);
    } catch (error) {
      own.isRunning = !(error instanceof Refusal);
      report(causeOf(error));
      await pause(RETRY);
    }
  }
}
