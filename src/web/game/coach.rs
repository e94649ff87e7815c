//! A coach for any game with choices.

use crate::{figure, teacher, ui};
use chancelab_core::model::{OPTIMAL, Setup};
use chancelab_core::t;
use studies::coach::Coaching;
use work::GameId;
use yew::prelude::*;

/// One player's part in a play.
#[derive(Clone, PartialEq)]
pub struct Pupil {
    /// Heads their review. Leave it empty when there is only one.
    pub name: String,
    /// Names the result to play for, and leaves this player's seat open (strategy `optimal`).
    pub setup: Setup,
    /// The play's `history`.
    pub history: Vec<usize>,
    /// Their seat: 0, unless they go second in a match.
    pub player: usize,
}

impl Pupil {
    /// The one player of a game, playing for `result`.
    pub fn alone(setup: &Setup, result: &str, history: &[usize]) -> Self {
        let setup = setup.with_strategy(OPTIMAL).with_result(result);
        Self { name: String::new(), setup, history: history.to_vec(), player: 0 }
    }

    fn coaching(&self, review: bool) -> Html {
        let Self { setup, history, player, .. } = self.clone();
        let path = history.iter().map(|&taken| taken as u32).collect();
        figure::task_blocks(Coaching { setup, path, player, review })
    }
}

#[derive(PartialEq, Properties)]
pub struct CoachProps {
    pub game: GameId,
    /// Whoever has a choice to make now.
    pub choosing: Option<Pupil>,
    /// Everyone whose play has ended.
    pub finished: Vec<Pupil>,
}

/// Off until it is asked for. Then it values the present choice on request, and reviews each play.
#[component]
pub fn Coach(props: &CoachProps) -> Html {
    let is_on = ui::use_kept::<bool>("coach");
    let asked = use_state(|| None::<Pupil>);
    let is_asked = props.choosing.is_some() && *asked == props.choosing;
    let ask = {
        let (asked, choosing) = (asked.clone(), props.choosing.clone());
        Callback::from(move |()| asked.set(choosing.clone()))
    };
    // A request is for one choice, even if the next game comes to the very same one.
    use_effect_with(props.choosing.clone(), move |_| asked.set(None));
    let is_hidden = teacher::use_hidden(&props.game);
    if is_hidden {
        return Html::default();
    }
    let on = *is_on.get();
    html! {
        <section class="coach wrapping stack" aria-label={t!("coach-name")}>
            <div class="row">
                { ui::checkbox(t!("coach-name"), on, is_on.callback(|is_on, on| *is_on = on)) }
                if on { { ui::button_if(props.choosing.is_some(), t!("coach-ask"), ask) } }
            </div>
            if on {
                <div aria-live="polite">
                    { props.choosing.as_ref().filter(|_| is_asked).map(|one| one.coaching(false)) }
                </div>
                if props.finished.is_empty() && !is_asked {
                    <p class="hint">{ t!("coach-intro") }</p>
                }
                for pupil in &props.finished {
                    if !pupil.name.is_empty() { <h2>{ &pupil.name }</h2> }
                    { pupil.coaching(true) }
                }
            }
        </section>
    }
}
