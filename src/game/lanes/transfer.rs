//! Moving one lane's position to the scalar engine and back, under house rules.

use super::plan::{LaneRules, lane_bits};
use super::{Lanes, WON};
use crate::bits;
use crate::game::{BySeat, Choice, Marker, Position, Roll, Seat, Side, Step, Turn};

impl Lanes {
    /// Lets the scalar engine play a lane's roll as `choose` says, and leaves the lane no roll.
    #[inline(never)]
    pub fn play_scalar(
        &mut self,
        lane: usize,
        rules: &LaneRules<'_>,
        seat: Seat,
        choose: &mut dyn FnMut(&Turn<'_>) -> Choice,
    ) {
        let roll = Roll::thrown(std::mem::replace(&mut self.roll.0[lane], -1) as u8);
        for choices in
            [&mut self.legal, &mut self.kept, &mut self.legal_backward, &mut self.kept_backward]
        {
            choices.0[lane] = 0;
        }
        let mut position =
            rules.rules.arrange(BySeat::from_fn(|seat| self.side(lane, rules, seat)), seat);
        let turn = Turn::new(rules.rules, &position, roll);
        let choice =
            if turn.choices().is_forced() { turn.choices().first() } else { choose(&turn) };
        self.captures.0[lane] += i32::from(rules.rules.play(&mut position, roll, choice).count);
        self.set_position(lane, rules, &position);
    }

    fn side(&self, lane: usize, rules: &LaneRules<'_>, seat: Seat) -> Side {
        let mut side = Side {
            waiting: self.waiting[seat].0[lane] as u8,
            home: self.house.home[seat].0[lane] as u8,
            ..Side::default()
        };
        side.markers[Marker::Rerolls] = self.house.rerolls[seat].0[lane] as u8;
        let piles = &self.house.piles[seat][..rules.seats[seat].piles];
        for steps in std::iter::once(&self.occupied[seat]).chain(piles) {
            for step in bits::members(steps.0[lane] as u64).map(Step::new) {
                side.put(step);
                side.friends |= rules.rules.tracks[seat].same_square(step);
            }
        }
        side
    }

    #[inline(always)]
    pub(super) fn set_position(&mut self, lane: usize, rules: &LaneRules<'_>, position: &Position) {
        for seat in Seat::BOTH {
            let side = &position.sides[seat];
            self.occupied[seat].0[lane] = lane_bits(side.occupied);
            self.waiting[seat].0[lane] = side.waiting.into();
            self.house.home[seat].0[lane] = side.home.into();
            self.house.rerolls[seat].0[lane] = position.rerolls(seat).into();
            for (below, pile) in (1..).zip(&mut self.house.piles[seat][..rules.seats[seat].piles]) {
                pile.0[lane] = lane_bits(
                    side.occupied.iter().filter(|&step| side.count(step) > below).collect(),
                );
            }
        }
        self.turn.0[lane] = position.mover as i32 + if position.over { WON } else { 0 };
    }
}
