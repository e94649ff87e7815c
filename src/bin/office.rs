//! The web worker that reads files and writes documents, loaded on first use.

#[cfg(target_arch = "wasm32")]
mod workers;

fn main() {
    #[cfg(target_arch = "wasm32")]
    workers::serve(|message, _| office::answer(message));
}
