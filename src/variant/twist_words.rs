//! Starts, rerolls, special squares and one side's own rules in plain words.

use super::Variant;
use super::words::{Audience, FALLING, bearing_off, entry_limit, extra_rolls, sentences};
use crate::game::{Effect, Exit, Go, IfTaken, Rules, Seat, Setup};
use crate::text::{counted, joined, listed};

impl Variant {
    pub(super) fn squares_in_words(&self, audience: Audience) -> Option<String> {
        let effects = &self.rules.setup().square;
        let tables = self.markings().into_iter().map(|marking| {
            let squares = listed(&marking.squares, "and");
            match marking.name {
                Some(name) if marking.words.is_empty() => format!("{name} is on {squares}."),
                Some(name) if audience == Audience::Player => format!("{name}: {}", marking.words),
                Some(name) => format!("{name} ({squares}): {}", marking.words),
                None => format!("{squares}: {}", marking.words),
            }
        });
        let has = |is_meant: fn(&Effect) -> bool| effects.iter().any(is_meant);
        let is_sent =
            has(|effect| matches!(effect.go, Some(Go::Step(_) | Go::Back(_) | Go::Forward(_))));
        let falls = has(|effect| {
            effect.if_taken == IfTaken::Fall
                && !matches!(effect.go, None | Some(Go::Waiting | Go::Home))
        });
        let can_meet =
            has(|effect| effect.miss_turn) && extra_rolls(self.rules.setup(), "").is_some();
        let general = [
            (
                is_sent,
                "A piece that is sent to a square captures nothing and sets nothing off there.",
            ),
            (falls, FALLING),
            (
                has(|effect| matches!(effect.go, Some(Go::Back(_) | Go::Forward(_)))),
                "No piece is sent beyond waiting or home.",
            ),
            (
                can_meet,
                "An extra roll is played before a turn is missed, and no side owes more than one.",
            ),
        ];
        let general =
            general.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.into());
        (!self.squares.is_empty()).then(|| joined(tables.chain(general), " "))
    }
}

/// The sentences of `new` that are untrue of `old`, among the rules that can differ by side.
pub fn differences(old: &Setup, new: &Setup, audience: Audience) -> Option<String> {
    let entry = || entry_limit(new).unwrap_or("Any roll may enter a piece.".into());
    let [old_extra, extra] = [old, new].map(|setup| extra_rolls(setup, "It rolls"));
    let words = sentences([
        (old.dice != new.dice).then(|| format!("It has other dice. {}", audience.dice(&new.dice))),
        (old.enter_rolls != new.enter_rolls).then(entry),
        (old_extra != extra).then(|| extra.unwrap_or("It has no extra rolls.".into())),
        (old.exit != new.exit).then(|| match new.exit {
            Exit::Overshoot => "Any roll that is large enough bears a piece off.".into(),
            exit => bearing_off(exit).into(),
        }),
    ]);
    Some(words).filter(|words| !words.is_empty())
}

pub fn catching_up(rules: &Rules, audience: Audience) -> Option<String> {
    let setup = rules.setup();
    let by = setup.behind.as_ref()?.by;
    if Seat::BOTH.iter().all(|&seat| by >= rules.track(seat).to_win()) {
        let gap = counted(by, "piece");
        return Some(format!("The rule never applies: a side that is {gap} behind has lost."));
    }
    let [light, dark] = Seat::BOTH
        .map(|seat| differences(&setup.for_seat(seat), &setup.when_behind(seat)?, audience));
    let changes = if light == dark {
        light?
    } else {
        let [light, dark] = [light, dark].map(|words| words.unwrap_or("Nothing changes.".into()));
        format!("For light: {light} For dark: {dark}")
    };
    let gap = if by == 1 { "fewer pieces".into() } else { format!("at least {by} fewer pieces") };
    Some(format!("A side plays differently while it has {gap} home than the other. {changes}"))
}

pub fn start(setup: &Setup) -> Option<String> {
    let [light, dark] = Seat::BOTH.map(|seat| {
        let placed = (0..).zip(setup.start_of(seat)).filter(|&(_, step)| step > 0);
        let places: Vec<String> = placed
            .map(|(piece, step)| match setup.piece.get::<usize>(piece) {
                Some(piece) => format!("{step} (the {})", piece.name),
                None => step.to_string(),
            })
            .collect();
        match places.len() {
            0 => "with every piece waiting".into(),
            1 => format!("with a piece on step {}", places[0]),
            _ => format!("with pieces on steps {}", listed(places, "and")),
        }
    });
    let has_start =
        Seat::BOTH.iter().any(|&seat| setup.start_of(seat).iter().any(|&step| step > 0));
    has_start.then(|| match light == dark {
        true => format!("Each side starts {light}."),
        false => format!("Light starts {light}, and dark {dark}."),
    })
}
