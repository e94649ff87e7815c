//! Waiting: for a time, or for a turn at drawing.

use super::window;
use js_sys::Promise;
use std::cell::Cell;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, future_to_promise};

thread_local!(static LAST_TURN: Cell<Option<Promise>> = const { Cell::new(None) });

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
    let before = LAST_TURN.take();
    // The caller may be dropped, and its turn must still end.
    let begins = future_to_promise(async {
        if let Some(before) = before {
            JsFuture::from(before).await?;
        }
        after_frame().await;
        Ok(JsValue::NULL)
    });
    let begun = JsFuture::from(begins.clone());
    LAST_TURN.set(Some(future_to_promise(async {
        JsFuture::from(begins).await?;
        next_frame().await;
        Ok(JsValue::NULL)
    })));
    begun.await.ok();
}
