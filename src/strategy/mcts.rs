//! Monte Carlo tree search: UCT with chance nodes and random playouts.

use crate::game::{Choice, Coin, DiceSource, Objective, Position, Roll, Rules, Seat, Turn};
use crate::rng::Rng;
use crate::sim::{Bot, Fault, GameState};

pub const MAX_ITERATIONS: u32 = 1_000_000;
/// UCB1's constant of √2 for results from -1 to 1, on equities from 0 to 1.
const EXPLORATION: f64 = std::f64::consts::FRAC_1_SQRT_2;
/// A playout that stalls is stopped after this many rolls, and counts as even.
const LONGEST: u32 = 2000;

#[derive(Clone, Debug)]
pub struct Mcts {
    /// For each legal choice.
    iterations: u32,
    objective: Objective,
    /// The tree. The root is first.
    nodes: Vec<Node>,
}

/// A turn.
#[derive(Clone, Debug)]
struct Node {
    seat: Seat,
    visits: u32,
    edges: Vec<Edge>,
}

/// A choice, and the chance node after it.
#[derive(Clone, Debug)]
struct Edge {
    choice: Choice,
    visits: u32,
    /// The sum of the chooser's equities.
    total: f64,
    /// The node that each roll has led to.
    children: Vec<(Roll, usize)>,
}

/// Imagined dice, which come from the bot's own stream and so tell nothing of the real ones.
struct Imagined<'a>(&'a mut Rng);

impl DiceSource for Imagined<'_> {
    fn throw(&mut self, rules: &Rules, position: &Position) -> Roll {
        rules.cup_at(position).throw(self.0)
    }

    fn toss(&mut self, coin: Coin, _: Seat) -> bool {
        self.0.beats(coin.odds)
    }
}

impl Node {
    fn new(turn: &Turn<'_>) -> Self {
        let edge = |choice| Edge { choice, visits: 0, total: 0.0, children: Vec::new() };
        Self { seat: turn.seat(), visits: 0, edges: turn.choices().iter().map(edge).collect() }
    }

    /// The edge with the highest value. Lots decide among equals.
    fn best(&self, value: impl Fn(&Edge) -> f64, rng: &mut Rng) -> usize {
        let count = self.edges.len();
        let first = rng.below(count as u32) as usize;
        let values =
            (first..first + count).map(|place| (place % count, value(&self.edges[place % count])));
        values.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(place, _)| place)
    }

    /// The edge with the highest upper confidence bound. An untried one comes first.
    fn select(&self, rng: &mut Rng) -> usize {
        let doubt = libm::log(self.visits.max(1).into());
        let bound = |edge: &Edge| match f64::from(edge.visits) {
            0.0 => f64::INFINITY,
            visits => edge.total / visits + EXPLORATION * (doubt / visits).sqrt(),
        };
        self.best(bound, rng)
    }
}

/// Plays a choice and throws for the next turn. Returns false if the game has ended instead.
fn advance(state: &mut GameState, rules: &Rules, choice: Choice, rng: &mut Rng) -> bool {
    state.play(rules, choice);
    state.advance(rules, &mut Imagined(rng))
}

impl Mcts {
    pub fn new(iterations: u32, objective: Objective) -> Self {
        Self { iterations, objective, nodes: Vec::new() }
    }

    /// Walks down the tree, adds a node, plays on at random, and credits the result along the way.
    fn iterate(&mut self, root: &Turn<'_>, path: &mut Vec<(usize, usize)>, rng: &mut Rng) {
        let rules = root.rules();
        let mut state = GameState::new(*root.position(), LONGEST);
        state.set_roll(rules, root.roll());
        let mut node = 0;
        let mut goes_on = true;
        while goes_on {
            let place = self.nodes[node].select(rng);
            path.push((node, place));
            let new_node = self.nodes.len();
            let edge = &mut self.nodes[node].edges[place];
            goes_on = advance(&mut state, rules, edge.choice, rng);
            let turn = state.turn(rules);
            match edge.children.iter().find(|&&(roll, _)| roll == turn.roll()) {
                Some(&(_, child)) => node = child,
                None if goes_on => {
                    edge.children.push((turn.roll(), new_node));
                    self.nodes.push(Node::new(&turn));
                    break;
                }
                None => {}
            }
        }
        while goes_on {
            let choice = state.turn(rules).choices().random(rng);
            goes_on = advance(&mut state, rules, choice, rng);
        }
        let outcome = state.outcome(rules);
        for (node, place) in path.drain(..) {
            let node = &mut self.nodes[node];
            node.visits += 1;
            node.edges[place].visits += 1;
            node.edges[place].total += outcome.equity(rules, self.objective, node.seat);
        }
    }
}

impl Bot for Mcts {
    fn choose(&mut self, turn: &Turn<'_>, rng: &mut Rng) -> Result<Choice, Fault> {
        self.nodes.clear();
        self.nodes.push(Node::new(turn));
        let mut path = Vec::new();
        for _ in 0..self.iterations * turn.choices().count() as u32 {
            self.iterate(turn, &mut path, rng);
        }
        // The most visited choice. A mean is below 1 here, so it only breaks ties.
        let merit = |edge: &Edge| f64::from(edge.visits) + edge.total / f64::from(edge.visits + 1);
        let root = &self.nodes[0];
        Ok(root.edges[root.best(merit, rng)].choice)
    }
}
