//! The browser, as the model of the work sees it.

use super::{course, embed_options, framed, opened_link, previewed, storage, window};
use work::{Host, Place, Storage};

struct Local(web_sys::Storage);

impl Storage for Local {
    fn keys(&self) -> Vec<String> {
        (0..self.0.length().unwrap_or(0)).filter_map(|place| self.0.key(place).ok()?).collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        self.0.get_item(key).ok()?
    }

    fn set(&self, key: &str, value: &str) -> bool {
        self.0.set_item(key, value).is_ok()
    }

    fn remove(&self, key: &str) {
        // Removing fails only where nothing could have been stored.
        let _ = self.0.remove_item(key);
    }
}

pub struct Browser {
    local: Option<Local>,
    session: Option<Local>,
}

pub fn browser() -> Browser {
    Browser {
        local: storage().map(Local),
        session: window().session_storage().ok().flatten().map(Local),
    }
}

impl Host for Browser {
    fn local(&self) -> Option<&dyn Storage> {
        Some(self.local.as_ref()?)
    }

    fn session(&self) -> Option<&dyn Storage> {
        Some(self.session.as_ref()?)
    }

    fn place(&self) -> Place {
        Place {
            address: window().location().href().unwrap_or_default(),
            is_framed: framed(),
            is_embedded: embed_options().is_some(),
            is_preview: previewed(),
            learner: course::learner(),
            assignment: opened_link().and_then(|link| Some(link.ok()?.assignment?.identity())),
        }
    }

    fn now(&self) -> u64 {
        js_sys::Date::now() as u64
    }

    fn fresh_id(&self) -> String {
        format!("{:013x}", (js_sys::Math::random() * 2f64.powi(52)) as u64)
    }

    fn seed(&self) -> u64 {
        crate::engine::entropy()
    }
}
