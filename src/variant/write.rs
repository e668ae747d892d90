//! Resolved rules as a variant file's keys, and descriptions of those keys for editors.

use toml::Table;

use super::{RULE_KEYS, Variant};
use crate::game::{Rules, Setup};

impl Variant {
    pub(crate) fn to_table(&self) -> Table {
        let mut table = Table::new();
        for (key, text) in [("description", &self.description), ("source", &self.source)] {
            if !text.is_empty() {
                table.insert(key.into(), text.as_str().into());
            }
        }
        let setup = Setup { square: self.squares.to_vec(), ..self.rules.setup().clone() };
        table.extend(RULE_KEYS.write(&setup, &setup));
        table
    }

    /// The JSON Schema of a variant file.
    pub fn schema() -> String {
        crate::input::schema::file("A urlab variant", super::keys::others(), RULE_KEYS.schema())
    }

    /// The fields of the workshop's form.
    #[cfg(feature = "app")]
    pub(crate) fn form() -> Vec<super::FormField> {
        RULE_KEYS.form()
    }
}

impl Rules {
    pub(crate) fn to_table(&self) -> Table {
        RULE_KEYS.write(self.setup(), self.setup())
    }

    /// The rules as the cache knows them. Counters do not decide who wins, so without them a
    /// betting variant shares the files of its race.
    pub(crate) fn cache_key(&self, with_betting: bool) -> String {
        let setup = Setup {
            betting: self.setup().betting.filter(|_| with_betting),
            ..self.setup().clone()
        };
        RULE_KEYS.write(&setup, &setup).to_string()
    }
}
