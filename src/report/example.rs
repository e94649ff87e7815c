//! The project behind the example report.

use chancelab_core::t;
use lessons::worked_example;
use work::{Edit, GameEdit, Project, Section};

/// The seed and the plays of each simulation that the example shows.
pub const EXAMPLE_RUNS: [(u64, u64); 2] = [(1, 1_000), (2, 5_000)];

/// The worked example's game day, with sample writing in the current language.
pub fn example() -> Project {
    let mut project = Project::default();
    let plays = Edit::Game(project.subject_id(), GameEdit::AddSet(worked_example()));
    project.apply(plays).expect("any game takes another set");
    project.report.author = t!("report-example-author");
    project.report.course = t!("report-example-source");
    for (section, text) in [
        (Section::Description, t!("report-example-description")),
        (Section::Discussion, t!("report-example-discussion")),
        (Section::Reflections, t!("report-example-reflections")),
        (Section::Conclusions, t!("report-example-conclusions")),
    ] {
        project.report.set_text(section, t!("report-example-sample", text = text));
    }
    project
}
