use chancelab_core::model::Setup;
use lessons::worksheet::{Question, Step};
use work::answers::Answers;
use work::file;

#[test]
fn a_finding_waits_for_an_answer() {
    let mut answers = Answers::default();
    answers.set_text(Question::Tree, " \n".into());
    answers.reveal(Question::Tree);
    assert_eq!(answers.progress(), (0, 27));
    answers.set_text(Question::Tree, "Too many branches.".into());
    assert!(!answers.is_revealed(Question::Tree));
    answers.reveal(Question::Tree);
    assert!(answers.is_revealed(Question::Tree));
    assert_eq!(answers.progress(), (1, 27));
}

#[test]
fn only_a_checked_number_counts_as_a_try() {
    let (mut answers, game) = (Answers::default(), Setup::named("three-dice"));
    answers.set_try("three-dice", "net", " ".into());
    answers.check_try("three-dice", "net");
    answers.set_try("three-dice", "edge", "50%".into());
    assert!(!answers.has_tried(&game));
    answers.check_try("three-dice", "edge");
    assert!(answers.has_tried(&game) && !answers.has_tried(&Setup::named("klackers")));
}

#[test]
fn saved_answers_keep_their_form() {
    let saved = r#"{"texts":{"five-thousand":"<b>é 🎲"},"revealed":["five-thousand"],"tries":{"design":{"p -2":{"typed":"1/8","checked":true}}}}"#;
    let file =
        format!(r#"{{"format":"chancelab-project","version":1,"project":{{"answers":{saved}}}}}"#);
    let project = file::read(&file).unwrap();
    assert_eq!(project.answers.text(Question::FiveThousand), "<b>é 🎲");
    assert!(file::write(&project).contains(saved));
}

#[test]
fn questions_are_numbered_through_the_steps() {
    let numbers = Step::ALL.into_iter().flat_map(Step::questions).map(Question::number);
    assert!(numbers.eq(1..=Question::ALL.len()));
    // Other pages link to it by this number.
    assert_eq!(Question::TryTheory.number(), 13);
}
