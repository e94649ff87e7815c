//! An option such as `Heads`, `pile` or `impair` means a word of the ordinary coins, cards or
//! numbers. What these mean is part of the language's version, so they are not in the catalogue.

use super::syntax::{Equipment, Rules};

const FRENCH: [(&str, &str); 16] = [
    ("heads", "face"),
    ("tails", "pile"),
    ("hearts", "cœur"),
    ("hearts", "coeur"),
    ("diamonds", "carreau"),
    ("clubs", "trèfle"),
    ("spades", "pique"),
    ("red", "rouge"),
    ("black", "noir"),
    ("face", "figure"),
    ("ace", "as"),
    ("jack", "valet"),
    ("queen", "dame"),
    ("king", "roi"),
    ("odd", "impair"),
    ("even", "pair"),
];

/// These are English words too, so they are French only beside their opposites.
const OPPOSITES: [(&str, &str); 2] = [("face", "pile"), ("pair", "impair")];

/// In small letters, and singular.
fn plain(word: &str) -> String {
    let mut word = word.to_lowercase();
    if word.len() > 2 && word.ends_with(['s', 'x']) {
        word.pop();
    }
    word
}

/// The standard word that this is a way to write, given the other words beside it.
pub fn standard_for(typed: &str, beside: &[&str]) -> Option<&'static str> {
    let typed = plain(typed);
    let lacks = |opposite: &str| beside.iter().all(|word| plain(word) != opposite);
    let is_english = OPPOSITES.iter().any(|&(word, opposite)| word == typed && lacks(opposite));
    let in_french = FRENCH.iter().find(|(_, french)| !is_english && *french == typed);
    let found = in_french.or_else(|| FRENCH.iter().find(|(english, _)| plain(english) == typed));
    found.map(|(english, _)| *english)
}

/// A standard word in each language.
pub fn spellings_of(standard: &str) -> impl Iterator<Item = &'static str> {
    FRENCH
        .iter()
        .filter(move |(english, _)| *english == standard)
        .flat_map(|&(english, french)| [english, french])
}

/// The standard words, and the game's own labels, that its options write in their own way.
#[derive(Clone, Default)]
pub struct Spellings(Vec<(String, String)>);

impl Spellings {
    pub fn of(rules: &Rules) -> Self {
        let labels: Vec<_> = rules.own_labels().collect();
        let options: Vec<_> = rules.option_words().collect();
        let respelled = |typed: &&str| {
            let in_other_capitals =
                labels.iter().find(|label| label.to_lowercase() == typed.to_lowercase());
            if let Some(label) =
                in_other_capitals.filter(|it| !labels.contains(typed) && !options.contains(it))
            {
                return Some(((*label).to_owned(), (*typed).to_owned()));
            }
            let standard = standard_for(typed, &options)?;
            let is_own = labels.contains(typed) || labels.contains(&standard);
            (!is_own && !options.contains(&standard))
                .then(|| (standard.to_owned(), (*typed).to_owned()))
        };
        Self(options.iter().filter_map(respelled).collect())
    }

    /// Whether a word means `odd` or `even`.
    pub fn is_parity(&self, word: &str) -> bool {
        Equipment::NUMBER_WORDS.iter().any(|parity| self.own(parity) == self.own(word))
    }

    /// A word as this game writes it.
    pub fn own<'a>(&'a self, word: &'a str) -> &'a str {
        self.0.iter().find(|(standard, _)| standard == word).map_or(word, |(_, own)| own)
    }
}
