//! The form: a game as its sentences, each of which opens to be changed by pointing.

mod by_hand;
mod conditions;
mod controls;
mod declarations;
mod draws;
mod equipment;
mod lens;
mod naming;
mod opened;
mod palette;
mod pieces;
mod places;
mod prizes;
mod rows;
mod sentences;
mod steps;
mod values;
mod when;

pub use controls::{focus, read as read_amount, refocus};
pub use opened::{fold_steps, is_editing};

use crate::store;
use crate::ui::{self, CheckedField};
use chancelab_core::model::Error;
use chancelab_core::text::{Message, Unit};
use chancelab_core::{msg, t};
use language::edit::{self, Scope};
use language::has_money;
use language::prose::Voice;
use language::syntax::{Place, Rules};
use lens::Edit;
pub use places::by_step;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use yew::prelude::*;

/// The id of the message that says what is wrong with a step.
pub const FAULT: &str = "design-fault";

/// What every part of the form is drawn from.
struct Form<'a> {
    rules: &'a Rc<Rules>,

    voice: &'a Voice<'a>,
    opened: &'a opened::Opened,
    /// Of each payment, as a fraction and as a percentage.
    chances: &'a [[Message; 2]],
    root: Edit<Rules>,
    /// What the step being drawn can speak of.
    scope: Rc<Scope>,
    whole: Rc<Scope>,
    /// A line and what is wrong with it, until the first thing on that line has shown it.
    fault: &'a Cell<Option<(u32, &'a Message)>>,
    /// Those not yet shown, each with its line.
    questions: &'a RefCell<Vec<(u32, Html)>>,
}

impl Form<'_> {
    fn at(&self, path: &[usize]) -> Self {
        let scope = Rc::new(Scope::at(self.rules, path));
        Self { root: self.root.clone(), scope, whole: self.whole.clone(), ..*self }
    }

    /// A line's comment from the text, and its fault.
    fn remarks(&self, note: &str, place: Place) -> Html {
        let fault = self.fault.get().filter(|(line, _)| *line == place.line);
        if fault.is_some() {
            self.fault.set(None);
        }
        let asked: Html = self
            .questions
            .borrow_mut()
            .extract_if(.., |it| it.0 == place.line)
            .map(|it| it.1)
            .collect();
        html! {
            <>
                if !note.is_empty() && note != t!("slip-mark") { <p class="hint">{ note }</p> }
                { asked }
                if let Some((_, cause)) = fault {
                    <p id={FAULT} class="note error" tabindex="-1">
                        { ui::math(cause) }
                        if is_unknown(cause) { { " " }{ t!("form-lost-step") } }
                    </p>
                }
            </>
        }
    }
}

fn is_unknown(cause: &Message) -> bool {
    ["rules-unknown-name", "rules-unknown-guess"]
        .into_iter()
        .any(|key| cause.is_like(&Message::key(key)))
}

fn card(id: String, name: String, [head, tools, remarks, body]: [Html; 4]) -> Html {
    html! {
        <div key={id.clone()} {id} class="part" role="group" aria-label={name} tabindex="-1">
            <div class="head">{ head }{ tools }</div>
            { remarks }
            { body }
        </div>
    }
}

fn cards(id: &str, cards: Html, add: Html) -> Html {
    html! { <div class="parts">{ cards }<div id={format!("{id}-add")} class="row">{ add }</div></div> }
}

pub fn form(
    rules: &Rc<Rules>,
    error: Option<&Error>,
    questions: Vec<(u32, Html)>,
    chances: &[[Message; 2]],
    on_change: Callback<Rules>,
) -> Html {
    // A second press can come before the form is drawn again, and must build on the first.
    let latest = RefCell::new(rules.clone());
    let root = Edit::new(move |change| {
        let before = latest.borrow().clone();
        let mut after = (*before).clone();
        change(&mut after);
        edit::follow_words(&before, &mut after);
        edit::excuse_empty_blocks(&before, &mut after);
        if after == *before {
            return store::redraw();
        }
        // What is still being typed is applied afresh at each key, and again on leaving.
        if !store::is_previewing() {
            latest.replace(Rc::new(after.clone()));
        }
        on_change.emit(after);
    });
    let fault = Cell::new(match error {
        Some(Error::Rules { line, message, .. }) => Some((*line, message)),
        _ => None,
    });
    let whole = Rc::new(Scope::whole(rules));
    let form = &Form {
        rules,
        voice: &Voice::in_order(rules),
        opened: &opened::current(),
        chances,
        root,
        scope: whole.clone(),
        whole,
        fault: &fault,
        questions: &RefCell::new(questions),
    };
    let (steps, spare) = (steps::block(form, &[], &rules.steps), equipment::spare(form));
    // Whatever is wrong beneath a closed heading is said above it.
    let fault = form.remarks("", Place { line: fault.get().map_or(0, |it| it.0), column: 0 });
    let questions: Html = form.questions.take().into_iter().map(|it| it.1).collect();
    html! {
        <div class="stack design-form">
            { heading(form) }{ steps }{ spare }{ fault }{ questions }
            if form.whole.choices().next().is_some() || !rules.strategies.is_empty() {
                { ui::details(t!("design-strategies"), rows::strategies(form)) }
            }
            { ui::details(t!("design-declarations"), declarations::declarations(form)) }
        </div>
    }
}

fn heading(form: &Form) -> Html {
    const UNITS: [Unit; 5] = [Unit::Dollars, Unit::Counters, Unit::Points, Unit::Krw, Unit::Plain];
    let Rules { title, note, cost, cost_formula, unit, .. } = &**form.rules;
    let text = |edit: Edit<String>| {
        let set = edit.setter();
        Callback::from(move |typed: String| {
            set.emit(typed.trim().to_owned());
            Ok(())
        })
    };
    let set_cost = form.root.callback(|rules, cost| (rules.cost, rules.cost_formula) = cost);
    let rules = form.rules.clone();
    let on_cost =
        Callback::from(move |typed: String| match controls::read_constant(&rules, &typed)? {
            (cost, _) if cost.is_negative() => Err(msg!("design-negative-cost")),
            cost => {
                set_cost.emit(cost);
                Ok(())
            }
        });
    let names = [
        t!("design-dollars"),
        t!("design-counters"),
        t!("design-points"),
        t!("design-krw"),
        t!("design-plain"),
    ];
    let units = names.iter().map(|name| (name.clone(), name.clone())).collect();
    let chosen = names[UNITS.iter().position(|known| known == unit).unwrap_or_default()].clone();
    let on_unit = form.root.callback(move |rules, name: String| {
        rules.unit = UNITS[names.iter().position(|known| *known == name).unwrap_or_default()];
    });
    html! {
        <div class="fields">
            <CheckedField label={t!("design-title")} value={title.clone()}
                accept={text(form.root.part(|rules| Some(&mut rules.title)))} />
            if has_money(form.rules) {
                <CheckedField label={t!("design-cost")} value={controls::written(form.rules, cost.into(), cost_formula)}
                    accept={on_cost} numeric={form.rules.settings.is_empty()} />
                if is_editing() || form.rules.steps.is_empty() { { ui::select(t!("design-unit"), units, &chosen, on_unit) } }
            }
            if !note.is_empty() { <p class="hint">{ note }</p> }
        </div>
    }
}
