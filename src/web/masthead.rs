//! The top of every page: where to go, the language and the theme.

use super::route::{Route, home};
use super::theme::{choose_theme, use_dark};
use super::ui;
use crate::games;
use crate::model::Setup;
use crate::t;
use crate::text::Language;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct MastheadProps {
    pub route: Route,
    pub language: Language,
    pub on_language: Callback<Language>,
}

#[component]
pub fn Masthead(props: &MastheadProps) -> Html {
    // Only a narrow screen has a menu to open.
    let (menu, is_dark) = (use_state(|| false), use_dark());
    let set_menu = |open: bool| {
        let menu = menu.clone();
        Callback::from(move |_: MouseEvent| menu.set(open))
    };
    let link = |path: &str| {
        let route = Route::read(path);
        let current = (route.title() == props.route.title()).then_some("page");
        html! {
            <a href={format!("#/{path}")} aria-current={current} onclick={set_menu(false)}>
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
            <button type="button" class="menu" aria-expanded={menu.to_string()}
                onclick={set_menu(!*menu)}>{ t!("nav-menu") }</button>
            <nav aria-label={t!("nav-main")} class={menu.then_some("open")}>
                <div role="group" aria-label={t!("nav-games")}>{ for games::names().into_iter().map(link) }</div>
                <div>{ for [Setup::DESIGNED, "worksheet", "report", "projects"].map(link) }</div>
            </nav>
            <button type="button" class="language" lang={other.tag()}
                onclick={props.on_language.reform(move |_| other)}>{ name }</button>
            { ui::icon_button(symbol, change, Callback::from(move |()| choose_theme(theme))) }
        </header>
    }
}
