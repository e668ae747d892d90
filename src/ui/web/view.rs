//! A game as the page draws it. page/types.js has the same shapes. Seats are 0 for light and 1 for
//! dark.

use serde_json::{Value, json};

use super::games::{Game, Phase};
use crate::game::{Action, Choice, Dice, MAX_ROLL, Roll, Rules, Seat, Square, Turn};
use crate::sim::Evaluator;
use crate::ui::tally::dice_tally;
use crate::ui::{Record, Review, adviser};

const LOG_LINES: usize = 40;

pub fn game(game: &Game) -> Value {
    let record = game.session.record();
    let turn = game.session.turn();
    let rules = record.rules();
    let turns = record.played().len();
    let log =
        (turns.saturating_sub(LOG_LINES)..turns).rev().map(|index| record.turn_in_words(index));
    let side = |seat: Seat| {
        let names = (0..rules.track(seat).pieces().into())
            .map(|piece: usize| rules.piece_names().get(piece).copied());
        json!({ "name": record.players[seat], "bot": game.bots[seat].is_some(), "pieces": names.collect::<Vec<_>>() })
    };
    let tally = (game.phase() == Phase::Over).then(|| dice_tally(record));
    json!({
        "id": game.id,
        "revision": game.revision,
        "label": record.variant.label(),
        "seed": game.session.seed().to_string(),
        "layout": layout(rules),
        "words": record.variant.in_words(),
        "sides": Seat::BOTH.map(side),
        "frame": frame(record, turns),
        "seat": game.seat().map(|seat| seat as u8),
        "phase": game.phase(),
        "prompt": prompt(game),
        "roll": turn.map(|turn| thrown(record, turns, turn.seat(), turn.roll())),
        "choices": turn.map_or(json!([]), |turn| choices(game, &turn)),
        "stuck": game.bot().is_some_and(|bot| matches!(bot.get(), Some(Err(_)))),
        "preparing": game.bot().is_some_and(|bot| bot.get().is_none()),
        "canUndo": game.session.last_turn_of(game.people()).is_some(),
        "advice": advice(game),
        "log": log.chain((turns < LOG_LINES).then(|| game.opening.clone())).collect::<Value>(),
        "tally": tally.map(|table| json!({ "caption": table.caption, "header": table.header, "rows": table.rows })),
    })
}

/// Every moment so far, with the review once the evaluator is ready.
pub fn history(game: &Game) -> Value {
    let record = game.session.record();
    let review = game.ready_judge().map(|judge| Review::new(record, judge)).map(|review| {
        let notes = review.notes.iter().map(|note| json!({ "luck": note.luck, "cost": note.cost, "best": note.best }));
        json!({ "chances": review.chances, "notes": notes.collect::<Value>(), "blunders": review.blunders() })
    });
    json!({ "frames": (0..=record.played().len()).map(|turns| frame(record, turns)).collect::<Value>(), "review": review })
}

fn layout(rules: &Rules) -> Value {
    let square = |square: Square| {
        let owner = match Seat::BOTH.map(|seat| rules.route(seat).visits(square)) {
            [true, true] => "shared",
            [true, false] => "light",
            [false, true] => "dark",
            [false, false] => "unused",
        };
        let name = square.to_string();
        let rosette = rules.board().is_rosette(square);
        json!({ "name": name, "row": square.row, "column": square.column, "owner": owner, "rosette": rosette })
    };
    let route = |seat: Seat| {
        rules.route(seat).steps().map(|(_, square)| square.to_string()).collect::<Value>()
    };
    json!({
        "rows": rules.board().rows(),
        "columns": rules.board().columns(),
        "squares": rules.board().squares().map(square).collect::<Value>(),
        "routes": Seat::BOTH.map(route),
        "betting": rules.has_betting(),
        "gamble": rules.gamble_chance().is_some(),
        "binaryDice": binary_dice(rules.dice()),
    })
}

/// How many two-sided dice these are, if that is what they are.
fn binary_dice(dice: &Dice) -> Option<u8> {
    let is = |name: String| name.parse().as_ref() == Ok(dice);
    (1..=MAX_ROLL).find(|count| {
        is(format!("{count}-binary")) || is(format!("{count}-binary-zero-is-{}", count + 1))
    })
}

