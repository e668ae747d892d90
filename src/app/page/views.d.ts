// Generated from src/app/view by `UPDATE_VIEWS=1 cargo test --lib declarations`.

/**
 * What the adviser says of a game. Until it is ready, there is only the note.
 */
export type Advice = { note: string, isWaiting: boolean,
/**
 * Light's chance of winning, if any roll that is waiting is played in the best way.
 */
light: number | null,
/**
 * The mover's chance of winning after each choice.
 */
worths: Array<number>, review: Review | null, };

/**
 * A part of the workshop's form, in the order shown. A key with none is drawn on the board
 * instead.
 */
export type Card = "Dice and pieces" | "A choice of rolls" | "Stakes" | "The gamble die" | "Named pieces" | "House rules" | "Twists" | "Special squares" | "Dark's own rules" | "Catching up";

export type Choice = {
/**
 * `move`, or the name of another action.
 */
kind: string,
/**
 * The roll of the hand that it plays, if it plays one.
 */
roll: number | null,
/**
 * What plays it on a keyboard, unless it is a move.
 */
key: string | null, words: string,
/**
 * The same as a player would say it.
 */
summary: string,
/**
 * A word or two of that, for a small screen.
 */
brief: string,
/**
 * The topics of the rules that it brings into play.
 */
topics: Array<string>,
/**
 * Any of these pieces can make the move.
 */
pieces: Array<number>, path: Array<number>,
/**
 * The step that the square at the end of the path sends the piece to.
 */
sent: number | null, captures: boolean, };

/**
 * How the workshop's comparison stands.
 */
export type Comparison = {
/**
 * Until it is done, there is only this.
 */
progress: string | null, headlines: Array<string>, findings: Array<string>,
/**
 * The name and the SVG text of each.
 */
charts: Array<[string, string]>, tables: Array<Tally>, key: string, };

/**
 * How the workshop's form lets a value be edited.
 */
export type Control = { "kind": "flag" } | { "kind": "number" } | { "kind": "text" } | { "kind": "list" } | { "kind": "pairs" } | { "kind": "dice" } | { "kind": "word", words: Array<string>, } | { "kind": "table", fields: Array<FormField>, } | { "kind": "tables", fields: Array<FormField>, };

/**
 * A checked draft of a variant. If it has faults, some parts may be missing.
 */
export type Draft = { toml: string, routes: [Array<string>, Array<string>],
/**
 * The special squares by name.
 */
effects: { [key in string]: Effect },
/**
 * `None` if the text is not TOML, so that the form's changes cannot be made in it.
 */
keys: Record<string, any> | null,
/**
 * The names of dice to suggest.
 */
dice: Array<string>, form: Array<FormField>,
/**
 * The path of each key that is set and has no effect, with the reason.
 */
idle: Array<[string, string]>,
/**
 * The rolls that can move a piece.
 */
rolls: Array<number>, words: Array<[string, string]> | null, faults: Array<Fault>, layout: Layout | null, };

/**
 * What a special square does.
 */
export type Effect = { name: string | null,
/**
 * A word or two for each part of it.
 */
labels: Array<string>, words: string, };

export type Entry = { name: string,
/**
 * What the page calls it.
 */
title: string, description: string, };

/**
 * One cause of a draft's error.
 */
export type Fault = {
/**
 * The keys, and the places in lists, that lead to the faulty value.
 */
path: Array<string>, line: number | null, cause: string, };

export type Figure = { value: number,
/**
 * Half the width of its 95% interval, unless too few games ended to tell.
 */
margin: number | null, };

/**
 * Games of the bot `human` against itself. A figure is missing if no game ended.
 */
export type Figures = { games: number, unfinished: number, rolls: Figure | null, lightWin: Figure | null, captures: Figure | null, };

/**
 * A key as the workshop's form shows it.
 */
export type FormField = { key: string, label: string, control: Control, card: Card | null, help: string | null, default: unknown, example: Record<string, unknown> | null, replaces: string | null, needs: string | null, };

/**
 * The table after some number of turns.
 */
export type Frame = { turns: number,
/**
 * How far along its route each piece is.
 */
steps: [Array<number>, Array<number>], purses: [number, number], pot: number,
/**
 * What else each side has, in words.
 */
markers: [Array<string>, Array<string>],
/**
 * The turn that led here.
 */
last: Played | null, };

/**
 * A game as it stands now.
 */
