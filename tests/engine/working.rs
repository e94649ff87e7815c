//! The working of each built-in game, against sums done by hand.

use chancelab_core::model::Setup;
use chart::Block;
use studies::engine::Engine;
use studies::working::working;

#[test]
fn every_built_in_game_has_a_tree_and_calculations() {
    for (setup, chances) in [
        (Setup::named("three-dice"), &["1/8", "7/8"][..]),
        // Two 1s, one 1, and a safe 8, which comes up in five ways.
        (Setup::named("snake-eyes"), &["1/36", "5/18", "5/36"]),
        // The commonest first roll is 7.
        (Setup::named("klackers"), &["1/6", "1/36"]),
        // Ten of the fifty numbers win.
        (Setup::named("prize-draw"), &["1/5", "4/5"]),
    ] {
        let blocks = working(&mut Engine::default(), &setup).unwrap();
        assert!(blocks.iter().any(|block| matches!(block, Block::Tree(_))), "{}", setup.game);
        let cells = blocks.iter().flat_map(|block| match block {
            Block::Table(table) => table.rows.concat(),
            _ => Vec::new(),
        });
        let said = cells.map(|cell| format!("{cell} | ")).collect::<String>();

        chances.iter().for_each(|chance| assert!(said.contains(chance), "{chance} in {said}"));
    }
}
