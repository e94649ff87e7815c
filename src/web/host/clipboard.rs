use super::fallback::{self, Fallback};
use super::{document, framed, window};
use crate::ui::Listener;
use js_sys::{Array, Function, Object, Promise, Reflect, Uint8Array};
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, BlobPropertyBag, ClipboardEvent, Event, HtmlDocument};

pub fn copy(text: &str) {
    copy_as(text, None, None);
}

/// Copies HTML, which pastes into a document as a real table or picture, with `text` for plainer places.
pub fn copy_rich(html: &str, text: &str, png: Option<&[u8]>) {
    copy_as(text, Some(html), png);
}

fn copy_as(text: &str, html: Option<&str>, png: Option<&[u8]>) {
    if (png.is_none() || framed()) && copy_by_command(text, html) {
        return fallback::show(Fallback::Copied);
    }
    // Safari allows this only within the click itself.
    let kinds = [
        ("text/plain", Some(text.as_bytes())),
        ("text/html", html.map(str::as_bytes)),
        ("image/png", png),
    ];
    let (writing, text, html) = (write(&kinds).ok(), text.to_owned(), html.map(str::to_owned));
    spawn_local(async move {
        let is_written = match writing {
            Some(writing) => JsFuture::from(writing).await.is_ok(),
            None => false,
        };
        let is_copied = is_written || copy_by_command(&text, html.as_deref());
        fallback::show(if is_copied { Fallback::Copied } else { Fallback::Copy(text) });
    });
}

/// Fails on a plain http host, which has no `ClipboardItem`.
fn write(kinds: &[(&str, Option<&[u8]>)]) -> Result<Promise, JsValue> {
    let parts = Object::new();
    for (kind, bytes) in kinds.iter().filter_map(|(kind, bytes)| Some((kind, (*bytes)?))) {
        let options = BlobPropertyBag::new();
        options.set_type(kind);
        let blob = Blob::new_with_u8_array_sequence_and_options(
            &Array::of1(&Uint8Array::from(bytes)),
            &options,
        )?;
        Reflect::set(&parts, &(*kind).into(), &blob)?;
    }
    let maker = Reflect::get(&window(), &"ClipboardItem".into())?.dyn_into::<Function>()?;
    let item = Reflect::construct(&maker, &Array::of1(&parts))?;
    Ok(window().navigator().clipboard().write(&Array::of1(&item)))
}

/// The older way needs no permission in a frame, but cannot carry a picture by itself.
fn copy_by_command(text: &str, html: Option<&str>) -> bool {
    let written = Rc::new(Cell::new(false));
    let (mark, text, html) = (written.clone(), text.to_owned(), html.map(str::to_owned));
    let write = move |event: Event| {
        let Some(data) = event.unchecked_ref::<ClipboardEvent>().clipboard_data() else { return };
        let rich = html.as_ref().is_none_or(|html| data.set_data("text/html", html).is_ok());
        mark.set(rich && data.set_data("text/plain", &text).is_ok());
        event.prevent_default();
    };
    let _listener = Listener::new(&document(), "copy", write.into());
    let allowed = document().unchecked_into::<HtmlDocument>().exec_command("copy");
    allowed.unwrap_or(false) && written.get()
}
