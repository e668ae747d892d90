//! Enters a bot of your own in a tournament: `cargo run --release --example own_bot`.

use urlab::{Bot, Choice, Fault, Rng, Seat, Strategy, Tournament, Turn, Variant};

/// Plays for the largest lead in steps, and values another roll at three steps.
struct Leader;

impl Bot for Leader {
    fn choose(&mut self, turn: &Turn<'_>, _: &mut Rng) -> Result<Choice, Fault> {
        let rules = turn.rules();
        let me = turn.seat();
        let lead = |&choice: &Choice| {
            // A gamble leads to no position, so it ranks last.
            let next = turn.after(choice)?;
            let steps =
                |seat: Seat| rules.steps(&next, seat).into_iter().map(i32::from).sum::<i32>();
            Some(steps(me) - steps(me.other()) + 3 * i32::from(next.turn() == Some(me)))
        };
        turn.choices().iter().max_by_key(lead).ok_or_else(|| Fault::new("there was no choice"))
    }
}

fn main() -> urlab::Result<()> {
    let bots = [
        Strategy::custom("leader", || Leader),
        Strategy::load("greedy")?,
        Strategy::load("random")?,
    ];
    let results = Tournament::new([Variant::load("finkel")?], bots).games(10_000).seed(7).run()?;
    for bot in results.variants()[0].standings() {
        println!(
            "{:8} wins {:4.1}%, Elo {:.0}",
            bot.strategy,
            100.0 * bot.win_rate.value,
            bot.elo.value
        );
    }
    Ok(())
}
