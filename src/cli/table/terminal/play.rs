//! A game in the terminal.

use std::path::Path;

use super::menu::Menu;
use super::{Terminal, board};
use crate::cli::table::destination::{Destination, numbered};
use crate::cli::table::keeper::RecordKeeper;
use crate::game::BySeat;
use crate::play::{Adviser, Session};
use crate::progress::locked;
use crate::report::phrase::percent;
use crate::text::{joined, listed, printable, quoted, shell_word};
use crate::{Bot, Choice, Error, RankedChoice, Result, Seat, Turn};

const HELP: &str = "Type what stands before a choice; Enter alone takes a sole one. Pieces in \
                    [brackets] can move, and * is a rosette.\nAlso: hint, undo, save [FILE], \
                    rules, help, quit.";

pub struct Sitting<'a> {
    pub session: Session,
    /// The bot in each seat, or `None` for a person.
    bots: BySeat<Option<Box<dyn Bot>>>,
    /// Called at the first hint, since it may take seconds.
    make_adviser: &'a dyn Fn() -> Result<Adviser>,
    adviser: Option<Adviser>,
    /// It has the file that `save` writes if it is given none.
    keeper: Option<&'a RecordKeeper>,
    /// The other files that `save` has written.
    saved: Vec<Destination>,
}

#[derive(Clone, Copy)]
enum Answer {
    Play(Choice, Option<usize>),
    Undo,
    Quit,
}

impl<'a> Sitting<'a> {
    pub fn new(
        session: Session,
        bots: [Option<Box<dyn Bot>>; 2],
        make_adviser: &'a dyn Fn() -> Result<Adviser>,
        keeper: Option<&'a RecordKeeper>,
    ) -> Self {
        Self { session, bots: BySeat(bots), make_adviser, adviser: None, keeper, saved: Vec::new() }
    }

    /// Plays until the game ends or a person quits.
    pub fn play(&mut self, terminal: &mut Terminal<'_>) -> Result<()> {
        if !self.people().is_empty() {
            terminal.say(HELP)?;
        }
        while let Some(turn) = self.session.roll() {
            let pass = turn.is_lost().then(|| turn.choices().first());
            let answer = match &mut self.bots[turn.seat()] {
                Some(bot) => {
                    let choice = self.session.ask(&mut **bot);
                    Answer::Play(choice.map_err(|fault| self.session.blame(&fault))?, None)
                }
                None if let Some(pass) = pass => Answer::Play(pass, None),
                None => self.consult(terminal)?,
            };
            match answer {
                Answer::Play(choice, piece) => self.session.choose_piece(choice, piece)?,
                Answer::Undo => _ = self.session.undo(&self.people()),
                Answer::Quit => break,
            }
            let record = self.session.record();
            self.keeper.inspect(|keeper| keeper.update(record));
            if let Answer::Play(..) = answer {
                terminal.say(&record.turn_in_words(record.played().len() - 1))?;
            }
        }
        let record = self.session.record();
        let board = board::draw(record, record.now(), &[], terminal.colour);
        terminal.say(&format!("\n{board}\n{}", super::ending(record)))
    }

    fn people(&self) -> Vec<Seat> {
        Seat::BOTH.into_iter().filter(|&seat| self.bots[seat].is_none()).collect()
    }

    fn consult(&mut self, terminal: &mut Terminal<'_>) -> Result<Answer> {
        let session = self.session.clone();
        let turn = &session.turn().expect("a roll is waiting");
        let record = session.record();
        let menu = Menu::new(record.now(), turn);
        let board = board::draw(record, record.now(), &menu.movable(), terminal.colour);
        let who = record.who(turn.seat());
        let roll = turn.roll().in_words();
        let hand = Some(listed(turn.hand(), "and")).filter(|rolls| !rolls.is_empty());
        let hand = hand.map(|rolls| format!(", and holds {rolls}")).unwrap_or_default();
        terminal.say(&format!("\n{board}\n\n{who} {roll}{hand}.\n{}", menu.lines(turn)))?;
        while let Some(line) = terminal.ask(&turn.seat().to_string())? {
            if let Some((choice, piece)) = menu.find(&line.to_lowercase()) {
                return Ok(Answer::Play(choice, piece));
            }
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            let reply = match word.to_lowercase().as_str() {
                "q" | "quit" | "exit" => break,
                "u" | "undo" if session.can_undo(&self.people()) => return Ok(Answer::Undo),
                "u" | "undo" => Ok("There is nothing to undo.".into()),
                "h" | "hint" => self.hint(turn, &menu),
                "s" | "save" => self.save(rest.trim()),
                "r" | "rules" => Ok(self.rules()),
                "?" | "help" => Ok(HELP.into()),
                "" => Ok(format!("Type {}, or help.", menu.keys())),
                _ => {
                    Ok(format!("{} is not a choice: type {}, or help.", quoted(&line), menu.keys()))
                }
            };
            let failure = |error: Error| format!("That failed: {}", printable(error.headline()));
            terminal.say(&reply.unwrap_or_else(failure))?;
        }
        Ok(Answer::Quit)
    }

    fn hint(&mut self, turn: &Turn<'_>, menu: &Menu) -> Result<String> {
        let adviser = match &mut self.adviser {
            Some(adviser) => adviser,
            none => none.insert((self.make_adviser)()?),
        };
        let line = |row: RankedChoice| {
            format!("{:>7}{}", percent(row.value, 1), menu.line(turn, row.choice))
        };
        let Some(ranked) = adviser.rank(turn) else {
            return Ok(format!(
                "There is no hint for this position. {}",
                adviser.fault().unwrap_or_default()
            ));
        };
        let lines = joined(ranked.into_iter().map(line), "\n");
        let basis = adviser.basis_at(turn.position());
        Ok(format!("Your chance of winning after each choice ({basis}):\n{lines}"))
    }

    fn save(&mut self, name: &str) -> Result<String> {
        let record = self.session.record();
        let name = Path::new(name.trim_matches(['"', '\'']));
        let is_meant = |file: &Destination| name.as_os_str().is_empty() || file.path() == name;
        let mut usual =
            self.keeper.map(|keeper| locked(&keeper.file)).filter(|file| is_meant(file));
        let saved = &mut self.saved;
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
        joined(routes.chain([crate::cli::show::topics(variant.in_words())]), "\n")
    }
}
