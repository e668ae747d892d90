//! A game in the terminal.

use std::path::Path;
use std::sync::Mutex;

use super::Terminal;
use super::board::Picture;
use super::menu::Menu;
use crate::error::Result;
use crate::game::{BySeat, Choice, Seat, Turn};
use crate::play::record::{numbered, roll_in_words};
use crate::play::tally::dice_tally;
use crate::play::{Destination, Record, Session, adviser};
use crate::progress::locked;
use crate::report::phrase::percent;
use crate::report::terminal::{paragraph, table};
use crate::sim::{Bot, Evaluator, RankedChoice};
use crate::strategy::{Expert, Player};
use crate::text::{joined, printable, quoted, shell_word};

const HELP: &str = "Type what stands before a choice; Enter alone takes a sole one. Pieces in \
                    [brackets] can move, and * is a rosette.\nAlso: hint, undo, save [FILE], \
                    rules, help, quit.";

pub struct Sitting<'a> {
    pub session: Session,
    /// The bot in each seat, or `None` for a person.
    pub players: BySeat<Option<Player>>,
    /// Called at the first hint, since it may take seconds.
    pub make_expert: &'a dyn Fn() -> Result<Expert>,
    /// Called after each turn and each undo, before it is shown.
    pub on_change: &'a dyn Fn(&Record),
    /// Where `save` writes if it is given no file.
    pub file: Option<&'a Mutex<Destination>>,
    /// The other files that `save` has written.
    pub saved: Mutex<Vec<Destination>>,
}

enum Answer {
    Play(Choice, Option<usize>),
    Undo,
    Quit,
}

impl Sitting<'_> {
    /// Plays until the game ends or a person quits.
    pub fn play(&mut self, terminal: &mut Terminal<'_>) -> Result<()> {
        let mut bots = BySeat::from_fn(|seat| self.players[seat].as_ref().map(Player::seat));
        for seat in Seat::BOTH {
            if let Some(bot) = &mut bots[seat] {
                bot.begin(self.session.record().rules(), seat);
            }
        }
        let people = self.people();
        let mut expert = None;
        if people.0.contains(&true) {
            terminal.say(HELP)?;
        }
        while let Some(seat) = self.session.mover() {
            self.session.roll();
            let answer = match (&mut bots[seat], self.session.turn()) {
                (Some(bot), _) => Answer::Play(self.session.ask(bot)?, None),
                (None, Some(turn)) if !turn.is_lost() => {
                    self.consult(terminal, &turn, &mut expert)?
                }
                (None, _) => Answer::Play(Choice::PASS, None),
            };
            match answer {
                Answer::Play(choice, piece) => {
                    self.session.choose(choice, piece)?;
                    let record = self.session.record();
                    (self.on_change)(record);
                    terminal.say(&record.turn_in_words(record.played().len() - 1))?;
                }
                Answer::Undo => {
                    self.session.undo(people);
                    (self.on_change)(self.session.record());
                }
                Answer::Quit => break,
            }
        }
        let record = self.session.record();
        let board =
            Picture { record, moment: record.now(), movable: &[], colour: terminal.colour }.draw();
        terminal.say(&format!("\n{board}\n\n{}\n\n{}", table(&dice_tally(record)), record.result()))
    }

    fn people(&self) -> BySeat<bool> {
        BySeat::from_fn(|seat| self.players[seat].is_none())
    }

    fn consult(
        &self,
        terminal: &mut Terminal<'_>,
        turn: &Turn<'_>,
        expert: &mut Option<Expert>,
    ) -> Result<Answer> {
        let record = self.session.record();
        let menu = Menu::new(record.now(), turn);
        let board = Picture {
            record,
            moment: record.now(),
            movable: &menu.movable(),
            colour: terminal.colour,
        }
        .draw();
        let who = record.who(turn.seat());
        let roll = roll_in_words(turn.roll());
        terminal.say(&format!("\n{board}\n\n{who} {roll}.\n{}", menu.lines(turn)))?;
        while let Some(line) = terminal.ask(&turn.seat().to_string())? {
            if let Some((choice, piece)) = menu.find(&line.to_lowercase()) {
                return Ok(Answer::Play(choice, piece));
            }
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            let reply = match word.to_lowercase().as_str() {
                "q" | "quit" | "exit" => break,
                "u" | "undo" if self.session.last_turn_of(self.people()).is_some() => {
                    return Ok(Answer::Undo);
                }
                "u" | "undo" => Ok("There is nothing to undo.".into()),
                "h" | "hint" => self.hint(turn, &menu, expert),
                "s" | "save" => self.save(rest.trim()),
                "r" | "rules" => Ok(self.rules()),
                "?" | "help" => Ok(HELP.into()),
                "" => Ok(format!("Type {}, or help.", menu.keys())),
                _ => {
                    Ok(format!("{} is not a choice: type {}, or help.", quoted(&line), menu.keys()))
                }
            };
            match reply {
                Ok(reply) => terminal.say(&reply)?,
                Err(error) => {
                    terminal.say(&format!("That failed: {}", printable(error.headline())))?
                }
            }
        }
        Ok(Answer::Quit)
    }

    fn hint(&self, turn: &Turn<'_>, menu: &Menu, expert: &mut Option<Expert>) -> Result<String> {
        let expert = match expert {
            Some(expert) => expert,
            None => expert.insert((self.make_expert)()?),
        };
        let line = |row: RankedChoice| {
            format!("{:>7}{}", percent(row.value, 1), menu.line(turn, row.choice))
        };
        let lines = joined((&*expert).rank(turn).into_iter().map(line), "\n");
        Ok(format!(
            "Your chance of winning after each choice ({}):\n{lines}",
            adviser::basis(expert)
        ))
    }

    fn save(&self, name: &str) -> Result<String> {
        let record = self.session.record();
        let name = Path::new(name.trim_matches(['"', '\'']));
        let is_meant = |file: &Destination| name.as_os_str().is_empty() || file.path() == name;
        let mut usual = self.file.map(locked).filter(|file| is_meant(file));
        let mut saved = locked(&self.saved);
        let file = match (&mut usual, saved.iter().rposition(is_meant)) {
            (Some(usual), _) => &mut **usual,
            (None, Some(place)) => &mut saved[place],
            (None, None) => {
                let unnamed = name.as_os_str().is_empty().then(|| numbered("game".as_ref()));
                saved.push_mut(Destination::of(record, unnamed.as_deref().unwrap_or(name), false)?)
            }
        };
        file.save(record)?;
        let shown = printable(&file.path().display().to_string());
        let file = shell_word(&shown);
        let seed = self.session.seed();
        Ok(format!("Saved to {shown}. `urlab play --resume {file} --seed {seed}` plays on."))
    }

    fn rules(&self) -> String {
        let variant = &self.session.record().variant;
        let routes = variant
            .diagrams()
            .into_iter()
            .skip(1)
            .map(|(title, route)| format!("{title}\n{route}\n"));
        let words = variant
            .in_words()
            .into_iter()
            .map(|(topic, text)| paragraph(&format!("{topic:<13}"), &text));
        joined(routes.chain(words), "\n")
    }
}
