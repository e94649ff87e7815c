//! The prize draw. Expected figures come from an independent exact solver, or from brute force.

mod caps;
#[path = "../common/mod.rs"]
mod common;
mod play;
mod population;
mod pricing;
mod settings;
mod shop;

use chancelab_core::model::Setup;
use chart::{Block, Table};
use games::prize_draw::Config;

fn draw(settings: &[(&str, &str)]) -> Setup {
    settings.iter().fold(Setup::named("prize-draw"), |setup, (name, value)| setup.with(name, value))
}

fn config(settings: &[(&str, &str)]) -> Config {
    Config::read(&draw(settings).set).unwrap()
}

#[track_caller]
fn assert_near(found: f64, wanted: f64, within: f64) {
    assert!((found - wanted).abs() <= within, "{found} is not within {within} of {wanted}");
}

/// The words in every cell of the table with this title, wherever it is folded.
fn table(blocks: &[Block], title: &str) -> Vec<Vec<String>> {
    fn find<'a>(blocks: &'a [Block], title: &str) -> Option<&'a Table> {
        blocks.iter().find_map(|block| match block {
            Block::Table(table) if table.title.to_string() == title => Some(table),
            Block::Details(_, inside) => find(inside, title),
            _ => None,
        })
    }
    let lines = find(blocks, title).expect(title).lines().skip(1);
    lines.map(|line| line.iter().map(ToString::to_string).collect()).collect()
}
