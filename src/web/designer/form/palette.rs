//! The button that adds a step, and the kinds of step that it offers.

use crate::designer::pictures;
use crate::ui::{self, Dialog};
use chancelab_core::t;
use language::edit::Template;
use language::syntax::Kind;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct AddStepProps {
    pub label: String,
    pub primary: bool,
    pub on_add: Callback<Template>,
}

#[component]
pub fn AddStep(props: &AddStepProps) -> Html {
    let is_open = use_state(|| false);
    let set_open = |open: bool| {
        let is_open = is_open.clone();
        Callback::from(move |()| is_open.set(open))
    };
    let offer = |template: Template| {
        let (close, on_add) = (set_open(false), props.on_add.clone());
        let onclick = move |_| {
            close.emit(());
            on_add.emit(template);
        };
        let (picture, title, hint) = describe(template);
        html! {
            <button type="button" {onclick}>
                <span aria-hidden="true">{ picture }</span><b>{ title }</b>{ " " }<small>{ hint }</small>
            </button>
        }
    };
    let label = props.label.clone();
    html! {
        <>
            { if props.primary { ui::primary(true, label, set_open(true)) }
                else { ui::button(label, set_open(true)) } }
            if *is_open {
                <Dialog title={t!("design-what-next")} on_close={set_open(false)} wide=true>
                    <div class="palette">{ for Template::USUAL.map(offer) }</div>
                    { ui::details(t!("design-further-steps"), html! {
                        <div class="palette">{ for Template::FURTHER.map(offer) }</div>
                    }) }
                </Dialog>
            }
        </>
    }
}

fn describe(template: Template) -> (Html, String, String) {
    let (title, hint, symbol) = match template {
        Template::Draw(Kind::Die) => (t!("design-new-dice"), t!("design-new-dice-hint"), ""),
        Template::Draw(Kind::Coin) => (t!("design-new-coins"), t!("design-new-coins-hint"), ""),
        Template::Draw(Kind::Spinner) => (t!("design-new-spin"), t!("design-new-spin-hint"), ""),
        Template::Draw(Kind::Deck) => (t!("design-new-cards"), t!("design-new-cards-hint"), ""),
        Template::Draw(Kind::Bag) => (t!("design-new-bag"), t!("design-new-bag-hint"), ""),
        Template::Choose => (t!("design-new-choose"), t!("design-new-choose-hint"), "?"),
        Template::Prizes => (t!("design-new-prizes"), t!("design-new-prizes-hint"), "★"),
        Template::Pay => (t!("design-new-pay"), t!("design-new-pay-hint"), "☆"),
        Template::Outcomes => (t!("design-new-outcomes"), t!("design-new-outcomes-hint"), "%"),
        Template::Charge => (t!("design-new-charge"), t!("design-new-charge-hint"), "−"),
        Template::If => (t!("design-new-if"), t!("design-new-if-hint"), "↳"),
        Template::Repeat => (t!("design-new-repeat"), t!("design-new-repeat-hint"), "↻"),
        Template::Stop => (t!("design-new-stop"), t!("design-new-stop-hint"), "■"),
        Template::Add => (t!("design-new-add"), t!("design-new-add-hint"), "+"),
        Template::Set => (t!("design-new-set"), t!("design-new-set-hint"), "="),
        Template::Refill => (t!("design-new-refill"), t!("design-new-refill-hint"), "↶"),
        Template::Win => (t!("design-new-win"), t!("design-new-win-hint"), "✓"),
        Template::Lose => (t!("design-new-lose"), t!("design-new-lose-hint"), "✗"),
        Template::Turns => (t!("design-new-turns"), t!("design-new-turns-hint"), "⇄"),
        Template::EndTurn => (t!("design-new-end-turn"), t!("design-new-end-turn-hint"), "→"),
        Template::Reveal => (t!("design-new-reveal"), t!("design-new-reveal-hint"), "◐"),
        Template::Keep => (t!("design-new-keep"), t!("design-new-keep-hint"), "⟲"),
        Template::Select => (t!("design-new-select"), t!("design-new-select-hint"), "⊂"),
        Template::Take => (t!("design-new-take"), t!("design-new-take-hint"), "⊔"),
        Template::Pile => (t!("design-new-pile"), t!("design-new-pile-hint"), "≡"),
        Template::Put => (t!("design-new-put"), t!("design-new-put-hint"), "↓"),
        Template::Subtract => (t!("design-new-subtract"), t!("design-new-subtract-hint"), "−"),
        Template::While => (t!("design-new-while"), t!("design-new-while-hint"), "↻"),
    };
    let picture =
        if let Template::Draw(kind) = template { pictures::emblem(kind) } else { symbol.into() };
    (picture, title, hint)
}
