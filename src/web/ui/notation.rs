//! Messages as they look on the page.

use super::Marks;
use crate::math::Fraction;
use crate::rules::prose::Rule;
use crate::text::Message;
use crate::web::glossary::Linker;
use yew::prelude::*;

/// With stacked fractions and raised powers.
pub fn math(message: &Message) -> Html {
    drawn(message, &mut |text| html! { text })
}

/// The same, and the first use of each glossary term leads to its meaning.
pub fn prose(message: &Message) -> Html {
    let mut linker = Linker::default();
    drawn(message, &mut |text| linker.link(text))
}

fn drawn(message: &Message, words: &mut dyn FnMut(&str) -> Html) -> Html {
    match message {
        _ if let Some(rule) = Rule::within(message) => super::rules::rule(&rule, &Marks::default()),
        Message::Fraction(exact) if !exact.is_whole() => fraction(exact),
        Message::Key(key, arguments) => match (key.as_ref(), arguments.as_slice()) {
            ("math-over" | "math-over-grouped", [(_, top), (_, bottom)]) => {
                stacked(math(top), math(bottom))
            }
            ("math-power", [(_, base), (_, exponent)]) => html! {
                <>{ math(base) }<span class="unseen">{ "^" }</span><sup>{ math(exponent) }</sup></>
            },
            _ => message.parts().iter().map(|part| drawn(part, words)).collect(),
        },
        Message::Joined(parts) => parts.iter().map(|part| drawn(part, words)).collect(),
        Message::Text(text) => words(text),
        _ => html! { message.to_string() },
    }
}

fn fraction(exact: &Fraction) -> Html {
    let (top, bottom) = (exact.numerator().to_string(), exact.denominator().to_string());
    let size = stacked(html! { top }, html! { bottom });
    if exact.is_negative() {
        html! { <span class="signed">{ "−" }{ size }</span> }
    } else {
        size
    }
}

fn stacked(top: Html, bottom: Html) -> Html {
    html! {
        <span class="fraction">
            <span>{ top }</span><span class="unseen">{ "/" }</span><span>{ bottom }</span>
        </span>
    }
}
