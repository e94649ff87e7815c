//! The evidence that a student weighs in critiquing the worked example.

use super::example::Example;
use super::model_report;
use crate::three_dice::odds_table;
use chancelab_core::math::Fraction;
use chancelab_core::model::{Error, Outcome};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{
    Block, Histogram, Ink, Shape, Source, Table, decimal, distribution_chart, over, usual_share,
};
use games::three_dice::{OUTCOMES, SUMS, Stake, Sums};
use serde::{Deserialize, Serialize};
use studies::engine::{Engine, Task};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Exhibit {
    ModelReport,
    Bets,
    Chances,
    FairPayouts,
    /// The spread to expect after this many rounds.
    Spread(u64),
    /// A seeded run beside the recorded rounds.
    Run {
        rounds: u64,
        seed: u64,
    },
    ChartsAndData,
    StakeRules,
}

impl Task for Exhibit {
    type Output = Vec<Block>;

    fn run(self, engine: &mut Engine) -> Result<Vec<Block>, Error> {
        let example = &Example::new(engine)?;
        Ok(match self {
            Self::ModelReport => model_report::whole(example),
            Self::Bets => vec![Block::Table(odds_table(&example.board))],
            Self::Chances => chances(example),
            Self::FairPayouts => vec![Block::Table(fair_payouts(example))],
            Self::Spread(rounds) => spread(example, rounds),
            Self::Run { rounds, seed } => run(engine, example, rounds, seed)?,
            Self::ChartsAndData => charts_and_data(example),
            Self::StakeRules => {
                [stake_rules(example), model_report::ledger(example)].map(Block::Table).to_vec()
            }
        })
    }
}

fn chances(example: &Example) -> Vec<Block> {
    let mut chart = distribution_chart(&msg!("worksheet-bet"), &example.theory);
    (chart.title, chart.y.label) = (msg!("worksheet-chances"), msg!("worksheet-win-chance"));
    chart.marks.clear();
    vec![Block::Chart(chart), Block::Table(odds_table(&example.board))]
}

fn fair_payouts(example: &Example) -> Table {
    let rows = example.bets().map(|(bet, payout, odds)| {
        let (chance, fair) = (over(bet.ways(), OUTCOMES), odds.fair_payout.to_f64());
        vec![bet.to_string().into(), chance, payout.into(), Message::decimal(fair, 2)]
    });
    let columns = vec![
        msg!("worksheet-bet"),
        msg!("worksheet-win-chance"),
        msg!("worksheet-payout"),
        msg!("worksheet-fair-payout"),
    ];
    Table::new(msg!("worksheet-fair-payouts"), columns, rows.collect())
        .sourced(Source::Exact)
        .noted(msg!("worksheet-bets-note"))
}

pub(super) fn usual_range(chance: &Fraction, rounds: u64) -> Message {
    let (low, high) = usual_share(chance.to_f64(), rounds);
    msg!("worksheet-range", low = Message::percent(low, 1), high = Message::percent(high, 1))
}

fn beside_the_data(example: &Example, title: Message) -> Histogram {
    let name = msg!("worksheet-recorded-rounds", rounds = example.data.plays());
    Histogram::new(title, msg!("worksheet-sum"))
        .tally(name, Shape::Bars, Ink::Experimental, &example.tally())
        .sourced(Source::Recorded)
}

fn spread(example: &Example, rounds: u64) -> Vec<Block> {
    let chart = beside_the_data(example, msg!("worksheet-spread", rounds = rounds))
        .theory(msg!("worksheet-theory"), Shape::Markers, Ink::Theoretical, &example.theory)
        .band(&example.theory, rounds);
    let mut sizes = vec![example.data.plays(), 500, 1_000, 5_000, rounds];
    sizes.sort_unstable();
    sizes.dedup();
    let sums = [10, 15].map(Sums::single);
    let line = |first: Message, cell: &dyn Fn(Sums) -> Message| {
        [vec![first], sums.map(cell).to_vec()].concat()
    };
    let rows = sizes.iter().map(|&size| line(size.into(), &|sum| usual_range(&sum.chance(), size)));
    let columns =
        line(msg!("worksheet-rounds"), &|sum| msg!("worksheet-sum-is", sum = sum.to_string()));
    let table = Table::new(msg!("worksheet-usual-shares"), columns, rows.collect())
        .total(line(msg!("worksheet-theory"), &|sum| Message::percent(sum.chance().to_f64(), 1)))
        .sourced(Source::Numerical(1e-2));
    vec![Block::Chart(chart.chart()), Block::Table(table)]
}

