use chancelab_core::math::{Fraction, Quantity};
use chancelab_core::model::{Outcome, Theory};
use serde::{Deserialize, Serialize};

/// A [`Theory`] with its fractions written out. Reading long ones back and reducing them would
/// take the page longer than the analysis takes a worker.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub mean: Option<Written>,
    pub variance: Option<Written>,
    pub rows: Vec<(Outcome, Written)>,
    pub tail: f64,
    pub tolerance: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Written {
    pub float: f64,
    pub fraction: Option<String>,
}

impl From<&Quantity> for Written {
    fn from(quantity: &Quantity) -> Self {
        Self { float: quantity.float, fraction: quantity.exact.as_ref().map(Fraction::to_string) }
    }
}

impl From<&Theory> for Listing {
    fn from(theory: &Theory) -> Self {
        let rows = theory.rows.iter().map(|row| (row.outcome.clone(), (&row.probability).into()));
        Self {
            mean: theory.mean.as_ref().map(Written::from),
            variance: theory.variance.as_ref().map(Written::from),
            rows: rows.collect(),
            tail: theory.tail,
            tolerance: theory.tolerance,
        }
    }
}
