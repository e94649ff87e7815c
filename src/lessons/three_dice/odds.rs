//! The three-dice game's tables and working. All are quick enough to need no worker.

use chancelab_core::math::Fraction;
use chancelab_core::model::{Outcome, Row, Theory};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Axis, Block, Chart, Ink, Series, Shape, Source, Table};
use chart::{equation, fraction_and_decimal, joined, over};
use games::three_dice::{Board, OUTCOMES, Odds, Placement, SUMS, Stake, Sums};

/// The textbook asks about 1 to 10 counters.
const MOST_PLACED: usize = 10;

pub fn name(bet: Sums) -> Message {
    bet.to_string().into()
}

pub fn exactly(value: &Fraction) -> Message {
    fraction_and_decimal(&value.clone().into())
}

pub fn percent(share: &Fraction) -> Message {
    Message::percent(share.to_f64(), 1)
}

pub fn stake_rule(board: &Board) -> Message {
    match board.stake {
        Stake::Returned => msg!("board-stake-returned"),
        Stake::Collected => msg!("board-stake-collected"),
    }
}

/// "10", or "10 (×2) and 11".
pub fn placed(board: &Board) -> Message {
    let stack = |(bet, _, counters)| match counters {
        1 => name(bet),
        _ => msg!("board-stack", bet = name(bet), count = counters),
    };
    Message::List(board.stacks().map(stack).collect())
}

/// The chance of each sum, for Play to chart before any worker has started.
pub fn sum_theory() -> Theory {
    let row =
        |sum| Row { outcome: Outcome::number(sum), probability: Sums::single(sum).chance().into() };
    Theory { rows: SUMS.map(row).collect(), ..Theory::default() }
}

/// The headings that go with [`odds_figures`].
pub fn odds_headings() -> Vec<Message> {
    vec![msg!("board-edge"), msg!("board-chance"), msg!("board-expected-net"), msg!("board-fair")]
}

pub fn odds_figures(odds: &Odds) -> Vec<Message> {
    let ways = &odds.chance * Fraction::from(OUTCOMES);
    let chance = [over(ways, OUTCOMES), " (".into(), percent(&odds.chance), ")".into()];
    vec![
        percent(&odds.house_edge),
        Message::Joined(chance.into()),
        exactly(&odds.expected_net),
        exactly(&odds.fair_payout),
    ]
}

/// Each bet's payout, house edge, chance to win, expected net and fair payout.
pub fn odds_table(board: &Board) -> Table {
    let row = |(bet, payout): &(Sums, Fraction)| {
        Some([vec![name(*bet), payout.into()], odds_figures(&board.odds(*bet)?)].concat())
    };
    let columns = [vec![msg!("board-bet"), msg!("board-payout")], odds_headings()].concat();
    Table::new(msg!("board-odds"), columns, board.bets.iter().filter_map(row).collect())
        .sourced(Source::Exact)
        .noted(stake_rule(board))
}

/// Who comes out ahead with the counters now on the board.
pub fn verdict(board: &Board) -> Option<Message> {
    let (edge, bets) = (board.placement_odds()?.house_edge, placed(board));
    Some(match edge {
        _ if edge.is_zero() => msg!("board-verdict-fair", bets = bets),
        _ if edge.is_negative() => {
            msg!("board-verdict-player", edge = percent(&edge.abs()), bets = bets)
        }
        _ => msg!("board-verdict-house", edge = percent(&edge), bets = bets),
    })
}

/// How far the payouts suggested for an edge are from it. `None` for any other payouts.
pub fn suggestion_miss(board: &Board, target: &Fraction) -> Option<Message> {
    let edges = || board.bets.iter().filter_map(|(bet, _)| Some(board.odds(*bet)?.house_edge));
    let (least, most) = edges().min().zip(edges().max())?;
    let is_missed =
        *board == board.with_suggested_payouts(target) && (least != *target || most != *target);
    is_missed.then(|| {
        msg!(
            "board-suggest-miss",
            target = percent(target),
            least = percent(&least),
            most = percent(&most)
        )
    })
}

