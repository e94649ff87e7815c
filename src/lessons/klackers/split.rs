//! The scores split by the tiles left, which explains the step after the highest tile.

use chancelab_core::model::{Error, Row, Setup};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Axis, Block, Chart, Ink, Mark, Series, Shape, Source, Table};
use games::klackers::{Klackers, Measure, Tiles};
use studies::engine::Engine;

/// Sets of this many tiles or more share one layer of the chart.
const MANY: u32 = 4;

pub fn split(engine: &Engine, setup: &Setup, score: u32) -> Result<Vec<Block>, Error> {
    let game = Klackers::new(&setup.set)?;
    let theory = engine.theory_of(&game.played(Measure::TilesLeft, setup.strategy.as_deref())?)?;
    let ending =
        |row: &Row| Some((Tiles(row.outcome.value()?.to_i64()? as u16), row.probability.float));
    let endings: Vec<_> = theory.rows.iter().filter_map(ending).collect();
    let chance = |test: &dyn Fn(Tiles) -> bool| {
        endings.iter().filter(|(left, _)| test(*left)).fold(0.0, |sum, (_, chance)| sum + chance)
    };

    let x = Axis::linear(msg!("klackers-result-score"));
    let mut chart = Chart::new(msg!("klackers-split"), x, Axis::percent(msg!("chart-probability")))
        .sourced(Source::of(&theory))
        .marked(
            Mark::vertical(msg!("klackers-split-mark", score = score), score.into(), Ink::Neutral)
                .dashed(),
        );
    for count in 0..=MANY.min(game.tiles) {
        let (name, ink) = match count {
            0 => (msg!("klackers-left-none"), Ink::Neutral),
            MANY => (msg!("klackers-left-many", least = MANY), Ink::Nth(MANY as u8 - 1)),
            _ => (msg!("klackers-left", count = count), Ink::Nth(count as u8 - 1)),
        };
        let bar = |sum: u32| {
            (f64::from(sum), chance(&|left| left.sum() == sum && left.count().min(MANY) == count))
        };
        let bars = (0..=Tiles::up_to(game.tiles).sum()).map(bar);
        chart = chart.with(Series::new(name, Shape::Stacked, ink, bars));
    }

    let highest = game.tiles;
    let lead = msg!(
        "klackers-step",
        highest = highest,
        alone = Message::percent(chance(&|left| left.sum() == highest && left.count() == 1), 2),
        all = Message::percent(chance(&|left| left.sum() == highest), 2),
        next = highest + 1,
        after = Message::percent(chance(&|left| left.sum() == highest + 1), 2),
    );
    let behind = endings.iter().copied().filter(|(left, _)| left.sum() == score).collect();
    Ok(vec![Block::Lead(lead), Block::Chart(chart), one_score(score, behind, Source::of(&theory))])
}

fn one_score(score: u32, mut endings: Vec<(Tiles, f64)>, source: Source) -> Block {
    if endings.is_empty() {
        return Block::Note(msg!("klackers-split-never", score = score));
    }
    endings.sort_by(|one, other| other.1.total_cmp(&one.1));
    let total: f64 = endings.iter().map(|(_, chance)| chance).sum();
    let row = |name: Message, chance: f64| {
        vec![name, Message::chance(chance), Message::percent(chance / total, 1)]
    };
    let name =
        |left: Tiles| if left.is_empty() { msg!("klackers-left-none") } else { left.label() };
    let rows = endings.iter().map(|&(left, chance)| row(name(left), chance)).collect();
    let columns =
        vec![msg!("klackers-tiles-left"), msg!("chart-probability"), msg!("klackers-split-share")];
    let table = Table::new(msg!("klackers-split-table", score = score), columns, rows);
    Block::Table(table.total(row(msg!("coach-total"), total)).sourced(source))
}
