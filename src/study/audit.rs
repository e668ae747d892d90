//! Watching games for where each of a variant's own rules comes into play.

use rayon::prelude::*;

use super::plan::Plan;
use crate::game::{BySeat, Choice, Position, Roll, Rules, Turn};
use crate::measures::{Flaw, FlawKind};
use crate::rng::Key;
use crate::sim::{Evaluator, GameLoop};
use crate::stats::{Estimate, Ratio};
use crate::strategy::{Expert, Player, Strategy};
use crate::text::grouped;
use crate::variant::{OwnRule, Variant};

/// Games are played in a fixed number of streams, so that no result depends on the threads.
const STREAMS: u64 = 16;
/// The rolls of each kind of player's games, in a study's check for flaws.
const CHECKED_ROLLS: u64 = 30_000;
/// A rule changes the best move if the best one without it now costs this much.
const TELLING_COST: f64 = 0.005;
/// An option is no choice if one way with it, always or never, costs a side less than the first of
/// these in a game, while the other way costs more than the second.
const HARMLESS: f64 = 0.002;
const HARMFUL: f64 = 0.01;
/// Always taking it is harmless too if that costs less than this share of what the option is worth.
const SLIGHT: f64 = 0.02;

pub struct Audit<'a> {
    pub variant: &'a Variant,
    pub rules: &'a [OwnRule],
    pub expert: Option<&'a Expert>,
    /// By rule, the expert of the game without it. It may be short.
    pub others: &'a [Option<&'a Expert>],
    pub plan: &'a Plan,
}

/// What one rule did in some players' games.
#[derive(Clone, Default)]
pub struct Usage {
    /// The turns that it made any difference to, even by a choice that was not made.
    applied: u64,
    fires: Ratio,
    by_choice: Ratio,
    changes_best: Ratio,
    /// What it would cost a side in a game never to take its option, and always to.
    regrets: [Ratio; 2],
    /// Where it made the old best move cost most.
    pub telling: Option<Telling>,
}

/// A turn whose best choice a rule changes.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "reports"), allow(dead_code, reason = "the report reads it"))]
pub struct Telling {
    pub position: Position,
    pub roll: Roll,
    pub best: Choice,
    /// The best choice without the rule, and what it costs with it.
    pub instead: Choice,
    pub cost: f64,
}

/// One rule's counts in one game.
#[derive(Clone, Copy, Default)]
struct Counts {
    applied: u32,
    fires: u32,
    by_choice: u32,
    judged: u32,
    changed: u32,
    regrets: [f64; 2],
    telling: Option<Telling>,
}

fn more_telling(one: Option<Telling>, other: Option<Telling>) -> Option<Telling> {
    one.into_iter().chain(other).max_by(|a, b| a.cost.total_cmp(&b.cost))
}

impl Usage {
    /// The times a game that it changed what a roll did, or took a choice away.
    pub fn fires(&self) -> Option<Estimate> {
        self.fires.amount()
    }

    /// Those of them on which the mover had a choice that it left alone.
    pub fn by_choice(&self) -> Option<Estimate> {
        self.by_choice.amount()
    }

    /// The share of the turns with a choice whose best one it changes.
    pub fn changes_best(&self) -> Option<Estimate> {
        self.changes_best.fraction()
    }

    fn add(&mut self, game: &Counts) {
        self.applied += u64::from(game.applied);
        self.fires.add(game.fires.into(), 1.0);
        self.by_choice.add(game.by_choice.into(), 1.0);
        self.changes_best.add(game.changed.into(), game.judged.into());
        self.regrets.iter_mut().zip(game.regrets).for_each(|(sum, regret)| sum.add(regret, 2.0));
        self.telling = more_telling(self.telling, game.telling);
    }
}

impl Counts {
    /// `experts` are those of the turn's own rules and of the other ones.
    fn see(
        &mut self,
        turn: &Turn<'_>,
        made: Choice,
        without: &Rules,
        experts: [Option<&Expert>; 2],
    ) {
        // A position that only the rule can bring about was counted when it did.
        let Some(difference) = turn.beside(without) else { return };
        let is_touched = |choice: &Choice| difference.touched.contains(*choice);
        let has_other_way = !turn.choices().iter().all(|choice| is_touched(&choice));
        self.applied += u32::from(difference.is_any());
        self.fires += u32::from(is_touched(&made) || difference.bars || difference.has_other_dice);
        self.by_choice += u32::from(is_touched(&made) && has_other_way);
        let [Some(mut expert), other_expert] = experts else { return };
        let is_option = |choice: &Choice| is_touched(choice) && turn.is_option(*choice);
        if difference.adds
            && has_other_way
            && turn.choices().iter().any(|choice| is_option(&choice))
        {
            let [taken, left] = [true, false].map(|is_taken| {
                let choices = turn.choices().iter().filter(|choice| is_option(choice) == is_taken);
                choices.map(|choice| expert.worth(turn, choice)).fold(0.0, f64::max)
            });
            self.regrets[0] += (taken - left).max(0.0);
            self.regrets[1] += (left - taken).max(0.0);
        }
        let other_turn = Turn::new(without, &difference.position, turn.roll());
        let is_alike =
            turn.rules().throws_due(turn.position()) == without.throws_due(&difference.position);
        let has_choice =
            is_alike && !(turn.choices().is_forced() && other_turn.choices().is_forced());
        let Some(mut other_expert) = other_expert.filter(|_| has_choice) else { return };
        self.judged += 1;
        let (instead, _) = other_expert.best(&other_turn);
        let Some(instead) = turn.counterpart(&other_turn, instead) else {
            self.changed += 1;
            return;
        };
        let (best, worth) = expert.best(turn);
        let cost = worth - expert.worth(turn, instead);
        if cost >= TELLING_COST {
            self.changed += 1;
            let telling =
                Telling { position: *turn.position(), roll: turn.roll(), best, instead, cost };
            self.telling = more_telling(self.telling, Some(telling));
        }
    }
}

