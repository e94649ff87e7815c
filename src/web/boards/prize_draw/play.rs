//! Play: enter, pick, shop, and watch the totals.

use super::board::{board, news};
use crate::engine::{rng, use_task};
use crate::game::live::use_live;
use crate::game::{pickers, trouble};
use crate::ui::{self, Kept, use_kept};
use crate::{GameProps, figure};
use chancelab_core::model::{Description, Set};
use chancelab_core::text::Message;
use chancelab_core::{msg, t};
use chart::{Axis, Block, Chart, Ink, Mark, Series, Shape, Source};
use games::prize_draw::{Cap, Config, Sitting, krw, points, worth};
use lessons::prize_draw::{Means, Summary};
use yew::prelude::*;

const MOST_CHART_POINTS: usize = 300;

/// A sitting belongs to the settings that it began under.
#[derive(Default)]
struct Seat {
    set: Set,
    sitting: Sitting,
    /// The strategies that have played some of its rounds.
    caps: Vec<Cap>,
}

/// Turns a move into a callback that makes it and says what came of it.
struct Moves {
    seat: Kept<Seat>,
    set: Set,
    config: Config,
}

impl Moves {
    fn of<In>(
        &self,
        say: fn(&Config, &Sitting) -> Message,
        act: impl Fn(&mut Sitting, &Config, In) + 'static,
    ) -> Callback<In> {
        let (set, config) = (self.set.clone(), self.config.clone());
        self.seat.callback(move |seat, input| {
            if seat.set != set {
                *seat = Seat { set: set.clone(), ..Seat::default() };
            }
            act(&mut seat.sitting, &config, input);
            ui::announce(&say(&config, &seat.sitting).worded());
        })
    }
}

#[component]
pub fn Play(game: &GameProps) -> Html {
    let seat = use_kept::<Seat>(&game.scope);
    let live = use_live(game, game.setup.with("rounds", "1").with_result("value"), None);
    let means = use_task((!live.is_hidden).then(|| Summary(game.setup.clone())));
    let (config, cap) =
        match (Config::read(&game.setup.set), Cap::read(game.setup.strategy.as_deref())) {
            (Ok(config), Ok(cap)) => (config, cap),
            (Err(error), _) | (_, Err(error)) => return trouble(game, &error),
        };
    let (kept, fresh) = (seat.get(), Sitting::default());
    let sitting = if kept.set == game.setup.set { &kept.sitting } else { &fresh };
    let moves = Moves { seat: seat.clone(), set: game.setup.set.clone(), config };
    let config = &moves.config;
    let many = |count: u32| {
        let play = moves.of(standing, move |sitting, config, ()| {
            let mut rng = rng();
            (0..count).for_each(|_| sitting.play_round(config, cap, &mut rng));
        });
        let note_cap = seat.callback(move |seat, ()| seat.caps.push(cap));
        ui::button(
            t!("prize-play-many", count = count),
            Callback::from(move |()| [&play, &note_cap].iter().for_each(|step| step.emit(()))),
        )
    };
    let restart = seat.clearing(t!("ui-plays-cleared"), |seat| seat);
    let is_mixed = kept.caps.iter().any(|other| *other != cap);
    let quickly = html! {
        <div class="fields" role="group" aria-label={t!("prize-play-quickly")}>
            { pickers::strategy(game) }{ many(10) }{ many(100) }
        </div>
    };
    html! {
        <>
            { figure::facts(&totals(config, sitting)) }
            <div class="split">
                <div class="stack">
                    { round(&moves, sitting) }
                    { shop(&moves, sitting) }
                </div>
                <div class="stack">
                    { live.view(&msg!("live-round-value"), &sitting.round_values, Source::Played, quickly) }
                    if sitting.rates.is_empty() {
                        { ui::empty(t!("prize-play-empty")) }
                    } else {
                        { figure::chart(&chart(config, sitting, cap, means.output.as_deref().filter(|_| !is_mixed))) }
                        if is_mixed { { ui::note(&msg!("prize-play-mixed")) } }
                    }
                    { ui::button_if(sitting.rounds > 0, t!("prize-restart"), restart) }
                    { ui::details(t!("prize-rules"), figure::blocks(&[Block::Steps(config.rules())])) }
                </div>
            </div>
        </>
    }
}

