//! Making the views of a game.

use super::review::review;
use super::words::{rules_in_words, summary, topics};
use crate::app::games::{Game, Phase};
use crate::app::pending::Pending;
use crate::app::view::{self, ChoiceKind, Owner};
use crate::game::{Action, Choice, Dice, MAX_ROLL, Roll, Seat, Square, Turn};
use crate::play::moment::Moment;
use crate::play::tally::dice_tally;
use crate::play::{Record, adviser};
use crate::sim::Evaluator;
use crate::strategy::{Expert, Player};
use crate::variant::Variant;

const LOG_LINES: usize = 40;

pub fn game(game: &Game) -> view::Game {
    let record = game.session.record();
    let turn = game.session.turn();
    let turns = record.played().len();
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
        stuck: game.bot().is_some_and(|bot| matches!(bot.get(), Some(Err(_)))),
        preparing: game.bot().is_some_and(|bot| bot.get().is_none()),
        can_undo: game.session.last_turn_of(game.people()).is_some(),
        advice: advice(game),
        log: log(game),
        tally: (game.phase() == Phase::Over).then(|| dice_tally(record).into()),
    }
}

pub fn history(game: &Game) -> view::History {
    let record = game.session.record();
    view::History {
        frames: (0..=record.played().len()).map(|turns| frame(record, turns)).collect(),
        review: game.ready_judge().map(|expert| review(record, expert)),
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

fn status(bot: &Pending<Player>) -> Option<String> {
    match bot.get() {
        None => bot.progress().map(|progress| format!("Getting ready. {progress}")),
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
        gamble: rules.gamble_chance().is_some(),
        rerolls: rules.markers().any(|marker| marker.is_supply()),
        binary_dice: binary_dice(rules.cup(Seat::Light).dice()),
    }
}

fn binary_dice(dice: &Dice) -> Option<u8> {
    let has_name = |name: String| name.parse().as_ref() == Ok(dice);
    (1..=MAX_ROLL).find(|count| {
        has_name(format!("{count}-binary"))
            || has_name(format!("{count}-binary-zero-is-{}", count + 1))
    })
}

fn frame(record: &Record, turns: usize) -> view::Frame {
    let moment = record.moment(turns);
    view::Frame {
        turns,
        steps: moment.steps.0.clone(),
        purses: Seat::BOTH.map(|seat| moment.position.purse(seat)),
        pot: moment.position.pot(),
        rerolls: Seat::BOTH.map(|seat| moment.position.rerolls(seat)),
        owes_turn: Seat::BOTH.map(|seat| moment.position.owes_turn(seat)),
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
    let main = if roll.is_converted() { record.played()[index - 1].roll } else { roll };
    view::Roll {
        seat: seat as u8,
        value: roll.value(),
        main: main.value(),
        gamble_won: roll.is_converted().then_some(roll.value() > 0),
        binary_dice: binary_dice(record.rules().cup_at(&record.moment(index).position).dice()),
    }
}

fn choices(game: &Game, turn: &Turn<'_>) -> Vec<view::Choice> {
    let now = game.session.record().now();
    turn.choices().iter().map(|each| choice(now, turn, each, game.ready_judge())).collect()
}

pub(super) fn choice(
    moment: &Moment,
    turn: &Turn<'_>,
    choice: Choice,
    expert: Option<&Expert>,
) -> view::Choice {
    view::Choice {
        kind: match turn.action(choice) {
            Action::Move(_) => ChoiceKind::Move,
            Action::Gamble => ChoiceKind::Gamble,
            Action::Reroll => ChoiceKind::Reroll,
            Action::Pass if turn.is_lost() => ChoiceKind::Lost,
            Action::Pass => ChoiceKind::Pass,
        },
        words: turn.in_words(choice),
        summary: summary(turn, choice),
        topics: topics(turn, choice),
        pieces: moment.movers(turn, choice),
        path: turn.path(choice),
        sent: match turn.action(choice) {
            Action::Move(played) => Some(played.to).filter(|&to| to != played.lands),
            _ => None,
        },
        captures: matches!(turn.action(choice), Action::Move(played) if played.captures),
        worth: expert.map(|mut expert| expert.worth(turn, choice)),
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
    let offers = |choice| turn.choices().contains(choice);
    let or_gamble = if offers(Choice::GAMBLE) { ", or throw the gamble die" } else { "" };
    let or_pass = if offers(Choice::PASS) { ", or pass" } else { "" };
    let or_reroll = if offers(Choice::REROLL) { ", or spend a reroll" } else { "" };
    match turn.moves().next() {
        Some(_) => format!("Play the {value}: pick a piece{or_gamble}{or_reroll}{or_pass}."),
        None if offers(Choice::GAMBLE) => {
            format!("No move with a {value}: throw the gamble die{or_reroll}.")
        }
        None if offers(Choice::REROLL) => format!("No move with a {value}: pass{or_reroll}."),
        None if turn.roll().is_converted() && value == 0 => "The gamble die says no.".into(),
        None => format!("No move with a {value}."),
    }
}

fn advice(game: &Game) -> Option<view::Advice> {
    let pending = game.expert.as_ref()?;
    Some(match pending.get() {
        None => view::Advice {
            preparing: true,
            note: format!("Getting ready. {}", pending.progress().unwrap_or_default()),
            light: None,
        },
        Some(Err(error)) => view::Advice { preparing: false, note: error.to_string(), light: None },
        Some(Ok(expert)) => view::Advice {
            preparing: false,
            note: format!("Chances are {}.", adviser::basis(expert)),
            light: Some(light_chance(game, expert)),
        },
    })
}

/// Light's chance of winning, if any roll that is waiting is played in the best way.
fn light_chance(game: &Game, mut expert: &Expert) -> f64 {
    let record = game.session.record();
    let position = &record.now().position;
    match game.session.turn() {
        Some(turn) => position.equity_for(Seat::Light, expert.best(&turn).1),
        None => expert.equity(record.rules(), position, Seat::Light),
    }
}
