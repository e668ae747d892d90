// Drawing a draft's board and clicking out its routes. It edits the `board`, `route` and `dark_route` keys as text.

/** @import { Keys } from "./types.js" */
import { button, input, make, part, styled } from "./dom.js";

/** @type {Record<string, string>} */
const HELP = {
  square: "Click to add a square, or to take one away.",
  rosette: "Click a square to place a rosette, or to take one away. The numbers are light's steps.",
  route: "Clear the route, then click where it starts, each corner, and where it ends.",
  dark_route: "Dark's route mirrors light's until you click out another. Clear it to have the mirror back.",
};

const tool = () => /** @type {HTMLInputElement} */ (document.querySelector("#tools :checked")).value;

/** @type {(square: string, routes: string[][]) => string} */
function ownerOf(square, [light, dark]) {
  if (light.includes(square)) return dark.includes(square) ? "shared" : "light";
  return dark.includes(square) ? "dark" : "unused";
}

/**
 * @param {Keys} keys
 * @param {string[][]} routes Each side's squares, step by step.
 * @param {() => void} edited
 */
export function drawCanvas(keys, routes, edited) {
  const cells = String(keys.board).trim().split("\n").map((line) => line.split(" "));
  const corners = () => String(keys[tool()] ?? "").split(" ").filter(Boolean);
  /** @param {string[][]} rows */
  const setBoard = (rows) => {
    keys.board = rows.map((row) => `${row.join(" ")}\n`).join("");
    edited();
  };
  /** @param {string[]} squares */
  const setRoute = (squares) => {
    keys[tool()] = squares.join(" ");
    if (keys.dark_route === "") delete keys.dark_route;
    edited();
  };
  const isRouting = tool().endsWith("route");

  const squares = cells.flatMap((line, row) => line.map((cell, column) => {
    const name = `${String.fromCharCode(65 + row)}${column + 1}`;
    const onclick = () => {
      if (isRouting) {
        const isLastCorner = corners().at(-1) === name;
        return setRoute(isLastCorner ? corners().slice(0, -1) : [...corners(), name]);
      }
      const toggled = tool() === "square" ? "." : "*";
      line[column] = line[column] === toggled ? "o" : toggled;
      setBoard(cells);
    };
    const owner = ownerOf(name, routes);
    const route = routes[tool() === "dark_route" ? 1 : 0];
    const steps = route.flatMap((square, step) => (square === name ? [step + 1] : []));
    const className = cell === "." ? "gap" : `square ${owner}${cell === "*" ? " rosette" : ""}`;
    const ariaLabel = `${name}, ${{ ".": "no square", "*": "rosette" }[cell] ?? "plain"}`;
    return make("button", { id: `cell-${name}`, className, ariaLabel, onclick }, steps.length ? make("span", {}, steps.join("/")) : "");
  }));
  const focused = document.activeElement?.id;
  styled(part("canvas"), { columns: cells[0].length }).replaceChildren(...squares);
  squares.find(({ id }) => id === focused)?.focus();

  const rows = input("rows");
  const columns = input("columns");
  rows.valueAsNumber = cells.length;
  columns.valueAsNumber = cells[0].length;
  rows.onchange = columns.onchange = () => {
    if (![rows, columns].every((size) => size.value !== "" && size.reportValidity())) return;
    const line = (/** @type {number} */ row) => Array.from({ length: columns.valueAsNumber }, (_, column) => cells[row]?.[column] ?? ".");
    setBoard(Array.from({ length: rows.valueAsNumber }, (_, row) => line(row)));
  };
  Object.assign(button("route-back"), { hidden: !isRouting, onclick: () => setRoute(corners().slice(0, -1)) });
  Object.assign(button("route-clear"), { hidden: !isRouting, onclick: () => setRoute([]) });
  part("tool-help").textContent = HELP[tool()];
  part("tools").onchange = () => drawCanvas(keys, routes, edited);
}