/// The expected net of a counter on each bet in play, then of them all, then the house edge.
pub fn working(board: &Board) -> Vec<Block> {
    let Some(odds) = board.placement_odds() else { return Vec::new() };
    let signed = |value: Fraction| match value.is_negative() {
        true => Message::Joined(vec!["(".into(), Message::Fraction(value), ")".into()]),
        false => Message::Fraction(value),
    };
    let (mut lines, mut terms) = (vec![Block::Paragraph(msg!("board-working"))], Vec::new());
    for (bet, payout, counters) in board.stacks() {
        let net = board.odds(bet).map(|odds| odds.expected_net).unwrap_or_default();
        let term = |ways: u32, gain| joined([over(ways, OUTCOMES), signed(gain)], " × ");
        let win = term(bet.ways(), payout + board.returned() - Fraction::ONE);
        let lose = term(OUTCOMES - bet.ways(), -Fraction::ONE);
        let working = equation([joined([win, lose], " + "), exactly(&net)]);
        lines.push(Block::Formula(msg!("board-working-bet", bet = name(bet), working = working)));
        terms.push(joined([counters.into(), signed(net)], " × "));
    }
    let staked = board.counters.len();
    if staked > 1 {
        let working = equation([joined(terms, " + "), exactly(&odds.expected_net)]);
        lines.push(Block::Formula(msg!("board-working-all", working = working)));
    }
    let share = joined([signed(-&odds.expected_net), staked.into()], " ÷ ");
    let is_round = odds.house_edge.decimal_places(3).is_some();
    let edge = equation([share, Message::Fraction(odds.house_edge.clone())]);
    let working = joined([edge, percent(&odds.house_edge)], if is_round { " = " } else { " ≈ " });
    lines.push(Block::Formula(msg!("board-working-edge", working = working)));
    lines
}

/// The best, worst and random placement of 1 to 10 counters on different sums.
pub fn placement_study(board: &Board) -> Vec<Block> {
    let ways = [msg!("board-best"), msg!("board-random"), msg!("board-worst")];
    let studied = |counters| {
        let found = board.placements(counters);
        [found.best, found.random, found.worst]
    };
    let study: Vec<[Placement; 3]> = (1..=MOST_PLACED).map(studied).collect();
    let (across, up) = (msg!("board-counters-placed"), msg!("board-expected-net"));
    let mut chart =
        Chart::new(msg!("board-placements"), Axis::linear(across.clone()), Axis::linear(up));
    for (nth, way) in ways.iter().enumerate() {
        let nets = (1..).zip(&study).map(|(x, row)| (f64::from(x), row[nth].expected_net.to_f64()));
        chart.series.push(Series::new(way.clone(), Shape::Line, Ink::Nth(nth as u8), nets));
    }
    let sums = |placement: &Placement| joined(placement.sums.iter().copied().map(name), ", ");
    let table = |title, cells: &dyn Fn(&Placement) -> Message, with_sums: bool| {
        let row = |(counters, row): (u32, &[Placement; 3])| {
            let listed = [sums(&row[0]), sums(&row[2])].into_iter().filter(|_| with_sums);
            [counters.into()].into_iter().chain(row.iter().map(cells)).chain(listed).collect()
        };
        let listed = [msg!("board-best-sums"), msg!("board-worst-sums")];
        let columns =
            [&[across.clone()][..], &ways, if with_sums { &listed } else { &[] }].concat();
        let rows = (1..).zip(&study).map(row).collect();
        Block::Table(Table::new(title, columns, rows).sourced(Source::Exact))
    };
    let tables = vec![
        table(msg!("board-placements"), &|placement| exactly(&placement.expected_net), true),
        table(
            msg!("board-placement-payouts"),
            &|placement| exactly(&placement.expected_payout),
            false,
        ),
    ];
    let [best, _, worst] = study[4].each_ref().map(|placement| exactly(&placement.expected_net));
    vec![
        Block::Paragraph(msg!("board-placements-lead", best = best, worst = worst)),
        Block::Chart(chart.sourced(Source::Exact).noted(stake_rule(board))),
        Block::Details(msg!("board-placement-tables"), tables),
    ]
}

/// Each bet's house edge on two boards.
pub fn edge_chart(before: &Board, after: &Board) -> Chart {
    let edges = |board: &Board| {
        let edge = |(nth, (bet, _)): (u32, &(Sums, _))| {
            Some((f64::from(nth), board.odds(*bet)?.house_edge.to_f64()))
        };
        (0..).zip(&after.bets).filter_map(edge).collect::<Vec<_>>()
    };
    let bets =
        Axis::categories(msg!("board-bet"), after.bets.iter().map(|(bet, _)| name(*bet)).collect());
    Chart::new(msg!("board-edges"), bets, Axis::percent(msg!("board-edge")))
        .with(Series::new(msg!("payouts-before"), Shape::Markers, Ink::Neutral, edges(before)))
        .with(Series::new(msg!("payouts-after"), Shape::Bars, Ink::Theoretical, edges(after)))
        .sourced(Source::Exact)
}