fn round(moves: &Moves, sitting: &Sitting) -> Html {
    let config = &moves.config;
    let enter = moves.of(news, |sitting, config, ()| sitting.enter(config, &mut rng()));
    let random = moves.of(news, |sitting, config, ()| sitting.pick_at_random(config, &mut rng()));
    let stop = moves.of(standing, |sitting, config, ()| sitting.stop(config));
    let is_offered = sitting.offer().is_some();
    let is_lucky = sitting.opened.last().and_then(|&number| sitting.shown(number)) == Some(true);
    html! {
        <div class="card stack">
            <div class="row">
                { ui::primary(true, t!("prize-enter", fee = krw(config.entry)), enter) }
                { ui::button_if(is_offered, t!("prize-pick-random"), random) }
                { ui::button_if(is_offered, t!("prize-stop"), stop) }
            </div>
            <p class={classes!("prize-news", is_lucky.then_some("lucky"))}>{ news(config, sitting).worded() }</p>
            { board(config, sitting, &moves.of(news, Sitting::pick)) }
            <p class="hint prize-key">
                <span>{ t!("prize-key-hit") }</span>
                <span>{ t!("prize-key-miss") }</span>
                <span>{ t!("prize-key-hidden") }</span>
            </p>
        </div>
    }
}

fn shop(moves: &Moves, sitting: &Sitting) -> Html {
    let shop = &moves.config.shop;
    let best = shop.best(sitting.points);
    let buy_best = moves.of(standing, |sitting, config, ()| sitting.buy_best(config));
    html! {
        <section class="card stack">
            <h2>{ t!("prize-shop") }</h2>
            <div class="row">
                for &item in shop.items() {
                    { ui::button_if(
                        sitting.points >= item.price.into(),
                        t!("prize-rule-item", value = worth(item.value), price = points(item.price)),
                        moves.of(standing, move |sitting, _, ()| sitting.buy(item, 1)),
                    ) }
                }
            </div>
            <p>{ t!("prize-shop-best", points = points(sitting.points), value = worth(best.clone())) }</p>
            { ui::button_if(!best.is_zero(), t!("prize-buy-best"), buy_best) }
        </section>
    }
}

fn standing(config: &Config, sitting: &Sitting) -> Message {
    let (spent, gained) = (krw(sitting.spent), worth(sitting.gained(config)));
    msg!("prize-standing-now", spent = spent, gained = gained, points = points(sitting.points))
}

fn totals(config: &Config, sitting: &Sitting) -> [(Message, Message); 5] {
    [
        (msg!("prize-rounds"), sitting.rounds.into()),
        (msg!("prize-result-spend"), krw(sitting.spent)),
        (msg!("prize-rewards-won"), sitting.wins.into()),
        (msg!("prize-points-held"), sitting.points.into()),
        (msg!("prize-result-value"), worth(sitting.gained(config))),
    ]
}

fn chart(config: &Config, sitting: &Sitting, cap: Cap, means: Option<&Means>) -> Chart {
    let every = sitting.rates.len().div_ceil(MOST_CHART_POINTS);
    let rates = sitting.rates.iter().enumerate().rev().step_by(every).rev();
    let points = rates.map(|(round, &rate)| (round as f64 + 1.0, rate));
    let shape = if sitting.rates.len() < 10 { Shape::Markers } else { Shape::Line };
    let (x, y) = (Axis::linear(msg!("prize-rounds")), Axis::linear(msg!("prize-per-krw")));
    let chart = Chart::new(msg!("prize-play-chart"), x, y)
        .with(Series::new(msg!("prize-own-rate"), shape, Ink::Experimental, points))
        .noted(msg!("prize-play-chart-note"))
        .sourced(Source::Played);
    let Some(expected) = means.and_then(|means| means.per_krw()) else { return chart };
    let label = msg!("prize-play-expected", count = config.rounds, cap = cap.label(config));
    chart
        .marked(Mark::horizontal(label, expected, Ink::Theoretical).dashed())
        .sourced(Means::SOURCE)
}
