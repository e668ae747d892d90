//! What a saved game needs, beyond its record, to go on as it was. It is kept in the record's
//! `[end]`, where other readers pass over it.

use serde::{Deserialize, Serialize};
use toml::Table;

use super::games::Game;
use crate::game::Seat;
use crate::play::foreign;

#[derive(Default, Serialize, Deserialize)]
pub struct Saved {
    /// It is text because TOML's integers cannot hold every seed.
    pub seed: Option<String>,
    pub light_bot: Option<String>,
    pub dark_bot: Option<String>,
    /// Whether the side to move has thrown. The seed decides what.
    #[serde(default)]
    pub has_rolled: bool,
}

impl Saved {
    pub fn of(game: &Game) -> Table {
        let bot = |seat: Seat| game.bots[seat].as_ref().map(|bot| bot.name.clone());
        let saved = Self {
            seed: Some(game.session.seed().to_string()),
            light_bot: bot(Seat::Light),
            dark_bot: bot(Seat::Dark),
            has_rolled: game.session.turn().is_some(),
        };
        Table::try_from(saved).expect("these are plain keys")
    }

    /// A record from elsewhere has none of it.
    pub fn read(record: &[u8]) -> Self {
        let read = || {
            let mut keys: Table = foreign::decode("", record).ok()?.parse().ok()?;
            keys.remove("end")?.try_into().ok()
        };
        read().unwrap_or_default()
    }
}
