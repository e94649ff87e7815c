use super::fallback::{self, Fallback};
use super::{document, framed, sandboxed, sleep};
use chancelab_core::msg;
use chancelab_core::text::Message;
use js_sys::{Array, Uint8Array};
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, BlobPropertyBag, File, HtmlAnchorElement, Url};

/// Time for a browser that asks where to save before it reads the file.
const KEEP_MS: i32 = 120_000;
/// Longer text would freeze the box that shows it.
const MOST_SHOWN_BYTES: usize = 3_000_000;

/// A file on its way to the student.
#[derive(PartialEq)]
pub struct Offer {
    pub name: String,
    pub url: String,
    pub is_picture: bool,
    pub text: Option<String>,
}

impl Offer {
    fn new(name: &str, mime: &str, bytes: &[u8]) -> Result<Self, JsValue> {
        let options = BlobPropertyBag::new();
        options.set_type(mime);
        let parts = Array::of1(&Uint8Array::from(bytes));
        let blob = Blob::new_with_u8_array_sequence_and_options(&parts, &options)?;
        let shown = framed() && bytes.len() <= MOST_SHOWN_BYTES;
        Ok(Self {
            name: name.to_owned(),
            url: Url::create_object_url_with_blob(&blob)?,
            is_picture: mime.starts_with("image/"),
            text: str::from_utf8(bytes).ok().filter(|_| shown).map(str::to_owned),
        })
    }

    fn start_download(&self) -> Result<(), JsValue> {
        let anchor: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
        anchor.set_href(&self.url);
        anchor.set_download(&self.name);
        anchor.click();
        Ok(())
    }
}

impl Drop for Offer {
    fn drop(&mut self) {
        Url::revoke_object_url(&self.url).ok();
    }
}

/// A frame is never told that its download was blocked, so there another way is always offered.
pub fn download(name: &str, mime: &str, bytes: &[u8]) {
    let Ok(offer) = Offer::new(name, mime, bytes).map(Rc::new) else {
        return fallback::show(Fallback::NoFile);
    };
    if sandboxed() || offer.start_download().is_err() {
        return fallback::show(Fallback::Save(offer));
    }
    if framed() {
        fallback::show(Fallback::Downloading(offer.clone()));
    }
    spawn_local(async move {
        sleep(KEEP_MS).await;
        drop(offer);
    });
}

pub async fn read_file(file: &File, most_bytes: usize) -> Result<Vec<u8>, Message> {
    if file.size() > most_bytes as f64 {
        let most = most_bytes as f64 / 1e6;
        return Err(msg!("host-file-too-large", name = file.name(), most = most));
    }
    match JsFuture::from(file.array_buffer()).await {
        Ok(buffer) => Ok(Uint8Array::new(&buffer).to_vec()),
        Err(_) => Err(msg!("host-file-unreadable", name = file.name())),
    }
}
