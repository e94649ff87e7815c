//! What happened in a play, in pictures and in words.

use crate::math::Fraction;
use crate::rules::syntax::Equipment;
use crate::rules::{Event, Table};
use crate::text::{Message, Unit};
use crate::web::designer::pictures;
use crate::web::ui;
use crate::{msg, t};
use yew::prelude::*;

/// A long play shows only its latest events, and a big draw only its latest pieces.
pub const MOST_EVENTS: usize = 14;
const MOST_PIECES: usize = 60;

pub fn waiting(equipment: &Equipment) -> Html {
    if equipment.name == Equipment::CARDS {
        pictures::emblem(equipment.kind)
    } else {
        pictures::overview(equipment)
    }
}

pub fn happened(event: &Event, unit: Unit) -> Html {
    let Event::Drew { name, equipment, pieces, .. } = event else {
        return ui::math(&narrated(event, unit));
    };
    let hidden = pieces.len().saturating_sub(MOST_PIECES);
    html! {
        <>
            <p>
                if !name.is_empty() { <b>{ name }</b>{ " · " } }
                { ui::math(&narrated(event, unit)) }
            </p>
            <div class="pieces thrown">
                if hidden > 0 { <span>{ t!("design-earlier-pieces", count = hidden) }</span> }
                { for pieces[hidden..].iter().map(|piece| pictures::piece(equipment, &piece.into())) }
            </div>
        </>
    }
}

pub fn narrated(event: &Event, unit: Unit) -> Message {
    let amount = |amount: &Fraction| Message::Amount(amount.clone(), unit);
    match event {
        Event::Drew { pieces, .. } => {
            let faces: Vec<_> =
                pieces.iter().take(MOST_PIECES).map(|piece| piece.message()).collect();
            msg!("design-drew", faces = faces)
        }
        Event::Chose { name, option, .. } => msg!("design-chose", name = name, option = option),
        Event::Charged { amount: more, .. } => msg!("design-charged", amount = amount(more)),
        Event::Paid { name, amount: won, returned, .. } => {
            let said = match name {
                Message::Text(prize) => {
                    msg!("design-won-named", prize = prize, amount = amount(won))
                }
                _ if won.is_negative() => msg!("design-penalty", amount = amount(&won.abs())),
                _ => msg!("design-won", amount = amount(won)),
            };
            if returned.is_zero() {
                said
            } else {
                msg!("design-got-back", won = said, amount = amount(returned))
            }
        }
    }
}

pub fn ending(table: &Table, unit: Unit) -> Message {
    let (staked, size) =
        (Message::Amount(table.staked.clone(), unit), Message::Amount(table.net.abs(), unit));
    match (table.net.is_zero(), table.net.is_negative()) {
        (true, _) => msg!("design-end-even"),
        (_, true) => msg!("design-end-down", amount = size),
        _ if table.staked.is_zero() => msg!("design-end-up-free", amount = size),
        _ => msg!("design-end-up", amount = size, staked = staked),
    }
}
