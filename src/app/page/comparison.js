// Following the server's one comparison, and showing it while the draft is the one that it is of.

/** @import { Comparison } from "./views.js" */
import { get, post, request } from "./api.js";
import { button, find, make, part, tableOf } from "./dom.js";

const POLL = 500;
let started = Date.now();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
/** @type {Comparison["state"]} */
let state = "none";
/** The original and the text of the draft that is open. */
let current = "";

function drawVisibility() {
  part("comparison").hidden = state === "none" || sessionStorage.getItem("compared") !== current;
}

/** @param {Comparison} comparison */
function show(comparison) {
  const { charts, headlines, tables, key } = comparison;
  state = comparison.state;
  drawVisibility();
  part("comparing").hidden = state !== "running";
  button("cancel").textContent = state === "running" ? "Cancel" : "Close";
  part("elapsed").textContent = `${Math.round((Date.now() - started) / 1000)} s`;
  part("scorecard").replaceChildren(
    ...headlines.map((sentence) => make("p", {}, sentence)),
    ...tables.flatMap((table) => [make("h3", {}, table.caption), tableOf(table)]),
    make("p", { className: "quiet" }, key),
  );
  find("comparison-rest", HTMLDetailsElement).open = state !== "done";
  part("findings").replaceChildren(...comparison.log.map((line) => make("li", {}, line)));
  // The time makes the address new, or the browser would show the last comparison's picture.
  part("charts").replaceChildren(...charts.map((name, place) => {
    const src = `api/comparison/charts/${place}?${started}`;
    return make("a", { href: src, target: "_blank" }, make("img", { src, alt: `Chart: ${name}`, loading: "lazy" }));
  }));
  clearTimeout(timer);
  if (state === "running") timer = setTimeout(follow, POLL);
}

async function follow() {
  show(await get("comparison"));
}

async function close() {
  show(await (await request("comparison", { method: "DELETE" })).json());
}

/** @type {(original: string, toml: string) => void} */
export function followDraft(original, toml) {
  current = JSON.stringify([original, toml]);
  drawVisibility();
}

/** @type {(original: string, toml: string) => Promise<void>} */
export async function compare(original, toml) {
  if (state === "running") await close();
  const comparison = await post("comparison", { original: { name: original }, draft: { toml } });
  sessionStorage.setItem("compared", JSON.stringify([original, toml]));
  started = Date.now();
  show(comparison);
}

export function setUpComparison() {
  button("cancel").onclick = close;
  follow();
}
