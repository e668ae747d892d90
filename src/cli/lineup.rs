//! The options of a study that say who plays besides its expert.

use super::Console;
use super::options::{Given, count_up_to, load_all};
use crate::text::{folded, suggestion};
use crate::{Result, Seat, Study, Weakness};

#[derive(clap::Args)]
pub struct PlayerArgs {
    /// The stronger player at the table, for the played_* measures [default: human]
    #[arg(long, value_name = "BOT")]
    strong: Option<String>,
    /// The weaker player at the table, such as beginner [default: human]
    #[arg(long, value_name = "BOT")]
    weak: Option<String>,
    /// Keep the strong player in this seat, light or dark, as for a handicap [default: the two swap]
    #[arg(long, value_name = "SEAT", value_parser = parse_seat)]
    strong_seat: Option<Seat>,
    /// The games of an evening, over which purses are carried [default: 5]
    #[arg(long, value_name = "N", value_parser = count_up_to::<u32>(Study::MAX_EVENING.into()))]
    evening: Option<u32>,
    /// The seconds that a roll and its move take, for played_minutes [default: the players' own, or 4]
    #[arg(long, value_name = "S")]
    seconds_per_roll: Option<f64>,
    /// The further seconds where a roll has several choices [default: the players' own, or 3]
    #[arg(long, value_name = "S")]
    seconds_per_choice: Option<f64>,
    /// Also draw luck versus skill for a player made weak by temperature, or by a small search
    #[arg(long, value_name = "MODEL", value_parser = parse_weakness, value_delimiter = ',')]
    weakness: Vec<Weakness>,
    /// Also draw it against this bot; repeat for several
    #[arg(long, value_name = "BOT")]
    ladder: Vec<String>,
    /// Measure skill_trace, which takes about a minute of one core for each variant
    #[arg(long)]
    skill_trace: bool,
    /// Also fill details.csv and ledger.csv for the games of the strong and the weak player
    #[arg(long)]
    played_details: bool,
}

fn parse_weakness(text: &str) -> Result<Weakness, String> {
    let named = Weakness::ALL.into_iter().find(|weakness| weakness.name() == folded(text));
    named.ok_or_else(|| suggestion(text, &Weakness::ALL.map(Weakness::name)))
}

fn parse_seat(text: &str) -> Result<Seat, String> {
    let named = Seat::BOTH.into_iter().find(|seat| seat.to_string() == folded(text));
    named.ok_or_else(|| suggestion(text, &["light", "dark"]))
}

impl PlayerArgs {
    pub fn apply(&self, study: Study, console: &Console) -> Result<Study> {
        let load =
            |name: &Option<String>| name.as_deref().map(|name| console.strategy(name)).transpose();
        let study = study
            .given(load(&self.strong)?, Study::strong)
            .given(load(&self.weak)?, Study::weak)
            .given(self.strong_seat, Study::strong_seat)
            .given(self.evening, Study::evening)
            .given(self.seconds_per_roll, Study::seconds_per_roll)
            .given(self.seconds_per_choice, Study::seconds_per_choice)
            .ladder(load_all(&self.ladder, |name| console.strategy(name))?)
            .skill_trace(self.skill_trace)
            .played_details(self.played_details);
        Ok(self.weakness.iter().copied().fold(study, Study::weakness))
    }
}
