//! Resolved rules as a variant file's keys.

use toml::{Table, Value};

use super::Variant;
use super::read::{BACKWARD, EXITS, rosettes};
use crate::game::{Backward, Betting, Gamble, NamedPiece, Seat, Setup, Squares};
use crate::text::joined;

impl Variant {
    pub(crate) fn to_table(&self) -> Table {
        let about = [("description", &self.description), ("source", &self.source)];
        let mut table = table(
            about.into_iter().filter(|(_, text)| !text.is_empty()).map(|(key, text)| (key, text.as_str().into())),
        );
        table.extend(self.rules.setup.to_table());
        table
    }
}

impl Setup {
    /// House rules are written only where they are used, so that adding a key to urlab changes no variant's table.
    pub(crate) fn to_table(&self) -> Table {
        let (house, light_pieces) = (&self.house, self.pieces[Seat::Light]);
        let named = self.named.iter().map(|piece| piece_table(piece, self.betting.is_some()));
        let entries: [(&str, Option<Value>); 21] = [
            ("board", Some(self.board.to_string().into())),
            ("route", Some(self.routes[Seat::Light].to_string().into())),
            ("dark_route", Some(self.routes[Seat::Dark].to_string().into())),
            ("pieces", self.named.is_empty().then(|| light_pieces.into())),
            ("dice", Some(by_roll(self.dice.weights()))),
            ("safe", Some(self.squares_text(&self.safe).into())),
            ("extra_roll", Some(self.squares_text(&self.extra_roll).into())),
            ("capture_extra_roll", Some(self.capture_extra_roll.into())),
            ("exit", word(EXITS, self.exit)),
            ("dark_pieces", (self.pieces[Seat::Dark] != light_pieces).then(|| self.pieces[Seat::Dark].into())),
            ("to_win", house.to_win.map(Value::from)),
            ("enter_rolls", house.enter_rolls.as_ref().map(list)),
            ("repeat_rolls", (!house.repeat_rolls.is_empty()).then(|| list(&house.repeat_rolls))),
            ("stack", (!house.stack.is_empty()).then(|| self.squares_text(&house.stack).into())),
            ("backward", word(BACKWARD, house.backward).filter(|_| house.backward != Backward::Never)),
            ("pass", house.pass.then(|| true.into())),
            ("overtake", house.no_overtaking.then(|| false.into())),
            ("blocked", house.slide.then(|| "slide".into())),
            ("gamble", self.gamble.as_ref().map(gamble_table)),
            ("betting", self.betting.map(betting_table)),
            ("piece", (!self.named.is_empty()).then(|| Value::Array(named.collect()))),
        ];
        table(entries.into_iter().filter_map(|(key, value)| Some((key, value?))))
    }

    /// The rules as the cache knows them. Counters do not decide who wins, so a betting variant can share its race's files.
    pub(crate) fn key(&self, with_betting: bool) -> String {
        Self { betting: self.betting.filter(|_| with_betting), ..self.clone() }.to_table().to_string()
    }

    pub(super) fn squares_text(&self, squares: &Squares) -> String {
        match squares {
            _ if squares.is_empty() => "none".into(),
            _ if *squares == rosettes(&self.board) => "rosettes".into(),
            _ if squares.len() == self.board.squares().count() => "all".into(),
            _ => joined(squares, " "),
        }
    }
}

fn table<'a>(entries: impl IntoIterator<Item = (&'a str, Value)>) -> Table {
    entries.into_iter().map(|(key, value)| (key.into(), value)).collect()
}

fn word<T: PartialEq>(words: &[(&str, T)], wanted: T) -> Option<Value> {
    words.iter().find(|(_, value)| *value == wanted).map(|&(word, _)| word.into())
}

fn list<'a>(numbers: impl IntoIterator<Item = &'a u8>) -> Value {
    Value::Array(numbers.into_iter().map(|&number| number.into()).collect())
}

fn by_roll(entries: impl Iterator<Item = (u8, u32)>) -> Value {
    Value::Table(entries.map(|(roll, value)| (roll.to_string(), value.into())).collect())
}

fn gamble_table(gamble: &Gamble) -> Value {
    let becomes = by_roll(gamble.becomes.iter().map(|(&roll, &converted)| (roll, converted.into())));
    table([("chance", gamble.chance.into()), ("becomes", becomes)]).into()
}

fn betting_table(Betting { purse, ante, land, skip, skip_on_exit }: Betting) -> Value {
    let amounts = [("purse", purse), ("ante", ante), ("land", land), ("skip", skip)];
    let amounts = amounts.map(|(key, amount)| (key, u32::from(amount).into()));
    table(amounts.into_iter().chain([("skip_on_exit", skip_on_exit.into())])).into()
}

fn piece_table(piece: &NamedPiece, has_betting: bool) -> Value {
    let entries = [
        ("name", piece.name.as_str().into()),
        ("enter_roll", piece.enter_roll.into()),
        ("enter_steps", list(&piece.enter_steps)),
    ];
    let stake = piece.stake.filter(|_| has_betting).map(|stake| ("stake", u32::from(stake).into()));
    table(entries.into_iter().chain(stake)).into()
}
