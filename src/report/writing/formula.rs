//! A typed formula, by the grammar of AsciiMath. Our own tokens keep `P(win)` and `0,5` whole.

use asciimath_parser::tree::{Expression, Intermediate, Script, ScriptFunc, Simple};
use asciimath_parser::{Token, parse_tokens};

use chancelab_core::text::{Message, Notation};
use chart::combinations;

const LONGEST: usize = 400;

/// What is typed, and what is shown. The longer of two that begin alike comes first.
const SIGNS: [(&str, &str); 21] = [
    ("xx", " × "),
    ("-:", " ÷ "),
    ("<=", " ≤ "),
    (">=", " ≥ "),
    ("!=", " ≠ "),
    ("~~", " ≈ "),
    ("~=", " ≈ "),
    ("...", "…"),
    ("~", " ≈ "),
    ("≈", " ≈ "),
    ("=", " = "),
    ("<", " < "),
    (">", " > "),
    ("≤", " ≤ "),
    ("≥", " ≥ "),
    ("*", " × "),
    ("×", " × "),
    ("÷", " ÷ "),
    ("+", " + "),
    (",", ", "),
    (";", "; "),
];
const NAMES: [(&str, &str); 6] =
    [("pi", "π"), ("sigma", "σ"), ("mu", "μ"), ("chi", "χ"), ("sum", "Σ "), ("somme", "Σ ")];
const ROOTS: [&str; 3] = ["sqrt", "racine", "√"];

/// `None` if a bracket or an operand is missing.
pub fn read(typed: &str) -> Option<Message> {
    let tokens = (typed.chars().count() <= LONGEST).then(|| tokens(typed))?;
    let is_open =
        |token: Option<&(&str, Token)>| token.is_none_or(|it| ["+", "-", "*", "="].contains(&it.0));
    if is_open(tokens.last()) {
        return None;
    }
    Some(Notation::Typed(expression(&parse_tokens(tokens))?).into())
}

fn tokens(mut rest: &str) -> Vec<(&str, Token)> {
    let mut tokens = Vec::new();
    while let Some(first) = rest.trim_start().chars().next() {
        rest = rest.trim_start();
        let marked = |end: usize| {
            end + usize::from(rest[end..].starts_with(['!', '%']) && !rest[end..].starts_with("!="))
        };
        let (length, token) = match first {
            _ if rest.starts_with("-:") || rest.starts_with("xx") => (2, Token::Operator),
            '.' | ',' if starts_decimal(rest, tokens.last()) => {
                (marked(number_length(rest)), Token::Number)
            }
            '(' | '[' => (1, Token::OpenBracket),
            ')' | ']' => (marked(1), Token::CloseBracket),
            '/' => (1, Token::Frac),
            '^' => (1, Token::Super),
            '_' => (1, Token::Sub),
            '-' | '−' => (first.len_utf8(), Token::Sign),
            '√' => (first.len_utf8(), Token::Unary),
            '0'..='9' | '$' => (marked(number_length(rest)), Token::Number),
            _ if first.is_alphabetic() => {
                let length = name_length(rest);
                let applies = ROOTS.contains(&&rest[..length]) || rest[length..].starts_with('(');
                if applies { (length, Token::Unary) } else { (marked(length), Token::Ident) }
            }
            _ => {
                let sign = SIGNS.iter().find(|(typed, _)| rest.starts_with(typed));
                (sign.map_or(first.len_utf8(), |(typed, _)| typed.len()), Token::Operator)
            }
        };
        tokens.push((&rest[..length], token));
        rest = &rest[length..];
    }
    tokens
}

/// As in `1/.5`. After a value, the mark is a comma or a full stop.
fn starts_decimal(text: &str, before: Option<&(&str, Token)>) -> bool {
    let follows_value =
        before.is_some_and(|it| matches!(it.1, Token::Number | Token::Ident | Token::CloseBracket));
    !follows_value && text[1..].starts_with(|next: char| next.is_ascii_digit())
}

