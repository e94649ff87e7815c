//! The poster for game day, on one page.

use crate::engine::use_task;
use crate::{figure, share, store, ui};
use chancelab_core::model::Setup;
use chancelab_core::text::Message;
use chancelab_core::{msg, t};
use report::own_rules;
use studies::data::Poster as Odds;
use web_sys::HtmlElement;
use work::GameId;
use work::link::{Link, Qr};
use yew::prelude::*;

/// Its height in widths, at most. The text area of Letter paper is a little taller.
const TALLEST: f64 = 1.28;
/// Sizes of type, in thousandths of its width.
const TYPE_SIZES: std::ops::RangeInclusive<u32> = 5..=32;

#[derive(PartialEq, Properties)]
pub struct PosterProps {
    pub game: GameId,
}

/// Everything in it is sized by its width, so the largest type that fits here fits on paper too.
fn fit(sheet: &HtmlElement) {
    for size in TYPE_SIZES.rev() {
        sheet.style().set_property("font-size", &format!("{}cqw", f64::from(size) / 10.0)).ok();
        let is_within = sheet.scroll_width() <= sheet.client_width() + 1;
        if is_within
            && f64::from(sheet.scroll_height()) <= TALLEST * f64::from(sheet.client_width())
        {
            return;
        }
    }
}

/// It is of the game as it is now, whatever rules its plays were recorded under.
#[component]
pub fn Poster(PosterProps { game: id }: &PosterProps) -> Html {
    let project = store::use_project();
    let setup = &Setup { result: None, ..project.setup(id) };
    let odds = use_task(Some(Odds(setup.clone())));
    let ((address, address_form), node) = (share::use_address(), use_node_ref());
    use_effect({
        let node = node.clone();
        move || node.cast::<HtmlElement>().iter().for_each(fit)
    });
    let Ok(game) = games::describe(setup) else { return Html::default() };
    let rules =
        Some(own_rules(project.game(id).rules_in_own_words())).filter(|own| !own.is_empty());
    let cost = games::net(&*game).map(|net| match game.cost() {
        free if free.is_zero() => Message::default(),
        cost => msg!("poster-cost", cost = Message::Amount(cost, net.unit)),
    });
    let link = Link { setup: Some(setup.clone()), ..Link::default() };
    let url = address.zip(link.fragment(&format!("{}/play", setup.game)).ok());
    let code =
        url.and_then(|(address, fragment)| Qr::new(&format!("{}{fragment}", address.as_str())));
    html! {
        <>
            <div class="stack no-print">
                { super::rules_field(&project, id) }
                { address_form }
                if code.is_none() { { ui::note(&msg!("poster-no-code")) } }
                if let Some(error) = &odds.error { { ui::error(&error.message()) } }
            </div>
            <div class="poster-frame">
                <article class="poster" ref={node}>
                    <header>
                        <h2>{ game.title().worded() }</h2>
                        if let Some(cost) = cost { <p class="poster-cost">{ cost.worded() }</p> }
                    </header>
                    { figure::equipment(&games::equipment(setup)) }
                    <section>
                        <h3>{ t!("data-how-to-play") }</h3>
                        { ui::rule_list(&rules.unwrap_or_else(|| game.rules()), &ui::Marks::default()) }
                    </section>
                    <footer>
                        { odds.output.as_ref().map(|blocks| figure::printed(blocks)) }
                        if let Some(code) = code {
                            <p class="poster-code">
                                <svg role="img" aria-label={t!("share-qr")} viewBox={format!("0 0 {0} {0}", code.side)}>
                                    <path d={code.path} />
                                </svg>
                                { t!("poster-scan") }
                            </p>
                        }
                    </footer>
                </article>
            </div>
        </>
    }
}
