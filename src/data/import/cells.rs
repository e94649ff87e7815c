//! What one cell says: its words and its number.

use super::Grid;
use chancelab_core::math::Fraction;
use chancelab_core::text::read_number;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// No outcome, count or heading is longer.
const LONGEST_CELL: usize = 300;

const UNITS: &str = "counter counters jeton jetons point points pt pts dollar dollars cad usd krw \
    time times fois turn turns tour tours play plays partie parties";

/// A file's decimal mark.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Point,
    Comma,
}

impl Mark {
    /// A comma, if some cell has one that cannot be separating thousands.
    pub fn of(grid: &Grid) -> Self {
        let shows_comma = |cell: &str| {
            let bare = cell.trim_matches(|symbol: char| "+-−$€% \u{a0}\u{202f}".contains(symbol));
            bare.split_once(',').is_some_and(|(whole, decimals)| {
                is_digits(whole) && is_digits(decimals) && (decimals.len() != 3 || whole == "0")
            })
        };
        if grid.opening().any(shows_comma) { Self::Comma } else { Self::Point }
    }
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `word` is in a list written with spaces.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// Lower-case words without accents or punctuation; digits stand apart from letters.
pub fn words(cell: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    for symbol in cell.chars().take(LONGEST_CELL).map(narrow).flat_map(char::to_lowercase).nfd() {
        let last = words.last_mut().expect("there is always a word");
        if is_combining_mark(symbol) {
            continue;
        }
        let is_sign = matches!(symbol, '%' | '#' | '\u{2600}'..='\u{27bf}' | '\u{1f300}'..);
        if is_sign {
            words.extend([symbol.to_string(), String::new()]);
        } else if !symbol.is_alphanumeric() {
            words.push(String::new());
        } else if symbol == 'œ' {
            last.push_str("oe");
        } else if last.ends_with(char::is_numeric) == symbol.is_numeric() {
            last.push(symbol);
        } else {
            words.push(symbol.to_string());
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// A plain number or an amount. Percentages, fractions and dates are none.
pub fn number(cell: &str, mark: Mark) -> Option<Fraction> {
    if let Ok(whole) = cell.parse::<i64>() {
        return Some(whole.into());
    }
    if cell.len() > LONGEST_CELL {
        return None;
    }
    let text: String =
        cell.chars().map(narrow).filter(|&symbol| !"$€£₩".contains(symbol)).collect();
    let text =
        text.trim_matches(|symbol: char| symbol.is_whitespace() || "'\"[]{}•*".contains(symbol));
    let text = match text.rsplit_once(char::is_whitespace) {
        Some((amount, unit)) if is_among(&unit.to_lowercase(), UNITS) => amount,
        _ => text,
    };
    // Accountants write a loss in brackets.
    let loss = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let text = loss.unwrap_or(text).trim().trim_end_matches('.').replace("- ", "-");
    if text.contains(['%', '/']) {
        return None;
    }
    let has_thousands = || text.split('.').skip(1).all(|group| group.len() == 3);
    let size = match mark {
        Mark::Comma if text.contains(',') => {
            let plain = text.replace(['.', ' ', '\u{a0}', '\u{202f}'], "").replace(',', ".");
            Fraction::parse(&plain.replace(['−', '–'], "-")).or_else(|| read_number(&text))
        }
        Mark::Comma if has_thousands() && !text.starts_with('0') => {
            read_number(&text.replace('.', ""))
        }
        _ => read_number(&text),
    }?;
    Some(if loss.is_some() { -size } else { size })
}

pub fn count(cell: &str, mark: Mark) -> Option<u64> {
    tally(cell).or_else(|| number(cell, mark)?.to_i64()?.try_into().ok())
}

/// Tally marks. Four strokes with more after them may be a five that lost its bar, and are none.
pub fn tally(cell: &str) -> Option<u64> {
    let stroke = |symbol| match symbol {
        '|' | '/' | '\\' | 'I' | 'l' | '丨' | '𝍷' => Some(1),
        '卌' | '𝍸' => Some(5),
        _ => None,
    };
    let groups =
        cell.split_whitespace().map(|group| group.chars().map(stroke).sum::<Option<u64>>());
    let groups: Vec<_> = groups.collect::<Option<_>>()?;
    (!groups.split_last()?.1.contains(&4)).then(|| groups.iter().sum())
}

/// Enough of a cell to quote in a message.
pub fn excerpt(cell: &str) -> String {
    const MOST: usize = 40;
    let visible = cell.chars().map(|symbol| if symbol.is_control() { ' ' } else { symbol });
    visible.take(MOST).chain(cell.chars().nth(MOST).map(|_| '…')).collect()
}

/// The ASCII form of a full-width character.
fn narrow(symbol: char) -> char {
    match symbol {
        '！'..='～' => char::from_u32(symbol as u32 - 0xfee0).unwrap_or(symbol),
        _ => symbol,
    }
}