fn number_length(text: &str) -> usize {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut length = 1 + digits(&text[1..]);
    loop {
        let rest = &text[length..];
        let decimals = rest.strip_prefix(['.', ',']).filter(|it| digits(it) > 0);
        let thousands = rest.strip_prefix([' ', '\u{a0}', '\u{202f}']).filter(|it| digits(it) == 3);
        let Some(more) = decimals.or(thousands) else { return length };
        length = text.len() - more.len() + digits(more);
    }
}

/// A word, with any that follow it, as in `at least one`.
fn name_length(text: &str) -> usize {
    let word = |text: &str| text.find(|it: char| !it.is_alphabetic()).unwrap_or(text.len());
    let is_plain = |word: &str| {
        !["", "xx"].contains(&word) && !ROOTS.contains(&word) && NAMES.iter().all(|it| it.0 != word)
    };
    let mut length = word(text);
    while let Some(next) = text[length..].strip_prefix(' ')
        && is_plain(&text[..length])
        && is_plain(&next[..word(next)])
        && !next[word(next)..].starts_with('(')
    {
        length += 1 + word(next);
    }
    length
}

fn expression(parts: &Expression) -> Option<Message> {
    let part = |part: &Intermediate| match part {
        Intermediate::ScriptFunc(one) => scripted(one),
        Intermediate::Frac(it) => {
            Some(Notation::Over(scripted(&it.numer)?, scripted(&it.denom)?).into())
        }
        Intermediate::Space(_) => Some(Message::default()),
    };
    parts.iter().map(part).collect::<Option<_>>().map(Message::Joined)
}

fn scripted(part: &ScriptFunc) -> Option<Message> {
    let power = |base, high| Some(Message::from(Notation::Power(base, simple(high)?)));
    let index = |base, low| Some(Message::from(Notation::Index(base, simple(low)?)));
    match part {
        ScriptFunc::Signed(it) => Some(Message::Joined(vec!["−".into(), scripted(it.operand())?])),
        ScriptFunc::Func(_) => None,
        ScriptFunc::Simple(it) => match (simple(&it.simple)?, &it.script) {
            (base, Script::None) => Some(base),
            (base, Script::Super(high)) => power(base, high),
            (base, Script::Sub(low)) => index(base, low),
            (base, Script::Subsuper(low, high)) => power(index(base, low)?, high),
        },
    }
}

fn simple(part: &Simple) -> Option<Message> {
    let shown = |all: &[(&str, &str)], typed: &str| {
        all.iter().find(|it| it.0 == typed).map_or(typed, |it| it.1).into()
    };
    Some(match part {
        Simple::Number(text) | Simple::Text(text) => (*text).into(),
        Simple::Ident(name) => shown(&NAMES, name),
        Simple::Operator(sign) => shown(&SIGNS, sign),
        Simple::Sign(_) => " − ".into(),
        Simple::Signed(it) => Message::Joined(vec!["−".into(), simple(it.operand())?]),
        Simple::Unary(it) if ROOTS.contains(&it.op) => Notation::Root(simple(it.arg())?).into(),
        Simple::Unary(it) => match it.arg() {
            Simple::Group(group)
                if it.op == "C"
                    && group.right_bracket == ")"
                    && let Some(choice) = choice(&group.expr) =>
            {
                choice
            }
            other => Message::Joined(vec![shown(&NAMES, it.op), simple(other)?]),
        },
        Simple::Group(it) if !it.left_bracket.is_empty() && !it.right_bracket.is_empty() => {
            Message::Joined(vec![
                it.left_bracket.into(),
                expression(&it.expr)?,
                it.right_bracket.into(),
            ])
        }
        _ => return None,
    })
}

/// The two parts of `C(n, r)`, whose comma may have been taken for a decimal mark.
fn choice(inside: &Expression) -> Option<Message> {
    let Message::Joined(parts) = expression(inside)? else { return None };
    let mut sides = vec![Vec::new()];
    for part in parts {
        match &part {
            Message::Text(text) if let Some((before, after)) = text.split_once([',', ';']) => {
                sides.last_mut()?.push(before.into());
                sides.push(vec![after.trim().into()]);
            }
            _ => sides.last_mut()?.push(part),
        }
    }
    let [n, r] = sides.try_into().ok()?;
    Some(combinations(Message::Joined(n), Message::Joined(r)))
}
