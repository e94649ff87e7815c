//! What a game says of itself before it is set up. The settings form, the command's help, `--set`,
//! links and projects all come from this.

use super::{Description, Error, Named};
use crate::math::Fraction;
use crate::msg;
use crate::text::{self, Message};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

/// The strategy of best play, which every game with choices has.
pub const OPTIMAL: &str = "optimal";

/// Settings by name. In a project or a link each is canonical: one spelling, in no language.
pub type Set = BTreeMap<String, String>;

pub type Describe = fn(&Set) -> Result<Rc<dyn Description>, Error>;

#[derive(Clone)]
pub struct Declaration {
    /// In routes, requests and files.
    pub name: &'static str,
    /// Short, for menus.
    pub title: Message,
    pub settings: Vec<Setting>,
    pub families: Vec<Family>,
    /// The house's first balance, in a game that ends when the house runs out.
    pub house_start: Option<i64>,
    pub describe: Describe,
}

#[derive(Clone)]
pub struct Setting {
    pub name: String,
    pub label: Message,
    pub kind: Kind,
    /// Canonical.
    pub default: String,
    /// It says what the player bets on, and so changes no odds.
    pub places_bets: bool,
    /// For a list of numbers: what the one in each place is, so that it can be varied by itself.
    pub item: Option<fn(usize) -> Message>,
    /// Values that are worth comparing, each named by its canonical spelling.
    pub presets: Vec<Named>,
}

#[derive(Clone)]
pub enum Kind {
    Whole(RangeInclusive<i64>),
    /// A decimal or a fraction, within limits if it has any.
    Number(Option<RangeInclusive<Fraction>>),
    Flag,
    OneOf(Vec<Named>),
    /// Best play, or a member of one of the game's families.
    Strategy,
    /// Several values, with the function that checks them and spells them canonically.
    List(fn(&str) -> Result<String, Error>),
}

/// Strategies that differ by one number, such as `score:19` and `score:20`.
#[derive(Clone)]
pub struct Family {
    pub name: &'static str,
    /// "Bank at a score".
    pub label: Message,
    /// The number's name as a heading, in a sentence, and in a formula.
    pub target: Message,
    pub noun: Message,
    pub letter: &'static str,
    pub allowed: RangeInclusive<i64>,
    pub usual: i64,
    /// "Bank at 19".
    pub describe: fn(i64) -> Message,
}

impl Setting {
    pub fn new(name: &str, label: Message, kind: Kind, default: &str) -> Self {
        let (name, default) = (name.to_owned(), default.to_owned());
        Self { name, label, kind, default, places_bets: false, item: None, presets: Vec::new() }
    }

    pub fn value<'a>(&'a self, set: &'a Set) -> &'a str {
        set.get(&self.name).unwrap_or(&self.default)
    }
}

impl Family {
    pub fn member(&self, target: i64) -> String {
        format!("{}:{target}", self.name)
    }
}

impl Declaration {
    /// Checks each setting by itself, and gives the canonical value of every one.
    pub fn read(&self, set: &Set) -> Result<Settings, Error> {
        let names: Vec<_> = self.settings.iter().map(|setting| setting.name.as_str()).collect();
        if let Some(name) = set.keys().find(|name| !names.contains(&name.as_str())) {
            return Err(match names[..] {
                [] => Error::field("set", msg!("error-no-settings", name = name)),
                _ => Error::unknown("set", name, &names),
            });
        }
        let read = |setting: &Setting| match set.get(&setting.name) {
            Some(typed) => Ok((setting.name.clone(), self.canonical(setting, typed.trim())?)),
            None => Ok((setting.name.clone(), setting.default.clone())),
        };
        self.settings.iter().map(read).collect::<Result<_, _>>().map(Settings)
    }

    /// The canonical value of what was typed for a setting.
    pub fn canonical(&self, setting: &Setting, typed: &str) -> Result<String, Error> {
        let one_of = |words: &[&str]| match words.iter().find(|it| it.eq_ignore_ascii_case(typed)) {
            Some(word) => Ok((*word).to_owned()),
            None => Err(Error::unknown(&setting.name, typed, words)),
        };
        match &setting.kind {
            Kind::Whole(allowed) => {
                Ok(read_whole(&setting.name, typed, allowed.clone())?.to_string())
            }
            Kind::Number(allowed) => read_number(typed, allowed)
                .map(|it| it.to_string())
                .map_err(|cause| Error::field(&setting.name, cause)),
            Kind::Flag => one_of(&["true", "false"]),
            Kind::OneOf(options) => one_of(&options.iter().map(|it| &*it.name).collect::<Vec<_>>()),
            Kind::Strategy => Ok(match self.member(&setting.name, typed)? {
                Some((family, target)) => family.member(target),
                None => OPTIMAL.to_owned(),
            }),
            Kind::List(canonical) => canonical(typed),
        }
    }

    /// The family and target of a strategy typed in the field `name`, or `None` for best play.
    pub fn member(&self, name: &str, typed: &str) -> Result<Option<(&Family, i64)>, Error> {
        let (kind, target) = typed.split_once(':').unzip();
        let is_named =
            |it: &&Family| kind.is_some_and(|kind| it.name.eq_ignore_ascii_case(kind.trim()));
        match self.families.iter().find(is_named).zip(target) {
            Some((family, target)) => {
                Ok(Some((family, read_whole(name, target, family.allowed.clone())?)))
            }
            None if typed.trim().eq_ignore_ascii_case(OPTIMAL) => Ok(None),
            None => {
                let usual: Vec<_> = self.families.iter().map(|it| it.member(it.usual)).collect();
                let known: Vec<_> = usual.iter().map(String::as_str).chain([OPTIMAL]).collect();
                Err(Error::unknown(name, typed, &known))
            }
        }
    }
}

/// Every setting of a game, checked.
pub struct Settings(Set);

impl Settings {
    pub fn text(&self, name: &str) -> &str {
        &self.0[name]
    }

    pub fn whole(&self, name: &str) -> i64 {
        self.text(name).parse().expect("the setting is declared as a whole number")
    }
}

/// Reads a whole number typed in the field `name`, or in one item of its list.
pub fn read_whole(name: &str, typed: &str, allowed: RangeInclusive<i64>) -> Result<i64, Error> {
    text::read_whole(typed).filter(|whole| allowed.contains(whole)).ok_or_else(|| {
        let (least, most) = (*allowed.start(), *allowed.end());
        let typed: String = typed.trim().chars().take(30).collect();
        let message = if typed.is_empty() {
            msg!("error-whole-blank", least = least, most = most)
        } else {
            msg!("error-whole", typed = typed, least = least, most = most)
        };
        Error::field(name, message)
    })
}

fn read_number(
    typed: &str,
    allowed: &Option<RangeInclusive<Fraction>>,
) -> Result<Fraction, Message> {
    const MOST_BITS: usize = 96;
    let number = text::read_entry(typed).filter(|number| number.bits() <= MOST_BITS);
    let typed: String = typed.chars().take(30).collect();
    match (number, allowed) {
        (Some(number), Some(allowed)) if !allowed.contains(&number) => Err(msg!(
            "error-number-range",
            typed = typed,
            least = allowed.start(),
            most = allowed.end()
        )),
        (number, _) => number.ok_or_else(|| msg!("design-not-a-number")),
    }
}
