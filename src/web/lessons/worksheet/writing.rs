//! The Write step: the parts of the report that only the student can supply.

use crate::report::section_field;
use chancelab_core::t;
use work::{Project, Section};
use yew::prelude::*;

pub fn view(project: &Project) -> Html {
    let field = |section: Section| {
        let hint = section.prompt().map(|prompt| prompt.worded());
        section_field(&project.report, section, project.report.title_of(section).worded(), hint)
    };
    html! {
        <>
            <p>{ t!("worksheet-write-intro") }</p>
            <div class="split worksheet-writing">
                { for project.report.listed().into_iter().filter(|section| section.is_written()).map(field) }
            </div>
            <div class="row">
                <a class="button primary" href="#/report">{ t!("worksheet-open-report") }</a>
                <a class="button" href="#/report/example">{ t!("worksheet-open-example") }</a>
            </div>
        </>
    }
}
