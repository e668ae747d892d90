//! Hands in a position's text: `/held=LIGHT:DARK`, `/throws=N` and `/first`.

use super::{BySeat, Hand, Position, Rules, Seat};
use crate::text::{folded, joined, listed, quoted};

pub(super) const HAND_KEYS: [&str; 3] = ["held", "throws", "first"];

impl Rules {
    pub(super) fn write_hands(&self, position: &Position) -> String {
        let [light, dark] = Seat::BOTH.map(|seat| joined(position.held(seat), ","));
        let [own, _] = position.hands();
        let parts = [
            (!(light.is_empty() && dark.is_empty())).then(|| format!("/held={light}:{dark}")),
            (own.played() > 0).then(|| format!("/throws={}", self.throws_due(position))),
            own.is_first().then(|| "/first".into()),
        ];
        parts.into_iter().flatten().collect()
    }

    /// Reads the parts of a position's text that have one of [`HAND_KEYS`].
    pub(super) fn read_hands(
        &self,
        position: &mut Position,
        parts: &[(&str, &str)],
    ) -> Result<(), String> {
        let [held, throws, first] = HAND_KEYS
            .map(|key| parts.iter().find(|(name, _)| folded(name) == key).map(|&(_, text)| text));
        if position.over && !parts.is_empty() {
            return Err("a finished game has no `held`, `throws` or `first`".into());
        }
        if first.is_some() && self.setup.first_dice.is_none() {
            return Err("these rules have no `first_dice`".into());
        }
        if held.or(throws).is_some() && !self.has_hand() {
            return Err("these rules have no `hand`".into());
        }
        let (light, dark) = held
            .unwrap_or(":")
            .split_once(':')
            .ok_or("write the rolls in hand as /held=LIGHT:DARK")?;
        let values = BySeat([self.read_held(light)?, self.read_held(dark)?]);
        let own = &values[position.mover];
        let room = self.setup.hand - own.len() as u8;
        let due =
            throws.map_or(Some(room), |text| text.trim().parse().ok().filter(|&due| due <= room));
        let played = room - due.ok_or_else(|| format!("`throws` must be from 0 to {room} here"))?;
        let impossible = || "play cannot lead to these `held`, `throws` and `first`".to_owned();
        let own = match first {
            _ if played == self.setup.hand => return Err(impossible()),
            Some(_) if !own.is_empty() || played > 0 => return Err(impossible()),
            Some(_) => Hand::BEFORE_FIRST,
            None => Hand::new(own.iter().copied(), played),
        };
        let hands = [own, Hand::new(values[position.mover.other()].iter().copied(), 0)];
        *position = position.with_hands(hands);
        if self.allows_hands(hands) { Ok(()) } else { Err(impossible()) }
    }

    fn read_held(&self, text: &str) -> Result<Vec<u8>, String> {
        let faces = self.thrown_rolls();
        let value = |word: &str| {
            let value = word.trim().parse().ok().filter(|value| faces.contains(value));
            value.ok_or_else(|| {
                format!("a held roll is {}, not {}", listed(&faces, "or"), quoted(word))
            })
        };
        let words = text.split(',').filter(|word| !word.trim().is_empty());
        let values = words.map(value).collect::<Result<Vec<u8>, _>>()?;
        match values.len() < self.setup.hand.into() {
            true => Ok(values),
            false => {
                Err(format!("a side holds fewer than {} rolls between throws", self.setup.hand))
            }
        }
    }
}
