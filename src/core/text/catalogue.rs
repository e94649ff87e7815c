//! The files in `www/translations`: one `key = text with {arguments}` a line. A key that has
//! `.one` and `.other` forms picks between them by its `count` argument.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::sync::OnceLock;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    En,
    Fr,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::En, Self::Fr];

    /// Reads a tag such as `fr` or `fr-CA`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let code = tag.split(['-', '_']).next()?;
        Self::ALL.into_iter().find(|known| known.tag().eq_ignore_ascii_case(code))
    }

    pub fn tag(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::Fr => "fr",
        }
    }

    pub(super) fn is_singular(self, count: f64) -> bool {
        match self {
            Self::En => count.abs() == 1.0,
            Self::Fr => count.abs() < 2.0,
        }
    }
}

thread_local!(static CURRENT: Cell<Language> = const { Cell::new(Language::En) });

/// The language in which this thread words messages.
pub fn language() -> Language {
    CURRENT.get()
}

pub fn set_language(language: Language) {
    CURRENT.set(language);
}

static SOURCES: [OnceLock<String>; 2] = [const { OnceLock::new() }; 2];

/// Gives the page a language's catalogue. No wasm program holds one.
pub fn install(language: Language, source: String) {
    SOURCES[language as usize].get_or_init(|| source);
}

pub fn is_installed(language: Language) -> bool {
    source(language).is_some()
}

fn source(language: Language) -> Option<&'static str> {
    #[cfg(target_arch = "wasm32")]
    return SOURCES[language as usize].get().map(String::as_str);
    #[cfg(not(target_arch = "wasm32"))]
    Some(match language {
        Language::En => include_str!(concat!(env!("OUT_DIR"), "/en.txt")),
        Language::Fr => include_str!(concat!(env!("OUT_DIR"), "/fr.txt")),
    })
}

/// Every key of a language, with its text.
pub fn entries(language: Language) -> impl Iterator<Item = (&'static str, &'static str)> {
    source(language).unwrap_or_default().lines().filter_map(|line| line.split_once(" = "))
}

pub(super) fn lookup(key: &str) -> Option<&'static str> {
    type Catalogue = FxHashMap<&'static str, &'static str>;
    static CATALOGUES: [OnceLock<Catalogue>; 2] = [const { OnceLock::new() }; 2];
    let language = Some(language()).filter(|&language| is_installed(language))?;
    CATALOGUES[language as usize].get_or_init(|| entries(language).collect()).get(key).copied()
}
