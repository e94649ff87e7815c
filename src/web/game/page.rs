//! A game's title and steps, which are in the same places for every game.

use super::back::use_design_in_history;
use super::questions::Questions;
use super::{GameProps, live, my_data, settings, simulate, studies, theory, trouble, use_game};
use crate::lessons::worksheet;
use crate::route::{Route, Tab, href};
use crate::steps::{Row, Step, WayOn};
use crate::store;
use crate::{attempts, boards, designer, host, lessons, share, ui};
use chancelab_core::model::Setup;
use chancelab_core::t;
use work::{Edit, Project};
use yew::prelude::*;

pub fn tabs(setup: &Setup) -> Vec<Tab> {
    let is_designed = setup.game == Setup::DESIGNED;
    let has_choices = match &setup.rules {
        None if is_designed => return vec![Tab::Design],
        // The tabs stay put while a mistake in the rules is mended.
        Some(text) => games::describe(setup).map_or_else(
            |_| language::parse(text).is_ok_and(|rules| rules.has_late_choice()),
            |game| game.has_stages(),
        ),
        None => games::describe(setup).is_ok_and(|game| !game.strategies().is_empty()),
    };
    let has =
        |tab: &Tab| (*tab != Tab::Design || is_designed) && (*tab != Tab::Strategy || has_choices);
    Tab::ALL.into_iter().filter(has).collect()
}

/// Those of them that an embedding has chosen, if it has chosen any.
pub fn shown_tabs(setup: &Setup) -> Vec<Tab> {
    let (mut all, embed) = (tabs(setup), host::embed_options());
    let slugs: Vec<_> = embed.iter().flat_map(|embed| &embed.tabs).collect();
    let has_strategy = all.contains(&Tab::Strategy);
    let is_chosen = |tab: &Tab| {
        let stands_in = *tab == Tab::Theory && !has_strategy && setup.rules.is_some();
        slugs.iter().any(|it| *it == tab.slug() || stands_in && *it == Tab::Strategy.slug())
    };
    if all.iter().any(is_chosen) {
        all.retain(is_chosen);
    }
    all
}

/// A game without a Strategy step has those studies in Theory.
pub fn tab_shown(setup: &Setup, asked: Option<Tab>) -> Tab {
    let all = shown_tabs(setup);
    let stand_in = asked.filter(|tab| *tab == Tab::Strategy).map(|_| Tab::Theory);
    asked.into_iter().chain(stand_in).find(|tab| all.contains(tab)).unwrap_or(all[0])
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
    let (above, below) = ((lessons.above)(tab, game), (lessons.below)(tab, game));
    let studies = html! { <studies::Studies game={game.clone()} {tab} /> };
    let whole = |above, own, below| html! { <>{ above }{ own }{ studies }{ below }</> };
    html! {
        <>
            if matches!(tab, Tab::Design | Tab::Payouts) { { my_data::rules_notice(game) } }
            { match tab {
                Tab::Theory => {
                    let meanwhile = html! { <Questions game={game.clone()} shows_answers=false /> };
                    html! { <attempts::InTheory game={game.id.clone()} {meanwhile}>{ whole(above, own, below) }</attempts::InTheory> }
                }
                Tab::Strategy => attempts::until_tried(&game.id, whole(above, own, below)),
                Tab::Payouts => whole(attempts::until_tried(&game.id, above), own, below),
                _ => whole(above, own, below),
            } }
        </>
    }
}

pub fn link(game: &GameProps, tab: Tab, words: String) -> Html {
    html! { <a class="button" href={href(&game.setup.game, tab)} onclick={game.opener()}>{ words }</a> }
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
    let outline = use_memo((game.setup.clone(), props.tab), |(setup, asked)| {
        (games::describe(setup).ok().map(|game| game.title().worded()), tab_shown(setup, *asked))
    });
    use_design_in_history(&game.id);
    let is_asking = ui::use_kept::<bool>("worksheet beside");
    let embed = host::embed_options();
    if embed.as_ref().is_some_and(|embed| embed.chart.is_some()) {
        return share::one_chart(&game);
    }
    let (title, current) = (*outline).clone();
    let title = title.filter(|title| !title.trim().is_empty());
    let (is_project, from) = (embed.is_none(), Step::Tab(current));
    let is_start = is_project && props.game == games::names()[0] && current == Tab::Play;
    let is_subject = is_project && game.id == project.subject_id();
    let questions = worksheet::about(current).filter(|_| {
        is_subject && project.has(&game.id) && project.uses(work::brief::Step::Critique)
    });
    let beside = questions.filter(|_| *is_asking.get());
    let ask = questions.map(|questions| {
        let done = questions.iter().filter(|it| project.answers.is_answered(**it)).count();
        let label = t!("worksheet-beside", done = done, all = questions.len());
        ui::toggle(beside.is_some(), label, is_asking.callback(|is_open, ()| *is_open = !*is_open))
    });
    html! {
        <div class="game">
            <div class="game-head">
                <div>
                    <h1>{ title.unwrap_or_else(|| Route::Game(props.game, None).title()) }</h1>
                    if is_start { <p class="purpose">{ t!("path-purpose") }</p> }
                </div>
                if is_project {
                    <div class="row no-print">
                        if props.game == Setup::DESIGNED { <designer::Shelf /> }
                        if is_start && (is_subject || !project.has_own_game()) {
                            <WayOn {from} />
                        } else if !is_subject {
                            { detour(&project, &game) }
                        }
                        { ask }
                        { share::button(&game, Some(current)) }
                    </div>
                }
            </div>
            if !is_project { <Row route={Route::Game(props.game, props.tab)} /> }
            <div class={beside.map(|_| "with-questions")}>
                <div key={format!("{}/{}", game.scope, current.slug())} class="stack">{ tab(current, &game) }</div>
                <div key="beside">{ beside.map(worksheet::beside) }</div>
            </div>
            if is_project && !is_start && project.has(&game.id) { <WayOn {from} /> }
        </div>
    }
}

/// For a game that is not the project's: the way back, and the way to adopt a design.
fn detour(project: &Project, game: &GameProps) -> Html {
    let (own, setup) = (project.subject_id(), game.setup.clone());
    let adopt = store::sender(move |_| Edit::StartDesign(setup.clone()));
    let id = game.id.clone();
    let name = games::describe(&project.subject()).map(|it| it.title());
    let to = href(own.route(), if own.design_number().is_some() { Tab::Design } else { Tab::Play });
    let back = store::sender(move |_| Edit::OpenDesign(own.clone()));
    html! {
        <>
            if let (Ok(name), true) = (name, project.has_own_game()) {
                <a href={to} onclick={back}>{ t!("path-elsewhere", game = name) }</a>
            }
            if !project.game(&game.id).is_sample && game.setup.rules.is_some() {
                { ui::button(t!("design-report-this"), store::sender(move |()| Edit::ChooseSubject(id.clone()))) }
            } else if language::as_set(&game.setup).is_ok_and(|rules| !rules.steps.is_empty()) {
                <a class="button" href={href(Setup::DESIGNED, Tab::Design)} onclick={adopt}>{ t!("path-adopt") }</a>
            }
        </>
    }
}
