//! What a careful critique can find, shown only once the student has answered.

use super::example::Example;
use super::exhibits::usual_range;
use crate::worksheet::Question;
use chancelab_core::math::Fraction;
use chancelab_core::model::Error;
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Block, Source, comparison_chart, usual_share};
use games::three_dice::{OUTCOMES, Odds, SUMS, Stake, Sums};
use serde::{Deserialize, Serialize};
use studies::data::Study;
use studies::engine::{Engine, Task};

/// Empty for a question outside the critique.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding(pub Question);

impl Task for Finding {
    type Output = Vec<Block>;

    fn run(self, engine: &mut Engine) -> Result<Vec<Block>, Error> {
        let example = &Example::new(engine)?;
        let sentences = match self.0 {
            Question::Counters => vec![counters(example)],
            Question::Elements => vec![unlike_payouts(example), mixed_stakes(example)],
            Question::Tree => vec![msg!("worksheet-found-tree", paths = OUTCOMES)],
            Question::Winning => winning(example),
            Question::Enough => vec![enough(example)],
            Question::Thousand => vec![seldom(example)],
            Question::FiveThousand => vec![growing_gaps(example)],
            Question::Title => {
                vec![msg!("worksheet-found-title", best = fraction(example.best_chance()))]
            }
            Question::Payouts => payouts(example),
            Question::Charts => vec![too_many_wins(example), msg!("worksheet-found-charts")],
            Question::Changes => {
                let p_value = Study::new(engine, &example.data)?.summary().p_value;
                let fit = p_value.map(|p| msg!("worksheet-found-fit", p = Message::decimal(p, 4)));
                [mixed_stakes(example)].into_iter().chain(fit).collect()
            }
            _ => Vec::new(),
        };
        let mut blocks: Vec<_> = sentences.into_iter().map(Block::Paragraph).collect();
        if self.0 == Question::Charts {
            let (sum, theory) = (msg!("worksheet-sum"), Some(example.theory.as_ref()));
            blocks.push(Block::Chart(comparison_chart(
                &sum,
                theory,
                &example.tally(),
                Source::Recorded,
            )));
        }
        Ok(blocks)
    }
}

fn fraction(exact: Fraction) -> Message {
    Message::Fraction(exact)
}

fn hundredths(amount: &Fraction) -> Message {
    Message::decimal(amount.to_f64(), 2)
}

fn percent(share: &Fraction) -> Message {
    Message::percent(share.to_f64(), 1)
}

/// The least and the most of something over the bets on single sums.
fn extremes(example: &Example, of: fn(Odds) -> Fraction) -> (Fraction, Fraction) {
    let all = || example.single_bets().map(|(.., odds)| of(odds));
    (all().min().unwrap_or_default(), all().max().unwrap_or_default())
}

fn counters(example: &Example) -> Message {
    let [five, ten] = [5, 10].map(|counters| example.board.placements(counters));
    msg!(
        "worksheet-found-counters",
        five = hundredths(&five.random.expected_payout),
        ten = hundredths(&ten.random.expected_payout),
        best = hundredths(&-five.best.expected_net),
        worst = hundredths(&-five.worst.expected_net)
    )
}

fn unlike_payouts(example: &Example) -> Message {
    let (least, most) = extremes(example, |odds| odds.expected_payout);
    msg!(
        "worksheet-found-unlike",
        paid = example.all_seen().paid,
        mean = example.paid_a_round(),
        least = hundredths(&least),
        most = hundredths(&most)
    )
}

fn mixed_stakes(example: &Example) -> Message {
    let kept = |stake| {
        let net = example.full_board(stake).map(|odds| odds.expected_net).unwrap_or_default();
        Message::decimal(-net.to_f64(), 1)
    };
    msg!(
        "worksheet-found-stakes",
        collected = kept(Stake::Collected),
        returned = kept(Stake::Returned)
    )
}

fn winning(example: &Example) -> Vec<Message> {
    let ((rarest, likeliest), (least, most)) =
        (extremes(example, |odds| odds.chance), extremes(example, |odds| odds.house_edge));
    let range = msg!(
        "worksheet-found-winning",
        rarest = fraction(rarest),
        likeliest = fraction(likeliest),
        least = percent(&least),
        most = percent(&most)
    );
    [range].into_iter().chain(group(example)).collect()
}

fn group(example: &Example) -> Option<Message> {
    let odds = example.board.odds(Example::group())?;
    Some(msg!("worksheet-found-group", edge = percent(&odds.house_edge), fair = odds.fair_payout))
}

fn payouts(example: &Example) -> Vec<Message> {
    let (least, most) = extremes(example, |odds| odds.fair_payout);
    let fair = msg!("worksheet-found-payouts", least = least, most = most);
    [fair].into_iter().chain(group(example)).collect()
}

fn enough(example: &Example) -> Message {
    let range = |rounds| usual_range(&example.best_chance(), rounds);
    let (now, more, most) = (range(example.data.plays()), range(500), range(1_000));
    msg!("worksheet-found-enough", now = now, more = more, most = most)
}

fn seldom(example: &Example) -> Message {
    let rounds = example.data.plays();
    let is_unusual = |&sum: &u32| {
        let (low, high) = usual_share(Sums::single(sum).chance().to_f64(), rounds);
        !(low..=high).contains(&(example.seen(Sums::single(sum)).rolled as f64 / rounds as f64))
    };
    let sums: Vec<Message> = SUMS.filter(is_unusual).map(Message::from).collect();
    msg!("worksheet-found-seldom", sums = sums)
}

fn growing_gaps(example: &Example) -> Message {
    let chance = example.best_chance().to_f64();
    let rounds = [example.data.plays() as f64, 5_000.0];
    let deviation = |rounds: f64| (rounds * chance * (1.0 - chance)).sqrt();
    let [few, many] = rounds.map(|rounds| Message::decimal(deviation(rounds), 1));
    let [wide, narrow] = rounds.map(|rounds| Message::percent(deviation(rounds) / rounds, 1));
    msg!("worksheet-found-gaps", few = few, many = many, wide = wide, narrow = narrow)
}

fn too_many_wins(example: &Example) -> Message {
    let wins = example.all_seen().won;
    let chance = example.most_hopeful_wins().chance(|count| *count >= wins.into()).float;
    let one_in = (1.0 / chance / 100.0).round() * 100.0;
    msg!("worksheet-found-wins", wins = wins, chance = Message::decimal(chance, 6), one_in = one_in)
}