/// The table after this many turns, and the turn that led there.
fn frame(record: &Record, turns: usize) -> Value {
    let moment = record.moment(turns);
    let last = turns.checked_sub(1).map(|index| {
        let (turn, choice) = record.turn(index);
        json!({
            "roll": thrown(record, index, turn.seat(), turn.roll()),
            "words": record.turn_in_words(index),
            "piece": record.played()[index].piece,
            "path": turn.path(choice),
        })
    });
    let purses = Seat::BOTH.map(|seat| moment.position.purse(seat));
    json!({ "turns": turns, "steps": moment.steps.0, "purses": purses, "pot": moment.position.pot(), "last": last })
}

/// The dice as they lie at a turn. After a gamble, the main dice still show the roll that was
/// gambled.
fn thrown(record: &Record, index: usize, seat: Seat, roll: Roll) -> Value {
    let main = if roll.is_converted() { record.played()[index - 1].roll } else { roll };
    let won = roll.is_converted().then_some(roll.value() > 0);
    json!({ "seat": seat as u8, "value": roll.value(), "main": main.value(), "gambleWon": won })
}

fn choices(game: &Game, turn: &Turn<'_>) -> Value {
    let choice = |choice: Choice| {
        let (kind, captures) = match turn.action(choice) {
            Action::Move(played) => ("move", played.captures),
            Action::Gamble => ("gamble", false),
            Action::Pass => (if turn.is_lost() { "lost" } else { "pass" }, false),
        };
        json!({
            "kind": kind,
            "words": turn.in_words(choice),
            "pieces": game.session.record().now().movers(turn, choice),
            "path": turn.path(choice),
            "captures": captures,
            "worth": game.ready_judge().map(|mut judge| judge.worth(turn, choice)),
        })
    };
    turn.choices().iter().map(choice).collect()
}

/// What is needed now.
fn prompt(game: &Game) -> String {
    let record = game.session.record();
    let turn = game.session.turn();
    if let Some(bot) = game.bot() {
        return match (bot.progress(), bot.get(), turn) {
            (Some(progress), ..) => format!("Getting ready. {progress}"),
            (_, Some(Err(error)), _) => format!("It cannot play: {error}"),
            (.., None) => "Rolling the dice…".into(),
            (.., Some(turn)) => format!("Playing a {}…", turn.roll().value()),
        };
    }
    let Some(turn) = turn else {
        let again =
            record.turns().next_back().is_some_and(|(turn, _)| Some(turn.seat()) == game.seat());
        return match game.phase() {
            Phase::Over => record.result(),
            Phase::EndTurn => "End your turn, or undo the move.".into(),
            _ => if again { "Roll again." } else { "Roll the dice." }.into(),
        };
    };
    let value = turn.roll().value();
    let offers = |choice| turn.choices().contains(choice);
    let others = [(Choice::GAMBLE, ", or throw the gamble die"), (Choice::PASS, ", or pass")];
    let others: String =
        others.into_iter().filter_map(|(choice, words)| offers(choice).then_some(words)).collect();
    match turn.moves().next() {
        Some(_) => format!("Play the {value}: pick a piece{others}."),
        None if offers(Choice::GAMBLE) => format!("No move with a {value}: throw the gamble die."),
        None if turn.roll().is_converted() && value == 0 => "The gamble die says no.".into(),
        None => format!("No move with a {value}."),
    }
}

fn advice(game: &Game) -> Option<Value> {
    let pending = game.judge.as_ref()?;
    let record = game.session.record();
    Some(match pending.get() {
        None => {
            json!({ "preparing": true, "note": format!("Getting ready. {}", pending.progress().unwrap_or_default()) })
        }
        Some(Err(error)) => json!({ "preparing": false, "note": error.to_string() }),
        Some(Ok(judge)) => {
            let position = &record.now().position;
            let light = match game.session.turn() {
                Some(turn) => position.equity_for(Seat::Light, { judge }.best(&turn).1),
                None => { judge }.equity(record.rules(), position, Seat::Light),
            };
            json!({ "preparing": false, "note": format!("Chances are {}.", adviser::basis(judge)), "light": light })
        }
    })
}
