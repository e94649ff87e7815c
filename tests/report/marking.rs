use crate::{figures, played};
use data::write_csv;
use report::{Handed, class_table, feedback, gradebook, standing};
use work::file;
use work::marking::{MOST_STUDENTS, Marking, Submission};

const VERSION_1: &str = include_str!("fixtures/version-1.chancelab-marking.json");

fn version_1() -> Marking {
    Marking::read(VERSION_1).unwrap().unwrap().0
}

fn row(id: &str, student: &str, dated: u64) -> Submission {
    Submission { id: id.into(), student: student.into(), dated, ..Submission::default() }
}

#[test]
fn version_1_opens_and_goes_round() {
    let (marking, files) = Marking::read(VERSION_1).unwrap().unwrap();
    assert_eq!(file::read(&files[0].1).unwrap().report.author, "=Student A");
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(json(&marking.write(files)), json(VERSION_1));
}

#[test]
fn other_files_are_told_from_damaged_ones() {
    let refusal = |text: &str| Marking::read(text).unwrap().unwrap_err().to_string();
    assert!(refusal(&VERSION_1.replacen("\"version\": 1", "\"version\": 2", 1)).contains("newer"));
    for (good, bad) in [("\"b2\"", "\"a1\""), ("\"b2\"", "\"../b\""), (": 4}", ": 0}"), ("]]}", "")]
    {
        assert!(refusal(&VERSION_1.replace(good, bad)).contains("damaged"), "{bad}");
    }
    assert!(Marking::read(&file::write(&played(&[1]))).is_none() && Marking::read("").is_none());
}

#[test]
fn the_gradebook_has_no_formula_and_no_total_for_unfinished_marking() {
    let csv = write_csv(gradebook(&version_1()));
    let lines: Vec<_> = csv.lines().skip(1).collect();
    // 3.5 + 2 is 5.5, which is 91.67% of 6.
    let first = "'=Student A,5.5,6,91.7,3.5,2,'+1 for <script>care</script>,a.chancelab.json";
    assert_eq!(lines, [first, "Student B,,6,,0,,,b.chancelab.json"]);
}

#[test]
fn feedback_is_one_students_and_holds_text_as_text() {
    let mut marking = version_1();
    let (name, page) = feedback(&marking, &marking.students[0]);
    assert_eq!(name, "Student-A-feedback.html");
    assert!(page.contains("5.5 out of 6") && page.contains("&lt;script&gt;care"));
    assert!(!page.contains("<script") && !page.contains("<b>") && !page.contains("Student B"));
    marking.add(row("c", "student a", 0)).unwrap();
    assert_eq!(feedback(&marking, &marking.students[1]).0, "student-a-feedback-2.html");
}

#[test]
fn a_changed_rubric_never_gives_a_wrong_total() {
    let mut marking = version_1();
    let first = |marking: &Marking| standing(marking, &marking.students[0]).to_string();
    marking.rubric[0].out_of = 3;
    assert_eq!(first(&marking), "1 mark to go");
    marking.rubric[0].out_of = 10;
    marking.rubric.pop();
    assert_eq!(first(&marking), "3.5 out of 10");
    marking.add_criterion();
    assert_eq!(first(&marking), "1 mark to go");
}

#[test]
fn a_resubmission_takes_over_its_row_only_when_asked() {
    let mut marking = version_1();
    marking.add(row("later", "=student a", u64::MAX)).unwrap();
    marking.students[1].set_mark(1, Some(4.into()));
    assert_eq!((marking.students.len(), marking.replace_earlier("b2")), (3, None));
    assert_eq!(marking.replace_earlier("later").unwrap().id, "a1");
    assert_eq!(marking.total(&marking.students[0]), Some(6.into()));
    assert!(marking.students[0].comment.contains("care"));
    let added = (0..MOST_STUDENTS).filter(|id| marking.add(row(&id.to_string(), "", 0)).is_ok());
    assert_eq!(added.count(), MOST_STUDENTS - 2);
}

#[test]
fn identical_plays_are_noted_on_both_rows() {
    let (mut marking, mut class) = (Marking::new(), Vec::new());
    for (name, last) in [("A", 1), ("B", 2), ("C", 1)] {
        let project = played(&[1, 2, 3, 4, 5, 6, 1, 2, 3, last]);
        class.push(Handed::new(name, project.clone(), figures(&project)));
        marking.add(row(name, name, 0)).unwrap();
    }
    let table = class_table(&marking, &class, None, &|_| String::new());
    let notes: Vec<_> = table.rows.iter().map(|row| row.last().unwrap().to_string()).collect();
    assert_eq!(notes, ["Same recorded plays as C.", "", "Same recorded plays as A."]);
}
