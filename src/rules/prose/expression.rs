//! Values and conditions in words.

use crate::msg;
use crate::rules::syntax::{
    ABS, Equipment, Expr, Item, Measure, OPPONENT, Operator, PAYOUT, Rules, STAKE, Step, owner,
};
use crate::text::Message;

pub fn expression(rules: &Rules, value: &Expr) -> Message {
    match value {
        Expr::Number(number) => number.into(),
        Expr::Word(text) => word(rules, text),
        Expr::Name(called) => name(called),
        Expr::Measure(taken, draw) => measure(*taken, draw),
        Expr::Count(items, draw) => {
            msg!("prose-count", items = either(rules, items), name = name(draw))
        }
        Expr::Among(left, items) => compared(rules, left, Operator::Is, either(rules, items)),
        Expr::Call(called, inner) if called == ABS => {
            msg!("prose-abs", value = operand(rules, inner, 8))
        }
        Expr::Call(table, key) => {
            msg!("prose-look-up", table = name(table), value = operand(rules, key, 8))
        }
        Expr::Ranked(taken, kept, draw) => {
            let said = if let Measure::Best(_) = taken {
                msg!("prose-best-some")
            } else {
                msg!("prose-worst-some")
            };
            said.with("kept", expression(rules, kept)).with("name", name(draw))
        }
        Expr::Not(inner) => match &**inner {
            Expr::Among(left, items) => {
                msg!("prose-none-of", left = expression(rules, left), items = either(rules, items))
            }
            _ => msg!("prose-not", condition = operand(rules, inner, 3)),
        },
        Expr::Binary(sign @ (Operator::Min | Operator::Max), left, right) => {
            let (left, right) = (operand(rules, left, 8), operand(rules, right, 8));
            match sign {
                Operator::Min => msg!("prose-smaller", left = left, right = right),
                _ => msg!("prose-larger", left = left, right = right),
            }
        }
        Expr::Binary(sign, left, right) => {
            // "and" inside "or" gets brackets too: few readers know which binds tighter.
            let repeats = matches!(**left, Expr::Binary(inner, ..) if inner == *sign);
            let tighter = sign.precedence().max(2) + 1;
            let chains = *sign != Operator::Power && (repeats || !sign.joins());
            let left = operand(rules, left, if chains { sign.precedence() } else { tighter });
            separated([left, operator(*sign), operand(rules, right, tighter)], &" ".into())
        }
    }
}

fn compared(rules: &Rules, left: &Expr, sign: Operator, right: Message) -> Message {
    separated([expression(rules, left), operator(sign), right], &" ".into())
}

/// In brackets if it binds more loosely than `least`.
fn operand(rules: &Rules, value: &Expr, least: u8) -> Message {
    let needs_brackets = match value {
        Expr::Binary(Operator::Min | Operator::Max, ..) => least > 5,
        Expr::Binary(sign, ..) => sign.precedence() < least,
        Expr::Number(number) => {
            least > 5 && number.is_negative() || least > 6 && number.decimal_places(8).is_none()
        }
        _ => false,
    };
    let read = expression(rules, value);
    if needs_brackets { Message::Joined(vec!["(".into(), read, ")".into()]) } else { read }
}

pub fn operator(sign: Operator) -> Message {
    match sign {
        Operator::Or => msg!("prose-op-or"),
        Operator::And => msg!("prose-op-and"),
        Operator::Is => msg!("prose-op-is"),
        Operator::IsNot => msg!("prose-op-is-not"),
        Operator::Less => msg!("prose-op-less"),
        Operator::AtMost => msg!("prose-op-at-most"),
        Operator::More => msg!("prose-op-more"),
        Operator::AtLeast => msg!("prose-op-at-least"),
        Operator::Plus => "+".into(),
        Operator::Minus => "−".into(),
        Operator::Times => "×".into(),
        Operator::Over => "÷".into(),
        Operator::Div => msg!("prose-op-div"),
        Operator::Mod => msg!("prose-op-mod"),
        Operator::Power => msg!("prose-op-power"),
        Operator::Min => msg!("prose-op-min"),
        Operator::Max => msg!("prose-op-max"),
    }
}

