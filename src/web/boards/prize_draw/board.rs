//! The board of numbers, and the words for what just happened on it.

use chancelab_core::text::Message;
use chancelab_core::{msg, t};
use games::prize_draw::{Config, Sitting, Stage, krw, worth};
use yew::prelude::*;

/// A larger board shows only the numbers that were opened.
const MOST_SHOWN: u32 = 200;

pub fn board(config: &Config, sitting: &Sitting, on_pick: &Callback<u32>) -> Html {
    let numbers = match config.numbers {
        ..=MOST_SHOWN => (1..=config.numbers).collect(),
        _ => sitting.opened.clone(),
    };
    let cell = |number: u32| {
        let (is_opened, shown) = (sitting.opened.contains(&number), sitting.shown(number));
        let (symbol, name) = match (shown, is_opened) {
            (Some(true), true) => ("★", t!("prize-cell-hit", number = number)),
            (Some(true), false) => ("☆", t!("prize-cell-winner", number = number)),
            (Some(false), true) => ("×", t!("prize-cell-miss", number = number)),
            _ => ("", t!("prize-cell", number = number)),
        };
        let can_pick = sitting.offer().is_some() && !is_opened;
        let class =
            classes!(is_opened.then_some("opened"), (shown == Some(true)).then_some("winner"));
        html! {
            <button type="button" {class} aria-label={name} data-mark={symbol}
                aria-disabled={(!can_pick).then_some("true")} tabindex={(!can_pick).then_some("-1")}
                onclick={can_pick.then(|| on_pick.reform(move |_: MouseEvent| number))}>{ number }</button>
        }
    };
    html! {
        <div class="prize-board" role="group" aria-label={t!("prize-board")}>
            { for numbers.into_iter().map(cell) }
        </div>
    }
}

pub fn news(config: &Config, sitting: &Sitting) -> Message {
    let (Some(stage), Some(&number)) = (sitting.stage, sitting.opened.last()) else {
        return msg!("prize-news-start", winners = config.winners, numbers = config.numbers);
    };
    let happened = match (sitting.opened.len(), sitting.shown(number) == Some(true)) {
        (1, true) => msg!("prize-news-won", number = number, reward = worth(config.reward)),
        (1, false) => msg!("prize-news-lost", number = number),
        (_, true) => msg!("prize-news-hit", number = number),
        (_, false) => msg!("prize-news-miss", number = number),
    };
    let next = match stage {
        Stage::Offer(hits) => {
            let [winning, losing] = config.numbers_left(stage);
            let odds = msg!("prize-situation", count = winning, left = winning + losing);
            msg!("prize-news-offer", fee = krw(config.next_fee(hits)), odds = odds)
        }
        _ => msg!("prize-news-over"),
    };
    Message::Joined(vec![happened, " ".into(), next])
}
