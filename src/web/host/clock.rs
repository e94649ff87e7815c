//! Waiting: for a time, or for a frame.

use super::window;
use js_sys::Promise;

use wasm_bindgen_futures::JsFuture;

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
