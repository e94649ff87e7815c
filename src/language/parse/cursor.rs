//! Reads the tokens of one line.

use super::tokens::{Row, Token};
use crate::syntax::{OPPONENT, PLAYER, Place};
use crate::words::{Vocabulary, is_name, starts_word};
use chancelab_core::math::Fraction;
use chancelab_core::model::Error;
use chancelab_core::msg;
use chancelab_core::text::{Message, nearest};

pub struct Cursor<'a> {
    pub row: &'a Row,
    pub vocabulary: &'a Vocabulary,
    pub at: usize,
    pub operators: usize,
    /// The language's own words may have capitals.
    pub ignores_case: bool,
}

impl<'a> Cursor<'a> {
    pub fn place(&self) -> Place {
        let column = self.row.tokens.get(self.at).map_or(self.row.end_column, |token| token.1);
        Place { line: self.row.line, column }
    }

    pub fn ahead(&self, distance: usize) -> Option<&'a Token> {
        self.row.tokens.get(self.at + distance).map(|(token, _)| token)
    }

    /// The word or symbol this far ahead; empty if something else is there.
    pub fn bare(&self, distance: usize) -> &'a str {
        match self.ahead(distance) {
            Some(Token::Bare(word)) => word,
            _ => "",
        }
    }

    /// Whether this word of the language is this far ahead.
    pub fn says(&self, distance: usize, word: &str) -> bool {
        let found = self.bare(distance);
        found == word || self.ignores_case && found.eq_ignore_ascii_case(word)
    }

    /// Whether this word of the language comes anywhere before the next colon.
    pub fn has(&self, word: &str) -> bool {
        let ahead = (0..self.row.tokens.len() - self.at).take_while(|&it| !self.says(it, ":"));
        ahead.into_iter().any(|distance| self.says(distance, word))
    }

    pub fn is_at_setting(&self) -> bool {
        self.vocabulary.settings.iter().any(|name| name == self.bare(0))
    }

    /// Whether `of opponent` or `of player 2` is this far ahead.
    pub fn is_at_owner(&self, distance: usize) -> bool {
        let is_numbered = matches!(self.ahead(distance + 2), Some(Token::Number(_)));
        self.says(distance, "of")
            && (self.says(distance + 1, OPPONENT) || self.says(distance + 1, PLAYER) && is_numbered)
    }

    /// A name, with whose it is if that follows.
    pub fn owned_name(&mut self) -> Result<String, Error> {
        let name = self.name()?;
        Ok(if !self.is_at_owner(0) {
            name
        } else if self.eat("of opponent") {
            format!("{name} of {OPPONENT}")
        } else {
            self.at += 2;
            format!("{name} of {PLAYER} {}", self.whole::<u32>()?)
        })
    }

    pub fn is_done(&self) -> bool {
        self.ahead(0).is_none()
    }

    /// Passes over a phrase, if all of it comes next.
    pub fn eat(&mut self, phrase: &str) -> bool {
        let found = phrase.split(' ').enumerate().all(|(index, word)| self.says(index, word));
        if found {
            self.at += phrase.split(' ').count();
        }
        found
    }

    pub fn expect(&mut self, phrase: &str) -> Result<(), Error> {
        if self.eat(phrase) {
            Ok(())
        } else {
            Err(self.wanted(msg!("rules-quoted", text = phrase)))
        }
    }

    fn found(&self) -> Option<String> {
        let text = match self.ahead(0)? {
            Token::Bare(text) | Token::Quoted(text) => text.clone(),
            Token::Number(number) => number.to_string(),
        };
        Some(text.chars().take(40).collect())
    }

    pub fn wanted(&self, wanted: Message) -> Error {
        self.place().fault(match self.found() {
            Some(found) => msg!("rules-wanted", wanted = wanted, found = found),
            None => msg!("rules-wanted-at-end", wanted = wanted),
        })
    }

    /// What comes next is none of the `known` words.
    pub fn unknown(&self, known: &[&str]) -> Error {
        let (typed, all) = (self.found().unwrap_or_default(), known.join(", "));
        self.place().fault(match nearest(&typed, known.iter().copied()) {
            Some(guess) => msg!("rules-unknown-guess", typed = &typed, guess = guess),
            None => msg!("rules-unknown-keyword", typed = typed, known = all),
        })
    }

    pub fn finish(&self) -> Result<(), Error> {
        match self.found() {
            None => Ok(()),
            Some(found) if found == "," => Err(self.place().fault(msg!("rules-stray-comma"))),
            Some(found) => Err(self.place().fault(msg!("rules-left-over", found = found))),
        }
    }

    pub fn name(&mut self) -> Result<String, Error> {
        let word = self.bare(0);
        if is_name(word) {
            self.at += 1;
            Ok(word.to_owned())
        } else if word.starts_with(starts_word) {
            Err(self.place().fault(msg!("rules-reserved", name = word)))
        } else {
            Err(self.wanted(msg!("rules-a-name")))
        }
    }

    pub fn quoted(&mut self) -> Option<String> {
        let Some(Token::Quoted(text)) = self.ahead(0) else { return None };
        self.at += 1;
        Some(text.clone())
    }

    /// A word, with or without quotes.
    pub fn label(&mut self) -> Option<String> {
        self.quoted().or_else(|| self.name().ok())
    }

    pub fn is_at_number(&self) -> bool {
        matches!(self.ahead(usize::from(self.bare(0) == "-")), Some(Token::Number(_)))
    }

    pub fn number(&mut self) -> Result<Fraction, Error> {
        let is_negative = self.eat("-");
        let Some(Token::Number(size)) = self.ahead(0) else {
            return Err(self.wanted(msg!("rules-a-number")));
        };
        self.at += 1;
        Ok(if is_negative { -size } else { size.clone() })
    }

    pub fn whole<T: TryFrom<i64>>(&mut self) -> Result<T, Error> {
        let start = self.at;
        self.number()?.to_i64().and_then(|whole| whole.try_into().ok()).ok_or_else(|| {
            self.at = start;
            self.wanted(msg!("rules-a-whole-number"))
        })
    }
}