export type Game = {
/**
 * The whole game as a record, which the page keeps and sends with each request.
 */
saved: string, title: string,
/**
 * It is text because a JavaScript number cannot hold every seed.
 */
seed: string, layout: Layout, words: Array<[string, string]>, sides: [Side, Side], frame: Frame,
/**
 * Whose turn it is, unless the game is over.
 */
seat: number | null, winner: number | null, phase: Phase, prompt: string,
/**
 * The roll that waits to be played.
 */
roll: Roll | null,
/**
 * The rolls that the mover chooses among, under rules with a hand.
 */
hand: Array<number>, choices: Array<Choice>,
/**
 * Whether that roll leaves nothing to do but pass.
 */
isLost: boolean,
/**
 * Whether the bot to move has failed to get ready.
 */
stuck: boolean,
/**
 * Whether the bot to move is still getting ready.
 */
preparing: boolean,
/**
 * Whether any bot is still getting ready.
 */
isWaiting: boolean, canUndo: boolean,
/**
 * The latest turns in words, newest first.
 */
log: Array<string>, tally: Tally | null, };

/**
 * Every moment of a game so far.
 */
export type History = { frames: Array<Frame>, };

/**
 * The parts of the table that stay the same all game.
 */
export type Layout = { rows: number, columns: number, squares: Array<Square>, routes: [Array<string>, Array<string>], betting: boolean,
/**
 * The name of the yes/no die, if there is one.
 */
followUpDie: string | null,
/**
 * How many two-sided dice light usually throws, unless the dice are of another kind.
 */
binaryDice: number | null,
/**
 * The roll that such dice give when none shows its dot.
 */
blankRoll: number,
/**
 * Each square that sends a piece to another, with that other.
 */
rides: Array<[string, string]>, };

/**
 * What a new game can be set up with.
 */
export type Menu = { variants: Array<Entry>,
/**
 * The board of each variant.
 */
layouts: Array<Layout>,
/**
 * The name of a variant that suits a first game.
 */
shortGame: string, players: Array<Entry>,
/**
 * Each level of the lobby, with its bot.
 */
levels: Array<[string, string]>,
/**
 * The name of the player that is not a bot.
 */
person: string,
/**
 * The bot that is offered first.
 */
opponent: string, };

/**
 * One turn's luck and cost, in the mover's chance of winning.
 */
export type Note = { luck: number, cost: number,
/**
 * The best choice, where a worse one was made.
 */
better: Choice | null, };

/**
 * Whose route visits a square.
 */
export type Owner = "shared" | "light" | "dark" | "unused";

/**
 * How one side played.
 */
export type Performance = {
/**
 * Its rolls with more than one choice.
 */
decisions: number,
/**
 * The decisions in which it made no mistake.
 */
best: number,
/**
 * The sum of its turns' luck.
 */
luck: number,
/**
 * The sum of its turns' costs.
 */
cost: number, };

export type Phase = "roll" | "choose" | "end-turn" | "over";

export type Played = { roll: Roll, words: string, piece: number | null, path: Array<number>, };

export type Review = {
/**
 * A sentence on which figures are exact.
 */
basis: string,
/**
 * Light's chance of winning in each frame, unless it is left out.
 */
chances: Array<number | null>, notes: Array<Note | null>,
/**
 * The costliest turns of people, or else of bots, counted from 0, worst first.
 */
blunders: Array<number>, players: [Performance, Performance], };

export type Roll = { seat: number, value: number,
/**
 * Whether it is only the rest of a hand that is played.
 */
isFromHand: boolean,
/**
 * What the main dice show. After a follow-up, that is still the roll before it.
 */
main: number,
/**
 * Whether the yes/no die said yes, if it was thrown.
 */
followUpWon: boolean | null,
/**
 * As in the layout, for the dice of this throw.
 */
binaryDice: number | null, };

export type Side = { name: string, bot: boolean,
/**
 * The name of each piece, if it has one.
 */
pieces: Array<string | null>,
/**
 * The roll that launches each named piece.
 */
launchRolls: Array<number | null>,
/**
 * How far a bot is with getting ready, or why it cannot play.
 */
status: string | null, };

export type Square = { name: string, row: number, column: number, owner: Owner, rosette: boolean, effect: Effect | null, };

/**
 * A table of figures, such as each side's rolls against their expectation.
 */
export type Tally = { caption: string, header: Array<string>, rows: Array<Array<string>>, };
