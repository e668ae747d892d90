//! What a side could capture with its next throw.

use super::{Position, Roll, Rules, Seat, Step, StepSet};

/// The danger that one side's next throw puts the other in.
#[derive(Clone, Copy, Debug, Default)]
pub struct Threat {
    /// The chance that it offers a capture, gambling where that is the only way.
    pub chance: f64,
    /// The mean of the steps that the most advanced piece within reach has made.
    pub steps: f64,
}

impl Rules {
    #[inline(always)]
    pub(crate) fn capture_chance(&self, position: &Position, seat: Seat) -> f64 {
        self.threat(position, seat).chance
    }

    /// What this side could capture if it threw next.
    #[inline(always)]
    pub(crate) fn threat(&self, position: &Position, seat: Seat) -> Threat {
        if position.over {
            return Threat::default();
        }
        if !self.is_general && !self.has_named() && self.setup.gamble.is_none() {
            return self.plain_threat(position, seat);
        }
        if (position.sides[seat].enemies & !self.tracks[seat].safe).is_empty() {
            return Threat::default();
        }
        self.general_threat(&Position { mover: seat, ..*position })
    }

    /// Where every move is a shift forward, a roll's targets are one too.
    #[inline(always)]
    fn plain_threat(&self, position: &Position, seat: Seat) -> Threat {
        let track = &self.tracks[seat];
        let side = &position.sides[seat];
        let exposed = side.enemies & !track.safe;
        let mut sums = [0; 2];
        for &(roll, weight) in track.cup.moving_weights() {
            let targets =
                (side.in_play() & track.sources[roll.index()]).ahead(roll.value()) & exposed;
            sums[0] += weight * i64::from(!targets.is_empty());
            sums[1] += weight * i64::from(self.leading_victim(position, seat, targets));
        }
        let [chance, steps] = sums.map(|sum| sum as f64 / f64::from(track.cup.tickets()));
        Threat { chance, steps }
    }

    #[inline(never)]
    fn general_threat(&self, position: &Position) -> Threat {
        let dice = self.next_cup(position).dice();
        // The weights stay whole until the end, so that equal chances compare equal.
        let mut direct = [0; 2];
        let mut gambled = [0; 2];
        for (value, weight) in dice.weights() {
            let roll = Roll::thrown(value);
            let mut targets = self.targets(position, roll);
            let mut sums = &mut direct;
            if targets.is_empty() && self.gambles.contains(roll) {
                targets = self.targets(position, self.gambled(roll, true));
                sums = &mut gambled;
            }
            sums[0] += u64::from(weight) * u64::from(!targets.is_empty());
            sums[1] += u64::from(weight)
                * u64::from(self.leading_victim(position, position.mover, targets));
        }
        let gamble_chance = self.gamble_chance().unwrap_or(0.0);
        let total = f64::from(dice.total());
        let mean =
            |part: usize| (direct[part] as f64 + gambled[part] as f64 * gamble_chance) / total;
        let threat = Threat { chance: mean(0), steps: mean(1) };
        if self.has_hand() { self.threat_of_hand(position, threat) } else { threat }
    }

    /// `each` is the threat of one throw. Two rolls that could be played one after the other count
    /// only apart.
    fn threat_of_hand(&self, position: &Position, each: Threat) -> Threat {
        let held =
            position.held(position.mover).map(|value| self.targets(position, Roll::thrown(value)));
        let victim = self.leading_victim(position, position.mover, held.collect());
        let misses: f64 = (0..self.throws_due(position)).map(|_| 1.0 - each.chance).product();
        let steps = if each.chance > 0.0 { each.steps / each.chance * (1.0 - misses) } else { 0.0 };
        Threat {
            chance: if victim > 0 { 1.0 } else { 1.0 - misses },
            steps: steps.max(victim.into()),
        }
    }

    /// The steps of a side's pieces that the opponent's next throw could capture.
    pub(crate) fn within_reach(&self, position: &Position, seat: Seat) -> StepSet {
        if position.over {
            return StepSet::EMPTY;
        }
        let position = &Position { mover: seat.other(), ..*position };
        let thrown = self.next_cup(position).rolls().map(|(roll, _)| roll);
        let thrown = thrown.chain(position.held(position.mover).map(Roll::thrown));
        let gambles = thrown.clone().filter(|&roll| self.gambles.contains(roll));
        let rolls = thrown.chain(gambles.map(|roll| self.gambled(roll, true)));
        let targets = rolls.map(|roll| self.targets(position, roll)).collect();
        self.seen_by_opponent(seat.other(), targets) & position.sides[seat].occupied
    }

    /// The mover's steps on which this roll can capture.
    #[inline(always)]
    fn targets(&self, position: &Position, roll: Roll) -> StepSet {
        if self.is_general || self.has_named() {
            let moves =
                self.narrow_choices(position, roll).iter().filter(|choice| choice.is_move());
            let landings =
                moves.map(|choice| self.landing::<true>(position, roll, choice).landing());
            return landings.collect::<StepSet>() & position.sides[position.mover].enemies;
        }
        let track = &self.tracks[position.mover];
        let side = &position.sides[position.mover];
        let reached = (side.in_play() & track.sources[roll.index()]).ahead(roll.value());
        reached & side.enemies & !track.safe
    }

    /// The step of the opponent's most advanced piece on the squares of these steps of a seat, or 0 if there is none.
    #[inline(always)]
    pub(crate) fn leading_victim(&self, position: &Position, seat: Seat, steps: StepSet) -> u8 {
        let victims = self.seen_by_opponent(seat, steps) & position.sides[seat.other()].occupied;
        (victims | StepSet::of(Step::WAITING)).last().map_or(0, Step::get)
    }
}
