//! Waiting: for a time, or for a turn at drawing.

use super::window;
use js_sys::{Function, Promise};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};

thread_local! {
    /// Each begins the turn of one who waits.
    static TURNS: RefCell<VecDeque<Function>> = const { RefCell::new(VecDeque::new()) };
    static IS_GIVING_TURNS: Cell<bool> = const { Cell::new(false) };
}

/// Milliseconds since the page opened.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |clock| clock.now())
}

pub async fn sleep(milliseconds: i32) {
    let timer = Promise::new(&mut |resolve, _| {
        window().set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, milliseconds).ok();
    });
    JsFuture::from(timer).await.ok();
}

async fn next_frame() {
    let frame = Promise::new(&mut |resolve, _| {
        window().request_animation_frame(&resolve).ok();
    });
    JsFuture::from(frame).await.ok();
}

/// Ends just after a frame is drawn.
pub async fn after_frame() {
    next_frame().await;
    sleep(0).await;
}

/// Ends just after a frame is drawn, for one caller at a time, in order. Each has the whole wait
/// until the next frame for its work, and that frame to draw it in. A hidden page has no frames.
pub async fn own_frame() {
    take_turn(usize::MAX).await;
}

/// The same, for the answer to a press. One other turn may go first, so that a held key leaves
/// room for the rest.
pub async fn early_frame() {
    take_turn(1).await;
}

async fn take_turn(most_ahead: usize) {
    let turn = Promise::new(&mut |begin, _| {
        TURNS.with_borrow_mut(|turns| turns.insert(most_ahead.min(turns.len()), begin));
    });
    if !IS_GIVING_TURNS.replace(true) {
        spawn_local(give_turns());
    }
    JsFuture::from(turn).await.ok();
}

async fn give_turns() {
    while TURNS.with_borrow(|turns| !turns.is_empty()) {
        after_frame().await;
        let begin = TURNS.with_borrow_mut(VecDeque::pop_front);
        begin.and_then(|begin| begin.call0(&JsValue::NULL).ok());
        next_frame().await;
    }
    IS_GIVING_TURNS.set(false);
}
