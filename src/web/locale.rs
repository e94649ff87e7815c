//! Which language the page is in.

use super::host;
use chancelab_core::text::{Language, install, is_installed, set_language};
use wasm_bindgen::prelude::*;
use web_sys::Url;
use work::link::Link;

const STORED_AS: &str = "chancelab-language";
const PARAMETER: &str = "lang";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = chancelabLoader)]
    async fn catalogue(tag: &str) -> Result<JsValue, JsValue>;
}

fn address() -> Option<Url> {
    Url::new(&host::window().location().href().ok()?).ok()
}

/// An embedding's language, or else `?lang=`, or else the last one chosen, or else the browser's.
pub async fn start() -> Result<(), JsValue> {
    let asked = address().and_then(|address| address.search_params().get(PARAMETER));
    let stored = host::storage().and_then(|storage| storage.get_item(STORED_AS).ok()?);
    let tags = [asked, stored, host::window().navigator().language()];
    let preferred = tags.iter().flatten().find_map(|tag| Language::from_tag(tag));
    // The page has not yet taken up the link that it was opened with.
    let linked = || Link::read(&host::window().location().hash().ok()?)?.ok()?.embed;
    let embedded = host::embed_options().or_else(linked).and_then(|embed| embed.language);
    apply(embedded.or(preferred).unwrap_or_default()).await
}

pub async fn choose(language: Language) -> Result<(), JsValue> {
    apply(language).await?;
    if let Some(storage) = host::storage() {
        storage.set_item(STORED_AS, language.tag()).ok();
    }
    // Otherwise a reload would go back to the language in the address.
    if let Some(address) = address().filter(|address| address.search_params().has(PARAMETER))
        && let Ok(history) = host::window().history()
    {
        address.search_params().set(PARAMETER, language.tag());
        history.replace_state_with_url(&JsValue::NULL, "", Some(&address.href())).ok();
    }
    Ok(())
}

/// The page carries one language at a time, and fetches another when it is first wanted.
async fn apply(language: Language) -> Result<(), JsValue> {
    if !is_installed(language) {
        install(language, catalogue(language.tag()).await?.as_string().unwrap_or_default());
    }
    set_language(language);
    host::document()
        .document_element()
        .map_or(Ok(()), |root| root.set_attribute("lang", language.tag()))
}
