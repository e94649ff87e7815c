//! The prize draw's studies: theory, caps, one user's luck, a population, and pricing.

mod caps;
mod expected;
mod means;
mod population;
mod pricing;
mod spread;
mod theory;
mod user;

pub use caps::{Caps, Horizons, Ranking, report_section};
pub use expected::Expected;
pub use means::{Means, Summary};
pub use population::{Crowd, Population};
pub use pricing::{Lever, Price, Pricing};
pub use spread::Spread;
pub use theory::Overview;
pub use user::{Habits, Tier, User};

use chancelab_core::model::Tally;
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Chart, Histogram, Ink, Mark, Scale, Shape, Source};

/// A value per KRW, which there is none of where nothing is spent.
fn rate(per_krw: Option<f64>) -> Message {
    match per_krw {
        Some(rate) if (1.0..1e7).contains(&rate) => Message::decimal(rate, 2),
        Some(rate) => rate.into(),
        None => "–".into(),
    }
}

/// A histogram across simulated users, with what theory expects of one.
fn users_chart(variable: Message, users: &Tally, expected: Option<f64>) -> Chart {
    let title = msg!("prize-across-users", variable = &variable);
    let name = msg!("prize-users-count", count = users.finished());
    let mut chart = Histogram::new(title, variable)
        .tally(name, Shape::Bars, Ink::Experimental, users)
        .sourced(Source::Simulated)
        .chart();
    chart.y.label = msg!("prize-share-of-users");
    match expected {
        Some(mean) if !matches!(chart.x.scale, Scale::Categories(_)) => {
            let label = msg!("prize-expected-is", mean = mean);
            chart.marked(Mark::vertical(label, mean, Ink::Theoretical).dashed())
        }
        _ => chart,
    }
}
