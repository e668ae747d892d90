//! Making the views of a game.

use super::words::{no_move, rules_in_words, topics};
use crate::app::game::{Game, Phase, Players};
use crate::app::job::Job;
use crate::app::menu::shown_name;
use crate::app::view;
use crate::game::{Action, Choice, Roll, Seat, Turn};
use crate::play::{Adviser, Moment, Record, Review};
use crate::strategy::Player;
use crate::text::{joined, listed};

const LOG_LINES: usize = 40;

/// The game with its players as the page calls them.
fn renamed(mut game: Game) -> Game {
    game.session.rename(shown_name);
    game
}

pub fn game(game: Game, players: &Players) -> view::Game {
    let saved = game.to_toml();
    let game = &renamed(game);
    let record = game.session.record();
    let turn = game.session.turn();
    let turns = record.played().len();
    let bot = game.seat().and_then(|seat| players[seat].as_deref());
    let choices = |turn: Turn<'_>| {
        turn.choices().iter().map(|each| choice(record.now(), &turn, each)).collect()
    };
    view::Game {
        saved,
        title: shown_name(record.variant.label()),
        seed: game.session.seed().to_string(),
        layout: view::layout(&record.variant),
        words: rules_in_words(&record.variant),
        sides: Seat::BOTH.map(|seat| side(game, seat, players[seat].as_deref())),
        frame: frame(record, turns),
        seat: game.seat().map(|seat| seat as u8),
        winner: record.winner().map(|seat| seat as u8),
        phase: game.phase(),
        prompt: prompt(game, bot),
        roll: turn.map(|turn| roll(record, turns, turn.seat(), turn.roll())),
        hand: turn.map(|turn| turn.hand()).unwrap_or_default(),
        choices: turn.map(choices).unwrap_or_default(),
        is_lost: turn.is_some_and(|turn| turn.is_lost()),
        stuck: bot.is_some_and(|bot| matches!(bot.result(), Some(Err(_)))),
        preparing: bot.is_some_and(Job::is_running),
        is_waiting: players.0.iter().flatten().any(|bot| bot.is_running()),
        can_undo: game.session.can_undo(&game.people()),
        log: log(game),
        tally: (game.phase() == Phase::Over).then(|| record.dice_table().into()),
    }
}

pub fn history(game: Game) -> view::History {
    let game = renamed(game);
    let record = game.session.record();
    view::History {
        frames: (0..=record.played().len()).map(|turns| frame(record, turns)).collect(),
    }
}

pub fn review(game: &Game, adviser: &Adviser) -> view::Review {
    let review = Review::new(game.session.record(), adviser);
    let notes = review.notes.iter().enumerate().map(|(index, note)| {
        let note = note.as_ref()?;
        let (turn, _) = review.record.turn(index);
        let best = || choice(review.record.moment(index), &turn, note.best);
        Some(view::Note { luck: note.luck, cost: note.cost, better: note.is_mistake().then(best) })
    });
    let seats =
        Some(game.people()).filter(|people| !people.is_empty()).unwrap_or(Seat::BOTH.into());
    view::Review {
        basis: review.basis_in_words(),
        chances: review.chances.clone(),
        notes: notes.collect(),
        blunders: review.blunders_of(&seats).into_iter().map(|(index, _)| index).collect(),
        players: Seat::BOTH.map(|seat| review.performance(seat)),
    }
}

fn side(game: &Game, seat: Seat, bot: Option<&Job<Player>>) -> view::Side {
    let record = game.session.record();
    let names = record.rules().piece_names();
    let count = usize::from(record.rules().track(seat).pieces());
    view::Side {
        name: record.players[seat].clone(),
        bot: game.bots[seat].is_some(),
        pieces: (0..count).map(|piece| names.get(piece).map(|&name| name.into())).collect(),
        launch_rolls: record.rules().launch_rolls().take(count).collect(),
        status: bot.and_then(status),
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
        is_from_hand: roll.starts_roll() && !roll.is_thrown(),
        main: main.value(),
        follow_up_won: (!roll.starts_roll()).then_some(roll.value() > 0),
        binary_dice: record.rules().cup_at(&record.moment(index).position).dice().binary_count(),
    }
}

fn choice(moment: &Moment, turn: &Turn<'_>, choice: Choice) -> view::Choice {
    let action = turn.action(choice);
    let played = action.as_move();
    view::Choice {
        kind: action.name(),
        roll: (turn.rules().has_hand()
            && !turn.is_lost()
            && matches!(action, Action::Move(_) | Action::Pass))
        .then(|| turn.roll_of(choice).value()),
        key: action.wording().map(|wording| wording.key),
        words: turn.in_words(choice),
        summary: turn.summary(choice),
        brief: turn.brief(choice),
        topics: topics(turn, choice),
        pieces: moment.movers(turn, choice),
        path: turn.path(choice),
        sent: played.filter(|played| played.to != played.lands).map(|played| played.to),
        captures: played.is_some_and(|played| played.captures),
    }
}

/// Tells the people at the table what to do, or what they are waiting for.
fn prompt(game: &Game, bot: Option<&Job<Player>>) -> String {
    let record = game.session.record();
    let turn = game.session.turn();
    if let Some(bot) = bot {
        return status(bot).unwrap_or_else(|| match turn {
            None => "Rolling the dice…".into(),
            Some(turn) if turn.rules().has_hand() => "Choosing a roll…".into(),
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
    let value =
        turn.hand().pop().filter(|_| !turn.roll().is_thrown()).unwrap_or(turn.roll().value());
    let offered: Vec<Action> = turn.choices().iter().map(|choice| turn.action(choice)).collect();
    let others = Action::wordings().filter(|(action, _)| offered.contains(action));
    let others = others.map(|(_, wording)| wording.command.to_lowercase());
    let to_move = turn.moves().next().map(|_| "pick a piece".to_owned());
    let has_move = to_move.is_some();
    let options = joined(to_move.into_iter().chain(others), ", or ");
    match turn.rules().follow_up_die() {
        _ if offered.contains(&Action::Hold) => format!("You threw a {value}: {options}."),
        _ if turn.rules().has_hand() && turn.hand().len() > 1 && !turn.is_lost() => {
            let other = turn.seat().other();
            let held =
                Some(listed(turn.position().held(other), "and")).filter(|rolls| !rolls.is_empty());
            format!(
                "Pick a roll, and then how to play it.{}",
                held.map(|rolls| format!(" The other side holds {rolls}.")).unwrap_or_default()
            )
        }
        _ if has_move => format!("Play the {value}: {options}."),
        _ if !turn.is_lost() => format!("{} You may {options}.", no_move(turn)),
        Some(die) if !turn.roll().starts_roll() && value == 0 => format!("{} says no.", die.name),
        _ => no_move(turn),
    }
}
