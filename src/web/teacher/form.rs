//! Making an assignment link.

use crate::ui::{self, Field, Kept};
use crate::{host, share, store};
use chancelab_core::math::Fraction;
use chancelab_core::model::read_whole;
use chancelab_core::text::{Message, read_entry};
use chancelab_core::{msg, t};
use data::MOST_PLAYS;
use work::Assignment;
use work::link::Link;
use yew::prelude::*;

const MOST_COST: i64 = 1_000_000;
const MOST_PERCENT: i64 = 1_000;
const LONGEST_TITLE: usize = 100;

/// The fields as typed.
#[derive(Default)]
pub struct Form {
    /// Empty until the first change.
    id: String,
    edition: u64,
    /// A link to correct, and what is wrong with it.
    pasted: (String, Option<Message>),
    title: String,
    costs: [String; 2],
    returns: [String; 2],
    plays: String,
    hide_answers: bool,
}

impl Form {
    /// `None` while a field is wrong or the limits contradict each other.
    pub fn assignment(&self) -> Option<Assignment> {
        self.read().ok().filter(|asked| asked.contradiction().is_none())
    }

    fn read(&self) -> Result<Assignment, Message> {
        Ok(Assignment {
            id: self.id.clone(),
            edition: self.edition,
            title: self.title.trim().to_owned(),
            least_cost: cost(&self.costs[0])?,
            most_cost: cost(&self.costs[1])?,
            least_return: share(&self.returns[0])?,
            most_return: share(&self.returns[1])?,
            least_plays: plays(&self.plays)?,
            hide_answers: self.hide_answers,
        })
    }

    /// Every change makes a later edition of the same assignment.
    fn revised(&mut self) -> &mut Self {
        if self.id.is_empty() {
            self.id = store::browser::fresh_id();
        }
        self.edition = (js_sys::Date::now() as u64).max(self.edition.saturating_add(1));
        self
    }

    fn load(&mut self, pasted: String) {
        let link = Link::read(pasted.trim().split_once('#').map_or("", |(_, fragment)| fragment));
        let asked = match link.map(|link| link.map(|link| link.assignment)) {
            Some(Ok(Some(asked))) => asked,
            Some(Err(refusal)) => return self.pasted = (pasted, Some(refusal.message())),
            _ if pasted.trim().is_empty() => return self.pasted = (pasted, None),
            _ => return self.pasted = (pasted, Some(msg!("teacher-not-a-link"))),
        };
        let typed = |limit: &Option<Fraction>, scale: i32| {
            limit.iter().map(|it| Message::from(it * Fraction::from(scale)).to_string()).collect()
        };
        *self = Self {
            id: asked.identity(),
            edition: asked.edition,
            pasted: (pasted, None),
            costs: [typed(&asked.least_cost, 1), typed(&asked.most_cost, 1)],
            returns: [typed(&asked.least_return, 100), typed(&asked.most_return, 100)],
            plays: asked.least_plays.iter().map(u64::to_string).collect(),
            hide_answers: asked.hide_answers,
            title: asked.title,
        };
    }

    fn fill_in_common_limits(&mut self) {
        self.costs = ["1", "3"].map(String::from);
        self.returns = ["80", "95"].map(String::from);
        self.plays = "50".into();
    }
}

fn limit(typed: &str, most: i64) -> Result<Option<Fraction>, Message> {
    if typed.trim().is_empty() {
        return Ok(None);
    }
    let allowed = |number: &Fraction| !number.is_negative() && *number <= most.into();
    read_entry(typed).filter(allowed).map(Some).ok_or(msg!("teacher-bad-limit", most = most))
}

fn cost(typed: &str) -> Result<Option<Fraction>, Message> {
    limit(typed, MOST_COST)
}

fn share(typed: &str) -> Result<Option<Fraction>, Message> {
    let percent = limit(typed.trim().trim_end_matches('%'), MOST_PERCENT)?;
    Ok(percent.map(|percent| percent / Fraction::from(100)))
}

fn plays(typed: &str) -> Result<Option<u64>, Message> {
    if typed.trim().is_empty() {
        return Ok(None);
    }
    let plays = read_whole("", typed, 1..=MOST_PLAYS as i64);
    plays.map(|plays| Some(plays as u64)).map_err(|error| error.cause().clone())
}

pub fn view(kept: &Kept<Form>) -> Html {
    let form = kept.get();
    let field = |label: String, value: &str, error, slot: fn(&mut Form) -> &mut String| {
        let on_input = kept.callback(move |form, typed| *slot(form.revised()) = typed);
        html! { <Field {label} value={value.to_owned()} {error} {on_input} numeric=true /> }
    };
    let ([least_cost, most_cost], [least_return, most_return]) = (&form.costs, &form.returns);
    let on_title = kept.callback(|form, typed: String| {
        form.revised().title = typed.chars().take(LONGEST_TITLE).collect();
    });
    let on_hide = kept.callback(|form, hide| form.revised().hide_answers = hide);
    html! {
        <section class="card stack">
            <h2>{ t!("teacher-make") }</h2>
            <p>{ t!("teacher-make-hint") }</p>
            { ui::details(t!("teacher-correct"), html! {
                <Field label={t!("teacher-paste-link")} hint={t!("teacher-correct-hint")} value={form.pasted.0.clone()}
                    error={form.pasted.1.clone()} on_input={kept.callback(Form::load)} />
            }) }
            <Field label={t!("teacher-field-title")} value={form.title.clone()} on_input={on_title} />
            <div class="limits">
                { field(t!("teacher-least-cost"), least_cost, cost(least_cost).err(), |form| &mut form.costs[0]) }
                { field(t!("teacher-most-cost"), most_cost, cost(most_cost).err(), |form| &mut form.costs[1]) }
                { field(t!("teacher-least-return"), least_return, share(least_return).err(), |form| &mut form.returns[0]) }
                { field(t!("teacher-most-return"), most_return, share(most_return).err(), |form| &mut form.returns[1]) }
                { field(t!("teacher-least-plays"), &form.plays, plays(&form.plays).err(), |form| &mut form.plays) }
            </div>
            <div class="row">
                { ui::button(t!("teacher-usual"), kept.callback(|form, ()| form.revised().fill_in_common_limits())) }
                { ui::button_if(!form.id.is_empty(), t!("teacher-another"), kept.clearing(t!("teacher-form-cleared"), |form| form)) }
            </div>
            { ui::checkbox(t!("teacher-hide"), form.hide_answers, on_hide) }
            <p class="hint">{ t!("teacher-hide-trust") }</p>
            { link(&form) }
        </section>
    }
}

fn link(form: &Form) -> Html {
    let Ok(assignment) = form.read() else { return ui::empty(t!("teacher-fix-limits")) };
    match assignment.contradiction() {
        Some(contradiction) => ui::error(&contradiction),
        None if !assignment.has_limits() => ui::empty(t!("teacher-no-link")),
        None => {
            let title = if form.title.trim().is_empty() {
                t!("nav-name")
            } else {
                assignment.title.clone()
            };
            let link = Link { assignment: Some(assignment), ..Link::default() };
            // A teacher with no web address has no link to correct the assignment by.
            let package = link.fragment("worksheet").map(|fragment| {
                let kept = host::text_box(t!("teacher-keep-this"), &fragment, 2);
                html! { <>{ share::package_button(title, fragment) }{ ui::details(t!("teacher-correct-package"), kept) }</> }
            });
            html! { <>{ share::link_panel(link, "worksheet") }{ package.ok() }</> }
        }
    }
}
