//! The page.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::*;

/// What www/loader.js offers as `window.chancelab.run`.
#[cfg(target_arch = "wasm32")]
#[wasm_bindgen]
pub fn run(request: JsValue, options: JsValue) -> js_sys::Promise {
    web::engine::run_request(request, options)
}

/// Draws the page. It fails if its language cannot be fetched.
#[cfg(target_arch = "wasm32")]
#[wasm_bindgen]
pub async fn open() -> Result<(), JsValue> {
    web::start().await
}

fn main() {
    #[cfg(target_arch = "wasm32")]
    web::host::show_panics();
}
