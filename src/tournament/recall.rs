//! One game of a saved tournament, played again. No outside program is started.

use super::bracket::Bracket;
use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::game::{BySeat, Choice, Roll, Turn};
use crate::journal::Journal;
use crate::progress::Progress;
use crate::rng::Rng;
use crate::sim::{Bot, Fault, GameLoop};
use crate::strategy::{Kind, Player, Strategy};
use crate::text::grouped;
use crate::variant::Variant;

pub struct Recalled {
    pub variant: Variant,
    /// Light and dark.
    pub players: [String; 2],
    /// Every turn, forced ones too.
    pub turns: Vec<(Roll, Choice)>,
    /// Whether the side to move after those turns lost by a fault.
    pub forfeit: bool,
}

/// Makes the choices that were kept, for either seat. Where they end, a bot had forfeited.
struct Script<'a>(&'a std::cell::RefCell<std::vec::IntoIter<Choice>>);

impl Bot for Script<'_> {
    fn choose(&mut self, _: &Turn<'_>, _: &mut Rng) -> Result<Choice, Fault> {
        self.0.borrow_mut().next().ok_or_else(|| Fault::new("the game was forfeited"))
    }
}

impl Bracket<'_> {
    /// `number` is as in `games.csv`.
    pub fn recall(
        self,
        number: u64,
        journal: &Journal,
        cache: &Cache,
        progress: &dyn Progress,
    ) -> Result<Recalled> {
        let meetings = self.meetings();
        let games = self.settings.games.max(1);
        let meeting = number
            .checked_sub(1)
            .and_then(|before| meetings.get(usize::try_from(before / games).ok()?));
        let all = grouped(games.saturating_mul(meetings.len() as u64));
        let &meeting = meeting.ok_or_else(|| {
            Error::input(format!("there is no game {number}: the run's games are 1 to {all}"))
        })?;
        let wanted = (number - 1) % games;
        let variant = &self.variants[meeting.variant];
        let (unit, light) = meeting.place(wanted);
        let [light, dark] = [light, 1 - light].map(|side| &self.entrants[meeting.bots[side]]);
        let mut game = GameLoop::new(variant.rules(), self.settings.max_rolls);
        let key = self.key(meeting).numbered(unit);
        let mut turns = Vec::new();
        let watch = |turn: &Turn<'_>, choice: Choice| turns.push((turn.roll(), choice));
        let strategy = |entrant: &super::Entrant| {
            if entrant.keys.contains_key("extends")
                || entrant.keys.get("kind").is_some_and(|kind| kind.as_str() == Some("custom"))
            {
                return Err(Error::input(format!(
                    "{} was compiled into another program, so its games cannot be replayed",
                    entrant.label
                )));
            }
            Strategy::from_toml(&entrant.label, &entrant.keys.to_string())
        };
        let strategies = [strategy(light)?, strategy(dark)?];
        let outcome =
            if strategies.iter().any(|strategy| matches!(strategy.kind, Kind::External(_))) {
                let mut kept = None;
                let mut read = 0;
                journal.rows(&meeting.name("play"), |first_unit, row| {
                    if first_unit * (1 + u64::from(meeting.is_paired())) + read == wanted {
                        kept = Some(row.choices);
                    }
                    read += 1;
                    Ok(())
                })?;
                let kept = kept.ok_or_else(|| {
                Error::input(format!(
                    "an outside bot plays in game {number}, and this run does not hold its choices"
                ))
            })?;
                let script = kept.into_iter().into();
                game.play(variant.rules(), key, &mut BySeat::from_fn(|_| Script(&script)), watch)
            } else {
                let seated = |seat: usize| {
                    Player::new(&strategies[seat], variant, cache, progress)
                        .map(|player| player.seat())
                };
                game.play(variant.rules(), key, &mut BySeat([seated(0)?, seated(1)?]), watch)
            };
        Ok(Recalled {
            variant: variant.clone(),
            players: [light.label.clone(), dark.label.clone()],
            turns,
            forfeit: outcome.forfeit,
        })
    }
}
