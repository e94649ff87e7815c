//! Parts of a page that cost nothing until they are shown.

use yew::prelude::*;

#[derive(PartialEq, Properties)]
struct DeferredProps {
    draw: Callback<(), Html>,
}

#[component]
fn Deferred(props: &DeferredProps) -> Html {
    props.draw.emit(())
}

/// Not drawn for as long as it is held back or folded away. Kept in a memo, it is drawn only once.
pub fn deferred(draw: impl Fn() -> Html + 'static) -> Html {
    html! { <Deferred draw={Callback::from(move |()| draw())} /> }
}
