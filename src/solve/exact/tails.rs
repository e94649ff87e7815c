//! A game whose totals have no cap is followed up to some height. The rules give a limit on what the
//! states above it can be worth, and the game is solved with each of them at that limit, for the
//! player and then against. The truth lies between, so the height rises until the two agree.

use super::chain::Payoffs;
use super::explore::Explorer;
use super::graph::{Kind, Node};
use super::solution::Solution;
use super::values::Values;
use chancelab_core::model::{Aim, Episode, Error, Outcome};
use chancelab_core::msg;

const RISE: f64 = 1.3;
/// The two means must agree to this share, of themselves or of `LEAST_MEAN`.
const AGREEMENT: f64 = 1e-10;
const LEAST_MEAN: f64 = 1e-3;
/// With no limit to be had, a game gets this many more states in which to prove finite.
const LAST_CHANCE: usize = 100_000;

/// `None` once the graph turns out to be whole.
pub fn follow(
    episode: &Episode,
    explorer: &mut Explorer,
    smallest_tail: f64,
    progress: &dyn Fn(usize),
) -> Result<Option<Solution>, Error> {
    let (Some(tail), budget) = (episode.game.tail(), episode.game.state_budget()) else {
        return Ok(None);
    };
    let last_chance = budget.min(explorer.graph.index.len() + LAST_CHANCE);
    let (passes, budget) = match solve_whole(&tail.passes()?) {
        Ok(passes) if !passes.order.has_gain_in_cycle(&passes.graph) => {
            return explorer.explore(f64::INFINITY, budget, progress).map(|()| None);
        }
        Ok(passes) if let Some(most) = passes.highest_mean() => (most + 1.0, budget),
        Err(Error::Endless(cause)) if cause != msg!("exact-unbounded") => {
            return Err(Error::Endless(cause));
        }
        // A result that does not grow with the passes needs no limit on them.
        _ => (f64::INFINITY, last_chance),
    };
    let mut height = 1.0;
    while let Some(&node) = explorer.frontier.first() {
        let too_high = explorer.graph.positions[node as usize].state.clone();
        let states = &mut explorer
            .frontier
            .iter()
            .map(|&node| &explorer.graph.positions[node as usize].state);
        height *= RISE;
        let explored = match tail.most(states, passes) {
            Some(most) if let Some(solution) = between(episode, explorer, most, smallest_tail)? => {
                return Ok(Some(solution));
            }
            Some(_) => explorer.explore(height, budget, progress),
            None => explorer.explore(f64::INFINITY, last_chance, progress),
        };
        explored.map_err(|error| match error {
            Error::TooLarge(cause) => {
                Error::TooLarge(episode.game.why_large(&too_high).unwrap_or(cause))
            }
            other => other,
        })?;
    }
    Ok(None)
}

fn solve_whole(episode: &Episode) -> Result<Solution, Error> {
    let mut explorer = Explorer::new(episode)?;
    explorer.explore(f64::INFINITY, episode.game.state_budget(), &|_| ())?;
    Solution::unsolved(episode.game.clone(), explorer.graph)?.solved(episode.aim, &|_| ())
}

/// The solution, if it makes no difference whether the frontier is worth `most` or minus that.
fn between(
    episode: &Episode,
    explorer: &mut Explorer,
    most: f64,
    smallest_tail: f64,
) -> Result<Option<Solution>, Error> {
    let mut graph = std::mem::take(&mut explorer.graph);
    let cut = graph.outcomes.len();
    graph.outcomes.push(Outcome::number(0));
    for &node in &explorer.frontier {
        graph.nodes[node as usize] =
            Node { kind: Kind::End, first_edge: 0, edges: 0, detail: cut as u32 };
    }
    let mut solution = Solution::unsolved(episode.game.clone(), graph)?;
    let Solution { graph, order, .. } = &solution;
    let no_values = || Payoffs { ends: vec![0.0; cut + 1], gains: vec![0.0; graph.gains.len()] };
    let mut payoffs = solution.payoffs().unwrap_or_else(no_values);
    let mut solved = |worth: f64| {
        payoffs.ends[cut] = if episode.aim == Aim::Maximise { worth } else { -worth };
        let solved =
            Values::new(graph, order, &payoffs, Some(episode.aim), vec![0; graph.nodes.len()])
                .solve(&|_| ())?;
        Ok::<_, Error>((solved.values, solved.policy))
    };
    let ((wary, policy), (hopeful, _)) = (solved(-most)?, solved(most)?);
    let agree = |node: usize| {
        (wary[node] - hopeful[node]).abs()
            <= (AGREEMENT * wary[node].abs().max(LEAST_MEAN)).min(smallest_tail * most)
    };
    if !agree(graph.start as usize) {
        solution.graph.outcomes.pop();
        explorer.graph = solution.graph;
        return Ok(None);
    }
    solution.doubtful = (0..wary.len()).map(|node| !agree(node)).collect();
    (solution.values, solution.policy, solution.graph.is_cut) = (wary, policy, true);
    Ok(Some(solution))
}

impl Solution {
    /// The highest mean result from any node, under best play.
    fn highest_mean(&self) -> Option<f64> {
        let payoffs = self.payoffs()?;
        let solved = Values::new(&self.graph, &self.order, &payoffs, None, self.policy.clone())
            .solve(&|_| ())
            .ok()?;
        solved.values.into_iter().reduce(f64::max)
    }
}
