//! Every cap on extra picks, side by side.

use super::{Means, rate};
use chancelab_core::model::{Error, Setup};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Axis, Block, Chart, Ink, Mark, Series, Shape, Table};
use games::prize_draw::{Cap, Config};
use serde::{Deserialize, Serialize};
use studies::engine::{Engine, Task};
use studies::lab::{Inquiry, Study};

/// Caps whose value per KRW is within this share of the best are a near tie.
const NEAR: f64 = 2e-4;
/// Closer than this, floats cannot tell two caps apart.
const TIED: f64 = 1e-12;
const MOST_HORIZON: u32 = 120;

/// Each cap's means, from no picks to all.
pub struct Ranking(pub Vec<(Cap, Means)>);

impl Ranking {
    pub fn of(engine: &Engine, setup: &Setup) -> Result<Self, Error> {
        let caps = Config::read(&setup.set)?.caps().into_iter();
        let means = |cap: Cap| Ok((cap, Means::of(engine, &setup.with_strategy(&cap.name()))?));
        caps.map(means).collect::<Result<_, _>>().map(Self)
    }

    /// The share by which these means fall short of the best value per KRW.
    fn shortfall(&self, means: Means) -> Option<f64> {
        let best = self.0.iter().filter_map(|(_, means)| means.per_krw()).fold(0.0, f64::max);
        means.per_krw().map(|rate| if best > 0.0 { 1.0 - rate / best } else { 0.0 })
    }

    fn within(&self, share: f64) -> impl Iterator<Item = (Cap, Means)> {
        let is_within = move |means| self.shortfall(means).is_some_and(|short| short <= share);
        self.0.iter().copied().filter(move |(_, means)| is_within(*means))
    }

    /// The lowest of the caps with the most value per KRW. `None` if play is free.
    pub fn best(&self) -> Option<(Cap, Means)> {
        self.within(TIED).next()
    }

    /// The best cap and those that are nearly as good.
    pub fn near_ties(&self) -> Vec<Cap> {
        self.within(NEAR).map(|(cap, _)| cap).collect()
    }

    /// The best cap, then the ends of the unbroken run of near ties around it.
    fn best_with_neighbours(&self) -> Option<[f64; 3]> {
        let ((best, _), near) = (self.best()?, self.near_ties());
        let mut runs = self.0.split(|(cap, _)| !near.contains(cap));
        let run = runs.find(|run| run.iter().any(|(cap, _)| *cap == best))?;
        Some([best, run.first()?.0, run.last()?.0].map(|cap| cap.0.into()))
    }

    fn verdict(&self, config: &Config) -> Vec<Block> {
        let Some((best, means)) = self.best() else {
            return vec![Block::Lead(msg!("prize-caps-free"))];
        };
        let (count, rate) = (config.rounds, rate(means.per_krw()));
        let lead = Block::Lead(msg!("prize-caps-lead", count = count, cap = best.0, rate = rate));
        let caps: Vec<Message> = self.near_ties().iter().map(|cap| cap.0.into()).collect();
        if caps.len() == 1 {
            return vec![lead];
        }
        let share = Message::percent(NEAR, 2);
        vec![lead, Block::Paragraph(msg!("prize-caps-near", caps = caps, share = share))]
    }

    fn table(&self, config: &Config) -> Table {
        let is_shared = self.within(TIED).count() > 1;
        let row = |&(cap, means): &(Cap, Means)| {
            let standing = match self.shortfall(means) {
                None => "–".into(),
                Some(..=TIED) if is_shared => msg!("prize-tied"),
                Some(..=TIED) => msg!("prize-best"),
                Some(..=NEAR) => msg!("prize-near-tie"),
                Some(short) => msg!("prize-below", share = Message::percent(short, 2)),
            };
            let (value, spend) = (means.value.into(), means.spend_message());
            vec![cap.label(config), rate(means.per_krw()), standing, value, spend]
        };
        let columns = vec![
            msg!("prize-strategy"),
            msg!("prize-per-krw"),
            msg!("prize-standing"),
            msg!("prize-expected-value"),
            msg!("prize-expected-spend"),
        ];
        let near = self.near_ties();
        let marked = (0..self.0.len()).filter(|&row| near.contains(&self.0[row].0)).collect();
        let table = Table::new(msg!("prize-caps-table"), columns, self.0.iter().map(row).collect());
        Table { marked, ..table }.sourced(Means::SOURCE)
    }
}

/// The best cap in a sentence, a chart and a table.
pub fn report_section(engine: &mut Engine, setup: &Setup) -> Result<Vec<Block>, Error> {
    let (config, ranking) = (Config::read(&setup.set)?, Ranking::of(engine, setup)?);
    let mut blocks = ranking.verdict(&config);
    let options = [("vary", "picks"), ("result", "value"), ("plot", "per/spend")];
    let sweep = Study::new(&setup.without_choices(), Inquiry::Sweep, &options);
    if ranking.best().is_some() {
        blocks.push(Block::Chart(sweep.curves(engine)?.chart(true)));
    }
    blocks.push(Block::Table(ranking.table(&config)));
    Ok(blocks)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Caps(pub Setup);

impl Task for Caps {
    type Output = Vec<Block>;

    fn run(self, engine: &mut Engine) -> Result<Vec<Block>, Error> {
        report_section(engine, &self.0)
    }
}

/// The best cap against the number of rounds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Horizons(pub Setup);

impl Task for Horizons {
    type Output = Vec<Block>;

    fn run(self, engine: &mut Engine) -> Result<Vec<Block>, Error> {
        let mut points = Vec::new();
        for rounds in 1..=MOST_HORIZON {
            let ranking = Ranking::of(engine, &self.0.with("rounds", &rounds.to_string()))?;
            points.extend(
                ranking
                    .best_with_neighbours()
                    .map(|[best, low, high]| (f64::from(rounds), best, low, high)),
            );
            engine.progress(f64::from(rounds) / f64::from(MOST_HORIZON));
        }
        if points.is_empty() {
            return Ok(vec![Block::Paragraph(msg!("prize-caps-free"))]);
        }
        let (x, y) = (Axis::linear(msg!("prize-rounds")), Axis::linear(msg!("prize-cap-axis")));
        let best = points.iter().map(|&(rounds, best, ..)| (rounds, best));
        let mut chart = Chart::new(msg!("prize-horizons"), x, y)
            .with(Series::new(msg!("prize-best-cap"), Shape::Markers, Ink::Theoretical, best))
            .with(Series::new(msg!("prize-near-tie"), Shape::Band, Ink::Theoretical, points))
            .sourced(Means::SOURCE);
        let rounds = Config::read(&self.0.set)?.rounds;
        if rounds <= MOST_HORIZON {
            let label = msg!("prize-your-rounds", rounds = rounds);
            chart = chart.marked(Mark::vertical(label, rounds.into(), Ink::Neutral).dashed());
        }
        Ok(vec![Block::Paragraph(msg!("prize-horizons-why")), Block::Chart(chart)])
    }
}
