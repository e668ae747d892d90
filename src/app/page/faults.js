// Showing a draft's faults where they are: at their fields, at their lines, and in a bar that is
// always in view. None of it moves the page.

/** @import { Fault, FormField } from "./views.js" */
import { button, find, make, part } from "./dom.js";

const text = find("toml", HTMLTextAreaElement);
/** @type {Fault[]} */
let shown = [];

/**
 * The path of the innermost field of the form that a fault's value is in.
 * @type {(fault: Fault, form: FormField[]) => string}
 */
export function pathOf({ path }, form) {
  const { control } = form.find(({ key }) => key === path[0]) ?? {};
  const depth = { table: 2, tables: 3 }[String(control?.kind)] ?? 1;
  return path.slice(0, depth).join(".");
}

const isOnBoard = (/** @type {Fault} */ { path }) => ["board", "rosettes", "route", "dark_route"].includes(path[0]);

export function drawLines() {
  const faulty = shown.map(({ line }) => line);
  const numbers = text.value.split("\n").map((_, index) => make("div", { className: faulty.includes(index + 1) ? "faulty" : "" }, String(index + 1)));
  part("lines").replaceChildren(...numbers);
  part("lines").scrollTop = text.scrollTop;
}

/** @param {Fault[]} faults */
export function drawFaults(faults) {
  shown = faults;
  part("canvas").ariaInvalid = faults.some(isOnBoard) ? "true" : null;
  drawLines();
  const [first] = faults;
  const others = faults.length > 1 ? ` (and ${faults.length - 1} more)` : "";
  part("draft-error").hidden = !first;
  part("draft-error-text").textContent = first ? `${first.line ? `Line ${first.line}: ` : ""}${first.cause}${others}` : "";
  button("draft-error-show").onclick = () => {
    const marked = document.querySelector("#form [aria-invalid]");
    const control = isOnBoard(first) ? part("canvas") : marked instanceof HTMLElement ? marked : text;
    control.scrollIntoView({ block: "center" });
    control.focus();
  };
}
