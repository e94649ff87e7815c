//! `window.chancelab.run`: plain objects in and out.

use super::{Background, cores, run_watched, simulate, start};
use crate::ui::Listener;
use chancelab_core::model::Error;
use chancelab_core::msg;
use jobs::{Finding, Job};
use js_sys::{ArrayBuffer, Function, JSON, Object, Promise, Reflect, Uint8Array};
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use std::cell::Cell;
use studies::files::{Bytes, Open};
use studies::lab::{Swept, Vary};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::{AbortSignal, Blob};

/// `options` may hold `signal`, which cancels the job, and `onProgress`, which hears 0 to 1.
pub fn run_request(request: JsValue, options: JsValue) -> Promise {
    let signal = property(&options, "signal").dyn_into::<AbortSignal>().ok();
    let on_progress = property(&options, "onProgress").dyn_into::<Function>().ok();
    if let Some(signal) = signal.as_ref().filter(|signal| signal.aborted()) {
        return Promise::reject(&signal.reason());
    }
    let mut held = None;
    let first_to_settle = Promise::new(&mut |resolve, reject| {
        let settle = |with: &Function, value: &JsValue| drop(with.call1(&JsValue::NULL, value));
        let on_abort = signal.clone().map(|signal| {
            let (target, reject) = (signal.clone(), reject.clone());
            Listener::new(&target, "abort", (move |_| settle(&reject, &signal.reason())).into())
        });
        let (request, on_progress) = (request.clone(), on_progress.clone());
        let work = Background::spawn(async move {
            let report =
                |share: f64| on_progress.iter().for_each(|hear| settle(hear, &share.into()));
            match reply(request, &report).await {
                Ok(reply) => settle(&resolve, &reply),
                Err(error) => {
                    settle(&reject, &js_sys::Error::new(&error.message().to_string()).into());
                }
            }
        });
        held = Some((work, on_abort));
    });
    future_to_promise(async move {
        let settled = JsFuture::from(first_to_settle).await;
        drop(held);
        settled
    })
}

async fn reply(request: JsValue, on_progress: &dyn Fn(f64)) -> Result<JsValue, Error> {
    let job = read(request).await?;

    let finding = match job {
        Job::Exact(task) => Finding::Exact(run_watched(task, on_progress).await?),
        Job::Solve(task) => {
            let (theory, policy) = run_watched(task, on_progress).await?;
            Finding::Solved(theory, policy)
        }
        Job::Simulate(asked) => Finding::of_run(
            simulate(asked.setup, asked.seed, asked.plays, asked.workers, on_progress).await?,
        )?,
        Job::Compare(task) => Finding::Compared(run_watched(task, on_progress).await?),
        Job::Formula(task) => Finding::Derived(run_watched(task, on_progress).await?),
        Job::Sweep(task) => Finding::Swept(sweep(task, on_progress).await?),
    };
    let plain = finding.to_value().serialize(&Serializer::json_compatible());
    plain.map_err(|error| not_plain(error.into()))
}

/// What a share fails to find is left for the sweep itself.
async fn sweep(mut task: Vary, on_progress: &dyn Fn(f64)) -> Result<Swept, Error> {
    let furthest = Cell::new(0.0);
    let onward = |share: f64| {
        furthest.set(share.max(furthest.get()));
        on_progress(furthest.get());
    };
    let mut shares = task.shares(cores());
    if let Some(watched) = shares.pop() {
        let others: Vec<_> = shares.iter().map(start).collect();
        task.known = run_watched(watched, &onward).await.unwrap_or_default();
        for other in others {
            task.known.extend(other.await.unwrap_or_default());
        }
    }
    run_watched(task, &onward).await
}

async fn read(mut request: JsValue) -> Result<Job, Error> {
    let file = bytes_of(property(&request, "data")).await.map_err(not_plain)?;
    if file.is_some() {
        let rest = Object::assign(&Object::new(), request.unchecked_ref());
        Reflect::delete_property(&rest, &"data".into()).map_err(not_plain)?;
        request = rest.into();
    }
    // This throws on an object that contains itself, which serde would follow for ever.
    JSON::stringify(&request).map_err(not_plain)?;
    let fields =
        serde_wasm_bindgen::from_value(request).map_err(|error| not_plain(error.into()))?;
    let upload = match file {
        Some(bytes) => Some(super::run(Open(Bytes(bytes))).await?),
        None => None,
    };
    Job::read(&fields, upload)
}

/// `None` for anything but a `File`, a `Blob`, an `ArrayBuffer` or a `Uint8Array`.
async fn bytes_of(mut data: JsValue) -> Result<Option<Vec<u8>>, JsValue> {
    if let Some(blob) = data.dyn_ref::<Blob>() {
        data = JsFuture::from(blob.array_buffer()).await?;
    }
    let is_bytes = data.is_instance_of::<ArrayBuffer>() || data.is_instance_of::<Uint8Array>();
    Ok(is_bytes.then(|| Uint8Array::new(&data).to_vec()))
}

fn property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

fn not_plain(thrown: JsValue) -> Error {
    let cause = property(&thrown, "message").as_string().unwrap_or_default();
    Error::Refused(msg!("job-not-json", cause = cause))
}
