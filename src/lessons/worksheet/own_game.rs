//! What a student needs to know of their own game while planning.

use chancelab_core::model::{Error, Setup};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Block, Source, Table, distribution_table, fraction_and_decimal, joined, moments};
use serde::{Deserialize, Serialize};
use studies::data::win_chance;
use studies::engine::{Engine, Task};
use studies::odds::Odds;
use studies::working::working;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum OwnGame {
    /// Beside the three-dice game. The figures are kept back from a student who has yet to try.
    SideBySide {
        setup: Setup,
        with_figures: bool,
    },
    Working(Setup),
}

impl Task for OwnGame {
    type Output = Vec<Block>;

    fn run(self, engine: &mut Engine) -> Result<Vec<Block>, Error> {
        match self {
            Self::SideBySide { setup, with_figures } => side_by_side(engine, setup, with_figures),
            Self::Working(setup) => {
                let (variable, theory) = (games::result_of(&setup)?.label, engine.theory(&setup)?);
                let table =
                    (!theory.rows.is_empty()).then(|| distribution_table(&variable, &theory));
                let table = Vec::from_iter(table.map(Block::Table));
                Ok([table, moments(&theory), working(engine, &setup)?].concat())
            }
        }
    }
}

fn side_by_side(engine: &mut Engine, own: Setup, with_figures: bool) -> Result<Vec<Block>, Error> {
    let mut names =
        vec![msg!("worksheet-materials"), msg!("worksheet-cost"), msg!("worksheet-measured")];
    if with_figures {
        names.extend([
            msg!("worksheet-win-chance"),
            msg!("worksheet-expected-net"),
            msg!("worksheet-edge"),
        ]);
    }
    let mut rows: Vec<_> = names.into_iter().map(|name| vec![name]).collect();
    let (mut rules, mut source) = (Vec::new(), Source::Exact);
    let columns =
        vec![msg!("worksheet-feature"), msg!("worksheet-their-game"), msg!("worksheet-your-game")];
    for (setup, name) in [Setup::named("three-dice"), own].iter().zip(&columns[1..]) {
        let game = games::describe(setup)?;
        let paid_in = game.results().into_iter().find(|one| ["net", "spend"].contains(&&*one.name));
        let cost =
            Message::Amount(game.cost(), paid_in.map(|result| result.unit).unwrap_or_default());
        let mut cells = vec![joined(game.materials(), " · "), cost, games::result_of(setup)?.label];
        if with_figures {
            // A game too large to solve can still be compared in words.
            let odds = Odds::if_any(engine, setup).ok().flatten();
            if odds.as_ref().is_some_and(|odds| odds.expected_net.exact.is_none()) {
                source = Source::Numerical(1e-9);
            }
            let figures = [
                win_chance(engine, setup).ok().flatten().map(|chance| Message::chance_of(&chance)),
                odds.as_ref().map(|odds| fraction_and_decimal(&odds.expected_net)),
                odds.and_then(|odds| odds.house_edge()).map(|edge| Message::percent(edge.float, 2)),
            ];
            cells.extend(figures.map(|figure| figure.unwrap_or_else(|| "–".into())));
        }
        rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
        rules.extend([Block::Heading(name.clone()), Block::Steps(game.rules())]);
    }
    let table = Table::new(msg!("worksheet-side-by-side"), columns, rows);
    let table = match with_figures {
        true => table.sourced(source).noted(msg!("worksheet-side-by-side-note")),
        false => table.noted(msg!("worksheet-figures-later")),
    };
    Ok([vec![Block::Table(table)], rules].concat())
}
