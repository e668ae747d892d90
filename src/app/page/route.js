// Each side's route as a line over the board, with where it enters and leaves.

import { SEATS, shape } from "./dom.js";

/** @typedef {{ x: number, y: number }} Point */

/** How far each seat's line runs to the right of the squares' middles, so that no two lines meet. */
const OFFSETS = [-0.13, 0.13];
const RETURNING_OFFSETS = [0.1, 0.24];

/** @type {(from: Point, to: Point) => Point} */
function heading(from, to) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  return { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
}

/** @type {(point: Point, direction: Point, distance: number) => Point} */
const moved = (point, direction, distance) => ({ x: point.x + direction.x * distance, y: point.y + direction.y * distance });

/**
 * The way that a piece on a step goes next. The last step keeps the way that it was reached.
 * @type {(corners: Point[], index: number) => Point}
 */
function wayOn(corners, index) {
  const from = Math.max(Math.min(index, corners.length - 2), 0);
  return corners.length > 1 ? heading(corners[from], corners[from + 1]) : { x: 1, y: 0 };
}

/** In degrees, clockwise from the right. @type {(corners: Point[], index: number) => number} */
export function angleOn(corners, index) {
  const { x, y } = wayOn(corners, index);
  return (Math.atan2(y, x) * 180) / Math.PI;
}

/** @type {(corners: Point[], seat: number, offset: number) => SVGElement} */
function routeOf(corners, seat, offset) {
  const points = corners.flatMap((corner, index) => {
    const middle = { x: corner.x + 0.5, y: corner.y + 0.5 };
    const [into, out] = [wayOn(corners, Math.max(index - 1, 0)), wayOn(corners, index)].map(({ x, y }) => ({ x: -y, y: x }));
    const turnsAside = into.x * out.x + into.y * out.y === 0;
    return turnsAside ? [moved(moved(middle, into, offset), out, offset)] : [moved(middle, into, offset), moved(middle, out, offset)];
  });
  const start = moved(points[0], wayOn(corners, 0), -0.3);
  const end = moved(points[points.length - 1], wayOn(corners, corners.length), 0.55);
  const line = shape("polyline", { points: [start, ...points, end].map(({ x, y }) => `${x},${y}`).join(" ") });
  const transform = `translate(${end.x} ${end.y}) rotate(${angleOn(corners, corners.length)})`;
  const exit = shape("path", { class: "exit", d: "M-.06 -.12 L.16 0 L-.06 .12Z", transform }, shape("title", {}, "Pieces leave here"));
  const entry = shape("circle", { class: "entry", cx: start.x, cy: start.y, r: 0.09 }, shape("title", {}, "Pieces enter here"));
  return shape("g", { class: `route ${SEATS[seat]}` }, line, entry, exit);
}

/**
 * @param {Point[][]} routes The corner of each step's square, measured in squares.
 * @param {number} width
 * @param {number} height
 */
export function drawRoutes(routes, width, height) {
  const returns = routes.some((corners) => new Set(corners.map(({ x, y }) => `${x},${y}`)).size < corners.length);
  const lines = routes.map((corners, seat) => routeOf(corners, seat, (returns ? RETURNING_OFFSETS : OFFSETS)[seat]));
  return shape("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" }, ...lines);
}
