// The routes as small arrows on the squares' edges, and where special squares lead.

import { shape } from "./dom.js";

/** @typedef {{ x: number, y: number }} Point */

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

/** @type {(corner: Point) => Point} */
const middleOf = ({ x, y }) => ({ x: x + 0.5, y: y + 0.5 });
/** @type {(way: Point) => Point} */
const rightOf = ({ x, y }) => ({ x: -y, y: x });

/** @type {(at: Point, way: Point, size: number, kind: string) => SVGElement} */
function arrow(at, way, size, kind) {
  const transform = `matrix(${way.x} ${way.y} ${-way.y} ${way.x} ${at.x} ${at.y}) scale(${size})`;
  return shape("path", { class: kind, d: "M-.5 -.5 L.6 0 L-.5 .5Z", transform });
}

/**
 * Each of the seats' marks once, with who has it.
 * @template T
 * @param {T[][]} marks
 * @returns {[T, string][]}
 */
function merged(marks) {
  const [light, dark] = marks.map((own) => own.map((mark) => JSON.stringify(mark)));
  /** @param {string} mark */
  const owner = (mark) => (light.includes(mark) ? (dark.includes(mark) ? "both" : "light") : "dark");
  return [...new Set([...light, ...dark])].map((mark) => [JSON.parse(mark), owner(mark)]);
}

/** It bows upward, clear of the labels. @param {Point[]} ends */
function ride(ends) {
  const [from, to] = ends.map(middleOf);
  const way = heading(from, to);
  const side = rightOf(way).y > 0 ? -1 : 1;
  const [start, end] = [moved(from, way, 0.1), moved(to, way, -0.2)].map((point) => moved(point, rightOf(way), 0.12 * side));
  const bend = moved({ x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 }, rightOf(way), 0.5 * side);
  const line = shape("path", { class: "line", d: `M${start.x} ${start.y} Q${bend.x} ${bend.y} ${end.x} ${end.y}` });
  return shape("g", { class: "ride" }, line, arrow(end, heading(bend, end), 0.2, ""));
}

/**
 * Points are the corners of squares, measured in squares.
 * @param {Point[][]} routes
 * @param {Point[][]} rides
 * @param {number} width
 * @param {number} height
 */
export function drawRoutes(routes, rides, width, height) {
  const edges = merged(routes.map((corners) => corners.slice(1).map((to, index) => [corners[index], to])));
  const arrows = edges.map(([[from, to], owner]) => {
    const isTwoWay = edges.some(([other]) => JSON.stringify(other) === JSON.stringify([to, from]));
    const way = heading(from, to);
    return arrow(moved(moved(middleOf(from), way, 0.5), rightOf(way), isTwoWay ? 0.14 : 0), way, 0.17, `way ${owner}`);
  });
  const ends = (/** @type {(corners: Point[]) => number} */ index) => merged(routes.map((corners) => [[middleOf(corners[index(corners)]), wayOn(corners, index(corners))]]));
  const entries = ends(() => 0).map(([[at, way], owner]) => {
    const { x, y } = moved(at, way, -0.5);
    return shape("circle", { class: `entry ${owner}`, cx: x, cy: y, r: 0.1 });
  });
  const exits = ends((corners) => corners.length - 1).map(([[at, way], owner]) => arrow(moved(at, way, 0.58), way, 0.3, `exit ${owner}`));
  return shape("svg", { class: "route", viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" }, ...rides.map(ride), ...arrows, ...entries, ...exits);
}
