//! `urlab play`.

use std::path::PathBuf;

use super::destination::Destination;
use super::keeper::RecordKeeper;
use super::terminal::Sitting;
use super::{Advice, Console, converse, random};
use crate::cli::options::{Overwrite, parse_seed};
use crate::play::seating::{
    HUMAN_BOT, Opening, PERSON, PERSON_NAME, USUAL_OPPONENT, player_names, short_seed,
};
use crate::play::{Record, Session};
use crate::strategy::Kind;
use crate::text::{folded, quoted, suggestion};
use crate::{Cache, Error, Result, Seat, Strategy, Variant};

/// Play a game in the terminal: against a bot, between two people, or between two bots
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  urlab play\n  urlab play tablet --against greedy --seed 7 \
                        --save game.toml\n  urlab play blitz --against human\n  urlab play \
                        --player greedy --against random")]
pub struct Args {
    /// A name or a path, with any +key=value
    #[arg(default_value = "finkel")]
    variant: String,
    /// The first player: human, or a strategy
    #[arg(long, value_name = "WHO", default_value = PERSON)]
    player: String,
    /// The other player: human, or a strategy [default: expectimax; with --resume, the record's]
    #[arg(long, short = 's', value_name = "WHO")]
    against: Option<String>,
    /// The first player's seat, light or dark [default: by an opening throw; with --resume, the
    /// side to move]
    #[arg(long, value_parser = parse_seat)]
    seat: Option<Seat>,
    /// The seed of the dice and the bots' draws [default: a new one, which is shown]
    #[arg(long, value_name = "S", value_parser = parse_seed)]
    seed: Option<u64>,
    /// Write the game's record here when it ends, is left or is interrupted
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Play on from the end of this record, under its rules
    #[arg(long, value_name = "FILE", conflicts_with = "variant")]
    resume: Option<PathBuf>,
    #[command(flatten)]
    advice: Advice,
}

fn parse_seat(text: &str) -> Result<Seat, String> {
    let seat = Seat::BOTH.into_iter().find(|seat| seat.to_string() == folded(text));
    seat.ok_or_else(|| suggestion(text, &["light", "dark"]))
}

/// `None` for a person.
fn load_player(name: &str) -> Result<Option<Strategy>> {
    match &*folded(name) {
        PERSON => Ok(None),
        HUMAN_BOT => Ok(Some(Strategy::load(PERSON)?.labelled(HUMAN_BOT))),
        _ => Strategy::load(name).map(Some),
    }
}

/// A record may be anybody's, so it never starts a program.
fn recorded_player(name: &str) -> Result<Option<Strategy>> {
    let plain = name.strip_suffix(" 1").or(name.strip_suffix(" 2")).unwrap_or(name);
    if plain == PERSON_NAME {
        return Ok(None);
    }
    let bot = Strategy::load(plain).ok().filter(|bot| !matches!(bot.kind, Kind::External(_)));
    bot.map(Some).ok_or_else(|| {
        Error::input(format!(
            "the record's other player is {}: say who plays it now with --against",
            quoted(name)
        ))
    })
}

/// Whether playing on could give this longer game, whose rolls must then be the session's.
fn could_reach(mut session: Session, other: &Record) -> bool {
    let turns = session.record().played().len();
    other.continues(session.record())
        && other.turns().skip(turns).filter(|(turn, _)| !turn.is_held()).all(|(played, choice)| {
            session.roll().is_some_and(|turn| {
                turn.roll() == played.roll() && turn.position() == played.position()
            }) && session.choose(choice).is_ok()
        })
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let seed = self.seed.unwrap_or(short_seed(random()));
        let mut record = match &self.resume {
            Some(path) => Record::load(path)?,
            None => Record::new(Variant::load(&self.variant)?, [""; 2]),
        };
        let seat = self.seat.or(record.position().turn().filter(|_| self.resume.is_some()));
        let opponent = match (&self.against, seat.filter(|_| self.resume.is_some())) {
            (None, Some(seat)) => recorded_player(&record.players[seat.other()])?,
            (name, _) => load_player(name.as_deref().unwrap_or(USUAL_OPPONENT))?,
        };
        let strategies = [load_player(&self.player)?, opponent];
        let names =
            player_names(strategies.each_ref().map(|bot| bot.as_ref().map(Strategy::label)));
        let opening = Opening::new(record.rules(), seed, seat);
        if record.position().turn().is_some() {
            record.players = opening.seated(names.clone());
        }
        let session = Session::new(record.clone(), seed);
        // The file is checked before the game, so that the game is not played for nothing.
        let destination = |path| {
            let overwrite = self.overwrite.is_asked;
            Destination::of(&record, path, overwrite).or_else(|_| {
                Destination::new(path, overwrite, |saved| could_reach(session.clone(), saved))
            })
        };
        let destination = self.save.as_deref().map(destination).transpose()?;

        let strategies = opening.seated(strategies);
        // A fresh console's progress bar goes when the work ends, and so stays out of the dialogue.
        let [light, dark] = Seat::BOTH.map(|seat| {
            let bot = |strategy| session.bot(strategy, seat, &Cache::default(), &console.fresh());
            strategies[seat].as_ref().map(bot).transpose()
        });
        let bots = [light?, dark?];
        let variant = record.variant.clone();
        let make_adviser = || self.advice.adviser(&variant, &console.fresh());
        let start = match record.played().len() {
            0 => opening.in_words(&names),
            turns => format!("Resuming after turn {turns}."),
        };
        let keeper =
            destination.map(|file| RecordKeeper::start(file, record, console)).transpose()?;
        let mut sitting = Sitting::new(session, bots, &make_adviser, keeper.as_deref());
        let played = converse(console, |terminal| {
            terminal.say(&format!("{}, with --seed {seed}. {start}", variant.label()))?;
            sitting.play(terminal)
        });
        // Also after a bot's fault, which is when the record is wanted most.
        if let Some(keeper) = &keeper {
            keeper.save(console)?;
        }
        played?;
        if console.json {
            console.show(String::new, || sitting.session.record().to_json())
        } else {
            Ok(())
        }
    }
}
