// Following the server's one comparison, and showing its findings and charts.

/** @import { Source } from "./types.js" */
/** @import { Comparison } from "./views.js" */
import { get, post, request } from "./api.js";
import { button, make, part } from "./dom.js";

const POLL = 500;
let started = Date.now();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @param {Comparison} comparison */
function show(comparison) {
  const { state, log } = comparison;
  const charts = state === "done" ? comparison.charts : [];
  part("comparison").hidden = state === "none";
  part("comparing").hidden = state !== "running";
  part("elapsed").textContent = `${Math.round((Date.now() - started) / 1000)} s`;
  part("findings").replaceChildren(...log.map((line) => make("li", {}, line)));
  // The time makes the address new, or the browser would show the last comparison's picture.
  part("charts").replaceChildren(...charts.map((name, place) => {
    return make("img", { src: `api/comparison/charts/${place}?${started}`, alt: `Chart: ${name}` });
  }));
  clearTimeout(timer);
  if (state === "running") timer = setTimeout(follow, POLL);
}

async function follow() {
  show(await get("comparison"));
}

/** @type {(original: Source, draft: Source) => Promise<void>} */
export async function compare(original, draft) {
  const comparison = await post("comparison", { original, draft });
  started = Date.now();
  show(comparison);
}

export function setUpComparison() {
  button("cancel").onclick = async () => show(await (await request("comparison", { method: "DELETE" })).json());
  follow();
}
