//! The baseline for speed: random games of seven-piece Finkel, one at a time, as a programmer would
//! write them for these rules alone. It has no checks, no bots and a cheap generator.

const PIECES: u32 = 7;
/// Bit N is step N. Step 0 is waiting and step 15 is home.
const HOME: u32 = 1 << 15;
const SHARED_LANE: u32 = 0xff << 5;
const SAFE: u32 = 1 << 8;
const ROSETTES: u32 = 1 << 4 | SAFE | 1 << 14;

#[derive(Clone, Copy)]
struct Side {
    on_board: u32,
    waiting: u32,
}

/// The rolls that so many games take in all.
#[inline(always)]
pub fn play(games: u64) -> u64 {
    let mut state = 0x2545_f491_4f6c_dd1d_u64;
    let mut rolls = 0;
    for _ in 0..games {
        let mut mover = Side { on_board: 0, waiting: PIECES };
        let mut opponent = mover;
        while opponent.on_board | opponent.waiting != 0 && mover.on_board | mover.waiting != 0 {
            // Marsaglia's xorshift generator.
            state ^= state << 13;
            state ^= state >> 7;
            state ^= state << 17;
            rolls += 1;
            let landing = take_turn(&mut mover, &mut opponent, state);
            let goes_again = landing & ROSETTES != 0;
            (mover, opponent) =
                std::hint::select_unpredictable(goes_again, (mover, opponent), (opponent, mover));
        }
    }
    rolls
}

/// Makes a random legal move. Returns the bit of the step where it lands, or 0 if there is none.
#[inline(always)]
fn take_turn(mover: &mut Side, opponent: &mut Side, random: u64) -> u32 {
    let roll = (random >> 60).count_ones();
    let open = (2 * HOME - 2) & !(mover.on_board | opponent.on_board & SAFE);
    let mut movable = (mover.on_board | mover.waiting.min(1)) & open >> roll;
    let rank = (random as u32 >> 8) * movable.count_ones() >> 24;
    for skipped in 0..PIECES - 1 {
        movable &= movable.wrapping_sub(u32::from(skipped < rank));
    }
    let start = movable & movable.wrapping_neg();
    let landing = start << roll;
    let victim = landing & opponent.on_board & SHARED_LANE;
    mover.on_board = (mover.on_board & !start | landing) & !HOME;
    mover.waiting -= start & 1;
    opponent.on_board &= !victim;
    opponent.waiting += victim.min(1);
    landing
}
