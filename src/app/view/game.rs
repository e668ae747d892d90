//! Making the views of a game.

use super::words::{rules_in_words, summary, topics};
use crate::app::games::{Game, Phase};
use crate::app::job::Job;
use crate::app::view::{self, Owner};
use crate::game::{Action, Choice, Roll, Seat, Square, Turn};
use crate::play::{Adviser, Basis, Moment, Record, Review};
use crate::sim::Evaluator;
use crate::strategy::Player;
use crate::text::joined;
use crate::variant::Variant;

const LOG_LINES: usize = 40;

pub fn game(game: &Game) -> view::Game {
    let record = game.session.record();
    let turn = game.session.turn();
    let turns = record.played().len();
    let is_bot_waiting = game.bots.0.iter().flatten().any(|bot| bot.player.is_running());
    view::Game {
        id: game.id.clone(),
        revision: game.revision,
        label: record.variant.label().into(),
        seed: game.session.seed().to_string(),
        layout: layout(&record.variant),
        words: rules_in_words(&record.variant),
        sides: Seat::BOTH.map(|seat| side(game, seat)),
        frame: frame(record, turns),
        seat: game.seat().map(|seat| seat as u8),
        winner: record.winner().map(|seat| seat as u8),
        phase: game.phase(),
        prompt: prompt(game),
        roll: turn.map(|turn| roll(record, turns, turn.seat(), turn.roll())),
        choices: turn.map(|turn| choices(game, &turn)).unwrap_or_default(),
        is_lost: turn.is_some_and(|turn| turn.is_lost()),
        stuck: game.bot().is_some_and(|bot| matches!(bot.result(), Some(Err(_)))),
        preparing: game.bot().is_some_and(|bot| bot.is_running()),
        is_waiting: is_bot_waiting || game.adviser.as_ref().is_some_and(|job| job.is_running()),
        can_undo: game.session.can_undo(&game.people()),
        advice: advice(game),
        log: log(game),
        tally: (game.phase() == Phase::Over).then(|| record.dice_table().into()),
    }
}

pub fn history(game: &Game) -> view::History {
    let record = game.session.record();
    view::History {
        frames: (0..=record.played().len()).map(|turns| frame(record, turns)).collect(),
        review: game.ready_adviser().map(|adviser| review(&Review::new(record, adviser))),
    }
}

fn review(review: &Review<'_>) -> view::Review {
    let notes = review.notes.iter().enumerate().map(|(index, note)| {
        let note = note.as_ref()?;
        let (turn, _) = review.record.turn(index);
        let best = || choice(review.record.moment(index), &turn, note.best, None);
        Some(view::Note { luck: note.luck, cost: note.cost, better: note.is_mistake().then(best) })
    });
    view::Review {
        basis: review.basis_in_words(),
        chances: review.chances.clone(),
        notes: notes.collect(),
        blunders: review.blunders().into_iter().map(|(index, _)| index).collect(),
        players: Seat::BOTH.map(|seat| review.performance(seat)),
    }
}

fn side(game: &Game, seat: Seat) -> view::Side {
    let record = game.session.record();
    let names = record.rules().piece_names();
    let count = usize::from(record.rules().track(seat).pieces());
    view::Side {
        name: record.players[seat].clone(),
        bot: game.bots[seat].is_some(),
        pieces: (0..count).map(|piece| names.get(piece).map(|&name| name.into())).collect(),
        launch_rolls: record.rules().launch_rolls().take(count).collect(),
        status: game.bots[seat].as_ref().and_then(|bot| status(&bot.player)),
    }
}

fn status(bot: &Job<Player>) -> Option<String> {
    match bot.result() {
        None => Some(bot.progress()),
        Some(Err(error)) => Some(format!("It cannot play: {error}")),
        Some(Ok(_)) => None,
    }
}

fn log(game: &Game) -> Vec<String> {
    let record = game.session.record();
    let newest_first = (0..record.played().len()).rev().map(|index| record.turn_in_words(index));
    newest_first.chain([game.opening.clone()]).take(LOG_LINES).collect()
}

pub fn layout(variant: &Variant) -> view::Layout {
    let rules = variant.rules();
    let square = |square: Square| view::Square {
        name: square.to_string(),
        row: square.row,
        column: square.column,
        owner: match Seat::BOTH.map(|seat| rules.route(seat).visits(square)) {
            [true, true] => Owner::Shared,
            [true, false] => Owner::Light,
            [false, true] => Owner::Dark,
            [false, false] => Owner::Unused,
        },
        rosette: rules.board().is_rosette(square),
        effect: variant
            .marking_at(square)
            .map(|marking| view::Effect { labels: marking.labels, words: marking.words }),
    };
    let route =
        |seat: Seat| rules.route(seat).steps().map(|(_, square)| square.to_string()).collect();
    view::Layout {
        rows: rules.board().rows(),
        columns: rules.board().columns(),
        squares: rules.board().squares().map(square).collect(),
        routes: Seat::BOTH.map(route),
        betting: rules.has_betting(),
        follow_up_die: rules.follow_up_die().map(|die| die.name),
        binary_dice: rules.cup(Seat::Light).dice().binary_count(),
    }
}

