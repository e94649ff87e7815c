//! The class's total against theory, and each student's share of it.

use super::super::{Part, Study};
use super::{name_of, own_plays, received};
use crate::engine::{Engine, Task};
use chancelab_core::model::{Error, Tally};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Block, Histogram, Ink, Shape, Source, Table, decimal};
use data::DataSet;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pool(pub DataSet);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pooled {
    pub total: Vec<Block>,
    /// A row for each code, in the set's order, then one for its own plays if it has any.
    pub table: Table,
    /// For each row, the share of its plays in each bar. All have the same bars.
    pub shares: Vec<Vec<f64>>,
    /// The chance of each bar. Empty where the theory is unknown.
    pub chances: Vec<f64>,
}

impl Task for Pool {
    type Output = Pooled;

    fn run(self, engine: &mut Engine) -> Result<Pooled, Error> {
        let (set, mut parts) = (&self.0, Vec::new());
        for text in &set.codes {
            let (code, plays) = received(engine, text, &set.setup)?;
            parts.push((name_of(&code.sender), plays));
        }
        let own = own_plays(engine, set)?;
        parts.extend((!own.is_empty()).then(|| (msg!("pool-recorded-here"), own)));

        let study = Study::new(engine, set)?;
        let row = |name: Message, tally: &Tally| {
            let mean = tally.mean().map(decimal);
            [name, tally.plays().into()].into_iter().chain(mean).collect::<Vec<_>>()
        };
        let mut histogram = Histogram::new(Message::default(), Message::default());
        let mut rows = Vec::new();
        for (name, plays) in parts {
            let mut tally = Tally::default();
            for (record, count) in plays.counts() {
                tally.add(study.paytable.outcome(&record.outcome), count);
            }
            histogram = histogram.tally(name.clone(), Shape::Bars, Ink::Experimental, &tally);
            rows.push(row(name, &tally));
        }
        if let Ok(theory) = &study.theory {
            histogram = histogram.theory(Message::default(), Shape::Line, Ink::Theoretical, theory);
        }
        let series = histogram.chart().series.into_iter();
        let mut shares: Vec<_> =
            series.map(|it| it.points.iter().map(|at| at.y).collect()).collect();
        let chances = shares.split_off(rows.len()).pop().unwrap_or_default();

        let total = row(msg!("pool-together"), &study.tally);
        let mut columns = vec![msg!("pool-from"), msg!("teacher-column-plays"), msg!("pool-mean")];
        columns.truncate(total.len());
        rows.iter_mut().for_each(|row| row.resize(total.len(), Message::default()));
        let table = Table::new(msg!("pool-table"), columns, rows).total(total);
        let (total, table) = (study.part(Part::Overview), table.sourced(Source::Recorded));
        Ok(Pooled { total, table, shares, chances })
    }
}
