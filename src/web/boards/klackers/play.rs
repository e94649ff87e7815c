//! The Play tab: a box for each player in turn.

use super::{Tray, tray};
use crate::boards::people_options;
use crate::engine::rng;
use crate::game::coach::{Coach, Pupil};
use crate::game::live::use_live;
use crate::ui::{self, Fortune};
use crate::{GameProps, figure, game};
use chancelab_core::model::{Error, Play, Tally};
use chancelab_core::text::Message;
use chancelab_core::{msg, t};
use chart::joined;
use games::klackers::{Board, Klackers, OneDie, Stage, Table, Tiles};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

const MOST_PEOPLE: usize = 6;

#[derive(Default)]
struct Sitting {
    table: Option<Table>,
    /// The tiles picked so far towards the roll.
    picked: Tiles,
    throws: usize,
    /// Of every box played with these settings.
    scores: Tally,
    shows_moves: bool,
    error: Option<Error>,
}

impl Sitting {
    fn begin(&mut self, table: Table) {
        (self.table, self.picked, self.error) = (Some(table), Tiles::default(), None);
    }

    fn act(&mut self, action: impl FnOnce(&mut Table) -> Result<(), Error>) {
        self.picked = Tiles::default();
        let Some(table) = &mut self.table else { return };
        self.error = action(table).err();
        if let Some(score) = table.play.outcome().filter(|_| self.error.is_none()) {
            self.scores.add(score, 1);
        }
    }

    fn roll(&mut self, one_die: bool) {
        self.throws += 1;
        self.act(|table| table.roll(one_die, &mut rng()));
    }

    /// Picked tiles close by themselves once they make the roll.
    fn pick(&mut self, picked: Tiles) {
        self.picked = picked;
        if self.table.as_ref().is_some_and(|table| table.moves().contains(&picked)) {
            self.act(|table| table.close(picked));
        }
    }
}

#[component]
pub(super) fn PlayTab(page: &GameProps) -> Html {
    let kept = ui::use_kept::<Sitting>(&page.scope);
    let (button_row, live) =
        (use_node_ref(), use_live(page, page.setup.with_result("score"), None));
    let Ok(rules) = Klackers::new(&page.setup.set) else { return Html::default() };
    if kept.get().table.as_ref().is_none_or(|table| table.game != rules) {
        kept.edit(|sitting| {
            sitting.scores = Tally::default();
            sitting.begin(Table::new(rules, sitting.table.as_ref().map_or(1, |old| old.players)));
        });
    }
    let sitting = kept.get();
    let Some(table) = &sitting.table else { return Html::default() };
    let Board { open, stage } = table.board();
    let enabled = if table.moves().is_empty() { Tiles::default() } else { open };
    let tiles = Tray { all: Tiles::up_to(rules.tiles), open, pressed: sitting.picked, enabled };
    let on_tile = kept.callback(|sitting, tile| sitting.pick(sitting.picked.toggled(tile)));
    let faces = if table.faces.is_empty() { &[0, 0][..] } else { &table.faces };

    let on_people = kept.callback(move |sitting, people: String| {
        sitting.begin(Table::new(rules, people.parse().unwrap_or(1)));
    });
    let on_shows = kept.callback(|sitting, shows| sitting.shows_moves = shows);
    let people = people_options(MOST_PEOPLE);

    let setup = page.setup.without_choices();
    let pupil = |(place, play): (usize, &Play)| Pupil {
        name: if table.players > 1 { name(place) } else { String::new() },
        ..Pupil::alone(&setup, "score", &play.history)
    };
    let plays = || table.finished.iter().chain([&table.play]).enumerate();
    let is_choosing = matches!(stage, Stage::ChoosingDice | Stage::Closing { .. });
    let choosing = plays().last().filter(|_| is_choosing).map(pupil);
    let finished: Vec<_> = plays().take(table.scores().len()).map(pupil).collect();
    html! {
        <div class="playing">
            <div class="stack">
                <section class="card stack">
                    { tray(t!("klackers-tiles"), tiles, &on_tile) }
                    <div class="in-hand">
                        { ui::dice(faces, if table.faces.is_empty() { 0 } else { sitting.throws }) }
                        { figure::facts(&scores(table)) }
                    </div>
                    <p class={classes!("commentary", fortune(table).map(|it| ["verdict", it.class()].to_vec()))} role="status">{ commentary(table, sitting.picked) }</p>
                    <div class="row moves" ref={&button_row}>{ buttons(table, &kept) }</div>
                    if sitting.shows_moves { { legal_moves(table, &kept, &button_row) } }
                    if let Some(error) = &sitting.error { { ui::error(&error.message()) } }
                </section>
                <div class="fields">
                    { ui::select(t!("strategy-players"), people, &table.players.to_string(), on_people) }
                    { ui::checkbox(t!("klackers-show-moves"), sitting.shows_moves, on_shows) }
                </div>
                <Coach setup={setup.clone()} {choosing} {finished} />
            </div>
            <div class="stack beside">
                { live.view_with_computer(&msg!("klackers-result-score"), &sitting.scores) }
            </div>
            { game::rules(&rules) }
        </div>
    }
}

