use super::chain::Payoffs;
use super::explore::Explorer;
use super::graph::{Graph, Kind};
use super::no_mean;
use super::number::Number;
use super::order::Order;
use super::positions::Key;
use super::tails;
use super::traps::order_without_traps;
use super::values::Values;
use chancelab_core::math::{Fraction, Quantity};
use chancelab_core::model::{
    Aim, Episode, Error, Game, Moves, Position, Seat, State, Strategy, Worth,
};
use chancelab_core::msg;
use smallvec::smallvec;
use std::cell::OnceCell;
use std::rc::Rc;

/// The size of game at which exploring reports that it is half done; the true size is unknown.
const TYPICAL_LARGE_GAME: f64 = 300_000.0;
/// A game that has no end is followed until less probability than this remains.
pub(super) const SMALLEST_TAIL: f64 = 1e-12;

/// A game's graph, with the best move at each open choice.
pub struct Solution {
    pub(super) game: Rc<dyn Game>,
    pub(super) graph: Graph,
    pub(super) order: Order,
    pub(super) policy: Vec<u32>,
    /// By node. Empty when there was nothing to choose.
    pub(super) values: Vec<f64>,
    /// By node, in a graph that is cut: whether it is too near the cut for its value to be known.
    pub(super) doubtful: Vec<bool>,
}

/// Explores an episode, or its criterion if it has one, and finds best play for the open seats.
pub fn solve(episode: &Episode, progress: &dyn Fn(f64)) -> Result<Rc<Solution>, Error> {
    solve_to(episode, SMALLEST_TAIL, progress)
}

pub(super) fn solve_to(
    episode: &Episode,
    smallest_tail: f64,
    progress: &dyn Fn(f64),
) -> Result<Rc<Solution>, Error> {
    let game = episode.criterion.clone().unwrap_or_else(|| episode.game.clone());
    let episode = &Episode { game: game.reduced().unwrap_or(game), ..episode.clone() };
    let found =
        |states: usize| progress(0.5 * states as f64 / (states as f64 + TYPICAL_LARGE_GAME));
    let mut explorer = Explorer::new(episode)?;
    explorer.explore(1.0, episode.game.state_budget(), &found)?;
    if !explorer.frontier.is_empty()
        && let Some(solution) = tails::follow(episode, &mut explorer, smallest_tail, &found)?
    {
        return Ok(Rc::new(solution));
    }
    let mut graph = std::mem::take(&mut explorer.graph);
    drop(explorer);
    graph.shrink_to_fit();
    Solution::unsolved(episode, graph)?.solved(episode.aim, progress).map(Rc::new)
}

/// Whether its game has at most so many states, endless tails aside.
pub fn is_within(episode: &Episode, states: usize) -> bool {
    let game = episode.game.reduced().unwrap_or_else(|| episode.game.clone());
    let episode = &Episode { game, ..episode.clone() };
    Explorer::new(episode).and_then(|mut it| it.explore(1.0, states, &|_| ())).is_ok()
}

impl Solution {
    pub(super) fn solved(mut self, aim: Aim, progress: &dyn Fn(f64)) -> Result<Self, Error> {
        let Self { graph, order, .. } = &self;
        if graph.nodes.iter().any(|node| matches!(node.kind, Kind::Choice { .. } | Kind::Mirror)) {
            let payoffs = self.payoffs().ok_or_else(no_mean)?;
            let Values { values, policy, .. } =
                Values::new(graph, order, &payoffs, Some(aim), vec![0; graph.nodes.len()])
                    .solve(&|share| progress(0.5 + share / 2.0))?;
            (self.values, self.policy) = (values, policy);
        }
        Ok(self)
    }

    pub(super) fn unsolved(episode: &Episode, mut graph: Graph) -> Result<Self, Error> {
        let game = episode.game.clone();
        let order = order_without_traps(&*game, &mut graph, episode.aim)?;
        Ok(Self {
            game,
            graph,
            order,
            policy: Vec::new(),
            values: Vec::new(),
            doubtful: Vec::new(),
        })
    }

    fn is_sure(&self, node: usize) -> bool {
        self.doubtful.get(node) != Some(&true)
    }

    pub fn has_choices(&self) -> bool {
        !self.values.is_empty()
    }

    /// How many states were explored: a measure of the work that does not depend on the machine.
    pub fn states(&self) -> usize {
        self.graph.positions.count()
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.graph.bytes()
    }

    /// Each open choice, with its best move.
    pub fn choices(&self) -> impl Iterator<Item = (State, usize)> {
        self.choice_nodes()
            .map(|node| (self.graph.positions.state(node as u32), self.policy[node] as usize))
    }

    pub fn choice_count(&self) -> usize {
        self.choice_nodes().count()
    }

