//! The kept studies, each under its title.

use super::failure;
use chancelab_core::model::Setup;
use chancelab_core::msg;
use chart::Block;
use data::DataSet;
use studies::engine::Engine;
use work::KeptStudy;

pub fn section(
    engine: &mut Engine,
    subject: &Setup,
    kept: &[(KeptStudy, Option<DataSet>)],
) -> Vec<Block> {
    let title = |setup: &Setup| games::define(setup).map(|game| game.title()).unwrap_or_default();
    let mut blocks = Vec::new();
    for (kept, recorded) in kept {
        let setup = &kept.study.setup;
        blocks.push(Block::Heading(kept.heading()));
        if title(setup) != title(subject) {
            blocks.push(Block::Paragraph(msg!("study-other-game", game = title(setup))));
        } else if !language::are_alike(setup, subject) {
            blocks.push(Block::Note(msg!("study-other-rules")));
        }
        match kept.study.blocks(engine, recorded.as_ref()) {
            Ok(found) => {
                blocks.extend(found.into_iter().filter(|it| !matches!(it, Block::Details(..))))
            }
            Err(error) => blocks.push(Block::Warning(failure(&error))),
        }
    }
    blocks
}