fn name(place: usize) -> String {
    t!("strategy-player", number = place + 1)
}

/// The main button stays in its place, and so keeps the keyboard's focus, whatever it does next.
fn buttons(table: &Table, kept: &ui::Kept<Sitting>) -> Html {
    let throw = kept.callback(Sitting::roll);
    let roll = |one_die| throw.reform(move |()| one_die);
    let (game, players, stage) = (table.game, table.players, table.board().stage);
    let restart = kept.callback(move |sitting, ()| sitting.begin(Table::new(game, players)));
    let (old, is_begun) = (kept.clone(), !table.faces.is_empty() || !table.finished.is_empty());
    let abandon = kept.callback(move |sitting, ()| {
        let left = std::cell::Cell::new(sitting.table.take());
        sitting.begin(Table::new(game, players));
        if is_begun {
            let resume = move |sitting: &mut Sitting, ()| {
                left.take().into_iter().for_each(|it| sitting.begin(it))
            };
            ui::offer_back(t!("ui-game-cleared"), old.callback(resume));
        }
    });
    let main = match stage {
        Stage::ChoosingDice => ui::primary(true, t!("klackers-move-two-dice"), roll(false)),
        Stage::Over if table.is_over() => ui::primary(true, t!("klackers-again"), restart.clone()),
        Stage::Over => {
            let pass = kept.callback(|sitting, ()| sitting.table.iter_mut().for_each(Table::pass));
            ui::primary(true, t!("klackers-pass"), pass)
        }
        _ => ui::primary(matches!(stage, Stage::Rolling { .. }), t!("strategy-roll"), roll(false)),
    };
    let may_choose = table.game.one_die == OneDie::HighClosed;
    let one_die =
        || ui::button_if(stage == Stage::ChoosingDice, t!("klackers-move-one-die"), roll(true));
    html! {
        <>
            { main }
            if may_choose { { one_die() } }
            { ui::button(t!("strategy-new-game"), abandon) }
        </>
    }
}

fn legal_moves(table: &Table, kept: &ui::Kept<Sitting>, buttons: &NodeRef) -> Html {
    let button = |set: Tiles| {
        let buttons = buttons.clone();
        // This button is about to go, so the focus moves on to Roll.
        let close = kept.callback(move |sitting, ()| {
            let main = buttons.cast::<Element>().and_then(|row| row.first_element_child());
            main.and_then(|main| main.unchecked_into::<HtmlElement>().focus().ok());
            sitting.pick(set);
        });
        ui::button(t!("klackers-move-close", tiles = set.label()), close)
    };
    html! {
        <div class="row legal" role="group" aria-label={t!("klackers-legal")}>
            { for table.moves().into_iter().map(button) }
        </div>
    }
}

fn scores(table: &Table) -> Vec<(Message, Message)> {
    let mut facts = vec![(msg!("klackers-open-total"), table.board().open.sum().into())];
    if table.players > 1 {
        let scores = table.scores().into_iter().enumerate();
        facts.extend(scores.map(|(place, score)| (name(place).into(), score.into())));
    }
    facts
}

/// Alone, only a shut box is a win. With company, somebody wins.
fn fortune(table: &Table) -> Option<Fortune> {
    let is_won = table.players > 1 || table.board().open.is_empty();
    table.is_over().then_some(if is_won { Fortune::Won } else { Fortune::Lost })
}

fn commentary(table: &Table, picked: Tiles) -> String {
    let Board { open, stage } = table.board();
    let roll: u32 = table.faces.iter().sum();
    let event = match stage {
        Stage::Rolling { dice } => msg!("klackers-say-roll", count = dice, tiles = open.label()),
        Stage::ChoosingDice => msg!("klackers-say-choose", tiles = open.label()),
        Stage::Closing { .. } if picked.is_empty() => msg!("klackers-say-rolled", roll = roll),
        Stage::Closing { .. } if table.moves().iter().any(|&set| picked.is_within(set)) => {
            msg!("klackers-say-more", picked = picked.sum(), roll = roll)
        }
        Stage::Closing { .. } => msg!("klackers-say-stuck", tiles = picked.label(), roll = roll),
        Stage::Over if open.is_empty() => msg!("klackers-say-shut"),
        Stage::Over => msg!("klackers-no-move", roll = roll, score = open.sum()),
    };
    if table.players == 1 {
        return event.worded();
    }
    let said = msg!("strategy-said", name = name(table.finished.len()), event = event);
    let winners: Vec<_> = table.leaders().into_iter().map(|place| name(place).into()).collect();
    let verdict = match winners.len() {
        _ if !table.is_over() => return said.worded(),
        1 => msg!("strategy-winner", name = winners),
        _ => msg!("klackers-say-tie", names = winners),
    };
    joined([said, verdict], " ").worded()
}
