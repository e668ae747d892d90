//! The report of `urlab explain`.

use super::check;
use crate::game::Turn;
use crate::measures::Measure;
use crate::measures::squares::LANDINGS;
use crate::report::charts::{Chart, Heading};
use crate::report::phrase::{amount, fixed, percent};
use crate::report::picture::Picture;
use crate::report::{Block, Opening, Page, Report, Table};
use crate::run::Manifest;
use crate::stats::Estimate;
use crate::study::{EFFECTS, Explanation, Measured, RuleAccount, Usage};
use crate::text::{counted, listed};

/// What the columns of [`EFFECTS`] are called.
const COLUMNS: [&str; EFFECTS.len()] = [
    "Rolls, people",
    "Rolls, expert",
    "First mover, people",
    "First mover, expert",
    "Depth in Elo",
    "Comebacks, people",
    "Comebacks, expert",
];

impl RuleAccount {
    /// Its title, with any rules that have to go when it does.
    fn names(&self) -> String {
        let names = [self.rule.title()].into_iter().chain(self.rule.names().skip(1));
        listed(names.map(|name| format!("“{name}”")), "and")
    }
}

impl Explanation {
    pub(crate) fn report(&self, manifest: Manifest) -> Report {
        let subject = self.whole.subject();
        let findings = self.findings();
        let mut blocks = vec![Block::Heading("What each rule does".into())];
        blocks.extend(findings.iter().cloned().map(Block::Text));
        if !self.rules.is_empty() {
            blocks.push(Block::Table(self.usage_table()));
        }
        blocks.push(Block::Table(self.without_table()));
        let pictures = LANDINGS.chart(&subject, "board").into_iter().chain(self.telling_picture());
        let pictures: Vec<_> =
            pictures.map(|chart| Block::Chart(Chart { data: None, ..chart })).collect();
        blocks.extend(pictures.first().map(|_| Block::Heading("On the board".into())));
        blocks.extend(pictures);
        if !self.tips().is_empty() {
            blocks
                .extend([Block::Heading("How to play it".into()), Block::Table(self.tips_table())]);
        }
        let flaws = self.flaws().iter().map(|flaw| flaw.text.clone());
        let variant = std::slice::from_ref(&self.whole.variant);
        let page = Page {
            title: format!("Why {} plays as it does", subject.label()),
            opening: Opening { has_few_tables: true, is_unfolded: true, ..Opening::default() },
            findings,
            warnings: flaws
                .chain(check::warnings(&[subject]))
                .chain(self.whole.plan.warning(variant))
                .collect(),
            blocks,
            method: self.method(),
            manifest,
        };
        Report::new(vec![self.sheet()], page)
    }

    fn findings(&self) -> Vec<String> {
        let label = self.whole.variant.label();
        if self.rules.is_empty() {
            return vec![format!(
                "{label} has no rule that {} lacks. Give another --base to compare it with.",
                self.base.label()
            )];
        }
        let of_rule = |account: &RuleAccount| {
            let Some(without) = &account.without else {
                return format!("The other rules are no game without {}.", account.names());
            };
            let change = |(measure, [more, less]): &(&Measure, [&str; 2])| {
                let figures = self.whole.change(without, measure)?;
                let [with, without] = measure.apart(figures);
                Some(format!(
                    "{} ({with} against {without})",
                    if figures[0] > figures[1] { more } else { less }
                ))
            };
            match listed(EFFECTS.iter().filter_map(change), "and") {
                changes if changes.is_empty() => {
                    format!("Without {}, no figure clearly changes.", account.names())
                }
                changes => format!("With {}, the game has {changes}.", account.names()),
            }
        };
        let pairs = self.pairs.chunk_by(|one, next| one.rules == next.rules).map(|found| {
            let effects = found.iter().map(|pair| {
                let (measure, [more, less]) = EFFECTS[pair.effect];
                let [both, second, first, neither] = pair.figures.map(|figure| measure.brief(figure));
                let words = if pair.figures[0] > pair.figures[3] { more } else { less };
                format!("{words} ({both} with both, {first} and {second} with one, and {neither} with neither)")
            });
            let [first, second] = &found[0].rules;
            format!("Only together do “{first}” and “{second}” bring {}.", listed(effects, "and"))
        });
        let (scenes, others): (Vec<_>, Vec<_>) =
            self.rules.iter().partition(|account| account.sets_scene);
        others
            .into_iter()
            .map(of_rule)
            .chain(pairs)
            .chain(scenes.into_iter().map(of_rule))
            .collect()
    }