fn frame(record: &Record, turns: usize) -> view::Frame {
    let moment = record.moment(turns);
    view::Frame {
        turns,
        steps: moment.steps.0.clone(),
        purses: Seat::BOTH.map(|seat| moment.position.purse(seat)),
        pot: moment.position.pot(),
        markers: Seat::BOTH.map(|seat| record.rules().markers_in_words(&moment.position, seat)),
        last: turns.checked_sub(1).map(|index| played(record, index)),
    }
}

fn played(record: &Record, index: usize) -> view::Played {
    let (turn, choice) = record.turn(index);
    view::Played {
        roll: roll(record, index, turn.seat(), turn.roll()),
        words: record.turn_in_words(index),
        piece: record.played()[index].piece,
        path: turn.path(choice),
    }
}

/// The dice as they lie at the turn with this index.
fn roll(record: &Record, index: usize, seat: Seat, roll: Roll) -> view::Roll {
    let main = if roll.starts_roll() { roll } else { record.played()[index - 1].roll };
    view::Roll {
        seat: seat as u8,
        value: roll.value(),
        main: main.value(),
        follow_up_won: (!roll.starts_roll()).then_some(roll.value() > 0),
        binary_dice: record.rules().cup_at(&record.moment(index).position).dice().binary_count(),
    }
}

fn choices(game: &Game, turn: &Turn<'_>) -> Vec<view::Choice> {
    let now = game.session.record().now();
    turn.choices().iter().map(|each| choice(now, turn, each, game.ready_adviser())).collect()
}

fn choice(
    moment: &Moment,
    turn: &Turn<'_>,
    choice: Choice,
    adviser: Option<&Adviser>,
) -> view::Choice {
    let action = turn.action(choice);
    let played = action.as_move();
    view::Choice {
        kind: action.name(),
        key: action.wording().map(|wording| wording.key),
        words: turn.in_words(choice),
        summary: summary(turn, choice),
        topics: topics(turn, choice),
        pieces: moment.movers(turn, choice),
        path: turn.path(choice),
        sent: played.filter(|played| played.to != played.lands).map(|played| played.to),
        captures: played.is_some_and(|played| played.captures),
        worth: adviser.and_then(|adviser| Some(adviser.at(turn.position())?.worth(turn, choice))),
    }
}

/// Tells the people at the table what to do, or what they are waiting for.
fn prompt(game: &Game) -> String {
    let record = game.session.record();
    let turn = game.session.turn();
    if let Some(bot) = game.bot() {
        return status(bot).unwrap_or_else(|| match turn {
            None => "Rolling the dice…".into(),
            Some(turn) => format!("Playing a {}…", turn.roll().value()),
        });
    }
    if let Some(turn) = turn {
        return prompt_to_choose(&turn);
    }
    let last = record.turns().next_back();
    let last_mover = last.map(|(turn, _)| turn.seat());
    let missed = last.and_then(|(turn, choice)| turn.missed_turns(choice).pop());
    match game.phase() {
        Phase::Over => record.result(),
        Phase::EndTurn => "End your turn, or undo the move.".into(),
        _ if let Some(seat) = missed => format!("{} misses a turn. Roll.", record.who(seat)),
        _ if last_mover == game.seat() => "Roll again.".into(),
        _ => "Roll the dice.".into(),
    }
}

fn prompt_to_choose(turn: &Turn<'_>) -> String {
    let value = turn.roll().value();
    let offered: Vec<Action> = turn.choices().iter().map(|choice| turn.action(choice)).collect();
    let others = Action::wordings().filter(|(action, _)| offered.contains(action));
    let others = others.map(|(_, wording)| wording.command.to_lowercase());
    let to_move = turn.moves().next().map(|_| "pick a piece".to_owned());
    let has_move = to_move.is_some();
    let options = joined(to_move.into_iter().chain(others), ", or ");
    match turn.rules().follow_up_die() {
        _ if has_move => format!("Play the {value}: {options}."),
        _ if !turn.is_lost() => format!("No move with a {value}: {options}."),
        Some(die) if !turn.roll().starts_roll() && value == 0 => format!("{} says no.", die.name),
        _ => format!("No move with a {value}."),
    }
}

fn advice(game: &Game) -> Option<view::Advice> {
    let job = game.adviser.as_ref()?;
    let note = match job.result() {
        None => job.progress(),
        Some(Err(error)) => error.to_string(),
        Some(Ok(adviser)) => {
            let basis = adviser.basis_at(game.session.record().position());
            let fault = adviser.fault().filter(|_| basis == Basis::Unknown);
            joined([format!("Chances are {basis}.")].into_iter().chain(fault), " ")
        }
    };
    Some(view::Advice { note, light: job.value().and_then(|adviser| light_chance(game, adviser)) })
}

/// Light's chance of winning, if any roll that is waiting is played in the best way.
fn light_chance(game: &Game, adviser: &Adviser) -> Option<f64> {
    match game.session.turn() {
        Some(turn) => Some(adviser.rank(&turn)?[0].light_value),
        None => adviser.chance(game.session.record().position(), Seat::Light),
    }
}
