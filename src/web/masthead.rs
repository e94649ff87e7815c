//! The top of every page: where to go, the language and the theme.

use super::route::{Route, home};
use super::theme::{choose_theme, use_dark};
use super::ui::{self, Listener};
use super::{designer::form::focus, host};
use chancelab_core::model::Setup;
use chancelab_core::t;
use chancelab_core::text::Language;
use web_sys::Node;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct MastheadProps {
    pub route: Route,
    pub language: Language,
    pub on_language: Callback<Language>,
}

#[derive(Clone, Copy, PartialEq)]
enum Open {
    Nothing,
    Games,
    /// On a narrow screen, one menu holds everything.
    All,
}

#[component]
pub fn Masthead(props: &MastheadProps) -> Html {
    let (open, is_dark, games_menu) = (use_state_eq(|| Open::Nothing), use_dark(), use_node_ref());
    let show = |next: Open| ui::setter(&open).reform(move |_: MouseEvent| next);
    let toggle = |menu: Open| show(if *open == menu { Open::Nothing } else { menu });
    // A press or the focus anywhere else puts the games away.
    use_memo(*open == Open::Games, |&is_open| {
        let (menu, open) = (games_menu.clone(), open.setter());
        let leave = Callback::from(move |event: Event| {
            if menu
                .get()
                .is_some_and(|menu| !menu.contains(event.target_dyn_into::<Node>().as_ref()))
            {
                open.set(Open::Nothing);
            }
        });
        is_open.then(|| {
            ["pointerdown", "focusin"].map(|it| Listener::new(&host::window(), it, leave.clone()))
        })
    });
    let onkeydown = {
        let open = open.setter();
        move |event: KeyboardEvent| {
            if event.key() == "Escape" {
                open.set(Open::Nothing);
                focus(".masthead .games > button".into());
            }
        }
    };
    let is_at_game = props.route.game().is_some_and(|game| game != Setup::DESIGNED);
    let link = |path: &str| {
        let route = Route::read(path);
        let current = (route.title() == props.route.title()).then_some("page");
        html! {
            <a href={format!("#/{path}")} aria-current={current} onclick={show(Open::Nothing)}>
                { route.title() }
            </a>
        }
    };
    let (other, name) = match props.language {
        Language::En => (Language::Fr, "Français"),
        Language::Fr => (Language::En, "English"),
    };
    let (theme, symbol, change) = match is_dark {
        true => ("light", "☼", t!("nav-light")),
        false => ("dark", "☾", t!("nav-dark")),
    };
    html! {
        <header class="masthead">
            <a class="brand" href={home()}>
                <span aria-hidden="true">{ ui::die(3) }</span>{ t!("nav-name") }
            </a>
            <button type="button" class="menu" aria-expanded={(*open == Open::All).to_string()}
                onclick={toggle(Open::All)}>{ t!("nav-menu") }</button>
            <nav aria-label={t!("nav-main")} class={(*open == Open::All).then_some("open")}>
                <div class="games" ref={games_menu} {onkeydown}>
                    <button type="button" class={is_at_game.then_some("current")}
                        aria-expanded={(*open == Open::Games).to_string()} onclick={toggle(Open::Games)}>
                        { t!("nav-games") }
                    </button>
                    <div role="group" aria-label={t!("nav-games")}>{ for games::names().into_iter().map(link) }</div>
                </div>
                <div>{ for [Setup::DESIGNED, "worksheet", "report", "projects", "teacher"].map(link) }</div>
            </nav>
            <button type="button" class="language" lang={other.tag()}
                onclick={props.on_language.reform(move |_| other)}>{ name }</button>
            { ui::icon_button(symbol, change, Callback::from(move |()| choose_theme(theme))) }
        </header>
    }
}
