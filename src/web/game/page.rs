//! A game's title and tabs, which are in the same places for every game.

use super::{GameProps, live, my_data, settings, simulate, studies, theory, use_game};
use crate::route::{Route, Tab, href};
use crate::store;
use crate::{boards, designer, host, lessons, share, teacher, ui};
use chancelab_core::model::{Error, Named, OPTIMAL, Setup};
use chancelab_core::{msg, t};
use language::syntax::RANDOM;
use yew::prelude::*;

pub fn tabs(setup: &Setup) -> Vec<Tab> {
    let is_designed = setup.game == Setup::DESIGNED;
    let has_choices = match &setup.rules {
        None if is_designed => return vec![Tab::Design],
        // The tabs stay put while a mistake in the rules is mended.
        Some(text) => language::parse(text).is_ok_and(|rules| rules.has_choices()),
        None => games::describe(setup).is_ok_and(|game| !game.strategies().is_empty()),
    };
    let has =
        |tab: &Tab| (*tab != Tab::Design || is_designed) && (*tab != Tab::Strategy || has_choices);
    Tab::ALL.into_iter().filter(has).collect()
}

/// What a tab of any game holds.
pub fn tab(tab: Tab, game: &GameProps) -> Html {
    let own = match (tab, games::describe(&game.setup)) {
        (Tab::Design, _) => html! { <designer::Editor ..game.clone() /> },
        (Tab::MyData, _) => my_data::tab(game),
        (_, Err(error)) => return trouble(game, &error),
        _ if let Some(slip) = language::open_question(&game.setup) => {
            return designer::question::unanswered(&slip);
        }
        (Tab::Payouts | Tab::Theory | Tab::Strategy | Tab::Simulate, _)
            if live::is_covered(game) =>
        {
            return live::covered(game);
        }
        (Tab::Play, _) => (boards::of(&game.setup.game).play)(game),
        (Tab::Payouts, _) => html! { <settings::Settings ..game.clone() /> },
        (Tab::Theory, _) => html! { <theory::Theory ..game.clone() /> },
        (Tab::Strategy, _) => Html::default(),
        (Tab::Simulate, _) => html! { <simulate::Simulate ..game.clone() /> },
    };
    let lessons = lessons::of(&game.setup.game);
    let own = html! { <>{ (lessons.above)(tab, game) }{ own }<studies::Studies game={game.clone()} {tab} />{ (lessons.below)(tab, game) }</> };
    let shows_answers = matches!(tab, Tab::Payouts | Tab::Theory | Tab::Strategy);
    html! {
        <>
            if matches!(tab, Tab::Design | Tab::Payouts) { { my_data::rules_notice(game) } }
            { if shows_answers { teacher::until_tried(&game.id, own) } else { own } }
        </>
    }
}

pub fn link(game: &GameProps, tab: Tab, words: String) -> Html {
    html! { <a class="button" href={href(&game.setup.game, tab)} onclick={game.opener()}>{ words }</a> }
}

pub fn trouble(game: &GameProps, error: &Error) -> Html {
    html! { <>{ ui::error(&error.message()) }{ way_out(game, error) }</> }
}

/// Simulation for a game that is only too large; otherwise, where it can be put right.
pub fn way_out(game: &GameProps, error: &Error) -> Html {
    let usual = Setup::named(&game.setup.game);
    match error {
        Error::TooLarge(_) if let Some(others) = other_strategies(game) => others,
        Error::TooLarge(_) => html! {
            <>{ ui::note(&msg!("design-too-large")) }{ link(game, Tab::Simulate, t!("design-simulate")) }</>
        },
        _ if game.setup.rules.is_some() => link(game, Tab::Design, t!("design-go-fix")),
        _ => ui::button_if(
            !game.locked,
            t!("strategy-reset"),
            game.on_change.reform(move |()| usual.clone()),
        ),
    }
}

/// Where best play is out of reach: the game's named strategies, and random play.
fn other_strategies(game: &GameProps) -> Option<Html> {
    let (setup, mut offered) = (&game.setup, games::describe(&game.setup).ok()?.strategies());
    let is_best = setup.strategy.as_ref().unwrap_or(&offered.first()?.name) == OPTIMAL;
    offered.retain(|it| it.name != OPTIMAL);
    offered.push(Named::new(RANDOM, msg!("rules-at-random")));
    let button = |Named { name, label }: Named| {
        let chosen = language::without_best_play(setup, &name);
        ui::button(label.to_string(), game.on_change.reform(move |()| chosen.clone()))
    };
    (is_best && setup.rules.is_some()).then(|| html! {
        <div class="row"><span>{ t!("design-play-otherwise") }</span>{ for offered.into_iter().map(button) }</div>
    })
}

#[derive(PartialEq, Properties)]
pub struct GamePageProps {
    pub game: &'static str,
    pub tab: Option<Tab>,
}

#[component]
pub fn GamePage(props: &GamePageProps) -> Html {
    let project = store::use_project();
    let game = use_game(&project.routed(props.game));
    let outline = use_memo(game.setup.clone(), |setup| {
        let game = games::describe(setup).ok();
        let has_stakes = game.as_ref().map_or(boards::of(&setup.game).payouts.is_some(), |game| {
            games::net(&**game).is_some() || !game.cost().is_zero()
        });
        (game.map(|game| game.title().worded()), tabs(setup), has_stakes)
    });
    let embed = host::embed_options();
    if embed.as_ref().is_some_and(|embed| embed.chart.is_some()) {
        return share::one_chart(&game);
    }
    let (title, mut offered, has_stakes) = (*outline).clone();
    let title = title.filter(|title| !title.trim().is_empty());
    let is_chosen =
        |tab: &Tab| embed.iter().flat_map(|embed| &embed.tabs).any(|slug| slug == tab.slug());
    if offered.iter().any(is_chosen) {
        offered.retain(is_chosen);
    }
    let asked = props.tab.filter(|tab| offered.contains(tab));
    let current = asked.or(offered.first().copied()).unwrap_or(Tab::Play);
    let link = |&tab: &Tab| {
        let is_current = (tab == current).then_some("page");
        let label =
            if tab == Tab::Payouts && !has_stakes { t!("tab-settings") } else { tab.label() };
        html! { <a href={href(props.game, tab)} aria-current={is_current}>{ label }</a> }
    };
    html! {
        <div class="game">
            <div class="game-head">
                <h1>{ title.unwrap_or_else(|| Route::Game(props.game, None).title()) }</h1>
                if embed.is_none() {
                    <div class="row no-print">
                        if props.game == Setup::DESIGNED { <designer::Shelf /> }
                        { share::button(&game, Some(current)) }
                    </div>
                }
            </div>
            if offered.len() > 1 {
                <nav class="tabs" aria-label={t!("nav-tabs")}>{ for offered.iter().map(link) }</nav>
            }
            <div><div key={format!("{}/{}", game.scope, current.slug())} class="stack">{ tab(current, &game) }</div></div>
            if matches!(current, Tab::Design | Tab::MyData) { { share::frame_warning() } }
        </div>
    }
}
