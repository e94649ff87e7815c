//! Fractions and counting.

mod counting;
mod fraction;
mod quantity;

pub use counting::choose;
pub use dashu_int::UBig as Natural;
pub use fraction::Fraction;
pub use quantity::{NEARLY_CERTAIN, Quantity};