pub fn measure(taken: Measure, draw: &str) -> Message {
    let said = match taken {
        Measure::Sum => msg!("prose-sum"),
        Measure::Product => msg!("prose-product"),
        Measure::Highest => msg!("prose-highest"),
        Measure::Lowest => msg!("prose-lowest"),
        Measure::Best(kept) => msg!("prose-best", kept = kept),
        Measure::Worst(kept) => msg!("prose-worst", kept = kept),
        Measure::Alike => msg!("prose-alike"),
        Measure::Pairs => msg!("prose-pairs"),
        Measure::Different => msg!("prose-different"),
        Measure::Run => msg!("prose-run"),
        Measure::Suited => msg!("prose-suited"),
        Measure::Size => msg!("prose-size"),
    };
    said.with("name", name(draw))
}

pub fn name(called: &str) -> Message {
    match called {
        STAKE => msg!("prose-stake"),
        PAYOUT => msg!("prose-payout"),
        _ => with_owner(called, |own| msg!("prose-name", name = own)),
    }
}

/// The same, without quotation marks.
pub fn owned(called: &str) -> Message {
    with_owner(called, |own| own.into())
}

fn with_owner(called: &str, say: fn(&str) -> Message) -> Message {
    match owner(called) {
        (own, None) => say(own),
        (own, Some(OPPONENT)) => msg!("rules-of-opponent", name = say(own)),
        (own, Some(player)) => msg!(
            "rules-of-player",
            name = say(own),
            player = player.rsplit(' ').next().unwrap_or_default()
        ),
    }
}

/// The words of ordinary coins and cards are translated, unless the student uses one for something else.
pub fn word(rules: &Rules, text: &str) -> Message {
    let is_label = rules.own_labels().any(|label| label == text);
    let is_option = rules.option_words().any(|option| option == text);
    let shows_it = |name: &str| {
        Equipment::standard(name).is_some_and(|it| it.faces.iter().any(|face| face.label == text))
    };
    let is_drawn = || {
        let mut steps = rules.all_steps().into_iter();
        steps.any(|line| matches!(&line.item, Step::Draw { equipment, .. } if shows_it(equipment)))
    };
    if is_label || is_option && !is_drawn() { text.into() } else { standard_word(text) }
}

/// A word of the ordinary coins and cards, in the reader's language.
pub fn standard_word(text: &str) -> Message {
    match text {
        "heads" => msg!("prose-heads"),
        "tails" => msg!("prose-tails"),
        "hearts" => msg!("prose-hearts"),
        "diamonds" => msg!("prose-diamonds"),
        "clubs" => msg!("prose-clubs"),
        "spades" => msg!("prose-spades"),
        "red" => msg!("prose-red"),
        "black" => msg!("prose-black"),
        "face" => msg!("prose-face"),
        "ace" => msg!("prose-ace"),
        "jack" => msg!("prose-jack"),
        "queen" => msg!("prose-queen"),
        "king" => msg!("prose-king"),
        "odd" => msg!("prose-odd"),
        "even" => msg!("prose-even"),
        _ => text.into(),
    }
}

/// The word behind a message, if it is one of those.
pub fn as_standard_word(message: &Message) -> Option<&str> {
    let Message::Key(key, parts) = message else { return None };
    key.strip_prefix("prose-").filter(|_| parts.is_empty())
}

/// "2, 3 or 10 to 12".
pub fn either(rules: &Rules, items: &[Item]) -> Message {
    let read = |item: &Item| match item {
        Item::Number(number) => number.into(),
        Item::Range(low, high) => msg!("prose-range", low = *low, high = *high),
        Item::Word(text) => word(rules, text),
        Item::Name(called) => name(called),
        Item::Calculated(value, None) => operand(rules, value, 8),
        Item::Calculated(low, Some(high)) => {
            msg!("prose-range", low = operand(rules, low, 8), high = operand(rules, high, 8))
        }
    };
    match items {
        [first @ .., last] if !first.is_empty() => {
            let first = separated(first.iter().map(read), &", ".into());
            msg!("prose-either", first = first, last = read(last))
        }
        _ => items.first().map(read).unwrap_or_default(),
    }
}

pub(super) fn separated(parts: impl IntoIterator<Item = Message>, between: &Message) -> Message {
    Message::Joined(parts.into_iter().flat_map(|part| [between.clone(), part]).skip(1).collect())
}
