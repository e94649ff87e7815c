use crate::{document, figures, played};
use chancelab::data::write_csv;
use chancelab::lessons::three_dice::worked_example;
use chancelab::math::Fraction;
use chancelab::project::{Assignment, Project, Section};
use chancelab::report::{Check, Handed, Place, checklist, class_table};

fn lacking(checks: Vec<Check>) -> Vec<String> {
    checks.into_iter().filter_map(|check| Some(check.lacking?.0.to_string())).collect()
}

#[test]
fn limits_include_their_ends_exactly() {
    let figures = figures(&played(&[1, 2, 3]));
    let just_met = Assignment {
        least_cost: Some(4.into()),
        most_cost: Some(4.into()),
        least_return: Some(Fraction::new(7, 8)),
        most_return: Some(Fraction::new(7, 8)),
        least_plays: Some(3),
        ..Assignment::default()
    };
    assert_eq!(Check::score(&just_met.check(&figures, false)).to_string(), "3 of 3 done");
    let just_missed = Assignment {
        most_cost: Some(Fraction::new(399, 100)),
        least_return: Some(Fraction::new(7, 8) + Fraction::new(1, u64::MAX)),
        least_plays: Some(4),
        ..Assignment::default()
    };
    assert_eq!(
        lacking(just_missed.check(&figures, false)),
        ["Your game costs $4.", "Your game returns 87.5%.", "You have recorded 3 plays."]
    );
    assert!(!lacking(just_missed.check(&figures, true))[1].contains("87"));
}

#[test]
fn the_worked_examples_plays_are_not_the_students() {
    let mut project = Project::default();
    project.data.push(worked_example());
    assert_eq!(figures(&project).plays, 0);
}

#[test]
fn hidden_theory_appears_after_one_checked_attempt() {
    let mut project = played(&[1]);
    project.assignment = Some(Assignment { hide_answers: true, ..Assignment::default() });
    let shows_theory = |project: &Project| {
        let chapters = document(project).chapters;
        chapters.iter().any(|one| one.section.shows_theory() && !one.blocks.is_empty())
    };
    project.answers.set_try("design", "mean", "1".into());
    assert!(!shows_theory(&project));
    project.answers.check_try("design", "mean");
    assert!(shows_theory(&project));
}

#[test]
fn the_checklist_ticks_itself_and_points_at_what_is_missing() {
    let places = |project: &Project| {
        let checks = checklist(project, &figures(project));
        checks.into_iter().filter_map(|check| Some(check.lacking?.1)).collect::<Vec<_>>()
    };
    let blank = places(&played(&[]));
    assert!(blank.contains(&Place::Recording) && blank.contains(&Place::TitlePage));
    let mut project = played(&[5]);
    project.report.author = "A student".into();
    for section in [Section::Description, Section::Discussion, Section::Reflections] {
        project.report.set_text(section, "Words.".into());
    }
    project.report.set_text(Section::Conclusions, " \n".into());
    project.report.include(Section::Model, false);
    let picture = Section::Description;
    assert_eq!(
        places(&project),
        [Section::Model, Section::Conclusions, picture].map(Place::Section)
    );
}

#[test]
fn the_class_table_exports_without_formulas() {
    let mut project = played(&[1, 6, 2, 2]);
    project.report.author = "=1+1".into();
    let figures = figures(&project);
    let class = [Handed { file_name: "a.json".into(), project: project.into(), figures }];
    let asked = Assignment { least_plays: Some(50), ..Assignment::default() };
    let table = class_table(&class, Some(&asked));
    let row: Vec<_> = table.rows[0].iter().map(ToString::to_string).collect();
    assert_eq!(row[2..5], ["87.5%", "4", "$5"]);
    assert_eq!(row[7], "Needs at least 50 recorded plays");
    let csv = write_csv(table.lines());
    assert!(!csv.lines().nth(1).unwrap().trim_start_matches('"').starts_with('='), "{csv}");
}
