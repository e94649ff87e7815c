//! Splits the text into lines of tokens.

use crate::limits;
use crate::syntax::Place;
use crate::words::{continues_word, starts_word};
use chancelab_core::math::Fraction;
use chancelab_core::model::Error;
use chancelab_core::msg;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// A word or a symbol.
    Bare(String),
    Quoted(String),
    Number(Fraction),
}

/// A line that is not blank.
pub struct Row {
    pub line: u32,
    pub indent: usize,
    /// The comments above it and at its end.
    pub note: String,
    /// Each with its column.
    pub tokens: Vec<(Token, u32)>,
    pub end_column: u32,
}

impl Row {
    pub fn first_word(&self) -> &str {
        if let Token::Bare(word) = &self.tokens[0].0 { word } else { "" }
    }
}

/// Each way to write a symbol, the longer first, and the token that it stands for.
const SYMBOLS: [(&str, &str); 23] = [
    ("<=", "<="),
    (">=", ">="),
    ("!=", "!="),
    ("==", "="),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("×", "*"),
    ("÷", "/"),
    ("−", "-"),
    ("–", "-"),
    ("<", "<"),
    (">", ">"),
    ("=", "="),
    ("+", "+"),
    ("-", "-"),
    ("*", "*"),
    ("/", "/"),
    ("^", "^"),
    ("(", "("),
    (")", ")"),
    (",", ","),
    (":", ":"),
];

/// The rows, and the comment that follows the last of them.
pub fn rows(text: &str) -> Result<(Vec<Row>, String), Error> {
    let mut rows = Vec::new();
    let mut notes = Vec::new();
    for (line, source) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        let mut scanner = Scanner { rest: source, place: Place { line, column: 1 } };
        let margin = scanner.take_while(char::is_whitespace);
        let indent = margin.chars().map(|blank| if blank == '\t' { 4 } else { 1 }).sum();
        let mut tokens = Vec::new();
        while !scanner.rest.is_empty() && !scanner.rest.starts_with('#') {
            let column = scanner.place.column;
            tokens.push((scanner.token(tokens.last().map(|(token, _)| token))?, column));
            scanner.take_while(char::is_whitespace);
            scanner.skip_ornaments(matches!(tokens.last(), Some((Token::Number(_), _))));
        }
        if let Some(comment) = scanner.rest.strip_prefix('#') {
            notes.push(comment.strip_prefix(' ').unwrap_or(comment));
        }
        if !tokens.is_empty() {
            let note = std::mem::take(&mut notes).join("\n");
            rows.push(Row { line, indent, note, tokens, end_column: scanner.place.column });
        }
    }
    Ok((rows, notes.join("\n")))
}

#[derive(Clone, Copy)]
struct Scanner<'a> {
    rest: &'a str,
    place: Place,
}

impl<'a> Scanner<'a> {
    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        self.place.column += taken.chars().count() as u32;
        taken
    }

    fn take_while(&mut self, wanted: fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|letter| !wanted(letter)).unwrap_or(self.rest.len()))
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.rest.starts_with(text);
        if found {
            self.take(text.len());
        }
        found
    }

    /// Passes over the `$` of `2$`, and a full stop that ends the line.
    fn skip_ornaments(&mut self, follows_number: bool) {
        let mut ahead = *self;
        if follows_number
            && ahead.eat("$")
            && (ahead.is_at_full_stop() || !ahead.rest.starts_with(is_numeric))
        {
            ahead.take_while(char::is_whitespace);
            *self = ahead;
        }
        if self.is_at_full_stop() {
            self.take_while(|letter| letter != '#');
        }
    }

    fn is_at_full_stop(&self) -> bool {
        let after = self.rest.strip_prefix('.').map(str::trim_start);
        after.is_some_and(|after| after.is_empty() || after.starts_with('#'))
    }

    fn token(&mut self, previous: Option<&Token>) -> Result<Token, Error> {
        if self.rest.starts_with(starts_word) {
            return Ok(Token::Bare(self.take_while(continues_word).to_owned()));
        }
        if self.rest.starts_with(['"', '“']) {
            return self.quoted();
        }
        if self.eat("$") || self.rest.starts_with(is_numeric) {
            return self.number(previous);
        }
        match SYMBOLS.iter().find(|(written, _)| self.eat(written)) {
            Some((_, symbol)) => Ok(Token::Bare((*symbol).to_owned())),
            None => {
                let symbol: String = self.rest.chars().take(1).collect();
                Err(self.place.fault(msg!("rules-stray-symbol", symbol = symbol)))
            }
        }
    }

    fn quoted(&mut self) -> Result<Token, Error> {
        let is_curly = self.rest.starts_with('“');
        let mut letters = self.rest.chars();
        letters.next();
        let mut text = String::new();
        while let Some(letter) = letters.next() {
            if letter == '"' || (is_curly && letter == '”') {
                self.take(self.rest.len() - letters.as_str().len());
                return Ok(Token::Quoted(text));
            }
            text.extend(match letter {
                '\\' => letters.next().map(|escaped| if escaped == 'n' { '\n' } else { escaped }),
                _ => Some(letter),
            });
        }
        Err(self.place.fault(msg!("rules-open-quote")))
    }

    fn decimal(&mut self) -> Result<Fraction, Error> {
        let place = self.place;
        let digits = self.take_while(is_numeric);
        if digits.len() > limits::DIGITS {
            return Err(place.fault(msg!("rules-long-number", most = limits::DIGITS)));
        }
        Fraction::parse(digits)
            .or_else(|| Fraction::parse(digits.strip_suffix('.')?))
            .ok_or_else(|| place.fault(msg!("rules-bad-number")))
    }

    fn number(&mut self, previous: Option<&Token>) -> Result<Token, Error> {
        let top = self.decimal()?;
        if self.eat("%") {
            return Ok(Token::Number(top / Fraction::from(100)));
        }
        // `1/6` is one number, unless that would change the order of operations: `x/2/3`, `1/2^n`.
        let binds = |symbol: &str| ["/", "^", "div", "mod"].contains(&symbol);
        let mut ahead = *self;
        if !matches!(previous, Some(Token::Bare(symbol)) if binds(symbol))
            && ahead.eat("/")
            && let Some(fraction) = ahead.decimal().ok().and_then(|bottom| top.over(&bottom))
            && !ahead.rest.trim_start().starts_with(['^', '%'])
        {
            *self = ahead;
            return Ok(Token::Number(fraction));
        }
        Ok(Token::Number(top))
    }
}

fn is_numeric(letter: char) -> bool {
    letter.is_ascii_digit() || letter == '.'
}
