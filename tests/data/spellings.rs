//! The same few three-dice plays, saved in many ordinary ways and spoiled in others.

use super::{assert_says, compare, counts, import, three_dice};
use crate::common::seeded;
use data::import::Choices;
use proptest::prelude::*;

const PLAYS: &str = "8×2 10×1 13×3";

#[track_caller]
fn assert_all_read(files: &[&str], expected: &str) {
    let read = |file| compare(&three_dice(), file).map(|compared| counts(&compared));
    let wrong: Vec<_> = files
        .iter()
        .map(|file| (file, read(file)))
        .filter(|it| it.1.as_deref() != Ok(expected))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn lists() {
    assert_all_read(
        &[
            "8 13 13 10 8 13",
            "8;13;13;10;8;13\n",
            "8, 13, 13, 10, 8,\n13.",
            "Games of chance\n8\n13\n13\n10\n8\n13",
            "[8, 13, 13, 10, 8, 13]",
            "Sums: 8, 13, 13, 10, 8 and 13",
            "Our rolls\n\n8,13,13,10,8,13",
            "Sum\n8, 13, 13, 10, 8\n13",
            "8\r13\r13\r10\r8\r13",
            "```\n8\n13\n13\n\n10\n8\n13\n```",
            "８，１３，13，10，8，13",
            "1+3+4, 6+6+1, 5+5+3, 2+2+6, 4+2+2, 4+4+5",
        ],
        PLAYS,
    );
}

#[test]
fn ledgers() {
    assert_all_read(
        &[
            "1,8\n2,13\n3,13\n4,10\n5,8\n6,13",
            "Roll #,Roll\n1,8\n2,13\n3,13\n4,10\n5,8\n6,13\n7,\n8,",
            "Name,Total\nMax,8\nAl,13\nMax,13\nBo,10\nAl,8\nMax,13",
            "Partie;Somme choisie;Somme obtenue\n1;9;8\n2;9;13\n3;13;13\n4;5;10\n5;8;8\n6;3;13",
            "Exported,2026-11-03\nRows,6\n\nRound,Sum\n1,8\n2,13\n3,13\n4,10\n5,8\n6,13\nTotal,65",
            "Round,Sum\n(no.),(pips)\n1,8.0\n2,1.3E+01\n3,13\n4,10\n5,8\n6,13\nAverage,10.83",
            "Round,Sum\n1,8\n2,13\n3,13\nRound,Sum\n1,10\n2,8\n3,13\n\nRecorded by the second group",
            "sep=;\n\"Sum\"; \"Notes\"\n8; \"a; b\"\n13;\"two\nlines\"\n13;\n10;\n8;\n13;",
            "| Play | Sum |\n|---|---|\n| 1 | 8 |\n| 2 | 13 |\n| 3 | 13 |\n| 4 | 10 |\n| 5 | 8 |\n| 6 | 13 |",
            "Round,Sum\n-,-\n1,8\n2,13\n3,13\n4,10\n5,8\n6,13",
            "Won,Sum\nN,8\nY,13\nN,13\nN,10\nY,8\nN,13",
            "Sum,Note\n8,a; b\n13,a; b; c\n13,a; b\n10,ok\n8,a; b; c\n13,a; b",
            "Round 1: 8\nRound 2: 13\nRound 3: 13\nRound 4: 10\nRound 5: 8\nRound 6: 13",
            ",Sum\n0,8\n1,13\n2,13\n3,10\n4,8\n5,13",
            "Round,1,2,3,4,5,6\nSum,8,13,13,10,8,13",
            "Dé 1\tDé 2\tDé 3\n1\t3\t4\n6\t6\t1\n5\t5\t3\n2\t2\t6\n4\t2\t2\n4\t4\t5",
            "Red,Green,Blue\n1,3,4\n6,6,1\n5,5,3\n2,2,6\n4,2,2\n4,4,5",
            "1 3 4\n6 6 1\n5 5 3\n2 2 6\n4 2 2\n4 4 5",
            "Die 1,Die 2,Die 3,Total\n1,3,4,8\n6,6,1,13\n5,5,3,13\n2,2,6,10\n4,2,2,8\n4,4,5,13",
        ],
        PLAYS,
    );
}

#[test]
fn frequency_tables() {
    assert_all_read(
        &[
            "8,2\n10,1\n13,3",
            "8: 2\n10: 1\n13: 3",
            "Sum,Total\n8,2\n10,1\n13,3",
            "Sum,Group 1,Group 2,Total\n8,1,1,2\n10,0,1,1\n13,2,1,3",
            "Sum Count\n8 2\n10 1\n13 3",
            "Count,Sum\n3,13\n2,8\n1,10\n6,Total",
            "Sum,Tally,Frequency,Expected\n2,,0,0\n8,||,2,0.6\n10,|,1,0.75\n13,|||,3,0.6\n,,6,",
            "Somme;Effectif;Fréquence\n8;2,0;0,33\n10;1,0;0,17\n13;3,0;0,5\nTOTAL;6;1",
            "Sum,Times rolled,Times a player had it\n8,2,1\n10,1,0\n13,3,2",
            "Sum,Number of plays,Number of wins\n13,3,1\n8,2,0\n10,1,1",
            "Sum,Count\n-,-\n8,2\n9,-\n10,1\n13,3\n**Total**,6",
            "Sum,Count\n8,2\n10,1\n13,3\nAltogether,6",
            "Game day\nSum,8,9,10,13\nTimes rolled,2,0,1,3\nPercent,33%,0%,17%,50%",
            "8\t9\t10\t11\t13\n2\t0\t1\t0\t3",
            "Sum 8 9 10 13\nNumber of times 2 0 1 3",
        ],
        PLAYS,
    );
    assert_all_read(&["Sum,Count\n8,\"1,250\"", "Somme;Effectif\n8;1\u{202f}250"], "8×1250");
    assert_all_read(&["Outcome,Total\n7,4\n10,5\n11,3"], "7×4 10×5 11×3");
}

#[test]
fn encodings() {
    let text = "Résultat\tFréquence\r\n8\t2\r\n10\t1\r\n13\t3\r\n";
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let single =
        |e_acute: u8| text.chars().map(|it| if it == 'é' { e_acute } else { it as u8 }).collect();
    let files: [Vec<u8>; 6] = [
        utf16(text, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
        utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        single(0xe9),
        single(0x8e),
        text.replace('é', "e\u{301}").into(),
    ];
    for file in files {
        let compared = compare(&three_dice(), file).unwrap();
        assert_eq!(counts(&compared), PLAYS);
        assert_says(&compared.notes[0].to_string(), &["counts in “Fr"]);
    }
}

#[test]
fn a_fault_is_named_with_its_row() {
    let faults: [(&str, &[&str]); 19] = [
        ("Sum\n8\n\n\n19\n10", &["Row 5", "19"]),
        ("Sum\r\nn/a\r\n8\r\n10", &["Row 2", "n/a"]),
        ("8\n9\nlost\n10\n11", &["Row 3", "lost"]),
        ("8, 9, 10.5, 11", &["Item 3", "10.5"]),
        ("Round,Sum\n1,8\n2,\n3,10", &["Row 3", "blank"]),
        ("Sum,Count\n8,2\n9,\n10,1", &["Row 3", "blank"]),
        ("Sum,Count\n8,2\n9,-1\n10,1", &["Row 3", "-1"]),
        ("Sum,8,9,10,11\nCount,2,,1,4", &["Column 3", "blank"]),
        ("Sum,Frequency\n8,0.25\n9,0.5\n10,0.25", &["count"]),
        ("Sum,Percent\n8,25\n9,50\n10,25", &["count"]),
        ("Sum,Simulated count\n8,25\n9,50\n10,25", &["simulated"]),
        ("Die 1,Die 2,Die 3\n1,2,3\n1,7,3", &["Row 3", "7", "Die 2"]),
        ("Die 1,Die 2,Die 3,Sum\n1,2,3,6\n1,2,3,7", &["Row 3", "add up to 6"]),
        ("Bet,Sum\n9,8\n9,10\n20,10", &["Row 4", "20"]),
        ("Sum,Note\n8,\"oops\n9,\n10,", &["Row 2", "quotation"]),
        ("Sum,Count\n7,2\n10,5\n\nSum,Probability\n7,0.2\n10,0.8", &["Row 5", "second table"]),
        ("Sum,Count\n7,2\n10,5\n\nTotal rolls: 8", &["Row 5", "says 8"]),
        ("Trial,Sum,Trial,Sum\n1,8,4,9\n2,10,5,11\n3,12,6,7", &["More than one column"]),
        ("9,8\n3,13\n15,13\n13,13", &["column"]),
    ];
    for (file, phrases) in faults {
        let refusal = compare(&three_dice(), file).map(|compared| counts(&compared));
        assert_says(&refusal.expect_err(file), phrases);
    }
}

#[test]
fn a_million_rows_keep_their_order_and_bets() {
    let rows = (0..1_000_000).map(|row| format!("{row},10,{}\n", 3 + row % 16));
    let text: String = std::iter::once("Play,Bet,Sum\n".to_owned()).chain(rows).collect();
    let set = import(&three_dice(), &text, Choices::default()).unwrap();
    assert_eq!((set.plays(), set.ledger().len()), (1_000_000, 1_000_000));
    assert_eq!(set.house_profit(), (937_500 - 62_500).into());
    assert!(super::saved(&set).len() < 1_010_000);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_counts_in_any_layout_are_read_back(
        times in prop::collection::vec(1u64..20, 16),
        separator in prop::sample::select(vec![",", ";", "\t", ", "]),
        title in prop::sample::select(vec!["", "Game day results\n\n", "Class,12\nDate,3/11/2026\n"]),
        layout in 0..4,
    ) {
        let sums = || (3..=18).zip(&times);
        let plays = || sums().flat_map(|(sum, &count)| (0..count).map(move |_| sum.to_string()));
        let across = |cells: Vec<String>| cells.join(",");
        let body = match layout {
            0 => sums().fold("Sum,Count\n".to_owned(), |text, (sum, count)| format!("{text}{sum},{count}\n")),
            1 => plays().zip(1..).fold("Trial,Sum\n".to_owned(), |text, (sum, row)| format!("{text}{row},{sum}\n")),
            2 => format!(
                "Sum,{}\nCount,{}",
                across(sums().map(|it| it.0.to_string()).collect()),
                across(times.iter().map(u64::to_string).collect())
            ),
            _ => across(plays().collect()),
        };
        let compared = compare(&three_dice(), format!("{title}{body}").replace(',', separator));
        let read = compared.map(|it| it.rows.iter().map(|row| row.1).collect::<Vec<_>>());
        prop_assert_eq!(read, Ok(times));
    }

    #[test]
    fn no_text_gives_a_count_of_nothing(
        parts in prop::collection::vec(prop::sample::select(vec![
            "Sum", "Count", "Total", "Die 1", "Bet", "é", "8", "10", "0", "3", "-1", "1,5", "9e99", "%",
            ",", ",", ",", "\n", "\n", "\n", ";", "\t", " ", "\"", ":", "|", "sep=",
        ]), 0..40),
    ) {
        match compare(&three_dice(), parts.concat()) {
            Ok(compared) => prop_assert!(compared.plays > 0 && (0.0..=1.0).contains(&compared.p_value)),
            Err(message) => prop_assert!(!message.contains("data-"), "{}", message),
        }
    }
}
