//! The table of a game that has no board of its own: a button for each roll and each move.

use crate::engine::rng;
use crate::game::coach::{Coach, Pupil};
use crate::game::live::use_live;
use crate::{GameProps, figure, game, ui};
use chancelab_core::model::{Error, Next, OPTIMAL, Play, Setup, Tally};
use chancelab_core::t;
use chancelab_core::text::Message;
use chart::{Source, joined};
use yew::prelude::*;

#[derive(Default)]
struct Sitting {
    setup: Setup,
    play: Option<Play>,
    said: Vec<Message>,
    tally: Tally,
}

impl Sitting {
    /// Makes a move, or else leaves the next step to chance.
    fn take(&mut self, chosen: Option<usize>) -> Result<(), Error> {
        if self.play.as_ref().is_none_or(|play| play.next() == Next::End) {
            self.said.clear();
            self.play = Some(Play::new(games::episode(&self.setup)?));
        }
        if let Some(play) = &mut self.play
            && let Some(index) = chosen.or(play.automatic(&mut rng())?)
        {
            self.said.push(play.label(index));
            play.take(index)?;
            play.outcome().into_iter().for_each(|outcome| self.tally.add(outcome, 1));
        }
        Ok(())
    }
}

#[component]
pub fn Table(game: &GameProps) -> Html {
    let (kept, setup) =
        (ui::use_kept::<Sitting>(&game.scope), game.setup.without_choices().with_strategy(OPTIMAL));
    let live = use_live(game, setup.clone(), None);
    if kept.get().setup != setup {
        kept.edit(|sitting| *sitting = Sitting { setup: setup.clone(), ..Sitting::default() });
    }
    let (Ok(definition), Ok(result)) = (games::define(&setup), games::result_of(&setup)) else {
        return Html::default();
    };
    let take = kept.callback(|sitting, chosen| {
        let failure = sitting.take(chosen).err();
        sitting.said.extend(failure.map(|error| error.message()));
    });
    let sitting = kept.get();
    let play = sitting.play.as_ref();
    let moves = if let Some(Next::Choice { moves, .. }) = play.map(Play::next) { moves } else { 0 };
    let (pupil, end) = (
        play.map(|play| Pupil::alone(&setup, &result.name, &play.history)),
        play.and_then(Play::outcome),
    );
    html! {
        <div class="split">
            <div class="stack">
                <section class="card stack">
                    <div class="row moves">
                        { ui::primary(moves == 0, t!("design-play"), take.reform(|()| None)) }
                        for index in 0..moves {
                            { play.map(|play| ui::button(play.label(index).worded(), take.reform(move |()| Some(index)))) }
                        }
                    </div>
                    <p class="commentary" role="status">{ ui::math(&joined(sitting.said.clone(), " → ")) }</p>
                    { end.as_ref().map(|end| figure::facts(&[(result.label.clone(), end.label())])) }
                </section>
                if !definition.strategies().is_empty() {
                    <Coach {setup} choosing={pupil.clone().filter(|_| moves > 0)} finished={Vec::from_iter(pupil.filter(|_| end.is_some()))} />
                }
                { game::rules(&*definition) }
            </div>
            { live.view(&result.label, &sitting.tally, Source::Played, Html::default()) }
        </div>
    }
}
