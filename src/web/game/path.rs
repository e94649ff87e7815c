//! What the app is for, and the project's five steps with this student's place among them.

use crate::route::{Tab, home, href};
use crate::{report, store};
use ::report::Place;
use chancelab_core::model::Setup;
use chancelab_core::t;
use work::{Project, Section};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct PathProps {
    pub has_played: bool,
}

/// Whether each step is done: play, design, calculate, game day and report.
fn progress(project: &Project, has_played: bool) -> [bool; 5] {
    let mut written =
        Section::ALL.into_iter().filter(|it| it.is_written() && project.report.includes(*it));
    let later = [
        !project.designs().is_empty(),
        project.game(&project.subject_id()).has_tried(),
        project.subject_data().is_some_and(|set| !set.is_example),
        written.clone().next().is_some() && written.all(|it| project.report.has_text(it)),
    ];
    [has_played || later.contains(&true), later[0], later[1], later[2], later[3]]
}

#[component]
pub fn Path(props: &PathProps) -> Html {
    let done = progress(&store::use_project(), props.has_played);
    let current = done.iter().position(|is_done| !is_done);
    let to = |href: String, words: String| html! { <a {href}>{ words }</a> };
    let steps = [
        to(home(), t!("path-play")),
        to(href(Setup::DESIGNED, Tab::Design), t!("path-design")),
        report::link(Place::Worksheet, t!("path-calculate")),
        report::link(Place::Recording, t!("path-game-day")),
        to("#/report".into(), t!("path-report")),
    ];
    let next = match current {
        Some(0) => t!("path-next-play"),
        Some(1) => t!("path-next-design"),
        Some(2) => t!("path-next-calculate"),
        Some(3) => t!("path-next-game-day"),
        Some(_) => t!("path-next-report"),
        None => t!("path-finished"),
    };
    html! {
        <section class="path no-print" aria-label={t!("path-name")}>
            <p><b>{ t!("path-purpose") }</b>{ " " }<span>{ next }</span></p>
            <ol>
                for (place, step) in steps.into_iter().enumerate() {
                    <li class={done[place].then_some("done")}
                        aria-current={(current == Some(place)).then_some("step")}>
                        { step }
                        if done[place] { <span class="unseen">{ " " }{ t!("path-done") }</span> }
                    </li>
                }
            </ol>
        </section>
    }
}
