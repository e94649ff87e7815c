//! Which textbook distribution a game's own is, or is nearest to.

use super::binomial;
use statrs::function::factorial::ln_binomial;

/// Hypergeometric models are sought in populations up to this size, with up to so many outcomes.
const LARGEST_POPULATION: u64 = 200;
const MOST_DRAWS: u64 = 40;
/// Probabilities that differ by less than this, relatively, are the same but for rounding.
const SAME: f64 = 1e-7;

/// A model of outcomes that are numbered from 0 in order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Model {
    Uniform {
        outcomes: u64,
    },
    Binomial {
        trials: u64,
        chance: f64,
    },
    /// The failures before the first success.
    Geometric {
        chance: f64,
    },
    Hypergeometric {
        population: u64,
        successes: u64,
        draws: u64,
    },
}

impl Model {
    pub fn probability(self, k: u64) -> f64 {
        match self {
            Self::Uniform { outcomes } if k < outcomes => 1.0 / outcomes as f64,
            Self::Binomial { trials, chance } if k <= trials => {
                binomial::probability(trials, chance, k)
            }
            Self::Geometric { chance } => (1.0 - chance).powf(k as f64) * chance,
            Self::Hypergeometric { population, successes, draws } if k <= draws => {
                let ways =
                    ln_binomial(successes, k) + ln_binomial(population - successes, draws - k);
                (ways - ln_binomial(population, draws)).exp()
            }
            _ => 0.0,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub model: Model,
    pub probabilities: Vec<f64>,
    /// How much probability would have to move to turn it into the game's distribution.
    pub gap: f64,
    /// The game's distribution is this model's.
    pub is_match: bool,
}

/// From each family, the model with the game's number of outcomes and mean place among them.
pub fn candidates(chances: &[f64], is_endless: bool) -> Vec<Candidate> {
    let Some(last) = (chances.len() as u64).checked_sub(1).filter(|&last| last > 0) else {
        return Vec::new();
    };
    let mean: f64 = chances.iter().enumerate().map(|(place, chance)| place as f64 * chance).sum();
    let candidate = |model: Model| {
        let probabilities: Vec<_> = (0..=last).map(|k| model.probability(k)).collect();
        let pairs = || probabilities.iter().zip(chances);
        let gap = pairs().map(|(model, game)| (game - model).max(0.0)).sum();
        let is_match = is_endless == matches!(model, Model::Geometric { .. })
            && pairs().all(|(model, game)| (model - game).abs() <= SAME * game + 1e-14);
        Candidate { model, probabilities, gap, is_match }
    };
    // An endless list is cut short, which spoils its mean but not its first probability.
    let first_success = if is_endless { chances[0] } else { 1.0 / (1.0 + mean) };
    let plain = [
        Model::Uniform { outcomes: last + 1 },
        Model::Binomial { trials: last, chance: mean / last as f64 },
        Model::Geometric { chance: first_success },
    ];
    let mut all: Vec<_> = plain.into_iter().map(candidate).collect();
    // With one draw it makes no difference whether anything is put back.
    if (2..=MOST_DRAWS).contains(&last) {
        let urns = (2 * last..=LARGEST_POPULATION).filter_map(|population| {
            let successes = (mean * population as f64 / last as f64).round() as u64;
            let is_possible = (last..=population - last).contains(&successes);
            is_possible.then_some(Model::Hypergeometric { population, successes, draws: last })
        });
        all.extend(urns.map(candidate).min_by(|one, other| one.gap.total_cmp(&other.gap)));
    }
    all
}
