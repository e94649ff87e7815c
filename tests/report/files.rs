use crate::common::seeded;
use chancelab_core::math::Fraction;
use chancelab_core::model::{Outcome, Question, Setup, Tally};
use chancelab_core::text::{Language, set_language};
use data::Record;
use office::decode;
use proptest::prelude::*;
use studies::engine::Engine;
use work::file::{MOST_BYTES, Refusal, read, stem, write};
use work::{GameId, KeptRun, Paper, Project, Review, Section};

/// Never change this file: every later release must open it.
const VERSION_1: &str = include_str!("fixtures/version-1.chancelab.json");

fn runs(project: &Project) -> Vec<&KeptRun> {
    project.games.values().flat_map(|game| game.runs.values()).collect()
}

#[test]
fn a_version_1_file_opens_with_everything_in_it() {
    let project = read(VERSION_1).unwrap();
    assert_eq!(project.name, "Dés <b>& co</b> 🎲");
    assert_eq!(project.setup(&GameId::named("three-dice")).set["stake"], "collected");
    assert!(project.subject().rules.unwrap().contains("Pay the face"));
    let data = project.subject_data().unwrap();
    assert_eq!((data.plays(), data.ledger().len()), (12, 4));
    // The nets are 2, −3, −3 and 2 in the ledger, and eight more of −1.
    assert_eq!(data.house_profit(), 10.into());
    let run = runs(&project)[0];
    assert_eq!((run.seed.as_str(), run.plays()), ("18446744073709551615", Some(60)));
    assert!(project.game(&project.subject_id()).has_tried());
    assert_eq!(project.answers.progress().0, 1);
    let report = &project.report;
    assert_eq!(report.text(Section::Conclusions), "The house gains.\nIt is not fair.");
    assert_eq!(report.listed()[..2], [Section::Rules, Section::Description]);
    assert!(!report.includes(Section::Model) && report.reviewed.contains(&Review::Neatness));
    assert_eq!((report.paper, report.pictures.values().next().unwrap().width), (Paper::A4, 8));
    assert_eq!(project.assignment.as_ref().unwrap().most_return, Some(Fraction::new(19, 20)));
    assert_eq!(read(&write(&project)), Ok(project));
}

/// The first release wrote it, with keys of its catalogue in the runs and settings as typed.
const CATEGORIES: &str = include_str!("../fixtures/release-1/categories.chancelab.json");

#[test]
fn version_1_categories_keep_their_names_and_counts() {
    let project = read(CATEGORIES).unwrap();
    for run in runs(&project) {
        assert_eq!(run.tally(), Engine::default().simulate(&run.setup, 7, 1000));
    }
    let prizes =
        runs(&project).into_iter().find(|run| run.setup.result.as_deref() == Some("prize"));
    let tally = prizes.unwrap().tally().unwrap();
    let count =
        |name| tally.counts.iter().find(|it| it.0.label().to_string() == name).map(|it| *it.1);
    assert!(count("No prize").is_some() && count("Bear").is_some() && tally.counts.len() == 6);
    let plays = project.subject_data().unwrap();
    let game = games::define(&plays.setup).unwrap();
    let name = |it: &Record| {
        game.outcome(Question::new("prize", None), &it.outcome).unwrap().label().to_string()
    };
    let both = "Bear and a prize of “throw” − 1";
    let ledger: Vec<_> = plays.ledger().map(name).collect();
    assert_eq!(
        ledger,
        ["No prize", "Bear", "Bear", "a prize of “throw” − 1", "$1", both, "No prize"]
    );
    assert!(CATEGORIES.contains("rules-no-prize") && !write(&project).contains("rules-"));
}

#[test]
fn version_1_settings_stored_as_typed_become_canonical_in_either_language() {
    for language in [Language::Fr, Language::En] {
        set_language(language);
        let setup = read(CATEGORIES).unwrap().setup(&GameId::named("snake-eyes"));
        assert_eq!((&*setup.set["goal"], &*setup.set["weights"]), ("1000", "1,2,2,2,2,2"));
        assert_eq!(setup.strategy.as_deref(), Some("score:20"));
    }
}

