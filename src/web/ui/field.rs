//! Text fields, with what is wrong said beside them.

use super::{Listener, use_id};
use crate::host;
use chancelab_core::model::read_whole;
use chancelab_core::msg;
use chancelab_core::text::{Message, has_stray_comma};
use std::mem::replace;
use std::ops::RangeInclusive;
use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

const RESET: &str = "chancelab-reset";

#[derive(PartialEq, Properties)]
pub struct FieldProps {
    pub label: AttrValue,
    pub value: AttrValue,
    pub on_input: Callback<String>,
    #[prop_or_default]
    pub on_enter: Callback<()>,
    #[prop_or_default]
    pub error: Option<Message>,
    #[prop_or_default]
    pub hint: Option<AttrValue>,
    /// Narrow, and with a phone's number pad, which has no minus sign or slash.
    #[prop_or_default]
    pub numeric: bool,
    /// More than one makes it a text area.
    #[prop_or(1)]
    pub lines: u32,
    /// For a field in a table, whose headings already say what it is.
    #[prop_or_default]
    pub hide_label: bool,
    #[prop_or_default]
    pub disabled: bool,
}

#[component]
pub fn Field(props: &FieldProps) -> Html {
    let id = use_id();
    let (hint, fault) = (format!("{id}-hint"), format!("{id}-error"));
    let described = if props.hint.is_some() { format!("{fault} {hint}") } else { fault.clone() };
    let invalid = props.error.is_some().then_some("true");
    let (value, disabled) = (props.value.clone(), props.disabled);
    let input = if props.lines > 1 {
        let oninput = props.on_input.reform(|event: InputEvent| {
            event.target_unchecked_into::<HtmlTextAreaElement>().value()
        });
        html! {
            <textarea id={&id} rows={props.lines.to_string()} {value} {oninput} {disabled}
                aria-invalid={invalid} aria-describedby={described} />
        }
    } else {
        let oninput = props
            .on_input
            .reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
        let on_enter = props.on_enter.clone();
        let onkeydown = move |event: KeyboardEvent| {
            if event.key() == "Enter" {
                on_enter.emit(());
            }
        };
        html! {
            <input id={&id} type="text" autocomplete="off" {value} {oninput} {disabled}
                {onkeydown} inputmode={props.numeric.then_some("decimal")}
                aria-invalid={invalid} aria-describedby={described} />
        }
    };
    html! {
        <div class={classes!("field", props.numeric.then_some("numeric"), (props.lines > 1).then_some("tall"))}>
            <label for={&id} class={props.hide_label.then_some("unseen")}>{ &props.label }</label>
            { input }
            <p id={fault} class="field-error" aria-live="polite">
                { props.error.as_ref().map(Message::to_string) }
            </p>
            if let Some(words) = &props.hint {
                <p id={hint} class="hint">{ words }</p>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct CheckedProps {
    pub label: AttrValue,
    /// The last good value.
    pub value: AttrValue,
    /// Takes what was typed, or says why not.
    pub accept: Callback<String, Result<(), Message>>,
    #[prop_or_default]
    pub hint: Option<AttrValue>,
    #[prop_or_default]
    pub numeric: bool,
    #[prop_or_default]
    pub hide_label: bool,
    #[prop_or_default]
    pub disabled: bool,
}

#[derive(Default)]
struct Draft {
    typed: Option<String>,
    error: Option<Message>,
    /// The good value when this was last drawn.
    seen: AttrValue,
    /// The next change of value is this draft's own doing.
    awaited: bool,
    /// The value from before the entry that is being typed, key by key.
    before_entry: Option<AttrValue>,
    /// Some of that entry has been taken. Keys can come faster than the page is drawn.
    is_partly_taken: bool,
    /// The last key added to it, so a key that deletes begins another entry.
    is_growing: bool,
}

impl Draft {
    fn hold(&mut self, typed: String, in_use: &AttrValue) {
        let goes_on = self.typed.as_ref().is_some_and(|last| is_one_key_apart(last, &typed));
        let last = self.typed.as_deref().unwrap_or(in_use);
        let is_growing = !last.starts_with(&typed);
        let turns_back = replace(&mut self.is_growing, is_growing) && !is_growing;
        if !goes_on || turns_back || self.before_entry.is_none() {
            (self.before_entry, self.is_partly_taken) = (Some(in_use.clone()), false);
        }
        self.typed = Some(typed);
    }

    /// What was refused, once the student has gone on to something else.
    fn left_refused(&self) -> Option<String> {
        self.typed.clone().filter(|_| self.error.is_some() && self.before_entry.is_none())
    }
}

fn is_one_key_apart(one: &str, other: &str) -> bool {
    let added = one.strip_prefix(other).or(other.strip_prefix(one));
    added.is_some_and(|added| added.chars().count() == 1)
}

/// Keeps what is being typed, good or bad, until its value is changed from elsewhere (by Undo, say).
/// The value in use is what the field shows or, if that is refused, what it was before the entry.
#[component]
pub fn CheckedField(props: &CheckedProps) -> Html {
    let (draft, redraw) = (use_mut_ref(Draft::default), use_force_update());
    let (value, error) = {
        let mut draft = draft.borrow_mut();
        if draft.seen != props.value {
            if !draft.awaited {
                *draft = Draft::default();
            }
            (draft.seen, draft.awaited) = (props.value.clone(), false);
        }
        (draft.typed.clone().map_or(props.value.clone(), AttrValue::from), draft.error.clone())
    };
    let offer = {
        let redraw = redraw.clone();
        let (draft, accept, numeric) = (draft.clone(), props.accept.clone(), props.numeric);
        move |typed: String| {
            let is_stray = numeric && has_stray_comma(&typed);
            let was_awaited = replace(&mut draft.borrow_mut().awaited, true);
            let error =
                if is_stray { Some(msg!("error-stray-comma")) } else { accept.emit(typed).err() };
            // The first digits of a refused entry must not stay in the game.
            let was_taken = replace(&mut draft.borrow_mut().is_partly_taken, error.is_none());
            let restored =
                draft.borrow().before_entry.clone().filter(|_| error.is_some() && was_taken);
            let is_restored =
                restored.is_some_and(|before| accept.emit(before.to_string()).is_ok());
            draft.borrow_mut().awaited &= error.is_none() || is_restored || was_awaited;
            if replace(&mut draft.borrow_mut().error, error.clone()) != error {
                redraw.force_update();
            }
        }
    };
    // A change to a related field may have made a refused entry good.
    use_effect_with(props.accept.clone(), {
        let (draft, offer) = (draft.clone(), offer.clone());
        move |_| {
            let refused = draft.borrow().left_refused();
            refused.into_iter().for_each(offer);
        }
    });
    use_effect_with(error.is_some(), {
        let (draft, redraw) = (draft.clone(), redraw.clone());
        move |&is_refused| {
            let forget = Callback::from(move |_| {
                draft.take();
                redraw.force_update();
            });
            let listener = is_refused.then(|| Listener::new(&host::window(), RESET, forget));
            move || drop(listener)
        }
    });
    let on_input = {
        let (draft, in_use, redraw) = (draft.clone(), props.value.clone(), redraw.clone());
        Callback::from(move |typed: String| {
            draft.borrow_mut().hold(typed.clone(), &in_use);
            offer(typed);
            redraw.force_update();
        })
    };
    let onfocusout = move |_| {
        let mut draft = draft.borrow_mut();
        (draft.awaited, draft.before_entry) = (false, None);
    };
    html! {
        <div class="contents" {onfocusout}>
            <Field label={&props.label} {value} {error} {on_input} hint={props.hint.clone()}
                numeric={props.numeric} hide_label={props.hide_label} disabled={props.disabled} />
        </div>
    }
}

/// For a button that sets fields' values: it clears refused entries too, whose last good value
/// may not change.
pub fn resetting<In: 'static>(set: Callback<In>) -> Callback<In> {
    set.reform(|input| {
        Event::new(RESET).and_then(|event| host::window().dispatch_event(&event)).ok();
        input
    })
}

/// Passes on only whole numbers in the range.
pub fn whole_field(
    label: String,
    value: i64,
    allowed: RangeInclusive<i64>,
    on_change: Callback<i64>,
) -> Html {
    let numeric = *allowed.start() >= 0;
    let accept = Callback::from(move |typed: String| {
        let whole = read_whole("", &typed, allowed.clone());
        whole.map(|whole| on_change.emit(whole)).map_err(|error| error.cause().clone())
    });
    html! { <CheckedField {label} value={value.to_string()} {accept} {numeric} /> }
}
