//! Hands of rolls, first dice, reroll tokens and pieces' powers in plain words.

use super::words::{Audience, sentences};
use crate::game::{Earning, NamedPiece, Seat, Setup, Unused};
use crate::text::{counted, joined, listed};

pub fn dice(setup: &Setup, audience: Audience) -> String {
    let first = setup
        .first_dice
        .as_ref()
        .map(|dice| format!("The game's first throw has other dice. {}", audience.dice(dice)));
    sentences([Some(audience.dice(&setup.dice)), first])
}

pub fn hand(setup: &Setup, audience: Audience) -> Option<String> {
    let size = setup.hand;
    let others = if size == 2 { "other" } else { "others" };
    let fill = audience.says(
        format!("The mover throws until it holds {size} rolls, and plays the one of its choice."),
        format!("Throw until you hold {size} rolls, and play the one of your choice."),
    );
    let rest = match (setup.unused, audience) {
        (Unused::Drop, Audience::Reader) => format!("It loses the {others}."),
        (Unused::Drop, Audience::Player) => format!("Set the {others} aside."),
        (Unused::Keep, Audience::Reader) => format!("It keeps the {others} for its next move."),
        (Unused::Keep, Audience::Player) => format!("Keep the {others} for your next move."),
        (Unused::Give, _) => format!("Whoever moves next starts with the {others}."),
        (Unused::Play, Audience::Reader) => {
            format!("Then it plays the {others} too, with any piece.")
        }
        (Unused::Play, Audience::Player) => format!("Then play the {others} too, with any piece."),
    };
    let details = match setup.unused {
        Unused::Play => {
            "Only a roll that has a move may be chosen, and those that have none are lost. An extra roll is thrown at once, and joins those that are left."
        }
        _ => {
            "A roll with no move may be chosen, and moves nothing. After an extra roll, the hand is filled again."
        }
    };
    (size > 1).then(|| format!("{fill} {rest} {details}"))
}

pub fn has_rerolls(setup: &Setup) -> bool {
    Seat::BOTH.iter().any(|&seat| setup.most_rerolls_of(seat) > 0)
}

pub fn rerolls(setup: &Setup, audience: Audience) -> Option<String> {
    let [light, dark] = Seat::BOTH.map(|seat| setup.for_seat(seat).rerolls);
    let tokens = match light == dark {
        true => format!(
            "{} {}",
            audience.says("Each side has", "You each have"),
            counted(light, "token")
        ),
        false => format!("Light has {} and dark has {dark}", counted(light, "token")),
    };
    let when = if setup.earn_rerolls.is_empty() { "for the game" } else { "at the start" };
    let dice =
        if setup.gamble.is_some() { "the dice (but not the yes/no die)" } else { "the dice" };
    let mover = audience.says("the mover", "you");
    has_rerolls(setup).then(|| {
        sentences([
            (light + dark > 0).then(|| format!("{tokens} {when}.")),
            earnings(setup, audience),
            Some(format!("After any throw of {dice}, even one with no move, {mover} may spend one and throw again.")),
            (setup.hand > 1).then(|| "That replaces only the last throw.".into()),
        ])
    })
}

fn earnings(setup: &Setup, audience: Audience) -> Option<String> {
    let deeds = setup.earn_rerolls.iter().map(|earning| match earning {
        Earning::NoMove => "a roll that moves nothing",
        Earning::Capture => "a capture",
        Earning::Captured => "being captured",
        Earning::Rosette => "landing on a rosette",
        Earning::Exit => "bearing a piece off",
    });
    let most = match Seat::BOTH.map(|seat| setup.most_rerolls_of(seat)) {
        [light, dark] if light == dark => format!("up to {light}"),
        [light, dark] => format!("up to {light} for light and {dark} for dark"),
    };
    let earns = audience.says("A side earns", "Take");
    (!setup.earn_rerolls.is_empty())
        .then(|| format!("{earns} a token for {}, {most} at a time.", listed(deeds, "or")))
}

pub fn powers(setup: &Setup) -> Option<String> {
    let of_piece = |piece: &NamedPiece| {
        let powers = [
            (piece.immune, "is always safe"),
            (piece.harmless, "may not land on an enemy"),
            (piece.decisive, "wins the game at once by reaching home"),
        ];
        let powers = listed(powers.iter().filter(|(has, _)| *has).map(|(_, words)| words), "and");
        (!powers.is_empty()).then(|| format!("The {} {powers}.", piece.name))
    };
    Some(joined(setup.piece.iter().filter_map(of_piece), " ")).filter(|words| !words.is_empty())
}
