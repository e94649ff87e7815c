//! The page: its routes, components, worker pool, storage and embedding.

mod app;
mod boards;
mod designer;
pub mod engine;
mod figure;
mod game;
mod glossary;
pub mod host;
mod language;
mod lessons;
mod masthead;
mod projects;
mod report;
mod route;
mod share;
mod store;
mod teacher;
mod theme;
mod ui;

use game::GameProps;
use route::Tab;

pub async fn start() -> Result<(), wasm_bindgen::JsValue> {
    language::start().await?;
    yew::Renderer::<app::App>::new().render();
    Ok(())
}
