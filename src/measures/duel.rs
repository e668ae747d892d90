//! The duels that a study plays on one variant, as data, and their tallies.

use serde::{Deserialize, Serialize};

use super::flaw::Flaw;
use super::tally::Tally;
use crate::game::Seat;
use crate::strategy::ExpertCheck;

/// The expert against itself, which most measures read.
pub const SELF_PLAY: DuelSpec = DuelSpec {
    seats: Seats::SwappedUnlessAlike,
    watching: Watching::DetailsAndCounters,
    need: Some(Need::LightWin),
    shows_moves: true,
    ..DuelSpec::between_experts("self", [0.0; 2])
};

/// One duel of a study. It is described beside the measures that read it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DuelSpec {
    /// With `setting`, it names the duel in stored runs and keys its dice. So neither may change.
    pub name: &'static str,
    pub setting: Setting,
    pub players: [Role; 2],
    pub seats: Seats,
    pub watching: Watching,
    /// The name of another duel whose dice it shares.
    pub dice_of: Option<&'static str>,
    /// A slow duel has the study's number of games divided by this.
    pub games_divisor: u64,
    /// What decides its games, where a study shares them out.
    pub need: Option<Need>,
    /// Whether its games go into `moves.csv`.
    pub shows_moves: bool,
    /// A guess at the work of one game of Finkel's rules.
    pub core_seconds: f64,
}

/// What tells apart the duels of one name.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Setting {
    None,
    Count(u32),
    Amount(f64),
    /// The blunder rates in a duel that depends on no bot of the user's.
    Blunders([f64; 2]),
}

/// A player of a duel, before it is made ready for a variant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// The expert at this blunder rate.
    Expert(f64),
    /// The bot that plays for counters, at this blunder rate.
    ForCounters(f64),
    /// The expert at this temperature.
    Tempered(f64),
    /// A tree search with this many iterations for each legal choice.
    Search(u32),
    Strong,
    Weak,
    /// The built-in `human`, whoever the strong and the weak player are.
    Human,
    Beginner,
    /// The best `habits` bot that is found for the variant.
    Tuned,
    /// The bot in this place of the user's ladder.
    Ladder(u32),
}

impl Role {
    /// Those that stand in for people.
    pub const STAND_INS: [Self; 4] = [Self::Strong, Self::Weak, Self::Human, Self::Beginner];
}

/// How often each set of dice is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seats {
    /// Twice, with the seats swapped.
    Swapped,
    /// Once if the players are alike, since a swap would repeat the game.
    SwappedUnlessAlike,
    /// Twice, and the bots draw afresh, so that like players make another game of it.
    SwappedWithNewDraws,
}

/// The figure whose precision decides a duel's games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    LightWin,
    WinRate,
    /// One of the gaps that `skill_elo` adds up.
    EloGap,
}

/// What is counted besides each game's outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watching {
    Nothing,
    /// What the dice gave and the choices cost.
    Ledger,
    /// The ledger, and all that the watchers count.
    Details,
    /// The details, and the choices that playing for counters would change.
    DetailsAndCounters,
    /// The time that people would take, and their swings of fortune.
    People,
    /// Where the counters end up.
    Stakes,
}

impl DuelSpec {
    /// An unwatched duel with the study's usual number of games.
    pub(super) const fn new(name: &'static str, setting: Setting, players: [Role; 2]) -> Self {
        Self {
            name,
            setting,
            players,
            seats: Seats::Swapped,
            watching: Watching::Nothing,
            dice_of: None,
            games_divisor: 1,
            need: None,
            shows_moves: false,
            core_seconds: 1e-4,
        }
    }

    /// The same duel with luck taken out, and with the games that a figure needs.
    pub(super) const fn for_need(self, need: Need) -> Self {
        Self { watching: Watching::Ledger, need: Some(need), ..self }
    }

    pub(super) const fn between_experts(name: &'static str, rates: [f64; 2]) -> Self {
        Self::new(name, Setting::Blunders(rates), [Role::Expert(rates[0]), Role::Expert(rates[1])])
    }

    /// Its games, in a study that has this many for a duel.
    pub fn games(&self, usual: u64) -> u64 {
        (usual / self.games_divisor).max(4).next_multiple_of(2)
    }

    /// As in `people`, `search:4` and `gap:0.2:0.4`.
    pub fn label(&self) -> String {
        match self.setting {
            Setting::None => self.name.into(),
            _ if *self == SELF_PLAY => self.name.into(),
            Setting::Blunders([first, second]) => format!("{}:{first}:{second}", self.name),
            setting => format!("{}:{}", self.name, serde_json::json!(setting)),
        }
    }

    pub fn is_between_experts(&self) -> bool {
        matches!(self.setting, Setting::Blunders(_))
    }

    pub fn needs_expert(&self) -> bool {
        let is_expert =
            |role| matches!(role, Role::Expert(_) | Role::ForCounters(_) | Role::Tempered(_));
        let is_rated =
            !matches!(self.watching, Watching::Nothing | Watching::People | Watching::Stakes);
        is_rated || self.players.into_iter().any(is_expert)
    }

    pub fn needs_counters(&self) -> bool {
        self.players.iter().any(|role| matches!(role, Role::ForCounters(_)))
    }
}

/// All that a study has played on one variant.
#[derive(Clone, Debug, Default)]
pub struct DuelTallies {
    /// Light's chance, where it is solved.
    pub solved: Option<f64>,
    /// `None` unless the expert is a trained one. Stored runs may lack it.
    pub check: Option<ExpertCheck>,
    /// The duels of the check's smaller game, with its trained expert and with its perfect one.
    pub trial: Option<Box<[Self; 2]>>,
    /// The duels of people's stand-ins again, for each other choice of a stated weight.
    pub varied: Vec<Self>,
    /// What is wrong with single rules.
    pub rule_flaws: Vec<Flaw>,
    /// The seat that the strong player kept, if it kept one.
    pub strong_seat: Option<Seat>,
    /// Each duel's name, setting and tally.
    pub(super) duels: Vec<(String, Setting, Tally)>,
}

impl DuelTallies {
    pub fn add(&mut self, duel: DuelSpec, tally: Tally) {
        self.duels.push((duel.name.into(), duel.setting, tally));
    }

    /// `None` if the study did not have this duel.
    pub fn of(&self, duel: DuelSpec) -> Option<&Tally> {
        let is_it = |(name, setting, _): &&_| *name == duel.name && *setting == duel.setting;
        self.duels.iter().find(is_it).map(|(.., tally)| tally)
    }

    pub fn self_play(&self) -> Option<&Tally> {
        self.of(SELF_PLAY)
    }

    pub fn all(&self) -> impl Iterator<Item = &Tally> {
        self.duels.iter().map(|(.., tally)| tally)
    }
}
