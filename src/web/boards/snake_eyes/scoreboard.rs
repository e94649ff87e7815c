//! What a table of players shows: the banks, the turn in hand, and the turns so far.

use crate::boards::track::{Lane, tracks};
use crate::figure;
use crate::ui::{self, Fortune};
use chancelab_core::text::Message;
use chancelab_core::{msg, t};
use chart::{Source, joined};
use games::snake_eyes::{Ending, Stage, Table, Turn};
use yew::prelude::*;

const TURNS_LISTED: usize = 8;

pub fn name(table: &Table, place: usize) -> String {
    let people = table.players.iter().filter(|player| player.computer.is_none()).count();
    match table.players[place].computer {
        Some(_) => t!("snake-computer"),
        None if people == 1 => t!("strategy-you"),
        None => t!("strategy-player", number = place + 1),
    }
}

pub fn banks(table: &Table) -> Html {
    let lane = |place: usize| {
        let now = table.players[place].standing();
        Lane {
            name: name(table, place),
            reading: t!("snake-bank-of", bank = now.bank, goal = table.game.goal),
            done: now.bank.into(),
            at_risk: now.total.into(),
            goal: table.game.goal.into(),
            is_current: place == table.current && table.players.len() > 1,
        }
    };
    tracks(t!("snake-banks"), (0..table.players.len()).map(lane))
}

/// Of the game if it is over, or else of the turn that has just ended, for the people playing.
fn fortune(table: &Table) -> Option<Fortune> {
    let turn = table.turns.last()?;
    Some(match (turn.ending?, table.players[turn.player].computer.is_some()) {
        (Ending::Banked, true) if table.stage() == Stage::Over => Fortune::Lost,
        (_, true) => Fortune::Level,
        (Ending::Banked, _) => Fortune::Won,
        _ => Fortune::Lost,
    })
}

pub fn turn(table: &Table) -> Html {
    let unrolled = vec![0; table.game.dice.count() as usize];
    let faces = table.turns.last().and_then(|turn| turn.rolls.last()).unwrap_or(&unrolled);
    let throws = table.turns.iter().map(|turn| turn.rolls.len()).sum();
    let total = Message::from(table.player().standing().total);
    html! {
        <>
            <div class="in-hand">
                { ui::dice(faces, throws) }
                { figure::facts(&[(msg!("snake-total"), total)]) }
            </div>
            <p class={classes!("commentary", fortune(table).map(|it| ["verdict", it.class()].to_vec()))} role="status">{ commentary(table) }</p>
        </>
    }
}

fn commentary(table: &Table) -> String {
    let Some(turn) = table.turns.last() else { return t!("snake-say-start") };
    let dice: Vec<_> = turn.rolls.last().into_iter().flatten().map(|&face| face.into()).collect();
    let event = match turn.ending {
        None => msg!("snake-say-safe", dice = dice, total = turn.total),
        Some(Ending::Lost) => msg!("snake-say-lost", dice = dice),
        Some(Ending::Reset(_)) => msg!("snake-say-reset"),
        Some(Ending::Banked) if table.stage() == Stage::Over => {
            msg!("snake-say-reached", bank = table.player().standing().bank)
        }
        Some(Ending::Banked) => msg!("snake-say-banked", total = turn.total),
    };
    let (who, turns) = (name(table, table.current), table.player().turns());
    let next = match table.stage() {
        Stage::Choosing => Message::default(),
        Stage::Over if table.players.len() == 1 => msg!("snake-say-finished", count = turns),
        Stage::Over => msg!("strategy-winner", name = who),
        Stage::Rolling if table.players.len() == 1 => msg!("snake-say-turn", turn = turns + 1),
        Stage::Rolling => msg!("strategy-next", name = who),
    };
    let event = match table.players.len() {
        1 => event,
        _ => msg!("strategy-said", name = name(table, turn.player), event = event),
    };
    joined([event, next], " ").worded()
}

/// The latest turns, newest first, beginning with the one in hand.
pub fn log(table: &Table) -> Html {
    let row = |turn: &Turn| {
        let roll = |faces: &Vec<u32>| {
            let faces = joined(faces.iter().map(|&face| face.into()), ",\u{a0}");
            Message::Joined(vec!["(".into(), faces, ")".into()])
        };
        let result = match turn.ending {
            None => msg!("snake-log-in-hand"),
            Some(Ending::Banked) => msg!("snake-log-banked", total = turn.total),
            Some(Ending::Lost) => msg!("snake-log-lost"),
            Some(Ending::Reset(bank)) => msg!("snake-log-reset", bank = bank),
        };
        vec![name(table, turn.player).into(), joined(turn.rolls.iter().map(roll), " "), result]
    };
    let mut rows: Vec<_> = table.turns.iter().rev().take(TURNS_LISTED).map(row).collect();
    if rows.is_empty() {
        rows.push(vec![name(table, table.current).into(), "–".into(), msg!("snake-log-in-hand")]);
    }
    let columns = vec![msg!("strategy-who"), msg!("snake-log-rolls"), msg!("snake-log-result")];
    let log = chart::Table::new(msg!("snake-log"), columns, rows).sourced(Source::Played);
    html! { <div class="wrapping">{ figure::table(&log) }</div> }
}
