//! Positions from which a play may never end, and whether best play can keep out of them.

use super::graph::{Graph, Kind, Node};
use super::order::Order;
use chancelab_core::math::Fraction;
use chancelab_core::model::{Aim, Error, Game};
use chancelab_core::msg;

const OWN_CHOICE: Kind = Kind::Choice { player: 0 };

/// A graph's order, once each position that risks an endless play has become a [`Kind::Trap`]. It
/// is refused unless some strategy is sure to end, and the aim is a reason to prefer one that does.
pub fn order_without_traps(game: &dyn Game, graph: &mut Graph, aim: Aim) -> Result<Order, Error> {
    let order = Order::of(graph);
    let is_trap = |&node: &u32| graph.node(node).kind == Kind::Trap;
    let Some(trap) = order.trap(graph).or_else(|| order.nodes.iter().copied().find(is_trap)) else {
        return Ok(order);
    };
    let has_one_chooser = graph.has(OWN_CHOICE) && !graph.has(Kind::Mirror);
    let is_avoided = |doomed: &Vec<bool>| {
        !doomed[graph.start as usize] && is_shunned(game, graph, &order, doomed, aim)
    };
    let Some(doomed) = has_one_chooser.then(|| doomed(graph, &order)).filter(is_avoided) else {
        let cause = game.why_endless(&graph.positions.state(trap));
        return Err(Error::Endless(cause.unwrap_or(msg!("exact-endless"))));
    };
    // A gain has no position of its own, and leads straight to one that has.
    for (node, _) in graph.nodes.iter_mut().zip(doomed).filter(|it| it.1 && it.0.kind != Kind::Gain)
    {
        *node = Node { kind: Kind::Trap, first_edge: 0, edges: 0, detail: 0 };
    }
    Ok(Order::of(graph))
}

/// By node, whether no strategy is sure to end from there.
fn doomed(graph: &Graph, order: &Order) -> Vec<bool> {
    let any = |node, marks: &[bool]| graph.successors(node).iter().any(|&it| marks[it as usize]);
    let mut doomed = vec![false; graph.nodes.len()];
    loop {
        let mut can_end = vec![false; graph.nodes.len()];
        order.spread(&mut can_end, &|node, can_end| {
            !doomed[node as usize] && (graph.node(node).kind == Kind::End || any(node, can_end))
        });
        if can_end.iter().zip(&doomed).all(|(can_end, is_doomed)| can_end != is_doomed) {
            return doomed;
        }
        order.spread(&mut doomed, &|node, doomed| match graph.node(node).kind {
            _ if !can_end[node as usize] => true,
            OWN_CHOICE => graph.successors(node).iter().all(|&next| doomed[next as usize]),
            _ => any(node, doomed),
        });
    }
}

/// Whether going round for ever is bad for the aim. For the least, it need only not be good. For
/// the most, a trap that costs nothing is likely a slip in the rules, and so is told.
fn is_shunned(game: &dyn Game, graph: &Graph, order: &Order, doomed: &[bool], aim: Aim) -> bool {
    let worths = game.worths();
    let gain = |&node: &u32| {
        let Node { kind, detail, .. } = graph.node(node);
        let counts =
            (kind == Kind::Gain).then(|| worths.iter().zip(graph.gains[detail as usize]))?;
        Some(counts.map(|(worth, more)| worth.of(more)).sum::<Fraction>())
    };
    let is_bad = |gain: Fraction| gain.is_negative() == (aim == Aim::Maximise);
    order.cycles.iter().all(|cycle| {
        let members = order.nodes[cycle.clone()].iter().filter(|&&node| doomed[node as usize]);
        let mut gains = members.filter_map(gain).peekable();
        let is_free = gains.peek().is_none() && order.is_closed(graph, cycle);
        gains.all(is_bad) && (aim == Aim::Minimise || !is_free)
    })
}