fn run(
    engine: &mut Engine,
    example: &Example,
    rounds: u64,
    seed: u64,
) -> Result<Vec<Block>, Error> {
    let (simulated, recorded) =
        (engine.simulate(&example.data.setup, seed, rounds)?, example.tally());
    let name = msg!("worksheet-simulated-rounds", rounds = rounds);
    let note = msg!("worksheet-run-seed", seed = seed.to_string());
    let chart = beside_the_data(example, msg!("worksheet-run"))
        .tally(name.clone(), Shape::Bars, Ink::Nth(2), &simulated)
        .sourced(Source::Simulated)
        .theory(msg!("worksheet-theory"), Shape::Markers, Ink::Theoretical, &example.theory);
    let mut gaps = [0.0_f64; 2];
    let rows = SUMS.map(|sum| {
        let chance = Sums::single(sum).chance().to_f64();
        let mut row = vec![sum.into()];
        for (tally, gap) in [&recorded, &simulated].into_iter().zip(&mut gaps) {
            let count = tally.counts.get(&Outcome::number(sum)).copied().unwrap_or(0);
            let share = count as f64 / tally.finished().max(1) as f64;
            *gap = gap.max((share - chance).abs());
            row.push(Message::percent(share, 2));
        }
        [row, vec![Message::percent(chance, 2)]].concat()
    });
    let recorded = msg!("worksheet-recorded-rounds", rounds = example.data.plays());
    let columns = vec![msg!("worksheet-sum"), recorded, name, msg!("worksheet-theory")];
    let table = Table::new(msg!("worksheet-run-table"), columns, rows.collect());
    let [first, second] = gaps.map(|gap| Message::percent(gap, 2));
    let table = table.total(vec![msg!("worksheet-largest-gap"), first, second, "".into()]);
    let table = table.sourced(Source::Recorded).sourced(Source::Simulated).sourced(Source::Exact);
    Ok(vec![Block::Chart(chart.chart().noted(note.clone())), Block::Table(table.noted(note))])
}

fn charts_and_data(example: &Example) -> Vec<Block> {
    let mut wins = distribution_chart(&msg!("worksheet-wins"), &example.most_hopeful_wins());
    wins.title = msg!("worksheet-wins-check", rounds = example.data.plays());
    let mut blocks = model_report::charts(example).to_vec();
    blocks.extend([
        Block::Table(model_report::data_table(example)),
        Block::Heading(msg!("worksheet-check")),
        Block::Paragraph(msg!("worksheet-check-how")),
        Block::Chart(wins),
    ]);
    blocks
}

fn stake_rules(example: &Example) -> Table {
    let rules = [
        (msg!("worksheet-stake-returned"), Stake::Returned),
        (msg!("worksheet-stake-collected"), Stake::Collected),
    ];
    let rows = rules.into_iter().filter_map(|(name, stake)| {
        let odds = example.full_board(stake)?;
        let (kept, edge) = (-odds.expected_net.to_f64(), odds.house_edge.to_f64());
        Some(vec![name, decimal(kept), Message::percent(edge, 1)])
    });
    let columns = vec![
        msg!("worksheet-winning-counter"),
        msg!("worksheet-house-keeps"),
        msg!("worksheet-edge"),
    ];
    Table::new(msg!("worksheet-stake-rules"), columns, rows.collect()).sourced(Source::Exact)
}
