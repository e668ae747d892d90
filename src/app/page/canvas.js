// Drawing a draft's board and clicking out its routes. It edits the `board`, `route` and `dark_route` keys as text.

/** @import { Edit, Keys } from "./types.js" */
/** @import { Draft } from "./views.js" */
import { effectLabel } from "./board.js";
import { button, input, make, part, patch, select, styled } from "./dom.js";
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
/** The one cell that Tab stops at. Arrow keys go on from there. */
let current = { row: 0, column: 0 };

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const tool = () => /** @type {HTMLInputElement} */ (document.querySelector("#tools :checked")).value;
const letter = (/** @type {number} */ row) => String.fromCharCode(65 + row);
const nameOf = (/** @type {number} */ row, /** @type {number} */ column) => `${letter(row)}${column + 1}`;

/** A board that cannot be read has no cells. @param {Keys} keys */
function cellsOf({ board }) {
  return /^[o*.\s]+$/.test(board) ? String(board).trim().split("\n").map((line) => line.trim().split(/\s+/)) : [];
}

/** @type {(square: string, routes: string[][]) => string} */
function ownerOf(square, [light, dark]) {
  if (light.includes(square)) return dark.includes(square) ? "shared" : "light";
  return dark.includes(square) ? "dark" : "unused";
}

export function forgetCanvas() {
  remembered.clear();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const [down, across] = ARROWS[event.key] ?? [];
  if (down === undefined) return;
  event.preventDefault();
  document.getElementById(`cell-${nameOf(current.row + down, current.column + across)}`)?.focus();
}

/** @type {(keys: Keys, sketch: Draft, edit: Edit) => void} */
export function drawCanvas(keys, sketch, edit) {
  const cells = cellsOf(keys);
  const corners = () => String(keys[tool()] ?? "").split(/[\s,]+/).filter(Boolean);
  /** @param {string[][]} rows */
  const setBoard = (rows) => edit("", (all) => (all.board = rows.map((row) => `${row.join(" ")}\n`).join("")));
  /** @param {string[]} squares */
  const setRoute = (squares) => edit("", (all) => {
    all[tool()] = squares.join(" ");
    if (all.dark_route === "") delete all.dark_route;
  });
  /** @type {(row: number, column: number) => void} */
  const click = (row, column) => {
    const name = nameOf(row, column);
    if (tool().endsWith("route")) return setRoute(corners().at(-1) === name ? corners().slice(0, -1) : [...corners(), name]);
    if (tool() === "effect") return edit("", (all) => paint(all, name, EFFECTS[select("effect").value]));
    const toggled = tool() === "square" ? "." : "*";
    setBoard(cells.with(row, cells[row].with(column, cells[row][column] === toggled ? "o" : toggled)));
  };
  const redraw = () => drawCanvas(keys, sketch, edit);

  if (!cells[current.row]?.[current.column]) current = { row: 0, column: 0 };
  const label = (/** @type {string} */ words) => make("i", {}, words);
  const lines = cells.map((line, row) => [label(letter(row)), ...line.map((cell, column) => {
    const name = nameOf(row, column);
    remembered.set(name, cell);
    const steps = sketch.routes[tool() === "dark_route" ? 1 : 0].flatMap((square, step) => (square === name ? [step + 1] : []));
    const className = cell === "." ? "gap" : `square ${ownerOf(name, sketch.routes)}${cell === "*" ? " rosette" : ""}`;
    const ariaLabel = `${name}, ${{ ".": "no square", "*": "rosette" }[cell] ?? "plain"}`;
    const tabIndex = row === current.row && column === current.column ? 0 : -1;
    const onfocus = () => {
      current = { row, column };
      redraw();
    };
    const properties = { id: `cell-${name}`, className, ariaLabel, tabIndex, onfocus, onclick: () => click(row, column) };
    return make("button", properties, steps.length ? make("span", { className: "steps" }, steps.join("/")) : "", effectLabel(sketch.effects[name]));
  })]);
  const width = cells[0]?.length ?? 0;
  patch(styled(part("canvas"), { columns: width }), [label(""), ...Array.from({ length: width }, (_, column) => label(String(column + 1))), ...lines.flat()]);
  part("canvas").onkeydown = onKey;

  const rows = input("rows");
  const columns = input("columns");
  if (document.activeElement !== rows) rows.valueAsNumber = cells.length;
  if (document.activeElement !== columns) columns.valueAsNumber = width;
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
  part("tool-help").textContent = tool() === "route" && keys.route === "" ? "Click the square where the new route starts." : HELP[tool()];
  part("tools").onchange = redraw;
}
