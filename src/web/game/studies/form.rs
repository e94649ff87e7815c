//! The form of any study, drawn from the questions that it asks.

use crate::engine::fresh_seed;
use crate::ui::{self, CheckedField};
use chancelab_core::math::Fraction;
use chancelab_core::model::Named;
use chancelab_core::text::{Message, read_entry};
use chancelab_core::{msg, t};
use jobs::read_seed;
use studies::lab::{Control, Input};
use yew::prelude::*;

const MOST_BITS: usize = 96;

/// `value` is the answer as the page has it, which is ahead of the worker's.
pub fn control(control: &Control, value: &str, on_change: Callback<String>) -> Html {
    let label = control.label.to_string();
    let checked = |shown: String, read: fn(&str) -> Result<String, Message>| {
        let (on_change, is_list) = (on_change.clone(), control.input == Input::Numbers);
        let accept = Callback::from(move |typed: String| read(&typed).map(|it| on_change.emit(it)));
        let hint = is_list.then(|| t!("study-list-hint"));
        html! { <CheckedField label={label.clone()} value={shown} {accept} {hint} /> }
    };
    let numbers = value.split(' ').filter_map(Fraction::parse).map(|it| Message::from(it).worded());
    let numbers = numbers.collect::<Vec<_>>().join("; ");
    let field = match &control.input {
        Input::OneOf(options) => {
            let value =
                if options.iter().any(|it| it.name == value) { value } else { &control.value };
            ui::select(label, ui::options(options), value, on_change)
        }
        Input::Several(options) => several(label, options, value, &on_change),
        &Input::Whole(least, most) => {
            let on_change = on_change.reform(|whole: i64| whole.to_string());
            ui::whole_field(label, value.parse().unwrap_or(least), least..=most, on_change)
        }
        Input::Number => {
            checked(numbers, |typed| read_list(typed, &[]).ok_or(msg!("design-not-a-number")))
        }
        Input::Numbers => checked(numbers, |typed| match typed.trim() {
            "" => Ok(String::new()),
            _ => read_list(typed, &[";", ", ", " ", ","]).ok_or(msg!("study-not-numbers")),
        }),
        Input::Seed => html! {
            <>
                { checked(value.to_owned(), |typed| read_seed(typed).map(|it| it.to_string()).map_err(|it| it.cause().clone())) }
                { ui::button(t!("study-again"), on_change.reform(|()| fresh_seed().to_string())) }
            </>
        },
    };
    let is_short = matches!(control.input, Input::Number | Input::Whole(..));
    html! { <div key={control.name.clone()} class={if is_short { "short" } else { "long" }}>{ field }</div> }
}

/// One number or else, split at the first of `separators` that serves, several.
fn read_list(typed: &str, separators: &[&str]) -> Option<String> {
    if let Some(number) = read_entry(typed).filter(|number| number.bits() <= MOST_BITS) {
        return Some(number.to_string());
    }
    let (separator, finer) = separators.split_first()?;
    let items = typed.split(separator).map(str::trim).filter(|item| !item.is_empty());
    Some(items.map(|item| read_list(item, finer)).collect::<Option<Vec<_>>>()?.join(" "))
}

fn several(label: String, options: &[Named], value: &str, on_change: &Callback<String>) -> Html {
    let checkbox = |Named { name, label }: &Named| {
        let is_ticked = value.lines().any(|line| line == name);
        let others = value.lines().filter(|line| line != name);
        let toggled =
            others.chain((!is_ticked).then_some(name.as_str())).collect::<Vec<_>>().join("\n");
        ui::checkbox(label.to_string(), is_ticked, on_change.reform(move |_| toggled.clone()))
    };
    html! { <fieldset class="radios"><legend>{ label }</legend>{ for options.iter().map(checkbox) }</fieldset> }
}
