//! The tools for questions about the worked example. None of them changes the student's project.

use crate::engine::{fresh_seed, use_task};
use crate::game::my_data::{BinomialTool, Comparison, Models};
use crate::game::studies::Panel;
use crate::lessons::three_dice;
use crate::ui::{self, Field, use_kept};
use crate::{GameProps, boards, figure};
use chancelab_core::model::Setup;
use chancelab_core::text::Message;
use chancelab_core::{msg, t};
use chart::Block;
use games::three_dice::Board;
use jobs::read_seed;
use lessons::three_dice::{exactly, worked_example};
use lessons::worksheet::Exhibit;
use lessons::worksheet::Question;
use studies::data::Part;
use studies::lab::Inquiry;
use work::GameId;
use yew::prelude::*;

const MOST_ROUNDS: i64 = 1_000_000;

pub fn example() -> Setup {
    Setup::named("three-dice")
}

/// `None` for a question about the student's own game.
pub fn beside(question: Question) -> Option<Html> {
    let fixed =
        GameProps { id: GameId::example(), setup: example(), locked: true, ..GameProps::default() };
    let comparison = |part| html! { <Comparison set={worked_example()} parts={vec![part]} /> };
    let tool = match question {
        Question::Counters => html! { <Counters /> },
        Question::Elements => return Some(html! { <Shown exhibit={Exhibit::ModelReport} /> }),
        Question::Tree => three_dice::outcome_grid(&fixed),
        Question::Winning => shown(Exhibit::Bets),
        Question::Enough => {
            let (game, preset): (_, &[_]) =
                (GameProps { scope: "example".into(), ..fixed }, &[("plot", "mean")]);
            html! {
                <>
                    <Spread />
                    <h3>{ Inquiry::Days.label().worded() }</h3>
                    <Panel {game} inquiry={Inquiry::Days} {preset} example={worked_example()} />
                </>
            }
        }
        Question::Thousand => html! { <Run rounds=1_000 /> },
        Question::FiveThousand => html! { <Run rounds=5_000 /> },
        Question::Title => shown(Exhibit::Chances),
        Question::Payouts => shown(Exhibit::FairPayouts),
        Question::Charts => shown(Exhibit::ChartsAndData),
        Question::Changes => html! { <>{ shown(Exhibit::StakeRules) }{ comparison(Part::Fit) }</> },
        Question::Binomial | Question::BinomialLimits => {
            return Some(html! { <BinomialTool setup={example()} /> });
        }
        Question::OtherModel => {
            return Some(
                html! { <><Models setup={example()} />{ comparison(Part::DataModel) }</> },
            );
        }
        _ => return None,
    };
    let report = ui::details(t!("worksheet-read-model"), shown(Exhibit::ModelReport));
    Some(html! { <>{ report }{ tool }</> })
}

fn shown(exhibit: Exhibit) -> Html {
    html! { <Shown {exhibit} /> }
}

#[derive(PartialEq, Properties)]
struct ShownProps {
    exhibit: Exhibit,
}

#[component]
fn Shown(props: &ShownProps) -> Html {
    ui::task_view(&use_task(Some(props.exhibit)), |blocks: &Vec<Block>| {
        figure::blocks_under(2, blocks)
    })
}

#[component]
fn Counters() -> Html {
    let setup = use_state(|| example().with("counters", "6,8,10,13,15"));
    let setter = setup.setter();
    let on_change = Callback::from(move |changed| setter.set(changed));
    let game = GameProps { setup: (*setup).clone(), on_change, ..GameProps::default() };
    let odds = Board::from_settings(&setup.set).ok().and_then(|board| board.placement_odds());
    html! {
        <>
            { boards::three_dice::betting_board(&game) }
            <div role="status">
                if let Some(odds) = odds {
                    { figure::facts(&[
                        (msg!("worksheet-expected-payout"), exactly(&odds.expected_payout)),
                        (msg!("worksheet-expected-net"), exactly(&odds.expected_net)),
                    ]) }
                }
            </div>
            { three_dice::placement_study(&game) }
        </>
    }
}

#[component]
fn Spread() -> Html {
    let rounds = use_state(|| 120_i64);
    let setter = rounds.setter();
    let choose = Callback::from(move |rounds| setter.set(rounds));
    let preset = |size: i64| {
        ui::toggle(*rounds == size, Message::from(size).worded(), choose.reform(move |()| size))
    };
    html! {
        <>
            <div class="fields">
                { ui::whole_field(t!("worksheet-rounds"), *rounds, 1..=MOST_ROUNDS, choose.clone()) }
                { for [120, 500, 1_000].map(preset) }
            </div>
            { shown(Exhibit::Spread(*rounds as u64)) }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct RunProps {
    rounds: u64,
}

#[derive(Default)]
struct Seeds {
    typed: String,
    last: Option<u64>,
}

#[component]
fn Run(&RunProps { rounds }: &RunProps) -> Html {
    let seeds = use_kept::<Seeds>(&format!("worksheet-run-{rounds}"));
    let (typed, last) = (seeds.get().typed.clone(), seeds.get().last);
    let seed = Some(typed.trim()).filter(|typed| !typed.is_empty()).map(read_seed).transpose();
    let chosen = seed.clone().unwrap_or_default();
    let start = seeds.callback(move |seeds, ()| {
        let seed = *seeds.last.insert(chosen.unwrap_or_else(fresh_seed));
        ui::announce(&t!("worksheet-run-seed", seed = seed.to_string()));
    });
    html! {
        <>
            <div class="fields">
                <Field label={t!("worksheet-seed")} value={typed} hint={t!("worksheet-seed-hint")}
                    error={seed.as_ref().err().map(|error| error.cause().clone())} numeric=true
                    on_input={seeds.callback(|seeds, typed| seeds.typed = typed)} />
                { ui::primary(seed.is_ok(), t!("worksheet-simulate", rounds = rounds), start) }
            </div>
            { last.map_or_else(|| ui::empty(t!("worksheet-run-empty")), |seed| shown(Exhibit::Run { rounds, seed })) }
        </>
    }
}
