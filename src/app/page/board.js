// The board and its pieces. It knows where a step is, and nothing about where a piece may go.

/** @import { Offer } from "./types.js" */
/** @import { Choice, Effect, Frame, Game } from "./views.js" */
import { onHoverOrFocus, make, part, pause, styled } from "./dom.js";
import { angleOn, drawRoutes } from "./route.js";

/** The discs that give a piece its depth. */
const LAYERS = 6;
/** The sheets that give the board its depth. */
const SHEETS = 8;
/** How far the board's face is above the table, in squares. */
const DEPTH = 0.3;
/** How far the squares' labels are above the face, so that no piece covers them. */
const LABELS = 0.17;
/** The room for a side's trays, across the board, in squares. */
const TRAY = 1;
/** The least length, in squares, that leaves room for the trays. */
const SHORTEST = 6;
/** Below this width in pixels, the board may stand on end. */
const NARROW = 600;

const element = part("board");

export class Board {
  /** @type {Offer | null} */
  #offer = null;
  /** @type {Frame} */
  #frame;
  /** @type {Map<string, HTMLElement>} */
  #squares = new Map();
  /** @type {HTMLButtonElement[][]} */
  #pieces = [];
  /** Each seat's trays for waiting pieces and for those at home. @type {HTMLElement[][]} */
  #trays = [];
  /** On a phone the board stands on end, so that its squares are large enough to tap. */
  #upright = false;
  /** The seat of the person who had the last turn. */
  #viewer = 0;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.#frame = game.frame;
    this.#viewer = Math.max(game.sides.findIndex(({ bot }) => !bot), 0);
    this.length = Math.max(game.layout.columns, SHORTEST);
    this.build();
  }

  /** Lays everything out for the shape of the window. */
  build() {
    const { layout, sides } = this.game;
    this.#upright = innerWidth < NARROW && innerHeight > innerWidth && layout.columns > layout.rows;
    const { x: width, y: height } = this.#turned(this.length, layout.rows + 2 * TRAY);
    styled(element, { width, height }).classList.toggle("upright", this.#upright);

    this.#squares = new Map(layout.squares.map(({ name, owner, rosette, effect }) => {
      const square = make("div", { className: `square ${owner}${rosette ? " rosette" : ""}${effect ? " special" : ""}` });
      return [name, styled(square, this.#placeOf(name))];
    }));
    this.#trays = sides.map((_, seat) => ["waiting", "home"].map((name, half) => {
      const { x: across, y: down } = this.#turned(this.length / 2 - 0.15, 0.76);
      const corner = this.#turned(half * (this.length / 2 + 0.15), this.#trayRow(seat) + 0.12);
      return styled(make("div", { className: "tray" }, name), { ...corner, across, down });
    }));
    this.#pieces = sides.map((side, seat) => side.pieces.map((name, piece) => this.#makePiece(seat, piece, name)));
    this.show(this.#frame);
    this.offer(this.#offer);
    /** @type {(z: number, kind: string, parts: Element[]) => HTMLElement} */
    const sheet = (z, kind, parts) => styled(make("div", { className: `sheet ${kind}` }, ...parts), { z });
    const blanks = () => layout.squares.map(({ name }) => styled(make("div"), this.#placeOf(name)));
    const labels = layout.squares.map(({ name, effect }) => {
      const coordinates = [make("span", { className: "step" }, this.#stepsAt(name).join("/")), make("span", { className: "name" }, name)];
      return styled(make("div", { className: "labels" }, ...coordinates, effectLabel(effect)), this.#placeOf(name));
    });
    const rides = layout.rides.map((ends) => ends.map((name) => this.#placeOf(name)));
    element.replaceChildren(
      sheet(-DEPTH - 0.02, "cloth", this.#trays.flat()),
      ...Array.from({ length: SHEETS }, (_, level) => sheet(DEPTH * (level / SHEETS - 1), "wood", blanks())),
      sheet(0, "face", [...this.#squares.values(), drawRoutes([0, 1].map((seat) => this.#corners(seat)), rides, width, height)]),
      ...this.#pieces.flat(),
      sheet(LABELS, "writing", labels),
    );
  }

  /**
   * The numbers of a square's steps. A shared square has those of the viewer.
   * @param {string} name
   */
  #stepsAt(name) {
    const { layout } = this.game;
    const routes = this.#viewer === 1 ? layout.routes.toReversed() : layout.routes;
    const route = routes.find((squares) => squares.includes(name)) ?? [];
    return route.flatMap((square, index) => (square === name ? [index + 1] : []));
  }

  /** @param {number} seat */
  #corners(seat) {
    return this.game.layout.routes[seat].map((name) => this.#placeOf(name));
  }

  /** @type {(along: number, across: number) => { x: number, y: number }} */
  #turned(along, across) {
    return this.#upright ? { x: across, y: along } : { x: along, y: across };
  }

  /** @param {number} seat */
  #trayRow(seat) {
    return seat === 0 ? -0.12 : this.game.layout.rows + TRAY + 0.05;
  }

  /** @param {string} name */
  #placeOf(name) {
    const { squares, columns } = this.game.layout;
    const { row = 0, column = 0 } = squares.find((square) => square.name === name) ?? {};
    return this.#turned(column + (this.length - columns) / 2, row + TRAY);
  }

  /** @type {(seat: number, piece: number, step: number) => { x: number, y: number, z: number, size: number }} */
  #place(seat, piece, step) {
    const square = this.game.layout.routes[seat][step - 1];
    if (square) return { ...this.#placeOf(square), z: 0, size: 1 };
    const gaps = Math.max(this.game.sides[seat].pieces.length - 1, 1);
    const widest = this.game.sides[seat].pieces.some(Boolean) ? 1.25 : 0.8;
    const spacing = Math.min((this.length / 2 - 0.95) / gaps, widest);
    const along = (step === 0 ? 0 : this.length / 2 + 0.15) - 0.1 + piece * spacing;
    const size = Math.max(0.6, Math.min(spacing / 0.76, 0.85));
    return { ...this.#turned(along, this.#trayRow(seat)), z: -DEPTH, size };
  }

  /** @type {(seat: number, piece: number, name: string | null) => HTMLButtonElement} */
  #makePiece(seat, piece, name) {
    const layers = Array.from({ length: LAYERS }, (_, layer) => styled(make("i"), { layer }));
    const roll = this.game.sides[seat].launchRolls[piece];
    const launch = roll ? make("span", { className: "launch" }, `on a ${roll}`) : "";
    const marks = [make("b", { className: "stack" }), make("b", { className: "way" }, "➤")];
    layers[LAYERS - 1].append(String(piece + 1), name ? make("small", {}, name, launch) : "", ...marks);
    const className = `piece seat-${seat}${name ? " named" : ""}`;
    const made = make("button", { className, onclick: () => this.#offer?.pick(piece) }, ...layers);
    return onHoverOrFocus(made, (isOn) => this.#offer?.preview(isOn ? movesOf(this.#offer, piece) : []));
  }

  /** @param {Frame} frame */
  show(frame) {
    this.#frame = frame;
    this.#trays.forEach(([waiting, home], seat) => {
      waiting.classList.toggle("filled", frame.steps[seat].includes(0));
      home.classList.toggle("filled", frame.steps[seat].includes(this.game.layout.routes[seat].length + 1));
    });
    frame.steps.forEach((steps, seat) => steps.forEach((step, piece) => {
      const route = this.game.layout.routes[seat];
      const square = route[step - 1];
      const below = square ? steps.slice(0, piece).filter((other) => route[other - 1] === square).length : 0;
      const { x, y, z, size } = this.#place(seat, piece, step);
      const shown = this.#pieces[seat][piece];
      // A stack leans, so that it can be counted from above.
      styled(shown, { x: x + below * 0.06, y: y - below * 0.09, z: z + 0.02 + below * 0.14, size });
      const stacked = square ? steps.filter((other) => route[other - 1] === square).length : 1;
      shown.querySelector(".stack")?.replaceChildren(stacked > 1 && below === stacked - 1 ? `×${stacked}` : "");
      shown.classList.toggle("waiting", step === 0);
      // Where a route comes back over a square, the place does not tell which way a piece is going.
      shown.classList.toggle("directed", route.indexOf(square) !== route.lastIndexOf(square));
      styled(shown, { angle: `${angleOn(this.#corners(seat), step - 1)}deg` });
      const name = this.game.sides[seat].pieces[piece] ?? `piece ${piece + 1}`;
      shown.ariaLabel = `${["Light", "Dark"][seat]} ${name}, ${square ?? (step === 0 ? "waiting" : "home")}`;
    }));
  }

  /**
   * Walks the piece that moved along its path, and then flies each piece that was sent elsewhere.
   * @param {Frame} frame
   * @param {number} hop Milliseconds a step.
   */
  async travel(frame, hop) {
    const { last } = frame;
    if (last && last.piece !== null && frame.turns === this.#frame.turns + 1 && hop > 0) {
      const { seat } = last.roll;
      const duration = hop * (last.path.length === 1 ? 2 : 1);
      const mover = styled(this.#pieces[seat][last.piece], { hop: `${duration}ms` });
      for (const step of last.path) {
        styled(mover, { ...this.#place(seat, last.piece, step), z: 0.3 });
        await pause(duration);
      }
      mover.style.removeProperty("--hop");
      const landed = this.#frame.steps.map((steps) => [...steps]);
      landed[seat][last.piece] = last.path[last.path.length - 1];
      const sent = this.#pieces.flatMap((pieces, side) => pieces.filter((_, piece) => frame.steps[side][piece] !== landed[side][piece]));
      // A piece rests on its square for a moment, so that one sees what sent it on.
      if (sent.includes(mover)) await pause(3 * hop);
      for (const piece of sent) {
        piece.classList.add("flying");
        setTimeout(() => piece.classList.remove("flying"), 300);
      }
    }
    this.show(frame);
  }

  /** @param {Offer | null} offer */
  offer(offer) {
    this.#offer = offer;
    const seat = offer?.seat ?? this.#viewer;
    if (seat !== this.#viewer && !this.game.sides[seat].bot) {
      this.#viewer = seat;
      element.querySelectorAll(".labels .step").forEach((label, place) => label.replaceChildren(this.#stepsAt(this.game.layout.squares[place].name).join("/")));
    }
    this.#pieces.forEach((pieces, seat) => pieces.forEach((shown, piece) => {
      shown.disabled = offer?.seat !== seat || movesOf(offer, piece).length === 0;
    }));
    this.mark([]);
  }

  /**
   * Shows where moves pass and land. With `play`, the landing places are buttons.
   * @param {Choice[]} choices
   * @param {(choice: Choice) => void} [play]
   * @param {number} [seat]
   */
  mark(choices, play, seat = this.#offer?.seat ?? 0) {
    const movers = choices.map((choice) => this.#pieces[seat][leaderOf(choice, this.#frame.steps[seat])]);
    this.#pieces.flat().forEach((piece) => piece.classList.toggle("moving", movers.includes(piece)));
    const passed = choices.flatMap(({ path }) => path.map((step) => this.game.layout.routes[seat][step - 1]));
    this.#squares.forEach((square, name) => square.classList.toggle("passed", passed.includes(name)));
    element.querySelectorAll(".target").forEach((target) => target.remove());
    for (const choice of choices.filter(({ path }) => path.length > 0)) {
      const className = `target${choice.captures ? " captures" : ""}${play ? "" : " preview"}`;
      const properties = { className, ariaLabel: choice.words, tabIndex: play ? 0 : -1, onclick: () => play?.(choice) };
      const lands = choice.path[choice.path.length - 1];
      // Where a ride can be declined, riding is picked at its far end.
      const isTwin = choices.some((other) => other !== choice && other.path.at(-1) === lands);
      const { x, y, z, size } = this.#place(seat, choice.pieces[0], (isTwin ? choice.sent : null) ?? lands);
      const target = make("button", properties, choice.captures ? "✕" : "");
      element.append(styled(target, { x, y, z: z + 0.18, size: size * 0.72 }));
      if (choice.sent !== null && !isTwin) {
        const end = this.#place(seat, choice.pieces[0], choice.sent);
        element.append(styled(make("div", { className: "target preview sent" }, "↷"), { ...end, z: end.z + 0.18, size: end.size * 0.6 }));
      }
    }
  }
}

/** A special square's name, and what it does. @param {Effect | null | undefined} effect */
export function effectLabel(effect) {
  if (!effect) return "";
  return make("b", { className: "effect", title: effect.words }, effect.name ? make("em", {}, effect.name) : "", make("span", {}, effect.labels.join(", ")));
}

/**
 * The piece that stands for a move: the first of those that wait, or the top one of a stack.
 * @param {Choice} choice
 * @param {number[]} steps Those of the mover's pieces.
 */
export function leaderOf({ pieces }, steps) {
  return steps[pieces[0]] === 0 ? pieces[0] : pieces[pieces.length - 1];
}

/**
 * @param {Offer} offer
 * @param {number} piece
 */
export function movesOf(offer, piece) {
  return offer.choices.filter(({ pieces }) => pieces.includes(piece));
}
