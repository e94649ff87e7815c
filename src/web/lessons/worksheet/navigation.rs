//! The worksheet's addresses, and the links between them.

use chancelab_core::t;
use lessons::worksheet::{Question, Step};
use work::Answers;
use yew::prelude::*;

/// One screen of the worksheet.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Question(Question),
    /// A step that has no questions.
    Step(Step),
}

impl Part {
    fn all() -> Vec<Self> {
        let steps = [Step::Write, Step::Assess].map(Self::Step);
        [&Question::ALL.map(Self::Question)[..], &steps].concat()
    }

    pub fn read(slug: &str) -> Option<Self> {
        Self::all().into_iter().find(|part| part.slug() == slug)
    }

    /// The first question that has no answer yet.
    pub fn resume(answers: &Answers) -> Self {
        let open = Question::ALL.into_iter().find(|question| !answers.is_answered(*question));
        open.map_or(Self::Step(Step::Write), Self::Question)
    }

    fn slug(self) -> String {
        match self {
            Self::Question(question) => question.number().to_string(),
            Self::Step(Step::Write) => "write".to_owned(),
            Self::Step(_) => "assess".to_owned(),
        }
    }

    pub fn href(self) -> String {
        format!("#/worksheet/{}", self.slug())
    }

    pub fn title(self) -> String {
        match self {
            Self::Question(one) => {
                t!("worksheet-numbered", number = one.number(), title = one.title())
            }
            Self::Step(Step::Write) => t!("worksheet-write-title"),
            Self::Step(_) => t!("worksheet-assess-title"),
        }
    }

    fn step(self) -> Step {
        match self {
            Self::Question(question) => question.step(),
            Self::Step(step) => step,
        }
    }
}

pub fn steps(current: Part, answers: &Answers) -> Html {
    let link = |step: Step| {
        let first = step.questions().next().map_or(Part::Step(step), Part::Question);
        let all = step.questions().count();
        let answered = step.questions().filter(|question| answers.is_answered(*question)).count();
        html! {
            <a href={first.href()} aria-current={(step == current.step()).then_some("step")}>
                { step.title().worded() }
                if all > 0 { <span class="worksheet-count">{ format!(" {answered}/{all}") }</span> }
            </a>
        }
    };
    html! {
        <nav class="tabs worksheet-steps" aria-label={t!("worksheet-steps")}>{ for Step::ALL.map(link) }</nav>
    }
}

pub fn questions(current: Part, answers: &Answers) -> Html {
    let link = |question: Question| {
        let (part, is_answered) = (Part::Question(question), answers.is_answered(question));
        let name =
            if is_answered { t!("worksheet-answered", title = part.title()) } else { part.title() };
        html! {
            <a href={part.href()} class={classes!("button", is_answered.then_some("answered"))}
                title={name.clone()} aria-label={name} aria-current={(part == current).then_some("page")}>
                { question.number() }
            </a>
        }
    };
    html! {
        if matches!(current, Part::Question(_)) {
            <nav class="worksheet-questions" aria-label={t!("worksheet-questions")}>
                { for current.step().questions().map(link) }
            </nav>
        }
    }
}

pub fn neighbours(current: Part) -> Html {
    let all = Part::all();
    let place = all.iter().position(|part| *part == current).unwrap_or(0);
    html! {
        <div class="row">
            if let Some(before) = place.checked_sub(1) {
                <a class="button" href={all[before].href()}>{ t!("worksheet-previous") }</a>
            }
            if let Some(after) = all.get(place + 1) {
                <a class="button" href={after.href()}>{ t!("worksheet-next") }</a>
            }
        </div>
    }
}
