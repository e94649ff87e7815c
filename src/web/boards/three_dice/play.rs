//! The Play tab. It is the start page, so it uses no worker.

use super::BoardProps;
use super::board;
use super::session::{Round, Session, Wager};
use crate::game::live::{Later, THROW_MS, throwing, thrown, use_live};
use crate::game::path::Path;
use crate::game::{self, simulate};
use crate::route::href;
use crate::ui::{self, Fortune, use_kept};
use crate::{Tab, engine, figure, host};
use chancelab_core::{msg, t};
use chart::{Source, balance_chart};
use games::three_dice::{Board, HOUSE_COUNTERS};
use lessons::three_dice::{placed, stake_rule, sum_theory, verdict, working};
use std::rc::Rc;
use yew::prelude::*;

const REHEARSAL_MS: i32 = 50;
const QUICK_ROUNDS: [u32; 4] = [10, 120, 1_000, 5_000];

#[component]
pub(super) fn Play(props: &BoardProps) -> Html {
    let (kept, board, place) =
        (use_kept::<Session>(&props.game.scope), props.board.clone(), props.placer());
    let live = use_live(&props.game, props.game.setup.with_result("sum"), Some(sum_theory));
    let wager = use_memo(props.game.setup.clone(), |setup| Wager::new(setup, placed(&board)));
    let roll = {
        let wager = wager.clone();
        throwing(&kept, move |session, rounds| {
            let told = session.play(&wager, rounds, &mut engine::rng());
            ui::announce(&told.map_or_else(|error| error.message().worded(), |()| news(session)));
        })
    };
    let explained = use_memo((board.clone(), live.is_hidden), |inputs| {
        let (board, is_hidden) = inputs.clone();
        ui::deferred(move || explain(&board, is_hidden))
    });
    let redraw = use_force_update();
    use_memo((), |()| engine::Background::spawn(rehearse(wager, redraw)));
    let (session, recorded) = (kept.get(), kept.clone());
    let (last, rounds) = (session.ledger.front(), session.sums.plays());
    let stamp = rounds.to_string();
    let can_roll = !session.is_over() && !board.counters.is_empty();
    let quick = |count: u32| {
        ui::button_if(can_roll, t!("board-roll-many", count = count), roll.reform(move |()| count))
    };
    let buttons = html! {
        <div class="row quick" role="group" aria-label={t!("board-roll-more")}>
            { for QUICK_ROUNDS.map(quick) }
            if host::embed_options().is_none() {
                <a class="button" href={href(&props.game.setup.game, Tab::Simulate)}
                    onclick={|_| simulate::ask_for_a_million()}>{ t!("board-million") }</a>
            }
            { ui::button_if(rounds > 0, t!("board-restart"), kept.clearing(t!("ui-plays-cleared"), |session| session)) }
        </div>
    };
    let story = |round: &Round| {
        ui::verdict(Fortune::of(&round.net), round.story().worded().into(), rounds as usize)
    };
    let balances = [
        (msg!("board-you"), (&session.balance).into()),
        (msg!("board-house"), session.house().into()),
        (msg!("board-rounds"), rounds.into()),
    ];
    html! {
        <>
            if host::embed_options().is_none() {
                <Later stamp={stamp.clone()} delay={THROW_MS}><Path has_played={rounds > 0} /></Later>
            }
            <div class="split three-dice">
                <div class="card stack">
                    <div class="roller">
                        { thrown(last.map_or(&[0; 3], |round| &round.dice), rounds as usize) }
                        { ui::primary(can_roll, t!("board-roll"), roll.reform(|()| 1)) }
                    </div>
                    <div class="standing">
                        <Later stamp={stamp.clone()}>
                            { last.map_or_else(|| html! { <p class="invitation">{ t!("board-invitation") }</p> }, story) }
                            { figure::facts(&balances) }
                        </Later>
                    </div>
                    if session.is_over() { { ui::warning(&msg!("board-house-out")) } }
                    { board::view(&board, last.map(Round::sum), &place) }
                </div>
                { live.after_dice(rounds).view(&msg!("dice-result-sum"), &session.sums, Source::Played, buttons) }
            </div>
            { (*explained).clone() }
            { ui::details(t!("ledger-show"), ui::deferred(move || ledger(&recorded.get()))) }
        </>
    }
}

fn explain(board: &Board, is_hidden: bool) -> Html {
    html! {
        <>
            { game::rules(board) }
            if let Some(verdict) = verdict(board).filter(|_| !is_hidden) {
                <p class="lead">{ ui::prose(&verdict) }</p>
            }
            <p>{ ui::prose(&stake_rule(board)) }</p>
            if !is_hidden && !board.counters.is_empty() {
                { ui::details(t!("board-show-working"), figure::blocks(&working(board))) }
            }
        </>
    }
}

/// A browser compiles each function at its first call, which would hold up the first roll.
async fn rehearse(wager: Rc<Wager>, redraw: UseForceUpdateHandle) {
    host::sleep(REHEARSAL_MS).await;
    let mut unseen = Session::default();
    if unseen.play(&wager, 1, &mut engine::rng()).is_ok() {
        std::hint::black_box(news(&unseen));
    }
    redraw.force_update();
}

fn news(session: &Session) -> String {
    let story = session.ledger.front().map(Round::story).unwrap_or_default();
    let (round, you, house) = (session.sums.plays(), &session.balance, session.house());
    let news = t!("board-news", round = round, story = story, you = you, house = house);
    if session.is_over() { format!("{news} {}", t!("board-house-out")) } else { news }
}

fn ledger(session: &Session) -> Html {
    if session.ledger.is_empty() {
        return ui::empty(t!("ledger-empty"));
    }
    let balances = [&[HOUSE_COUNTERS as f64], &session.house_balances[..]].concat();
    html! {
        <div class="split">
            <div class="twin">{ figure::table(&session.ledger_table()) }</div>
            { figure::chart(&balance_chart(&balances, None, Source::Played)) }
        </div>
    }
}
