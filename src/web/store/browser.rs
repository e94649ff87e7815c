//! The browser's storage, and which project a tab or frame has open.

use crate::project::bookmark;
use crate::project::shelf::{Shelf, Storage};
use crate::web::host::{self, window};

impl Storage for web_sys::Storage {
    fn keys(&self) -> Vec<String> {
        (0..self.length().unwrap_or(0)).filter_map(|place| self.key(place).ok()?).collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        self.get_item(key).ok()?
    }

    fn set(&self, key: &str, value: &str) -> bool {
        self.set_item(key, value).is_ok()
    }

    fn remove(&self, key: &str) {
        // Removing fails only where nothing could have been stored.
        let _ = self.remove_item(key);
    }
}

/// `None` where storage is blocked.
pub fn shelf() -> Option<Shelf<web_sys::Storage>> {
    host::storage().map(Shelf)
}

pub fn fresh_id() -> String {
    format!("{:013x}", (js_sys::Math::random() * 2f64.powi(52)) as u64)
}

/// Remembers the open project: for this tab, and for the next one to be opened.
pub struct Bookmark(Vec<String>);

impl Bookmark {
    pub fn here() -> Self {
        let address = window().location().href().ok().filter(|_| host::framed());
        Self(address.map_or(vec![bookmark::OF_TAB.to_owned()], |it| bookmark::of_frame(&it).into()))
    }

    pub fn get(&self) -> Option<String> {
        self.0.iter().find_map(|key| storages().find_map(|storage| Storage::get(&storage, key)))
    }

    pub fn set(&self, id: &str) {
        for storage in storages() {
            Storage::set(&storage, &self.0[0], id);
        }
    }
}

fn storages() -> impl Iterator<Item = web_sys::Storage> {
    window().session_storage().ok().flatten().into_iter().chain(host::storage())
}
