use chancelab_core::text::Message;
use chart::Block;
use lessons::worksheet::{Exhibit, Finding};
use lessons::worksheet::{Question, Step};
use studies::engine::{Engine, Task};

/// The sentences and table rows that a task gives, a line each.
fn text(task: impl Task<Output = Vec<Block>>) -> String {
    let line =
        |cells: &Vec<Message>| cells.iter().map(Message::to_string).collect::<Vec<_>>().join(" | ");
    let lines = |block: &Block| match block {
        Block::Paragraph(words) => vec![words.to_string()],
        Block::List(items) => vec![line(items)],
        Block::Table(table) => table.lines().map(line).collect(),
        _ => Vec::new(),
    };
    task.run(&mut Engine::default()).unwrap().iter().flat_map(lines).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn assert_says(text: &str, wanted: &[&str]) {
    for words in wanted {
        assert!(text.contains(words), "“{words}” is not in:\n{text}");
    }
}

#[test]
fn the_model_report_keeps_its_flaws_and_gives_none_away() {
    let report = text(Exhibit::ModelReport);
    let claims = ["keeps 14.1 of every 16", "0.6 counters a round, where theory says 1.9"];
    assert_says(&report, &claims);
    assert_says(&report, &["Total | 120 | 30 | 72", "3 | 5 | 5 | 99", "10 | 4 | 4 | 90"]);
    assert!(!report.contains("13.1") && !report.contains("plausible"));
}

#[test]
fn findings_carry_the_right_figures() {
    let known: [(Question, &[&str]); 8] = [
        (Question::Counters, &["5 counters expect 0.60", "from 3.69 to 4.55"]),
        (Question::Elements, &["72 counters, or 0.6 a round", "keep 14.1", "keeps 13.1"]),
        (Question::Winning, &["from 1/216 to 1/8", "still 63%", "pay 26 to 1"]),
        (Question::Thousand, &["missed only by: 15."]),
        (Question::FiveThousand, &["from 3% to 0.5%", "from 3.6 to 23.4"]),
        (Question::Payouts, &["from 7 for", "215 for"]),
        (Question::Charts, &["30 wins", "0.000139"]),
        (Question::Changes, &["p-value of 0.1446"]),
    ];
    for (question, figures) in known {
        assert_says(&text(Finding(question)), figures);
    }
    for question in Question::ALL {
        assert_eq!(text(Finding(question)).is_empty(), question.step() != Step::Critique);
    }
}

#[test]
fn both_stake_rules_are_shown() {
    assert_says(&text(Exhibit::StakeRules), &["13.0741 | 81.7%", "14.0741 | 88%"]);
}

#[test]
fn a_seed_repeats_its_run_beside_the_data() {
    let run = |seed| text(Exhibit::Run { rounds: 5_000, seed });
    assert_eq!(run(3), run(3));
    assert_ne!(run(3), run(4));
    assert_says(&run(3), &["10 | 17.5% | ", "Largest gap from theory | 5% | "]);
}
