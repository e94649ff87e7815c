//! The model report as its authors argue it, flaws included, and with no hint of them.

use super::example::Example;
use chancelab_core::math::Fraction;
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{
    Axis, Block, Chart, Ink, Series, Shape, Source, Table, decimal, distribution_chart, over,
};
use data::Value;
use games::three_dice::{OUTCOMES, SUMS, Stake, Sums};

pub fn whole(example: &Example) -> Vec<Block> {
    let mut blocks = vec![
        Block::Paragraph(msg!("worksheet-model-game", rounds = example.data.plays())),
        Block::Heading(msg!("worksheet-model-claims")),
        Block::List(claims(example)),
        Block::Heading(msg!("worksheet-model-evidence")),
        Block::Table(theory_table(example)),
        Block::Table(data_table(example)),
        Block::Table(ledger(example)),
    ];
    blocks.extend(charts(example));
    blocks
}

fn full_payout(example: &Example) -> Fraction {
    example.full_board(Stake::Collected).map(|odds| odds.expected_payout).unwrap_or_default()
}

fn claims(example: &Example) -> Vec<Message> {
    let tenths = |amount: Fraction| Message::decimal(amount.to_f64(), 1);
    let kept = tenths(Fraction::from(SUMS.count()) - full_payout(example));
    let (paid, theory) = (tenths(example.paid_a_round()), tenths(full_payout(example)));
    vec![
        msg!("worksheet-claim-keeps", kept = kept),
        msg!("worksheet-claim-paid", paid = paid, theory = theory),
        msg!("worksheet-claim-seldom"),
        msg!("worksheet-claim-more"),
        msg!("worksheet-claim-unfair"),
    ]
}

fn theory_table(example: &Example) -> Table {
    let rows = example.single_bets().map(|(bet, payout, odds)| {
        let chance = over(bet.ways(), OUTCOMES);
        vec![bet.to_string().into(), chance, payout.into(), decimal(odds.expected_payout.to_f64())]
    });
    let columns = vec![
        msg!("worksheet-sum"),
        msg!("worksheet-probability"),
        msg!("worksheet-payout"),
        msg!("worksheet-expected-payout"),
    ];
    let total = decimal(full_payout(example).to_f64());
    Table::new(msg!("worksheet-model-theory"), columns, rows.collect())
        .total(vec![msg!("worksheet-total"), 1.into(), "".into(), total])
        .sourced(Source::Exact)
}

pub fn data_table(example: &Example) -> Table {
    let row = |name: Message, sums: Sums| {
        let seen = example.seen(sums);
        vec![name, seen.rolled.into(), seen.won.into(), seen.paid.into()]
    };
    let columns = vec![
        msg!("worksheet-sum"),
        msg!("worksheet-times-rolled"),
        msg!("worksheet-times-won"),
        msg!("worksheet-paid-out"),
    ];
    let rows = SUMS.map(|sum| row(sum.into(), Sums::single(sum))).collect();
    Table::new(msg!("worksheet-model-data"), columns, rows)
        .total(row(msg!("worksheet-total"), SUMS.collect()))
        .sourced(Source::Recorded)
}

pub fn ledger(example: &Example) -> Table {
    let rows = example.data.ledger().zip(1_usize..).map(|(record, round)| {
        let rolled = match &record.outcome {
            Value::Number(sum) => sum.into(),
            Value::Category(_) => Message::default(),
        };
        let chosen = record.bet.clone().unwrap_or_default().into();
        vec![round.into(), chosen, rolled, example.data.balance_after(round).into()]
    });
    let columns = vec![
        msg!("worksheet-round"),
        msg!("worksheet-chosen"),
        msg!("worksheet-rolled"),
        msg!("worksheet-balance"),
    ];
    Table::new(msg!("worksheet-model-ledger"), columns, rows.collect())
        .sourced(Source::Recorded)
        .noted(msg!("worksheet-model-ledger-note", start = &example.data.house_start))
}

pub fn charts(example: &Example) -> [Block; 3] {
    let rolled = SUMS.map(|sum| (f64::from(sum), example.seen(Sums::single(sum)).rolled as f64));
    let (sum, times) = (msg!("worksheet-sum"), msg!("worksheet-times-rolled"));
    let counts = Chart::new(
        msg!("worksheet-model-data"),
        Axis::linear(sum.clone()),
        Axis::linear(times.clone()),
    )
    .with(Series::new(times, Shape::Bars, Ink::Experimental, rolled))
    .sourced(Source::Recorded);
    let names = vec![msg!("worksheet-theory"), msg!("worksheet-game-day")];
    let paid = [(0.0, full_payout(example).to_f64()), (1.0, example.paid_a_round().to_f64())];
    let (x, y) =
        (Axis::categories(msg!("worksheet-according-to"), names), msg!("worksheet-paid-out"));
    let payouts = Chart::new(msg!("worksheet-model-payouts"), x, Axis::linear(y.clone()))
        .with(Series::new(y, Shape::Bars, Ink::Neutral, paid))
        .sourced(Source::Exact)
        .sourced(Source::Recorded);
    [distribution_chart(&sum, &example.theory), counts, payouts].map(Block::Chart)
}
