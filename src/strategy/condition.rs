//! What may follow `if` in an item of `prefer`.

use std::fmt;

use crate::game::{Action, Choice, MoveProperty, Rules, Seat, StepSet, Turn};
use crate::text::{counted, folded, quoted, suggestion};

/// Something that holds of a choice, or does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    /// That a fact is so, or that it is not.
    Fact(Fact, bool),
    Count(Quantity, Relation, u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Is(MoveProperty),
    /// The opponent's next throw could capture the piece where it stands.
    Threatened,
    /// It could do so where the piece ends.
    Risky,
    /// The mover has made more progress than its opponent.
    Ahead,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    From,
    To,
    /// The step of the piece that is captured.
    Victim,
    Roll,
    Waiting,
    EnemyWaiting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    AtLeast,
    AtMost,
    Unequal,
    Equal,
}

/// A sign comes before any other that it contains.
const RELATIONS: [(&str, Relation); 4] = [
    (">=", Relation::AtLeast),
    ("<=", Relation::AtMost),
    ("!=", Relation::Unequal),
    ("=", Relation::Equal),
];

const QUANTITIES: [(&str, Quantity); 6] = [
    ("from", Quantity::From),
    ("to", Quantity::To),
    ("victim", Quantity::Victim),
    ("roll", Quantity::Roll),
    ("waiting", Quantity::Waiting),
    ("enemy-waiting", Quantity::EnemyWaiting),
];

