//! The tree, the grid and the calculations, against what a student would write.

use crate::samples::quick_gallery;
use crate::{fraction, gallery};
use chancelab_core::math::Fraction;
use chancelab_core::model::Setup;
use chancelab_core::text::Message;
use chart::{Block, Branch, Grid, Tree};
use studies::engine::Engine;
use studies::working::{calculations, diagrams, worked_prizes};

/// For each prize, the product along each of its paths.
fn products(setup: &Setup) -> Vec<Vec<String>> {
    let prizes = worked_prizes(&mut Engine::default(), setup).unwrap();
    let products = prizes.into_iter().map(|prize| {
        let calculation = prize.calculation.unwrap_or_else(|| panic!("{}", prize.label));
        assert_eq!(Some(calculation.value()), prize.probability.exact);
        calculation.products().iter().map(Message::to_string).collect()
    });
    products.collect()
}

fn drawn(setup: &Setup) -> (Tree, Option<Grid>) {
    match &diagrams(setup).unwrap()[..] {
        [Block::Tree(tree)] => (tree.clone(), None),
        [Block::Tree(tree), Block::Grid(grid)] => (tree.clone(), Some(grid.clone())),
        other => panic!("{other:?}"),
    }
}

#[test]
fn draws_without_replacement_are_counted_with_combinations() {
    assert_eq!(
        products(&gallery("seven-then-faces")),
        [["6/36 × C(12, 2)/C(52, 2)"], ["6/36 × (C(12, 1) × C(40, 1))/(C(52, 2))"]]
    );
    assert_eq!(products(&gallery("keno-4"))[0], ["(C(4, 4) × C(76, 16))/(C(80, 20))"]);
    let ducks = products(&gallery("duck-pond"));
    assert_eq!(ducks.iter().map(Vec::len).collect::<Vec<_>>(), [6, 6, 6, 3]);
    assert_eq!(ducks[0][1], "3/16 × (C(3, 3) × C(22, 1))/(C(25, 4))");
}

#[test]
fn poker_hands_are_counted_by_their_patterns() {
    let poker = products(&gallery("poker-hand"));
    assert_eq!(poker[0], ["4/C(52, 5)"]);
    assert_eq!(poker[3], ["(C(13, 1) × C(4, 3) × C(12, 1) × C(4, 2))/(C(52, 5))"]);
    assert_eq!(poker[4], ["(C(4, 1) × C(13, 5))/(C(52, 5))"]);
    assert_eq!(poker[5], ["(10 × C(4, 1)^5)/(C(52, 5))"]);
}

#[test]
fn independent_steps_multiply_along_branches() {
    assert_eq!(products(&gallery("three-rounds"))[0].len(), 4);
    assert_eq!(products(&gallery("chuck-a-luck"))[1], ["C(3, 2) × (1/6)^2 × 5/6"]);
    assert_eq!(products(&gallery("craps-pass"))[0].len(), 7);
}

#[test]
fn a_long_calculation_is_said_to_be_long() {
    let blocks = calculations(&mut Engine::default(), &gallery("plinko")).unwrap();
    assert!(matches!(blocks[0], Block::Table(_)));
    let says_so =
        |it: &Block| matches!(it, Block::Note(note) if note.to_string().contains("no short"));
    assert!(blocks.iter().any(says_so));
}

#[test]
fn like_branches_are_merged() {
    let (tree, _) = drawn(&gallery("seven-then-faces"));
    let paths: Vec<_> = tree.table().rows.iter().map(|row| row[2].to_string()).collect();
    assert_eq!(paths, ["5/6", "65/663", "40/663", "11/1326"].map(|it| fraction(it).to_string()));
    assert_eq!(tree.branches[0].label.to_string(), "the sum of the dice is 2 to 6 or 8 to 12");
    assert_eq!(tree.branches[0].merged.len(), 10);
    let four_ducks = &drawn(&gallery("duck-pond")).0.branches[2].children;
    assert!(four_ducks.iter().any(|it| it.label.to_string() == "all different"));
}

#[test]
fn cards_that_change_nothing_share_a_branch() {
    fn widest(branches: &[Branch]) -> usize {
        branches.iter().map(|it| widest(&it.children)).fold(branches.len(), usize::max)
    }
    let (tree, _) = drawn(&gallery("draw-until-match"));
    assert_eq!(tree.branches.iter().map(|it| widest(&it.children)).max(), Some(2));
}

#[test]
fn every_fork_of_every_tree_adds_up_to_1() {
    fn check(branches: &[Branch]) {
        let chance = |branch: &Branch| match &branch.probability {
            Message::Fraction(chance) => chance.clone(),
            _ => Fraction::ONE,
        };
        assert_eq!(branches.iter().map(chance).sum::<Fraction>(), Fraction::ONE);
        branches.iter().filter(|it| it.end.is_none()).for_each(|it| check(&it.children));
    }
    for (id, _) in quick_gallery() {
        check(&drawn(&gallery(id)).0.branches);
    }
}

#[test]
fn grids_mark_the_winning_outcomes() {
    let size = |setup: &Setup| {
        let grid = drawn(setup).1.unwrap();
        let cells = || grid.panels.iter().flat_map(|panel| panel.cells.iter().flatten());
        (cells().count(), cells().filter(|cell| cell.lit).count())
    };
    assert_eq!(size(&gallery("sum-prizes")), (36, 8));
    assert_eq!(size(&gallery("chuck-a-luck")), (216, 91));
    assert_eq!(size(&gallery("efron-dice").with_strategy("B")), (3, 1));
    let pair = "bag b: red x 2, blue x 2\ndraw 2 from b as two\nif alike of two is 2: pay 1";
    assert_eq!(size(&Setup::designed(pair)), (16, 4));
}
