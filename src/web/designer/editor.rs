//! The Design tab: the form or the text, beside results that follow each change.

use super::gallery::{beginnings, open_button};
use super::question;
use super::{form, read_back, shelf, text_view};
use crate::engine::{TaskState, use_task};
use crate::game::{history, meanwhile, trouble};
use crate::ui::{self, Dialog};
use crate::{GameProps, figure, host, store, teacher};
use chancelab_core::model::{Error, Setup};
use chancelab_core::msg;
use chancelab_core::t;
use chancelab_core::text::Message;
use chart::Block;
use language::Slip;
use language::edit::{is_unfinished, payments};
use language::syntax::Rules;
use std::rc::Rc;
use studies::design::Prizes;
use studies::engine::bare_cause;
use studies::odds::Summary;
use work::Edit;
use yew::prelude::*;

#[derive(Default)]
struct Mode {
    as_text: bool,
    is_browsing: bool,
    /// Why the last change or file was not taken.
    refusal: Option<Message>,
}

#[component]
pub fn Editor(game: &GameProps) -> Html {
    let (setup, mode) =
        (&game.setup, ui::use_kept::<Mode>(&store::look(|work| work.open.id.clone())));

    use_memo((), |()| form::fold_steps());
    let read = use_memo(setup.clone(), |setup| {
        let text = setup.rules.as_deref().unwrap_or_default();
        (
            language::parse(text).map(Rc::new),
            games::describe(setup).err(),
            language::slips(setup, false),
        )
    });
    let (tree, fault) = (read.0.as_ref().ok(), read.1.as_ref());
    let has_steps = tree.is_some_and(|tree| !tree.steps.is_empty());
    // A game that is still being built has no mistakes yet.
    let built = tree.filter(|_| !mode.get().as_text && form::is_editing());
    let is_early = built.is_some_and(|tree| {
        payments(tree).is_empty() && !tree.can_be_won() && tree.aim.is_none()
            || tree.has(|step| step.is_loop() && is_unfinished(step))
    });
    let is_waiting = built.is_some_and(|tree| tree.has(is_unfinished));
    let is_asked = has_steps && !is_early || read.2.iter().any(|slip| slip.is_lost_in_print);
    let slips = if is_asked { &read.2[..] } else { &[] };
    let is_ready = fault.is_none() && has_steps && !is_early && slips.is_empty();
    let (results, is_hidden) =
        (use_task(is_ready.then(|| Summary(setup.clone()))), teacher::use_hidden(&game.id));
    let paid = tree.map_or(0, |tree| payments(tree).len());
    let sheet =
        use_task((is_ready && paid > 0 && results.output.is_some()).then(|| Prizes(setup.clone())));
    let sheet = sheet
        .last_good
        .filter(|it| is_ready && !is_hidden && results.error.is_none() && it.chances.len() == paid);
    let on_open = {
        let mode = mode.clone();
        Callback::from(move |opened: Result<Edit, Message>| {
            mode.edit(|mode| (mode.is_browsing, mode.refusal) = (false, opened.clone().err()));
            if let Ok(edit) = opened {
                form::fold_steps();
                store::send(edit);
                form::focus(".design-tools [aria-pressed=true]".into());
            }
        })
    };
    let refusal = mode.get().refusal.as_ref().map(ui::error).unwrap_or_default();
    let gallery = beginnings(&on_open);
    let Some(text) = &setup.rules else {
        return html! { <><p class="lead">{ t!("design-welcome") }</p>{ refusal }{ gallery }</> };
    };
    if game.locked {
        return tree.map(|tree| read_back(tree)).unwrap_or_default();
    }
    let on_text = {
        let (mode, change, setup) = (mode.clone(), game.on_change.clone(), setup.clone());
        Callback::from(move |changed: Result<String, Error>| {
            mode.edit(|mode| {
                mode.refusal = changed.as_ref().err().map(|error| error.cause().clone())
            });
            changed
                .into_iter()
                .for_each(|text| change.emit(Setup { rules: Some(text), ..setup.clone() }));
        })
    };
    // A text has no form until it parses, nor while the form would print a question away.
    let form_tree = tree.filter(|_| !slips.iter().any(|slip| slip.is_lost_in_print));
    let shown_tree = form_tree.filter(|_| !mode.get().as_text);
    let in_form = |error: &Error| match (error, shown_tree) {
        (Error::TooLarge(cause), Some(tree)) => Error::TooLarge(form::by_step(cause, tree)),
        (Error::Endless(cause), Some(tree)) => Error::Endless(form::by_step(cause, tree)),
        _ => error.clone(),
    };
    let estimate = results.estimate.as_ref().zip(shown_tree);
    let estimate = estimate
        .map(|(said, tree)| Rc::new(form::by_step(said, tree)))
        .or(results.estimate.clone());
    let results = TaskState { error: results.error.as_ref().map(in_form), estimate, ..results };
    let error = fault.or(results.error.as_ref());
    let view = match shown_tree {
        Some(tree) => {
            let ask =
                |slip: &Slip| (slip.line, question::asked(&game.id, setup, slip, &slip.message));
            form::form(
                tree,
                error,
                slips.iter().map(ask).collect(),
                sheet.as_ref().map_or(&[], |it| &it.chances),
                on_text.reform(|rules| checked_text(&rules)),
            )
        }
        None => {
            let stay = mode.callback(|mode, ()| mode.as_text = true);
            let on_input = Callback::from(move |text| {
                stay.emit(());
                on_text.emit(Ok(text));
            });
            let ask = |slip| question::asked(&game.id, setup, slip, &slip.with_line());
            text_view::text_view(text, error, slips.iter().map(ask).collect(), on_input)
        }
    };
    let show_text = |as_text: bool| mode.callback(move |mode, ()| mode.as_text = as_text);
    let browse = |open: bool| mode.callback(move |mode, ()| mode.is_browsing = open);
    let save = save_button(text, tree.map_or("", |tree| &tree.title));
    let verdict =
        results.output.as_ref().or(results.last_good.as_ref()).filter(|_| is_ready && !is_hidden);
    html! {
        <>
            <div class="row design-tools no-print">
                <div class="row" role="group" aria-label={t!("design-view")}>
                    if form_tree.is_some() {
                        { ui::toggle(shown_tree.is_some(), t!("design-form"), show_text(false)) }
                    } else {
                        { ui::button_if(false, t!("design-form"), Callback::noop()) }
                    }
                    { ui::toggle(shown_tree.is_none(), t!("design-text"), show_text(true)) }
                </div>

                { ui::menu(t!("design-game-menu"), html! {
                    <>
                        { ui::button(t!("design-new-game"), browse(true)) }
                        { open_button(on_open) }
                        { save }
                        { shelf::buttons(&game.id) }
                    </>
                }) }
                <div class="row">{ history::buttons(game) }</div>
            </div>
            { refusal }
            <div class="designer">
                <div class="stack">
                    { view }
                    { status(error.or(slips.first().map(|_| Error::Refused(msg!("slip-answer-first"))).as_ref()), verdict.map_or(&[], |blocks| blocks), shown_tree.is_some()) }
                </div>
                <section class="stack" aria-label={t!("design-results")}>
                    <h2>{ t!("design-results") }</h2>
                    if (!has_steps || is_early) && fault.is_none() { { ui::empty(if has_steps { t!("form-no-prize") } else { t!("design-no-steps") }) } } else if slips.is_empty() { { teacher::until_tried(&game.id, outlook(game, fault.is_some(), is_waiting, &results)) } } else { { ui::empty(t!("slip-answer-first")) } }
                    if let Some(tree) = tree { <h2>{ t!("design-in-words") }</h2>{ read_back(language::as_set(setup).as_ref().unwrap_or(tree)) } }
                </section>
            </div>
            if mode.get().is_browsing {
                <Dialog title={t!("design-new-game-title")} on_close={browse(false)} wide=true>
                    <p>{ t!("design-kept-beside") }</p>
                    { gallery }
                </Dialog>
            }
        </>
    }
}

