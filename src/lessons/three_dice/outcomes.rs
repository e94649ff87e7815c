//! The 216 outcomes of three dice, as a grid and as a tree.

use super::name;
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Branch, Cell, Grid, Panel, Tree, joined, over};
use games::three_dice::{OUTCOMES, Sums};
use std::ops::RangeInclusive;

fn faces() -> RangeInclusive<u32> {
    1..=6
}

/// All 216 outcomes, with those that win `lit` picked out.
pub fn outcome_grid(lit: Sums) -> Grid {
    let cell = |sum: u32| Cell { text: sum.into(), lit: lit.covers(sum) };
    let panel = |first| Panel {
        title: msg!("board-first-die", face = first),
        cells: faces()
            .map(|second| faces().map(|third| cell(first + second + third)).collect())
            .collect(),
    };
    Grid {
        title: msg!("board-grid"),
        rows: faces().map(Message::from).collect(),
        columns: faces().map(Message::from).collect(),
        panels: faces().map(panel).collect(),
        note: Some(msg!("board-grid-note", bet = name(lit))),
    }
}

/// A branch for each face of the first die, then the other two merged into winning and losing.
pub fn outcome_tree(bet: Sums) -> Tree {
    let finish = |first: u32, wins: bool| {
        let pairs = faces().flat_map(|second| faces().map(move |third| [second, third]));
        let merged: Vec<_> = pairs
            .filter(|[second, third]| bet.covers(first + second + third) == wins)
            .map(|pair| (joined(pair.map(Message::from), ", "), over(1, 36)))
            .collect();
        let (label, result) = match wins {
            true => (msg!("board-tree-make", bet = name(bet)), msg!("board-tree-win")),
            false => (msg!("board-tree-miss"), msg!("board-tree-lose")),
        };
        let ways = merged.len();
        let branch = Branch::new(label, over(ways, 36)).ending(result, over(ways, OUTCOMES));
        (ways > 0).then_some(Branch { merged, ..branch })
    };
    let start = |first| {
        let rest = [true, false].into_iter().filter_map(|wins| finish(first, wins));
        Branch::new(msg!("board-first-die", face = first), over(1, 6)).then(rest.collect())
    };
    let tree = Tree::new(msg!("board-tree", bet = name(bet)), faces().map(start).collect());
    Tree { note: Some(msg!("board-tree-note", chance = over(bet.ways(), OUTCOMES))), ..tree }
}
