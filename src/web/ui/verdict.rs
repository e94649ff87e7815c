//! How a play came out, told by shape and words as well as by colour.

use chancelab_core::math::Fraction;
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Fortune {
    Won,
    Lost,
    /// Neither, or a result that is only a number.
    Level,
}

impl Fortune {
    pub fn of(net: &Fraction) -> Self {
        match net {
            _ if net.is_zero() => Self::Level,
            _ if net.is_negative() => Self::Lost,
            _ => Self::Won,
        }
    }

    pub fn class(self) -> &'static str {
        ["won", "lost", "level"][self as usize]
    }
}

/// It appears afresh, once the equipment has come to rest, each time that `play` changes.
pub fn verdict(fortune: Fortune, words: Html, play: usize) -> Html {
    html! {
        <div class="contents">
            <p key={play} class={classes!("verdict", "after", fortune.class())}><span>{ words }</span></p>
        </div>
    }
}
