//! What is removed can be brought back, and marks stay with their rules.

use super::{PAY_THE_FACE, played};
use chancelab_core::model::Setup;
use data::DataSet;
use lessons::worksheet::Topic;
use work::{Project, Removed, file};

#[test]
fn a_removed_data_set_comes_back_after_a_save_and_is_not_handed_in() {
    let mut project = played(&[1, 6]);
    let (before, set) = (project.clone(), Removed::Data(project.data[0].clone()));
    // The second tap finds nothing more to remove.
    project.remove(&set);
    project.remove(&set);
    assert!(project.data.is_empty());
    assert_eq!(project.without_bin().removed().count(), 0);
    let mut project = file::read(&file::write(&project)).unwrap();
    assert_eq!(project.removed().collect::<Vec<_>>(), [&set]);
    project.bring_back(&set);
    project.bring_back(&set);
    assert_eq!(project, before);
}

#[test]
fn marks_stay_with_the_rules_that_earned_them() {
    let (mut project, first) = (played(&[]), Setup::designed(PAY_THE_FACE));
    project.answers.set_try("design", "net", "-0.5".into());
    project.answers.check_try("design", "net");
    let changed = Setup::designed(&PAY_THE_FACE.replace("cost 4", "cost 5"));
    project.set_setup(Setup::designed("cost 9"));
    project.set_setup(changed.clone());
    let mut project = file::read(&file::write(&project)).unwrap();
    assert_eq!(project.marked_setup("design", Topic::Theory), first);
    assert_eq!(project.marked_setup("design", Topic::Binomial), changed);
    project.mark_afresh("design", Topic::Theory);
    assert_eq!(project.marked_setup("design", Topic::Theory), changed);
    let kept = &project.answers.tries("design")["net"];
    assert_eq!((kept.typed.as_str(), kept.checked), ("-0.5", false));
}

#[test]
fn each_designed_game_keeps_its_own_data_through_a_file_and_the_bin() {
    let (mut project, own) = (Project::default(), "game \"Mine\"\nroll 1 die as a\npay a");
    project.open_rules(own);
    project.data.push(DataSet::new(project.setup(Setup::DESIGNED)));
    project.answers.set_try(Setup::DESIGNED, "net", "7/2".into());
    let alone = project.clone();
    for sample in ["pay 1", "pay 2", "pay 1"] {
        project.open_rules(sample);
    }
    assert_eq!(project.designs().len(), 3);
    assert!(
        project.data[0].setup.game != Setup::DESIGNED
            && project.answers.tries(Setup::DESIGNED).is_empty()
    );

    project.open_design(0);
    let removed = project.remove_design();
    assert_eq!(project.setup(Setup::DESIGNED).rules.as_deref(), Some("pay 2"));
    project.open_rules("pay 3");
    let mut project = file::read(&file::write(&project)).unwrap();
    project.bring_back(&removed);
    assert_eq!(
        (project.designs().len(), project.setup(Setup::DESIGNED)),
        (4, Setup::designed(own))
    );
    assert_eq!((project.data, project.answers), (alone.data, alone.answers));
}
