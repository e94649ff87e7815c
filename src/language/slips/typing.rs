//! Slips that show only in how the text is laid out.

use super::{Slip, with_line};
use crate::parse::tokens::{Row, Token, rows};
use chancelab_core::msg;
use chancelab_core::text::Message;

pub fn slips(text: &str) -> Vec<Slip> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let mut slips = Vec::new();
    let comment = |line: &str| line.starts_with('#').then_some(0).or(line.find(" #"));
    if text.lines().any(|line| comment(line).is_some_and(|at| line[at..].trim_end().contains('\r')))
    {
        let slip = Slip::new(1, msg!("slip-line-ends")).never_meant();
        slips.push(slip.or_text(msg!("slip-mend-ends"), text.replace('\r', "\n")));
    }
    let text = text.replace('\r', "\n");
    let (rows, lines) = (rows(&text).unwrap_or_default().0, text.lines().collect::<Vec<_>>());
    for (place, row) in rows.iter().enumerate() {
        let letters: Vec<_> = lines[row.line as usize - 1].chars().collect();
        let next = rows.get(place + 1);
        if let Some(message) = empty_block(row, next) {
            let own = lines[row.line as usize - 1];
            let indent = &own[..own.len() - own.trim_start().len()];
            let mut slip = Slip::new(row.line, message);
            if let Some(next) = next {
                let inside =
                    with_line(&text, next.line, |line| format!("{indent}  {}", line.trim_start()));
                slip = slip.or_text(msg!("slip-next-inside"), inside);
            }
            slips.push(slip);
        }
        for (message, typed, meant) in
            comma_in_number(row, &letters).into_iter().chain(dash_range(row, &letters))
        {
            let mended = with_line(&text, row.line, |line| line.replacen(&typed, &meant, 1));
            slips.push(
                Slip::new(row.line, message).or_text(msg!("slip-write", meant = meant), mended),
            );
        }
    }
    slips
}

fn is(token: Option<&(Token, u32)>, words: &[&str]) -> bool {
    matches!(token, Some((Token::Bare(word), _)) if words.iter().any(|it| it.eq_ignore_ascii_case(word)))
}

fn empty_block(row: &Row, next: Option<&Row>) -> Option<Message> {
    let opens = (is(row.tokens.first(), &["if", "repeat", "otherwise", "else"])
        || is(row.tokens.get(1), &["players"]))
        && is(row.tokens.last(), &[":"]);
    // An `if` may leave everything to its `otherwise`.
    let goes_on =
        |next: &Row| next.indent > row.indent || is(next.tokens.first(), &["otherwise", "else"]);
    (opens && !next.is_some_and(goes_on)).then(|| msg!("slip-empty-block", word = row.first_word()))
}

/// The digits that touch the symbol in this column, on each side.
fn digits_around(letters: &[char], column: u32) -> [String; 2] {
    let (before, after) = letters.split_at(column as usize - 1);
    let count = before.iter().rev().take_while(|letter| letter.is_ascii_digit()).count();
    let after = after[1..].iter().take_while(|letter| letter.is_ascii_digit());
    [before[before.len() - count..].iter().collect(), after.collect()]
}

/// What is said of it, the text that was typed, and what would take its place.
type Mistyped = (Message, String, String);

/// `1,2,3` and `100,200,300` are lists. `100, 1,500` and `0,50` probably are not.
fn comma_in_number(row: &Row, letters: &[char]) -> Option<Mistyped> {
    let commas = row.tokens.iter().filter(|token| is(Some(token), &[","]));
    let sides: Vec<_> = commas.map(|(_, column)| digits_around(letters, *column)).collect();
    let has_spaced = sides.iter().any(|[_, after]| after.is_empty());
    let is_suspect = |[before, after]: &&[String; 2]| {
        let looks_whole = after.len() == 3 && before.len() < 3 || after.len() == 2 && before == "0";
        !before.is_empty()
            && after.len() > 1
            && (after.starts_with('0') || has_spaced || sides.len() == 1 && looks_whole)
    };
    let [before, after] = sides.iter().find(is_suspect)?;
    let meant = if after.len() == 3 && before != "0" {
        format!("{before}{after}")
    } else {
        format!("{before}.{after}")
    };
    Some((
        msg!("slip-comma", before = before, after = after, meant = &meant),
        format!("{before},{after}"),
        meant,
    ))
}

fn dash_range(row: &Row, letters: &[char]) -> Option<Mistyped> {
    row.tokens.windows(4).zip(4..).find_map(|(tokens, next)| {
        let [lead, (Token::Number(from), _), dash, (Token::Number(to), _)] = tokens else {
            return None;
        };
        let is_tight = digits_around(letters, dash.1).iter().all(|digits| !digits.is_empty());
        let stands_alone = !is(Some(lead), &["*", "/", "^", "+", "-"])
            && !is(row.tokens.get(next), &["*", "/", "^"]);
        let is_range = is(Some(dash), &["-"]) && from < to && from.is_whole() && to.is_whole();
        (is_range && stands_alone && (is_tight || is(Some(lead), &["is", "not", "="]))).then(|| {
            let said = msg!(
                "slip-dash",
                from = from.to_string(),
                to = to.to_string(),
                difference = &(from - to)
            );
            let typed: String =
                letters[tokens[1].1 as usize - 1..tokens[3].1 as usize - 1].iter().collect();
            let lead = if is(Some(lead), &["is", "not"]) { "one of " } else { "" };
            (said, format!("{typed}{to}"), format!("{lead}{from} to {to}"))
        })
    })
}
