//! What each operator of arithmetic means, in a setting's formula and in play alike.

use crate::limits;
use crate::syntax::Operator;
use chancelab_core::math::Fraction;
use chancelab_core::msg;
use chancelab_core::text::Message;

/// Why a calculation has no value.
#[derive(Clone, Debug)]
pub enum Fault {
    Wrong(Message),
    Huge,
}

pub fn arithmetic(
    left: &Fraction,
    operator: Operator,
    right: &Fraction,
) -> Result<Fraction, Fault> {
    let over = |top: &Fraction, bottom: &Fraction| {
        top.over(bottom).ok_or_else(|| Fault::Wrong(msg!("rules-divides-by-zero")))
    };
    let result = match operator {
        Operator::Plus => left + right,
        Operator::Minus => left - right,
        Operator::Min => left.min(right).clone(),
        Operator::Max => left.max(right).clone(),
        Operator::Over => over(left, right)?,
        Operator::Div => over(left, right)?.floor(),
        Operator::Mod => left - over(left, right)?.floor() * right,
        Operator::Power if !right.is_whole() => {
            return Err(Fault::Wrong(msg!("rules-whole-power", power = right)));
        }
        Operator::Power => {
            let size = right.abs().to_i64().and_then(|size| u32::try_from(size).ok());
            let fits =
                |size: &u32| (left.bits() as u64 - 1) * u64::from(*size) <= limits::BITS as u64;
            let power = left.pow(size.filter(fits).ok_or(Fault::Huge)?);
            if right.is_negative() { over(&Fraction::ONE, &power)? } else { power }
        }
        _ => left * right,
    };
    if result.bits() > limits::BITS { Err(Fault::Huge) } else { Ok(result) }
}
