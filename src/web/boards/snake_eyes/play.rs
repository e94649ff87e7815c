//! The Play tab: alone, with friends, or against the computer.

use super::computer;
use super::scoreboard;
use crate::boards::people_options;
use crate::engine::rng;
use crate::game::coach::{Coach, Pupil};
use crate::game::live::use_live;
use crate::{GameProps, game, ui};
use chancelab_core::model::{Error, Outcome, Setup, Tally};
use chancelab_core::{msg, t};
use games::snake_eyes::{BANK, Ending, Plan, ROLL, Sitter, SnakeEyes, Stage, Table, Turn};
use lessons::snake_eyes::match_setup;
use yew::prelude::*;

const MOST_PEOPLE: usize = 4;
const YOU_START: &str = "you-start";
const COMPUTER_STARTS: &str = "computer-starts";

#[derive(Default)]
struct Sitting {
    /// A number of people, or who starts against the computer. Empty is one person.
    players: String,
    table: Option<Table>,
    game: Option<SnakeEyes>,
    /// Of every turn that a person has played with these settings.
    scores: Tally,
    error: Option<Error>,
}

impl Sitting {
    fn sitters(&self, game: &SnakeEyes) -> Vec<Sitter> {
        match self.players.as_str() {
            YOU_START => vec![None, Some(game.opponent)],
            COMPUTER_STARTS => vec![Some(game.opponent), None],
            people => vec![None; people.parse().unwrap_or(1)],
        }
    }

    fn make_move(&mut self, chosen: usize) {
        if let Some(table) = &mut self.table {
            let before = table.history.len();
            self.error = if chosen == ROLL { table.roll(&mut rng()) } else { table.bank() }.err();
            let ended =
                table.turns.last().filter(|turn| table.players[turn.player].computer.is_none());
            if let Some(Turn { ending: Some(ending), total, .. }) =
                ended.filter(|_| table.history.len() > before)
            {
                self.scores
                    .add(Outcome::number(if *ending == Ending::Banked { *total } else { 0 }), 1);
            }
        }
    }
}

#[component]
pub(super) fn PlayTab(page: &GameProps) -> Html {
    let kept = ui::use_kept::<Sitting>(&page.scope);
    let live = use_live(page, page.setup.with_result("turn-score"), None);
    let Ok(rules) = SnakeEyes::new(&page.setup.set) else { return Html::default() };
    if kept.get().table.as_ref().is_none_or(|table| table.game != rules) {
        kept.edit(|sitting| {
            if sitting.game.replace(rules.clone()).is_some_and(|old| old != rules) {
                sitting.scores = Tally::default();
            }
            sitting.table = Some(Table::new(rules.clone(), &sitting.sitters(&rules)));
        });
    }
    let sitting = kept.get();
    let Some(table) = &sitting.table else { return Html::default() };
    let setup = page.setup.without_choices();

    let mut seatings = people_options(MOST_PEOPLE);
    seatings.push((YOU_START.to_owned(), t!("snake-you-start")));
    seatings.push((COMPUTER_STARTS.to_owned(), t!("snake-computer-starts")));
    let seating = if sitting.players.is_empty() { "1" } else { &sitting.players };
    let on_seating = kept.callback(|sitting, players| {
        (sitting.players, sitting.table, sitting.error) = (players, None, None)
    });
    let has_computer = table.players.iter().any(|player| player.computer.is_some());

    let on_move = kept.callback(Sitting::make_move);
    let restart = match table.history.is_empty() || table.stage() == Stage::Over {
        true => kept.callback(|sitting, ()| (sitting.table, sitting.error) = (None, None)),
        false => kept.clearing(t!("ui-game-cleared"), |sitting| &mut sitting.table),
    };
    let may_move = table.player().computer.is_none() && table.stage() != Stage::Over;
    let may_choose = may_move && table.stage() == Stage::Choosing;
    let people = (0..table.players.len()).filter(|&place| table.players[place].computer.is_none());
    let finished = people.filter(|_| table.stage() == Stage::Over);
    let finished: Vec<_> = finished.map(|place| pupil(&setup, table, place)).collect();

    html! {
        <div class="playing">
            <div class="stack">
                <section class="card stack">
                    { scoreboard::banks(table) }
                    { scoreboard::turn(table) }
                    <div class="row moves">
                        { ui::primary(may_move, t!("strategy-roll"), on_move.reform(|()| ROLL)) }
                        { ui::button_if(may_choose, t!("snake-move-bank"), on_move.reform(|()| BANK)) }
                        { ui::button(t!("strategy-new-game"), restart) }
                    </div>
                    if has_computer { { computer::player(&setup, table, kept.callback(Sitting::make_move)) } }
                    if let Some(error) = &sitting.error { { ui::error(&error.message()) } }
                </section>
                <div class="fields">
                    { ui::select(t!("strategy-players"), seatings, seating, on_seating) }
                    if has_computer { { game::settings::labelled(t!("snake-computer-plan"), page, "opponent") } }
                </div>
                <Coach setup={setup.clone()} choosing={may_choose.then(|| pupil(&setup, table, table.current))} {finished} />
            </div>
            <div class="stack beside">
                { live.view_with_computer(&msg!("snake-result-turn-score"), &sitting.scores) }
                { scoreboard::log(table) }
            </div>
            { game::rules(&rules) }
        </div>
    }
}

/// Two players are coached to win. The solver knows no larger match, so three or four are each
/// coached, like a player alone, to take the fewest turns.
fn pupil(setup: &Setup, table: &Table, place: usize) -> Pupil {
    let is_alone = table.players.iter().filter(|player| player.computer.is_none()).count() == 1;
    let name = if is_alone { String::new() } else { scoreboard::name(table, place) };
    let [first, second] = &table.players[..] else {
        return Pupil { name, ..Pupil::alone(setup, "turns", &table.players[place].play.history) };
    };
    let [first, second] = [first, second].map(|player| player.computer.unwrap_or(Plan::Optimal));
    let setup = match_setup(setup, first, second);
    Pupil { name, setup, history: table.history.clone(), player: place }
}