    fn usage_table(&self) -> Table {
        let times =
            |figure: Option<Estimate>| figure.map_or(String::new(), |times| fixed(times.value, 2));
        let rows = |account: &RuleAccount| {
            let title = account.rule.title();
            if account.sets_scene {
                return vec![vec![
                    title,
                    "both".into(),
                    "always".into(),
                    String::new(),
                    String::new(),
                ]];
            }
            let row = |(who, usage): (&str, Option<&Usage>)| {
                let changes =
                    usage?.changes_best().map_or(String::new(), |share| percent(share.value, 1));
                Some(vec![
                    title.clone(),
                    who.into(),
                    times(usage?.fires()),
                    times(usage?.by_choice()),
                    changes,
                ])
            };
            [("people", Some(&account.people)), ("experts", account.expert.as_ref())]
                .into_iter()
                .filter_map(row)
                .collect()
        };
        let header =
            ["Rule", "Players", "Times a game", "Of those, by choice", "Changes the best move"];
        let caption =
            format!("How often each rule that differs from {} comes into play", self.base.label());
        Table::new(&caption, 2, &header, self.rules.iter().flat_map(rows)).without_empty_columns()
    }

    fn without_table(&self) -> Table {
        let row = |name: String, game: &Measured| {
            let cell = |(measure, _): &(&Measure, _)| {
                let mark = match self.whole.change(game, measure) {
                    Some([with, without]) if without > with => "▲ ",
                    Some(_) => "▼ ",
                    None => "",
                };
                game.subject().get(measure).map_or(String::new(), |figure| {
                    format!("{mark}{}", measure.brief(figure.value))
                })
            };
            [name].into_iter().chain(EFFECTS.iter().map(cell)).collect()
        };
        let withouts = self.rules.iter().filter_map(|account| {
            Some(row(
                format!("Without {}", listed(account.rule.names(), "and")),
                account.without.as_ref()?,
            ))
        });
        let rows = [row("As it is".into(), &self.whole)].into_iter().chain(withouts);
        let caption = "The game without each rule. ▲ and ▼ mark a difference that is beyond the noise and large enough to matter";
        Table::new(caption, 1, &[&["Game"], &COLUMNS[..]].concat(), rows).without_empty_columns()
    }

    fn tips_table(&self) -> Table {
        let rows = (1..).zip(self.tips()).map(|(number, tip): (usize, _)| {
            vec![format!("{number}. {}", tip.words), amount(tip.worth.scaled(100.0), 1)]
        });
        let caption = "Rules of thumb, to be taken in order. Each is worth the points of winning chance that are lost without it";
        Table::new(caption, 1, &["Tip", "Worth"], rows)
    }

    /// What the telling position shows.
    pub(crate) fn telling_in_words(&self) -> Option<String> {
        let (rule, telling) = self.telling()?;
        let turn = Turn::new(self.whole.variant.rules(), &telling.position, telling.roll);
        Some(format!(
            "With {}, {} does best to play “{}”. Without the rule “{rule}” it would play “{}”, which now costs {} points.",
            turn.rolls_in_words(),
            turn.seat(),
            turn.in_words(telling.best),
            turn.in_words(telling.instead),
            fixed(100.0 * telling.cost, 1)
        ))
    }

    fn telling_picture(&self) -> Option<Chart> {
        let (rule, telling) = self.telling()?;
        let variant = &self.whole.variant;
        let turn = Turn::new(variant.rules(), &telling.position, telling.roll);
        let title = format!("Where “{rule}” changes the best move");
        let heading = Heading {
            data: "",
            name: "telling-position".into(),
            title,
            note: self.telling_in_words()?,
        };
        Some(Picture::two_choices(variant, &turn, [telling.best, telling.instead], heading))
    }

    fn method(&self) -> Vec<String> {
        let plan = &self.whole.plan;
        let expert = plan.expert.map(|expert| format!(" The expert is {}.", expert.in_words()));
        vec![
            format!(
                "“People” is the bot “human” against itself.{} Each game without a rule has {} of each kind of \
                 player, and the best expert that it allows. One that is larger and would need training has only \
                 people's. rules.csv gives the 95% intervals.",
                expert.unwrap_or_default(),
                counted(plan.games, "game")
            ),
            "A rule comes into play where the same position and roll without it would have another result, more \
             choices or other dice. That is by choice if the mover could have left it alone. It changes the best \
             move if the best one without it is barred, or costs at least half a point, as a share of the turns \
             with a choice. Comebacks are games whose winner had been behind in pieces home."
                .into(),
        ]
    }
}