    fn choice_nodes(&self) -> impl Iterator<Item = usize> {
        let is_choice = |node: usize| matches!(self.graph.nodes[node].kind, Kind::Choice { .. });
        (0..self.policy.len()).filter(move |&node| is_choice(node) && self.is_sure(node))
    }

    /// `None` unless a play can reach this state with an open seat to choose.
    pub fn best_move(&self, state: &State) -> Option<usize> {
        self.choice(state).map(|(node, _)| self.policy[node as usize] as usize)
    }

    /// For each move, player 0's mean result from here on, with best play afterwards. It is infinite
    /// for a move after which the play may never end.
    pub fn move_values(&self, state: &State) -> Option<Vec<f64>> {
        let (node, is_mirrored) = self.choice(state).filter(|it| self.is_sure(it.0 as usize))?;
        let values = self.graph.successors(node).iter().map(|&next| self.values[next as usize]);
        Some(values.map(|value| if is_mirrored { 1.0 - value } else { value }).collect())
    }

    pub fn is_first_players(&self, state: &State) -> bool {
        let is_own = |node| self.graph.node(node).kind == Kind::Choice { player: 0 };
        self.choice(state).is_some_and(|(node, is_mirrored)| is_own(node) != is_mirrored)
    }

    /// What a move's value is the mean of: the chance of each value after the draw that follows it,
    /// lowest first. Empty where no draw follows before the turn passes.
    pub fn next_draw(&self, state: &State, chosen: usize) -> Vec<(Quantity, f64)> {
        let Some((choice, false)) = self.choice(state) else { return Vec::new() };
        let (graph, first) = (&self.graph, self.graph.successors(choice)[chosen]);
        let mut node = first;
        while graph.node(node).kind == Kind::Gain {
            node = graph.successors(node)[0];
        }
        let gained = self.values[first as usize] - self.values[node as usize];
        let mut terms: Vec<(Quantity, f64)> = Vec::new();
        let draws = graph.successors(node).iter().filter(|_| graph.node(node).kind == Kind::Chance);
        for (&next, place) in draws.zip(graph.node(node).detail as usize..) {
            let chance = graph.chances.get(place).cloned();
            let chance = chance.map_or(graph.float_chances[place].into(), Quantity::from);
            let value = gained + self.values[next as usize];
            match terms.iter_mut().find(|(_, known)| *known == value) {
                Some((known, _)) => *known = known.plus(&chance),
                None => terms.insert(terms.partition_point(|it| it.1 < value), (chance, value)),
            }
        }
        terms
    }

    /// A state's choice node, and whether it has the seats exchanged.
    fn choice(&self, state: &State) -> Option<(u32, bool)> {
        // A seated opponent remembers nothing between its own turns.
        let find = |state: State| {
            let mut key = Key::default();
            key.set(&Position { state, memory: [0; 2] });
            let node = self.graph.positions.find(&key)?;
            matches!(self.graph.node(node).kind, Kind::Choice { .. }).then_some(node)
        };
        let mirrored = || Some((find(self.game.mirror(state)?)?, true));
        find(self.game.seen(state)).map(|node| (node, false)).or_else(mirrored)
    }

    /// `None` unless the result is a number to which each gain adds a fixed amount.
    pub(super) fn payoffs<N: Number>(&self) -> Option<Payoffs<N>> {
        let worths = self.game.worths();
        if worths.iter().any(|worth| matches!(worth, Worth::Curve(_))) {
            return None;
        }
        let ends = self.graph.outcomes.iter().map(|outcome| outcome.value().map(N::of));
        let gains = self.graph.gains.iter().map(|gain| {
            N::of(&worths.iter().zip(gain).map(|(worth, &more)| worth.of(more)).sum::<Fraction>())
        });
        Some(Payoffs { ends: ends.collect::<Option<_>>()?, gains: gains.collect() })
    }
}

/// Fills the open seats with best play. Unless it is given, the solution is found at the first
/// choice, so a game that has none is never solved.
pub fn seat_best(episode: &Episode, solution: Option<Rc<Solution>>) -> Episode {
    let solution = solution.map(|known| OnceCell::from(Ok(known))).unwrap_or_default();
    let best = Rc::new(BestPlay { episode: episode.clone(), solution });
    let fill = |seat| if let Seat::Open = seat { Seat::Fixed(best.clone()) } else { seat };
    Episode { seats: episode.seats.clone().map(fill), criterion: None, ..episode.clone() }
}

struct BestPlay {
    episode: Episode,
    solution: OnceCell<Result<Rc<Solution>, Error>>,
}

impl Strategy for BestPlay {
    fn choose(&self, state: &State, _memory: u16) -> Result<Moves, Error> {
        let solution = self.solution.get_or_init(|| solve(&self.episode, &|_| ()));
        let best = solution.as_ref().map_err(Error::clone)?.best_move(state);
        Ok(smallvec![(best.ok_or_else(|| Error::Refused(msg!("exact-position-unknown")))?, 1)])
    }
}
