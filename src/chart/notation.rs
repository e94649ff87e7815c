//! Mathematics inside messages. The page stacks fractions and raises powers.

use chancelab_core::math::Quantity;

use chancelab_core::text::{Message, Notation};

/// A fraction as written, not reduced: 27 over 216, or one formula over another.
pub fn over(top: impl Into<Message>, bottom: impl Into<Message>) -> Message {
    let (top, bottom) = (top.into(), bottom.into());
    let divides_by_fraction = matches!(&bottom, Message::Fraction(exact) if !exact.is_whole());
    if divides_by_fraction || [&top, &bottom].iter().any(|part| matches!(part, Message::Joined(_)))
    {
        return Notation::GroupedOver(top, bottom).into();
    }
    Notation::Over(top, bottom).into()
}

pub fn power(base: impl Into<Message>, exponent: impl Into<Message>) -> Message {
    let base = base.into();
    let is_bare = match &base {
        Message::Fraction(exact) | Message::Number(exact) => {
            exact.is_whole() && !exact.is_negative()
        }
        Message::Text(text) => text.chars().count() == 1 || text.starts_with('('),
        Message::Float(..) => base.size() >= Some(0.0),
        _ => false,
    };
    let base = if is_bare { base } else { Message::Joined(vec!["(".into(), base, ")".into()]) };
    Notation::Power(base, exponent.into()).into()
}

/// C(n, r).
pub fn combinations(n: impl Into<Message>, r: impl Into<Message>) -> Message {
    Notation::Choose(n.into(), r.into()).into()
}

/// The parts with a sign such as `" × "` between them.
pub fn joined(parts: impl IntoIterator<Item = Message>, between: &str) -> Message {
    let mut all = Vec::new();
    for part in parts {
        if !all.is_empty() {
            all.push(between.into());
        }
        all.push(part);
    }
    Message::Joined(all)
}

pub fn equation(sides: impl IntoIterator<Item = Message>) -> Message {
    joined(sides, " = ")
}

/// Four decimals, or more for a number that those would hide.
pub fn decimal(value: f64) -> Message {
    let is_ordinary = value == 0.0 || (1e-3..1e4).contains(&value.abs());
    if is_ordinary { Message::decimal(value, 4) } else { Message::compact(value) }
}

/// `3`, `21/2 = 10.5` or `52/27 ≈ 1.9259`, and the decimal alone if the fraction is long.
pub fn fraction_and_decimal(quantity: &Quantity) -> Message {
    match (Message::from(quantity), &quantity.exact) {
        (_, Some(exact)) if exact.is_whole() && exact.bits() < 24 => exact.into(),
        (fraction @ Message::Fraction(_), Some(exact)) if !exact.is_whole() => {
            match exact.decimal_places(4) {
                Some(_) => equation([fraction, exact.into()]),
                None => joined([fraction, quantity.float.into()], " ≈ "),
            }
        }
        (long @ Message::Math(_), _) => long,
        _ => Message::approximately(quantity),
    }
}

/// The number that `27/216` or `21/2 = 10.5` stands for. Anything else is left as it is.
pub fn bare_number(message: &Message) -> Message {
    let value = match message {
        Message::Math(notation) => match &**notation {
            Notation::Over(top, bottom) => {
                top.size().zip(bottom.size()).map(|(top, bottom)| top / bottom)
            }
            Notation::Long(_, exact) => Some(exact.to_f64()),
            _ => None,
        },
        Message::Joined(parts) => match parts.as_slice() {
            [exact @ Message::Math(_), Message::Text(sign), _] if sign == " ≈ " => {
                bare_number(exact).size()
            }
            [Message::Fraction(exact), Message::Text(sign), _]
                if [" = ", " ≈ "].contains(&&**sign) =>
            {
                Some(exact.to_f64())
            }
            _ => None,
        },
        _ => None,
    };
    value.map_or_else(|| message.clone(), Message::from)
}

pub(super) fn has_long_fraction(message: &Message) -> bool {
    in_full(message) != *message
}

pub(super) fn in_full(message: &Message) -> Message {
    message.clone().replacing(&|part| match part {
        Message::Math(notation) if let Notation::Long(_, exact) = &**notation => {
            Some(Message::Fraction(exact.clone()))
        }
        _ => None,
    })
}
