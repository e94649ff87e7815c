//! The engine's web worker.

#[cfg(target_arch = "wasm32")]
mod workers;

fn main() {
    #[cfg(target_arch = "wasm32")]
    workers::serve(jobs::wire::answer);
}
