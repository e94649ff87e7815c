use super::graph::Graph;
use chancelab_core::math::{Fraction, Quantity};

/// A fraction or a float: each algorithm is written once for both.
pub trait Number: Clone + Default + PartialEq + Into<Quantity> {
    /// About how many float operations one of its own costs.
    const COST: usize;

    fn one() -> Self;
    fn of(value: &Fraction) -> Self;
    fn chances(graph: &Graph) -> &[Self];
    fn add(&mut self, other: &Self);
    fn times(&self, other: &Self) -> Self;
    fn over(&self, other: &Self) -> Self;
    fn float(&self) -> f64;
    /// How long it is to write; 0 for a float.
    fn bits(&self) -> usize;

    fn is_zero(&self) -> bool {
        *self == Self::default()
    }
}

impl Number for f64 {
    const COST: usize = 1;

    fn one() -> Self {
        1.0
    }

    fn of(value: &Fraction) -> Self {
        value.to_f64()
    }

    fn chances(graph: &Graph) -> &[Self] {
        &graph.float_chances
    }

    fn add(&mut self, other: &Self) {
        *self += other;
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn over(&self, other: &Self) -> Self {
        self / other
    }

    fn float(&self) -> f64 {
        *self
    }

    fn bits(&self) -> usize {
        0
    }
}

impl Number for Fraction {
    const COST: usize = 1_000;

    fn one() -> Self {
        Self::ONE
    }

    fn of(value: &Fraction) -> Self {
        value.clone()
    }

    fn chances(graph: &Graph) -> &[Self] {
        &graph.chances
    }

    fn add(&mut self, other: &Self) {
        *self = if Fraction::is_zero(self) { other.clone() } else { &*self + other };
    }

    fn times(&self, other: &Self) -> Self {
        if *self == Self::ONE { other.clone() } else { self * other }
    }

    fn over(&self, other: &Self) -> Self {
        self / other
    }

    fn float(&self) -> f64 {
        self.to_f64()
    }

    fn bits(&self) -> usize {
        Fraction::bits(self)
    }
}