/// The form keeps only the text, so it must not make one that is past the parser's limits.
fn checked_text(rules: &Rules) -> Result<String, Error> {
    let text = language::print(rules);
    language::parse(&text).map(|_| text)
}

fn save_button(text: &str, title: &str) -> Html {
    let title = if title.trim().is_empty() { t!("design-untitled") } else { title.to_owned() };
    let (text, name) = (text.to_owned(), figure::file_name(&title.into(), "game"));
    ui::button(
        t!("design-save"),
        Callback::from(move |()| host::download(&name, "text/plain", text.as_bytes())),
    )
}

/// One line that stays in view while the form scrolls, and that a screen reader hears.
fn status(error: Option<&Error>, results: &[Block], is_form: bool) -> Html {
    let show = Callback::from(|()| form::focus(format!("#{}", form::FAULT)));
    let said = match (error, results.first()) {
        (Some(error @ Error::Rules { .. }), _) if is_form => {
            html! {
                <><span>{ ui::math(error.cause()) }</span>{ ui::button(t!("design-show-fault"), show) }</>
            }
        }
        (Some(Error::TooLarge(cause)), _) => {
            html! { <span>{ ui::math(bare_cause(cause).unwrap_or(cause)) }</span> }
        }
        (Some(error), _) => html! { <span>{ ui::math(&error.message()) }</span> },
        (_, Some(Block::Lead(verdict))) => {
            let facts = results
                .iter()
                .flat_map(|it| if let Block::Facts(facts) = it { &facts[..] } else { &[] });
            let edge = facts.filter(|(name, _)| name.is_like(&msg!("design-house-edge")));
            html! { <><span>{ ui::math(verdict) }</span>for (name, edge) in edge { <b>{ ui::math(name) }{ " " }{ ui::math(edge) }</b> }</> }
        }
        _ => Html::default(),
    };
    let is_faulty = error.is_some_and(|it| !matches!(it, Error::TooLarge(_)));
    html! { <div class={classes!("design-status", is_faulty.then_some("faulty"))} role="status">{ said }</div> }
}

fn outlook(
    game: &GameProps,
    is_faulty: bool,
    is_waiting: bool,
    results: &TaskState<Vec<Block>>,
) -> Html {
    match &results.error {
        _ if is_faulty => ui::empty(t!("design-fix-first")),

        Some(error @ Error::TooLarge(_)) => trouble(game, error),
        Some(_) => ui::empty(t!("design-fix-first")),
        None => {
            let shown = ui::task_view(results, |blocks| {
                let is_shown = |block: &&Block| !is_waiting || !matches!(block, Block::Warning(_));
                figure::blocks_under(
                    2,
                    &blocks.iter().filter(is_shown).cloned().collect::<Vec<_>>(),
                )
            });
            html! { <>{ meanwhile(game, results) }{ shown }</> }
        }
    }
}
