//! The Write step: the parts of the report that only the student can supply.

use crate::project::{Project, Section};
use crate::t;
use crate::web::store;
use crate::web::ui::Field;
use yew::prelude::*;

pub fn view(project: &Project) -> Html {
    let field = |section: Section| {
        let on_input = move |text| store::edit(|project| project.report.set_text(section, text));
        html! {
            <Field label={section.title().worded()} value={project.report.text(section).to_owned()}
                hint={section.prompt().map(|prompt| prompt.worded())} lines=6 {on_input} />
        }
    };
    html! {
        <>
            <p>{ t!("worksheet-write-intro") }</p>
            <div class="split worksheet-writing">
                { for Section::ALL.into_iter().filter(|section| section.is_written()).map(field) }
            </div>
            <div class="row">
                <a class="button primary" href="#/report">{ t!("worksheet-open-report") }</a>
                <a class="button" href="#/report/example">{ t!("worksheet-open-example") }</a>
            </div>
        </>
    }
}
