//! One browser, with many tabs or many students.

use crate::browser::{Profile, Tab};
use lessons::worksheet::Question;
use std::rc::Rc;
use work::bookmark::Bookmark;
use work::link::Link;
use work::shelf::Shelf;
use work::{Action, Assignment, Edit, Effect, Place, ReportEdit, Switch};

const QUESTION: Question = Question::ALL[0];

fn following(profile: &Rc<Profile>, assignment: &Assignment) -> Tab {
    let mut tab = Tab::of(profile);
    tab.visit(&Link { assignment: Some(assignment.clone()), ..Link::default() });
    tab
}

fn answer(tab: &Tab) -> String {
    tab.project().answers.text(QUESTION).to_owned()
}

fn write(tab: &mut Tab, text: &str) {
    tab.send(Edit::Answer(QUESTION, text.into(), false));
}

/// Each project's author and answer.
fn stored(tab: &Tab) -> Vec<(String, String)> {
    let projects = Shelf::projects(&tab.window).into_iter();
    let mut all: Vec<_> =
        projects.map(|(entry, it)| (entry.author, it.answers.text(QUESTION).to_owned())).collect();
    all.sort();
    all
}

#[test]
fn a_class_of_30_shares_one_profile_and_nobody_meets_anothers_work() {
    let profile = Rc::default();
    let fair = Assignment { id: "fair".into(), title: "Fair".into(), ..Assignment::default() };
    let mut names: Vec<_> = (1..=30).map(|number| format!("Student {number}")).collect();
    for name in &names {
        let mut tab = following(&profile, &fair);
        assert_eq!((&*answer(&tab), tab.work.open.is_asking), ("", *name != names[0]));
        match tab.work.open.is_asking {
            true => tab.send(Switch::StartFresh(name.clone())),
            false => tab.send(Edit::Report(ReportEdit::Author(name.clone()))),
        };
        write(&mut tab, &format!("Written by {name}"));
        tab.send(Action::Save);
    }

    let mut tab = following(&profile, &fair);
    let classmates = tab.work.open.classmates(&tab.window);
    assert_eq!(classmates.len(), 30);
    // Neither a reload nor Escape is a way into somebody's work.
    tab.reload();
    tab.send(Switch::StopAsking);
    assert_eq!(answer(&tab), "");
    let seventh = classmates.into_iter().find(|it| it.author == "Student 7").unwrap();
    tab.send(Switch::ContinueWith(seventh.id));
    tab.reload();
    tab.visit(&Link { assignment: Some(fair), ..Link::default() });
    assert_eq!((&*answer(&tab), tab.work.open.is_asking), ("Written by Student 7", false));
    let effects = tab.work.update(&tab.window, Action::Download(None)).unwrap();
    let Effect::Download { name, text } = &effects[0] else { panic!("{effects:?}") };
    assert_eq!((&**name, text.matches("Written by").count()), ("Student-7-Fair.chancelab.json", 1));
    names.sort();
    let expected = names.into_iter().map(|name| (name.clone(), format!("Written by {name}")));
    assert_eq!(stored(&tab), expected.collect::<Vec<_>>());
}

#[test]
fn two_tabs_that_change_one_project_at_once_both_keep_their_work() {
    let mut first = Tab::first();
    write(&mut first, "Begun");
    first.send(Action::Save);
    let mut second = Tab::of(&first.window.profile);
    write(&mut first, "Here");
    write(&mut second, "There");
    first.send(Action::Save);
    second.send(Action::Refresh);
    second.send(Action::Save);
    assert!(second.work.open.notice.is_some());
    assert_eq!(stored(&first), ["Here", "There"].map(|text| (String::new(), text.to_owned())));
}

#[test]
fn a_course_sites_token_is_no_part_of_a_frames_name() {
    let key = |token| {
        let address = format!("https://school.example/lab.html?token={token}");
        let tab = Tab::at(&Rc::default(), Place { address, is_framed: true, ..Place::default() });
        Bookmark::here(&tab.window).key
    };
    assert_eq!(key("monday"), key("tuesday"));
}