fn name_in<T: PartialEq>(names: &[(&'static str, T)], meant: &T) -> &'static str {
    names.iter().find(|(_, item)| item == meant).expect("each has a name").0
}

impl Fact {
    fn holds(self, turn: &Turn<'_>, choice: Choice, action: Action) -> Option<bool> {
        let rules = turn.rules();
        let seat = turn.seat();
        Some(match self {
            Self::Is(property) => property.holds(action),
            Self::Threatened => {
                rules.within_reach(turn.position(), seat).contains(action.as_move()?.start())
            }
            Self::Risky => {
                let after = rules.after(turn.position(), turn.roll(), choice);
                rules.within_reach(&after, seat).contains(action.as_move()?.end())
            }
            Self::Ahead => rules.lead(turn.position(), seat) > 0.0,
        })
    }
}

impl Quantity {
    fn of(self, turn: &Turn<'_>, choice: Choice, action: Action) -> Option<u8> {
        Some(match self {
            Self::From => action.as_move()?.from,
            Self::To => action.as_move()?.to,
            Self::Victim => {
                let played = action.as_move().filter(|played| played.captures)?;
                let square = StepSet::of(played.landing());
                turn.rules().leading_victim(turn.position(), turn.seat(), square)
            }
            Self::Roll => turn.roll_of(choice).value(),
            Self::Waiting => turn.position().waiting(turn.seat()),
            Self::EnemyWaiting => turn.position().waiting(turn.seat().other()),
        })
    }

    fn most(self, rules: &Rules) -> u8 {
        match self {
            Self::From | Self::To | Self::Victim => {
                rules.home_step(Seat::Light).max(rules.home_step(Seat::Dark))
            }
            Self::Roll => rules.playable_rolls().into_iter().max().unwrap_or(0),
            Self::Waiting | Self::EnemyWaiting => rules.most_pieces(),
        }
    }
}

impl Condition {
    fn facts() -> impl Iterator<Item = Self> {
        let facts = MoveProperty::ALL.map(Fact::Is).into_iter();
        let facts = facts.chain([Fact::Threatened, Fact::Risky, Fact::Ahead]);
        facts.flat_map(|fact| [true, false].map(|is_so| Self::Fact(fact, is_so)))
    }

    /// Every one that can mean something under these rules, the plainest first.
    pub fn all(rules: &Rules) -> Vec<Self> {
        let mut all: Vec<Self> = Self::facts().collect();
        for (_, relation) in RELATIONS.into_iter().rev() {
            for (_, quantity) in QUANTITIES {
                let numbers = 0..=quantity.most(rules);
                all.extend(numbers.map(|number| Self::Count(quantity, relation, number)));
            }
        }
        all
    }

    /// One about a piece holds of no choice that moves none, with or without `not`.
    pub fn holds(self, turn: &Turn<'_>, choice: Choice, action: Action) -> bool {
        match self {
            Self::Fact(fact, is_so) => fact.holds(turn, choice, action) == Some(is_so),
            Self::Count(quantity, relation, number) => {
                quantity.of(turn, choice, action).is_some_and(|count| match relation {
                    Relation::AtLeast => count >= number,
                    Relation::AtMost => count <= number,
                    Relation::Unequal => count != number,
                    Relation::Equal => count == number,
                })
            }
        }
    }

    /// The error is what is wrong, and how to mend it.
    pub fn parse(text: &str) -> Result<Self, [String; 2]> {
        let text = folded(text);
        let refusal = |help: String| [format!("{} is not a condition", quoted(&text)), help];
        let form = || refusal("write one such as `from >= 6`, with `>=`, `<=`, `=` or `!=`".into());
        let split = |(sign, relation): (&str, Relation)| Some((text.split_once(sign)?, relation));
        let Some(((name, number), relation)) = RELATIONS.into_iter().find_map(split) else {
            if text.contains(['<', '>']) || text.contains(|c: char| c.is_ascii_digit()) {
                return Err(form());
            }
            let known: Vec<String> = Self::facts().map(|fact| fact.to_string()).collect();
            let fact = Self::facts().find(|fact| fact.to_string() == text);
            return fact.ok_or_else(|| refusal(suggestion(&text, &known)));
        };
        let quantity = QUANTITIES.into_iter().find(|&(known, _)| known == name.trim());
        let (_, quantity) = quantity
            .ok_or_else(|| refusal(suggestion(name.trim(), &QUANTITIES.map(|(name, _)| name))))?;
        Ok(Self::Count(quantity, relation, number.trim().parse().map_err(|_| form())?))
    }

    /// A clause to follow "if", in which "the piece" is the one that would move.
    pub fn in_words(self) -> String {
        let (quantity, relation, number) = match self {
            Self::Fact(fact, is_so) => return fact.in_words()[usize::from(!is_so)].into(),
            Self::Count(quantity, relation, number) => (quantity, relation, number),
        };
        let amount = |noun: &str| match (relation, number) {
            (Relation::Equal | Relation::AtMost, 0) => format!("no {noun}"),
            (Relation::Unequal, 0) | (Relation::AtLeast, 1) => format!("any {noun}"),
            (Relation::AtLeast, _) => format!("at least {}", counted(number, noun)),
            (Relation::AtMost, _) => format!("at most {}", counted(number, noun)),
            (Relation::Unequal, _) => format!("more or fewer than {}", counted(number, noun)),
            (Relation::Equal, _) => format!("exactly {}", counted(number, noun)),
        };
        let value = |noun: &str, [more, less]: [&str; 2]| match relation {
            Relation::AtLeast => format!("{noun}{number} or {more}"),
            Relation::AtMost => format!("{noun}{number} or {less}"),
            Relation::Unequal => {
                format!("any{} but {number}", if noun.is_empty() { "thing" } else { " step" })
            }
            Relation::Equal => format!("{noun}{number}"),
        };
        match quantity {
            Quantity::From if relation == Relation::Equal => {
                format!("the piece stands on step {number}")
            }
            Quantity::From if relation == Relation::Unequal => {
                format!("the piece does not stand on step {number}")
            }
            Quantity::From => format!("the piece has come {}", amount("step")),
            Quantity::To => format!("the piece ends on {}", value("step ", ["later", "earlier"])),
            Quantity::Victim => {
                format!("the piece captures an enemy that has come {}", amount("step"))
            }
            Quantity::Roll => format!("the roll is {}", value("", ["more", "less"])),
            Quantity::Waiting => format!("you have {} waiting", amount("piece")),
            Quantity::EnemyWaiting => format!("the opponent has {} waiting", amount("piece")),
        }
    }
}

impl Fact {
    /// That it is so, and that it is not.
    fn in_words(self) -> [&'static str; 2] {
        use MoveProperty::*;
        match self {
            Self::Is(Capture) => ["the piece captures", "the piece captures nothing"],
            Self::Is(Rosette) => ["the piece ends on a rosette", "the piece ends on no rosette"],
            Self::Is(ExtraRoll) => {
                ["the piece earns another roll", "the piece earns no other roll"]
            }
            Self::Is(Enter) => ["the piece is entering", "the piece is on the board already"],
            Self::Is(Exit) => ["the piece is borne off", "the piece stays on the board"],
            Self::Is(Safe) => {
                ["the piece ends on a safe square", "the piece ends on an unsafe square"]
            }
            Self::Is(LeaveSafe) => [
                "the piece gives up a safe shared square",
                "the piece gives up no safe shared square",
            ],
            Self::Is(Gamble) => ["it is a gamble", "it is no gamble"],
            Self::Is(Pass) => ["it is a pass", "it is no pass"],
            Self::Is(Reroll) => ["it is a reroll", "it is no reroll"],
            Self::Is(MissTurn) => ["the square costs a turn", "the square costs no turn"],
            Self::Is(SentForward) => ["the piece is sent ahead", "the piece is not sent ahead"],
            Self::Is(SentBack) => ["the piece is sent back", "the piece is not sent back"],
            Self::Threatened => [
                "the piece stands within an enemy's reach",
                "the piece stands out of every enemy's reach",
            ],
            Self::Risky => [
                "the piece ends within an enemy's reach",
                "the piece ends out of every enemy's reach",
            ],
            Self::Ahead => ["you lead the race", "you do not lead the race"],
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Fact(fact, false) => write!(f, "not-{}", Self::Fact(fact, true)),
            Self::Fact(Fact::Is(property), _) => f.write_str(property.name()),
            Self::Fact(Fact::Threatened, _) => f.write_str("threatened"),
            Self::Fact(Fact::Risky, _) => f.write_str("risky"),
            Self::Fact(Fact::Ahead, _) => f.write_str("ahead"),
            Self::Count(quantity, relation, number) => {
                let quantity = name_in(&QUANTITIES, &quantity);
                write!(f, "{quantity} {} {number}", name_in(&RELATIONS, &relation))
            }
        }
    }
}