#[test]
fn a_version_2_file_is_the_project_that_it_was_migrated_from() {
    let file = include_str!("fixtures/version-2.chancelab.json");
    assert_eq!(read(file), read(CATEGORIES));
}

#[test]
fn a_version_3_file_is_read_and_written_unchanged() {
    let file = include_str!("fixtures/version-3.chancelab.json");
    let project = read(file).unwrap();
    assert_eq!((project.designs().len(), project.subject_data().unwrap().plays()), (2, 4));
    assert_eq!(write(&project), file.trim());
}

#[test]
fn the_manuals_example_opens() {
    let manual = include_str!("../../docs/project-files.md");
    let example = manual.split("```json").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(read(example).unwrap().subject().set["tiles"], "10");
}

#[test]
fn a_file_saved_again_by_an_editor_is_the_same_project() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{VERSION_1}").encode_utf16().flat_map(bytes).collect()
    };
    let copies: [Vec<u8>; 4] = [
        format!("\u{feff}{VERSION_1}\n\n").into(),
        VERSION_1.replace('\n', "\r\n").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for copy in copies {
        assert_eq!(read(&decode(&copy).0).unwrap(), read(VERSION_1).unwrap());
    }
}

#[test]
fn each_kind_of_bad_file_is_refused_for_its_own_reason() {
    let changed = |from: &str, to: &str| {
        assert!(VERSION_1.contains(from), "{from}");
        read(&VERSION_1.replacen(from, to, 1))
    };
    assert_eq!(read(" \n"), Err(Refusal::Empty));
    assert_eq!(read(&"0".repeat(MOST_BYTES + 1)), Err(Refusal::TooLarge));
    for foreign in [&b"sum,count\n3,1"[..], b"{}", b"[1]", b"PK\x03\x04\xff\x00"] {
        assert_eq!(read(&decode(foreign).0), Err(Refusal::NotAProject));
    }
    assert_eq!(changed("\"version\": 1", "\"version\": 4"), Err(Refusal::Newer(4)));
    for (from, to) in [
        ("\"version\": 1", "\"version\": 0"),
        ("\"runs\"", "\"rums\""),
        ("\"19/20\"", "\"19/0\""),
        ("\"ledger\": \"0110\"", "\"ledger\": \"0190\""),
        ("\"cut_off\": 0", "\"cut_off\": 18446744073709551615"),
        ("\"width\": 8", "\"width\": 0"),
        ("\"/9j/", "\"\\\" onerror=\\\"x/9j/"),
    ] {
        assert_eq!(changed(from, to), Err(Refusal::Damaged), "{to}");
    }
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    let whole = VERSION_1.trim_end().as_bytes();
    assert!((0..whole.len()).all(|length| read(&decode(&whole[..length]).0).is_err()));
}

#[test]
fn file_names_hold_only_letters_digits_and_hyphens() {
    assert_eq!(stem("../Mon jeu: dés?"), "Mon-jeu-dés");
    assert_eq!(stem(" 🎲 "), "chance-lab");
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_text_and_seed_come_back_unchanged(text in any::<String>(), seed: u64, count: u32) {
        let mut project = Project::default();
        let mut tally = Tally::default();
        tally.add(Outcome::number(Fraction::new(-7, 3)), count.into());
        crate::edit(&mut project, work::GameEdit::KeepRun(KeptRun::new(&Setup::designed(&text), seed, &tally)));
        project.report.set_text(Section::Discussion, text.clone());
        project.name = text;
        let back = read(&write(&project)).unwrap();
        prop_assert_eq!(runs(&back)[0].plays(), Some(count.into()));
        prop_assert_eq!(back, project);
    }

    #[test]
    fn a_changed_byte_is_refused_or_gives_a_project_that_can_be_saved(
        place in 0..VERSION_1.len(),
        byte in 32..127u8,
    ) {
        let mut bytes = VERSION_1.as_bytes().to_vec();
        bytes[place] = byte;
        if let Ok(project) = read(&decode(&bytes).0) {
            prop_assert_eq!(read(&write(&project)), Ok(project));
        }
    }
}
