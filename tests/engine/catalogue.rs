//! Both languages say everything, and numbers read as each one writes them.

use crate::command::files_under;
use crate::support::fraction;
use chancelab_core::text::{Language, Message, Unit, entries, read_number, set_language};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Each key, without its plural ending, with the arguments that any of its forms shows.
fn arguments(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
    let mut keys: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for (key, text) in entries(language) {
        let names = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        keys.entry(key.trim_end_matches(".one").trim_end_matches(".other"))
            .or_default()
            .extend(names);
    }
    keys
}

fn source() -> String {
    let files = files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "rs");
    let text: String = files.iter().map(|file| fs::read_to_string(file).unwrap()).collect();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

#[test]
fn both_catalogues_have_the_same_keys_and_arguments() {
    let keys = |language| entries(language).map(|(key, _)| key).collect::<Vec<_>>();
    let (english, french) = (keys(Language::En), keys(Language::Fr));
    let unique = |keys: &[&'static str]| keys.iter().copied().collect::<BTreeSet<_>>();
    let unmatched = &unique(&english) ^ &unique(&french);
    assert!(unmatched.is_empty(), "in one language only: {unmatched:?}");
    let mut seen = BTreeSet::new();
    let repeated: Vec<_> = english.iter().filter(|key| !seen.insert(**key)).collect();
    assert!(repeated.is_empty() && french.len() == english.len(), "defined twice: {repeated:?}");
    let in_french = arguments(Language::Fr);
    let differing: Vec<_> = arguments(Language::En)
        .into_iter()
        .filter(|(key, names)| in_french[key] != *names)
        .collect();
    assert!(differing.is_empty(), "with other arguments in French: {differing:?}");
}

#[test]
fn every_message_in_the_code_is_in_the_catalogue_with_its_arguments() {
    let (source, known) = (source(), arguments(Language::En));
    let added_later = source.split(".with(").filter_map(|rest| rest.split('"').nth(1));
    let added_later: BTreeSet<_> = added_later.collect();
    let (mut used, mut faults) = (0, Vec::new());
    for opening in ["msg!(", "t!(", "Message::key("] {
        for (place, _) in source.match_indices(opening) {
            let is_longer_name =
                source[..place].ends_with(|letter: char| letter.is_alphanumeric() || letter == '_');
            let call = source[place + opening.len()..].trim_start().strip_prefix('"');
            let Some((key, rest)) =
                call.and_then(|call| call.split_once('"')).filter(|_| !is_longer_name)
            else {
                continue;
            };
            used += 1;
            let mut depth = 1;
            let end = rest.find(|symbol| {
                depth += i32::from(symbol == '(') - i32::from(symbol == ')');
                depth == 0
            });
            let given = &rest[..end.unwrap_or(0)];
            let Some(names) = known.get(key) else {
                faults.push(format!("{key} is missing"));
                continue;
            };
            let is_given =
                |name: &str| given.contains(&format!("{name} =")) || added_later.contains(name);
            let absent = names.iter().filter(|name| !is_given(name));
            faults.extend(absent.map(|name| format!("{key} is not given {name}")));
        }
    }
    assert!(used > 100 && faults.is_empty(), "{faults:#?}");
}

#[test]
fn every_message_in_the_catalogue_is_used() {
    let source = source();
    let literals: BTreeSet<_> = source.split('"').collect();
    let unused: Vec<_> = arguments(Language::En)
        .into_keys()
        .filter(|key| !literals.contains(key) && !key.starts_with("glossary-"))
        .collect();
    assert!(unused.is_empty(), "{unused:?}");
}

#[test]
fn numbers_are_written_in_each_languages_way() {
    let amount = |text, unit| Message::Amount(fraction(text), unit);
    for (message, english, french) in [
        (Message::from(fraction("-1234.5")), "−1,234.5", "−1 234,5"),
        (fraction("1/3").into(), "1/3", "1/3"),
        (amount("-1.5", Unit::Dollars), "−$1.50", "−1,50 $"),
        (amount("9000", Unit::Krw), "9,000 KRW", "9 000 KRW"),
        (amount("1", Unit::Counters), "1 counter", "1 jeton"),
        (amount("0", Unit::Counters), "0 counters", "0 jeton"),
        (Message::compact(2e9), "2 billion", "2 milliards"),
        (Message::decimal(0.125, 2), "0.13", "0,13"),
        (Message::decimal(-0.0001, 2), "0.00", "0,00"),
        (Message::chance(0.125), "12.5%", "12,5 %"),
        (Message::chance(1.0 / 649_740.0), "1 in 649,740", "1 sur 649 740"),
        (Message::chance(0.999_999), "over 99.99%", "plus de 99,99 %"),
        (Message::compact(f64::NAN), "–", "–"),
    ] {
        set_language(Language::En);
        assert_eq!(message.to_string(), english);
        set_language(Language::Fr);
        assert_eq!(message.to_string().replace('\u{a0}', " "), french);
    }
}

#[test]
fn numbers_are_read_as_people_type_them() {
    for typed in ["27/216", " 1 / 8 ", "0.125", ".125", "0,125", "12.5%", "12,5 %", "1.25e-1"] {
        assert_eq!(read_number(typed), Some(fraction("1/8")), "{typed}");
    }
    for typed in ["1,000", "1 000", "1e3", "10^3", "$1,000.00", "1.000,0"] {
        assert_eq!(read_number(typed), Some(fraction("1000")), "{typed}");
    }
    for typed in ["", "-", "NaN", "1/0", "1/8/2", "1,2,3", "12 34", "1e999", "five"] {
        assert_eq!(read_number(typed), None, "{typed}");
    }
    set_language(Language::Fr);
    assert_eq!(read_number("1,000"), Some(fraction("1")));
}
