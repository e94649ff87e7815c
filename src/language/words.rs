//! Which bare words are names, and which are labels.

use super::syntax::{Equipment, PAYOUT, Rules, STAKE, WIN, WINNER};

/// Words that hold a line together, and so cannot be names.
const RESERVED: [&str; 20] = [
    "and",
    "or",
    "not",
    "is",
    "of",
    "in",
    "to",
    "as",
    "from",
    "if",
    "otherwise",
    "for",
    "div",
    "mod",
    "times",
    "until",
    "with",
    "chance",
    "worth",
    "return",
];

pub fn starts_word(letter: char) -> bool {
    letter.is_alphabetic() || letter == '_'
}

pub fn continues_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Whether this can name a draw, a value, a choice or equipment.
pub fn is_name(text: &str) -> bool {
    text.starts_with(starts_word) && text.chars().all(continues_word) && !RESERVED.contains(&text)
}

#[derive(Default)]
pub struct Vocabulary {
    pub names: Vec<String>,
    /// The labels of faces and options.
    pub labels: Vec<String>,
    pub equipment: Vec<String>,
    pub settings: Vec<String>,
}

impl Vocabulary {
    pub fn of(rules: &Rules) -> Self {
        let mut names = vec![STAKE.to_owned(), PAYOUT.to_owned()];
        let standard = Equipment::STANDARD.into_iter().filter_map(Equipment::standard);
        let mut labels: Vec<_> = standard.flat_map(|equipment| equipment.words()).collect();
        labels.extend(rules.own_labels().chain(rules.option_words()).map(String::from));
        let defined = rules.all_steps().into_iter().filter_map(|line| line.item.defines());
        names.extend(defined.map(String::from));
        let equipment = rules.equipment.iter().map(|own| own.item.name.clone()).collect();
        let settings: Vec<_> = rules.settings.iter().map(|line| line.item.name.clone()).collect();
        names.extend(settings.iter().cloned());
        names.extend(
            rules.can_be_won().then(|| [WIN, WINNER].map(String::from)).into_iter().flatten(),
        );
        Self { names, labels, equipment, settings }
    }

    /// Whether this word means a label when it is written without quotes.
    pub fn is_label(&self, word: &str) -> bool {
        let among = |words: &[String]| words.iter().any(|known| known == word);
        is_name(word) && !among(&self.names) && among(&self.labels)
    }
}
