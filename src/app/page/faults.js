// Showing a draft's faults where they are: at their fields, at their lines, and in a bar that is
// always in view. None of it moves the page.

/** @import { Fault } from "./views.js" */
import { button, find, make, part } from "./dom.js";

const text = find("toml", HTMLTextAreaElement);
/** @type {Fault[]} */
let shown = [];

/** The innermost control that a fault's value is in. @param {Fault} fault */
function controlOf({ path }) {
  const controls = [...part("room-workshop").querySelectorAll("[data-path]")].filter((control) => control instanceof HTMLElement);
  if (["board", "route", "dark_route"].includes(path[0])) return part("canvas");
  const prefixes = path.map((_, dropped) => path.slice(0, path.length - dropped).join("."));
  return prefixes.map((prefix) => controls.find((control) => control.dataset.path === prefix)).find(Boolean);
}

export function drawLines() {
  const faulty = shown.map(({ line }) => line);
  const numbers = text.value.split("\n").map((_, index) => make("div", { className: faulty.includes(index + 1) ? "faulty" : "" }, String(index + 1)));
  part("lines").replaceChildren(...numbers);
  part("lines").scrollTop = text.scrollTop;
}

/** @param {Fault[]} faults */
export function drawFaults(faults) {
  shown = faults;
  document.querySelectorAll(".fault").forEach((note) => note.remove());
  document.querySelectorAll("[aria-invalid]").forEach((control) => control.removeAttribute("aria-invalid"));
  for (const fault of faults) {
    const control = controlOf(fault);
    control?.setAttribute("aria-invalid", "true");
    control?.closest("label")?.append(make("span", { className: "fault" }, fault.cause));
  }
  drawLines();
  const [first] = faults;
  const others = faults.length > 1 ? ` (and ${faults.length - 1} more)` : "";
  part("draft-error").hidden = !first;
  part("draft-error-text").textContent = first ? `${first.line ? `Line ${first.line}: ` : ""}${first.cause}${others}` : "";
  button("draft-error-show").onclick = () => {
    const control = controlOf(first) ?? text;
    control.scrollIntoView({ block: "center" });
    control.focus();
  };
}
