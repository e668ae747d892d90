// Drawing a draft's board and clicking out its routes. It edits the `board`, `route` and `dark_route` keys as text.

/** @import { Keys } from "./types.js" */
/** @import { Layout } from "./views.js" */
import { button, input, make, part, select, styled } from "./dom.js";
import { EFFECTS, paint } from "./effects.js";

/** @type {Record<string, string>} */
const HELP = {
  square: "Click to add a square, or to take one away.",
  rosette: "Click a square to place a rosette, or to take one away. The numbers are light's steps.",
  route: "Clear the route, then click where it starts, each corner, and where it ends.",
  dark_route: "Dark's route mirrors light's until you click out another. Clear it to have the mirror back.",
  effect: "Click a square to give it the effect, or to take that away. The form below has more of them.",
};

/** Every cell that the board has had, so that a row or a column comes back as it was. @type {Map<string, string>} */
const remembered = new Map();
/** The route has been cleared, and the draft keeps the old one until a new one has its first square. */
let isRouteCleared = false;

const tool = () => /** @type {HTMLInputElement} */ (document.querySelector("#tools :checked")).value;
const letter = (/** @type {number} */ row) => String.fromCharCode(65 + row);
const nameOf = (/** @type {number} */ row, /** @type {number} */ column) => `${letter(row)}${column + 1}`;
const cellsOf = (/** @type {Keys} */ keys) => String(keys.board).trim().split("\n").map((line) => line.split(" "));

/** @type {(square: string, routes: string[][]) => string} */
function ownerOf(square, [light, dark]) {
  if (light.includes(square)) return dark.includes(square) ? "shared" : "light";
  return dark.includes(square) ? "dark" : "unused";
}

export function forgetCanvas() {
  remembered.clear();
  isRouteCleared = false;
}

/**
 * Keeps the buttons that are there, since a click is lost if its button is replaced under it.
 * @type {(rows: number, columns: number) => void}
 */
function layOut(rows, columns) {
  const size = `${rows} ${columns}`;
  if (part("canvas").dataset.size === size) return;
  const label = (/** @type {string} */ words) => make("i", {}, words);
  const numbers = Array.from({ length: columns }, (_, column) => label(String(column + 1)));
  const lines = Array.from({ length: rows }, (_, row) => [label(letter(row)), ...numbers.map((_, column) => make("button", { id: `cell-${nameOf(row, column)}` }))]);
  styled(part("canvas"), { columns }).replaceChildren(label(""), ...numbers, ...lines.flat());
  part("canvas").dataset.size = size;
}

/**
 * @param {Keys} keys
 * @param {string[][]} routes Each side's squares, step by step.
 * @param {Layout | null} layout
 * @param {() => void} edited
 */
export function drawCanvas(keys, routes, layout, edited) {
  const redraw = () => drawCanvas(keys, routes, layout, edited);
  const corners = () => (isRouteCleared ? [] : String(keys[tool()] ?? "").split(" ").filter(Boolean));
  /** @param {string[][]} rows */
  const setBoard = (rows) => {
    keys.board = rows.map((row) => `${row.join(" ")}\n`).join("");
    edited();
  };
  /** @param {string[]} squares */
  const setRoute = (squares) => {
    isRouteCleared = squares.length === 0 && tool() === "route";
    if (isRouteCleared) return redraw();
    keys[tool()] = squares.join(" ");
    if (keys.dark_route === "") delete keys.dark_route;
    edited();
  };
  /** @type {(row: number, column: number) => void} */
  const click = (row, column) => {
    const name = nameOf(row, column);
    if (tool().endsWith("route")) return setRoute(corners().at(-1) === name ? corners().slice(0, -1) : [...corners(), name]);
    if (tool() === "effect") {
      paint(keys, name, EFFECTS[select("effect").value]);
      return edited();
    }
    const cells = cellsOf(keys);
    const toggled = tool() === "square" ? "." : "*";
    cells[row][column] = cells[row][column] === toggled ? "o" : toggled;
    setBoard(cells);
  };

  const cells = cellsOf(keys);
  const shownRoutes = isRouteCleared ? [[], []] : routes;
  layOut(cells.length, cells[0].length);
  cells.forEach((line, row) => line.forEach((cell, column) => {
    const name = nameOf(row, column);
    remembered.set(name, cell);
    const steps = shownRoutes[tool() === "dark_route" ? 1 : 0].flatMap((square, step) => (square === name ? [step + 1] : []));
    const effect = layout?.squares.find((square) => square.name === name)?.effect;
    const className = cell === "." ? "gap" : `square ${ownerOf(name, shownRoutes)}${cell === "*" ? " rosette" : ""}`;
    const ariaLabel = `${name}, ${{ ".": "no square", "*": "rosette" }[cell] ?? "plain"}`;
    Object.assign(button(`cell-${name}`), { className, ariaLabel, onclick: () => click(row, column) }).replaceChildren(
      steps.length ? make("span", {}, steps.join("/")) : "",
      effect ? make("b", { className: "effect" }, effect.labels.join(", ")) : "",
    );
  }));

  const rows = input("rows");
  const columns = input("columns");
  if (document.activeElement !== rows) rows.valueAsNumber = cells.length;
  if (document.activeElement !== columns) columns.valueAsNumber = cells[0].length;
  rows.onchange = columns.onchange = () => {
    if (![rows, columns].every((size) => size.value !== "" && size.reportValidity())) return;
    const line = (/** @type {number} */ row) => Array.from({ length: columns.valueAsNumber }, (_, column) => remembered.get(nameOf(row, column)) ?? ".");
    setBoard(Array.from({ length: rows.valueAsNumber }, (_, row) => line(row)));
  };
  const isRouting = tool().endsWith("route");
  Object.assign(button("route-back"), { hidden: !isRouting, onclick: () => setRoute(corners().slice(0, -1)) });
  Object.assign(button("route-clear"), { hidden: !isRouting, onclick: () => setRoute([]) });
  part("effect-label").hidden = tool() !== "effect";
  if (select("effect").length === 0) select("effect").append(...Object.keys(EFFECTS).map((name) => make("option", {}, name)));
  part("tool-help").textContent = isRouteCleared ? "Click the square where the new route starts." : HELP[tool()];
  part("tools").onchange = () => {
    isRouteCleared = false;
    redraw();
  };
}