impl Audit<'_> {
    /// The rules without one, if they have this variant's positions. Otherwise the rule sets the
    /// scene, as the number of pieces does, and is in play at every roll.
    pub fn comparable<'a>(&self, rule: &'a OwnRule) -> Option<&'a Rules> {
        let own = self.variant.rules();
        let without = rule.without.as_ref()?.rules();
        without.adopt(own, &own.start()).map(|_| without)
    }

    /// By rule, in games of a bot against itself that have at least so many rolls in all.
    pub fn watch(&self, bot: &Player, rolls: u64) -> Vec<Usage> {
        let rules = self.variant.rules();
        let withouts: Vec<_> = self.rules.iter().map(|rule| self.comparable(rule)).collect();
        let stream = |stream: u64| {
            let key = Key::new(self.plan.seed, &["audit", &stream.to_string()]);
            let mut game = GameLoop::new(rules, self.plan.max_rolls);
            let mut bots = BySeat([bot.seat(), bot.seat()]);
            let mut games = Vec::new();
            let mut played = 0;
            while played < rolls / STREAMS {
                let mut counts = vec![Counts::default(); withouts.len()];
                let outcome =
                    game.play(rules, key.numbered(games.len() as u64), &mut bots, |turn, made| {
                        for (place, (counts, without)) in
                            counts.iter_mut().zip(&withouts).enumerate()
                        {
                            let experts = [self.expert, self.others.get(place).copied().flatten()];
                            match without {
                                Some(without) => counts.see(turn, made, without, experts),
                                None => counts.fires += u32::from(turn.roll().is_thrown()),
                            }
                        }
                    });
                played += u64::from(outcome.rolls.max(1));
                games.push(counts);
            }
            games
        };
        let games: Vec<Vec<Counts>> = (0..STREAMS).into_par_iter().flat_map_iter(stream).collect();
        let usage = |(place, without): (usize, &Option<&Rules>)| {
            // A rule that changes only the start comes into play once.
            let start = |rules: &Rules| rules.notation(&rules.start());
            let is_of_start = without.is_some_and(|without| start(without) != start(rules))
                && games.iter().all(|game| game[place].applied == 0);
            let once = Counts { applied: 1, fires: 1, ..Counts::default() };
            let mut usage = Usage::default();
            games.iter().for_each(|game| usage.add(if is_of_start { &once } else { &game[place] }));
            usage
        };
        withouts.iter().enumerate().map(usage).collect()
    }

    /// What is wrong with single rules, by games of `human`, of random play and of the expert.
    pub fn flaws(&self) -> Vec<Flaw> {
        if self.rules.iter().all(|rule| self.comparable(rule).is_none()) {
            return Vec::new();
        }
        let unjudged = Audit { expert: None, others: &[], ..*self };
        let weak = ["human", "random"]
            .map(|name| unjudged.watch(&Player::of(&Strategy::built_in(name)), CHECKED_ROLLS));
        let experts = self.expert.map(|expert| {
            Audit { others: &[], ..*self }.watch(&expert.clone().into(), CHECKED_ROLLS)
        });
        let flaw = |(place, rule): (usize, &OwnRule)| {
            self.comparable(rule)?;
            let usages = weak.iter().chain(&experts).map(|usages| &usages[place]);
            let name = rule.title();
            if usages.clone().all(|usage| usage.applied == 0) && !rule.is_absence() {
                let games = grouped(usages.map(|usage| usage.fires.units()).sum::<u64>());
                let text = format!(
                    "The rule “{name}” never applies: it made no difference to any turn of {games} games."
                );
                return Some(Flaw { kind: FlawKind::NeverApplies, text });
            }
            let [never, always] = experts.as_ref()?[place].regrets.each_ref().map(Ratio::amount);
            let [never, always] = [never?.value, always?.value];
            let (kind, verdict, way) = match () {
                _ if never < HARMLESS && always > HARMFUL => (FlawKind::Trap, "is a trap", "never"),
                _ if always < HARMLESS.max(SLIGHT * never) && never > HARMFUL => {
                    (FlawKind::AlwaysTaken, "is no real choice", "always")
                }
                _ => return None,
            };
            let text = format!(
                "The option of “{name}” {verdict}: an expert that {way} took it in place of another move would lose only {:.2} points a game.",
                100.0 * never.min(always)
            );
            Some(Flaw { kind, text })
        };
        self.rules.iter().enumerate().filter_map(flaw).collect()
    }
}
