//! `urlab play`.

use std::path::PathBuf;

use super::keeper::RecordKeeper;
use super::{Advice, Console, DEFAULT_OPPONENT, converse, load_player};
use crate::cli::options::{Overwrite, parse_seed};
use crate::cli::table::terminal::Sitting;
use crate::error::{Error, Result};
use crate::game::Seat;
use crate::play::{
    Destination, Opening, PERSON, PERSON_NAME, Record, Session, fresh_seed, player_names,
};
use crate::progress::Progress;
use crate::store::Cache;
use crate::strategy::{Kind, Player, Strategy};
use crate::text::{folded, quoted, suggestion};
use crate::variant::Variant;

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

/// With a console of its own, whose progress bar goes when the work ends and so stays out of the
/// dialogue.
fn announced<T>(console: &Console, work: impl FnOnce(&dyn Progress) -> T) -> T {
    work(&console.fresh())
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let cache = Cache::default();
        let mut record = match &self.resume {
            Some(path) => Record::load(path)?,
            None => Record::from_turns(Variant::load(&self.variant)?, Default::default(), &[]),
        };
        let seat = self.seat.or(record.now().position.turn().filter(|_| self.resume.is_some()));
        let opponent = match (&self.against, seat.filter(|_| self.resume.is_some())) {
            (None, Some(seat)) => recorded_player(&record.players[seat.other()])?,
            (name, _) => load_player(name.as_deref().unwrap_or(DEFAULT_OPPONENT))?,
        };
        let strategies = [load_player(&self.player)?, opponent];
        let names =
            player_names(strategies.each_ref().map(|bot| bot.as_ref().map(Strategy::label)));
        let opening = seat.map_or_else(|| Opening::throw(record.rules(), seed), Opening::agreed);
        if record.now().position.turn().is_some() {
            record.players = opening.seated(names.clone());
        }
        // Before the game, so that it is not played for nothing.
        let session = Session::new(record.clone(), seed);
        let destination = |path| {
            let overwrite = self.overwrite.is_asked;
            Destination::of(&record, path, overwrite)
                .or_else(|_| Destination::new(path, overwrite, |saved| session.could_reach(saved)))
        };
        let destination = self.save.as_deref().map(destination).transpose()?;

        let variant = record.variant.clone();
        let ready = |strategy: Strategy| {
            announced(console, |progress| Player::new(&strategy, &variant, &cache, progress))
        };
        let [first, second] = strategies.map(|strategy| strategy.map(ready).transpose());
        let make_expert = || {
            announced(console, |progress| self.advice.adviser().expert(&variant, &cache, progress))
        };
        let start = match record.played().len() {
            0 => opening.in_words(&names),
            turns => format!("Resuming after turn {turns}."),
        };
        let players = opening.seated([first?, second?]);
        let keeper =
            destination.map(|file| RecordKeeper::start(file, record, console)).transpose()?;
        let on_change = |record: &Record| keeper.iter().for_each(|keeper| keeper.update(record));
        let mut sitting = Sitting {
            session,
            players,
            make_expert: &make_expert,
            on_change: &on_change,
            file: keeper.as_ref().map(|keeper| &keeper.file),
            saved: Default::default(),
        };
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
