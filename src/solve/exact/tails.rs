//! A game whose totals have no cap is followed up to some height. The rules give a limit on what the
//! states above it can be worth, and the game is solved with each of them at that limit, for the
//! player and then against. The truth lies between, so the height rises until the two agree.
//!
//! Where playing on can cost without limit, only the first of those exists. It is the truth if its
//! best play never goes above the height.

use super::chain::Payoffs;
use super::explore::Explorer;
use super::graph::{Graph, Kind, Node};
use super::solution::Solution;
use super::values::Values;
use chancelab_core::model::{Aim, Episode, Error, Outcome, State, Tail};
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
    let last_chance = budget.min(explorer.graph.positions.count() + LAST_CHANCE);
    let roomy = budget.min(2 * last_chance);
    let (counting, mut endless) = (tail.passes()?, None);
    let (passes, budget) = match solve_whole(&counting) {
        Ok(passes) if !passes.order.has_gain_in_cycle(&passes.graph) => {
            return explorer.explore(f64::INFINITY, budget, progress).map(|()| None);
        }
        Ok(passes) if let Some(most) = passes.highest_mean() => (most + 1.0, budget),
        Err(Error::Endless(cause)) if cause != msg!("exact-unbounded") => {
            if solve_whole(&Episode { aim: Aim::Minimise, ..counting }).is_err() {
                return Err(Error::Endless(cause));
            }
            // Some strategy ends, and best play may be one.
            endless = Some(Error::Endless(cause));
            (f64::INFINITY, last_chance)
        }
        // A result that does not grow with the passes needs no limit on them.
        _ => (f64::INFINITY, last_chance),
    };
    let mut height = 1.0;
    while let Some(&node) = explorer.frontier.first() {
        let positions = &explorer.graph.positions;
        let too_high = positions.state(node);
        let states: Vec<_> = explorer.frontier.iter().map(|&node| positions.state(node)).collect();
        height *= RISE;
        let explored = match tail.most(&mut states.iter(), passes) {
            Some(most) if let Some(solution) = between(episode, explorer, most, smallest_tail)? => {
                return Ok(Some(solution));
            }
            Some(_) => explorer.explore(height, budget, progress),
            None if let Some(hopes) = hopes(tail, &explorer.graph, &states, episode.aim) => {
                if let Some(solution) = avoiding(episode, explorer, &hopes)? {
                    return Ok(Some(solution));
                }
                explorer.explore(height, budget.max(roomy), progress)
            }
            None => explorer.explore(f64::INFINITY, last_chance, progress),
        };
        explored.map_err(|error| match error {
            Error::TooLarge(_) if let Some(endless) = endless.take() => endless,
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
    Solution::unsolved(episode, explorer.graph)?.solved(episode.aim, &|_| ())
}

/// The graph so far, whose frontier ends in an outcome of its own, and that outcome's place.
fn cut_off(episode: &Episode, explorer: &mut Explorer) -> Result<(Solution, usize), Error> {
    let mut graph = std::mem::take(&mut explorer.graph);
    let cut = graph.outcomes.len();
    graph.outcomes.push(Outcome::number(0));
    end_at(&mut graph, &explorer.frontier, |_| cut);
    Ok((Solution::unsolved(episode, graph)?, cut))
}

fn end_at(graph: &mut Graph, frontier: &[u32], outcome: impl Fn(usize) -> usize) {
    for (nth, &node) in frontier.iter().enumerate() {
        graph.nodes[node as usize] =
            Node { kind: Kind::End, first_edge: 0, edges: 0, detail: outcome(nth) as u32 };
    }
}

/// Hands the graph back, to be explored further.
fn go_on(explorer: &mut Explorer, mut solution: Solution) -> Option<Solution> {
    solution.graph.outcomes.pop();
    explorer.graph = solution.graph;
    None
}

/// Only a player who has a choice can keep away from the frontier.
fn hopes(tail: &dyn Tail, graph: &Graph, frontier: &[State], aim: Aim) -> Option<Vec<f64>> {
    graph.has(Kind::Choice { player: 0 }).then(|| tail.hopes(frontier, aim))?
}

/// The solution, if best play keeps away from the frontier even when that is worth all that it
/// could be. Nothing is then left out, so it is exact.
fn avoiding(
    episode: &Episode,
    explorer: &mut Explorer,
    hopes: &[f64],
) -> Result<Option<Solution>, Error> {
    let (mut solution, cut) = cut_off(episode, explorer)?;
    let Some(mut payoffs) = solution.payoffs() else { return Ok(go_on(explorer, solution)) };
    payoffs.ends.truncate(cut);
    payoffs.ends.extend(hopes);
    end_at(&mut solution.graph, &explorer.frontier, |nth| cut + nth);
    let Solution { graph, order, .. } = &solution;
    let Values { values, policy, .. } =
        Values::new(graph, order, &payoffs, Some(episode.aim), vec![0; graph.nodes.len()])
            .solve(&|_| ())?;
    let mut doubtful = vec![false; graph.nodes.len()];
    explorer.frontier.iter().for_each(|&node| doubtful[node as usize] = true);
    order.spread(&mut doubtful, &|node, doubtful| {
        let onward = match (graph.node(node).kind, graph.successors(node)) {
            (Kind::Choice { player: 0 }, all) => &all[policy[node as usize] as usize..][..1],
            (_, all) => all,
        };
        onward.iter().any(|&next| doubtful[next as usize])
    });
    if doubtful[graph.start as usize] {
        return Ok(go_on(explorer, solution));
    }
    end_at(&mut solution.graph, &explorer.frontier, |_| cut);
    Ok(Some(Solution { values, policy, doubtful, ..solution }))
}

/// The solution, if it makes no difference whether the frontier is worth `most` or minus that.
fn between(
    episode: &Episode,
    explorer: &mut Explorer,
    most: f64,
    smallest_tail: f64,
) -> Result<Option<Solution>, Error> {
    let (mut solution, cut) = cut_off(episode, explorer)?;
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
        return Ok(go_on(explorer, solution));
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
