//! The browser's storage, and which project a tab or frame has open.

use crate::host::{self, window};
use work::shelf::{Entry, Shelf, Storage};
use work::{Project, bookmark};

pub struct Local(pub web_sys::Storage);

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

/// `None` where storage is blocked, and in a preview.
pub fn shelf() -> Option<Shelf<Local>> {
    host::storage().filter(|_| !host::previewed()).map(Local).map(Shelf)
}

/// Every stored project that can be read, the latest first.
pub fn projects() -> Vec<(Entry, Project)> {
    let Some(shelf) = shelf() else { return Vec::new() };
    shelf.entries().iter().filter_map(|entry| shelf.load(&entry.id)?.ok()).collect()
}

pub fn fresh_id() -> String {
    format!("{:013x}", (js_sys::Math::random() * 2f64.powi(52)) as u64)
}

/// Remembers the open project: for this tab, and for the next one to be opened.
#[derive(PartialEq)]
pub struct Bookmark {
    /// The one to write comes first.
    keys: Vec<String>,
    /// A course site has said who is working.
    pub is_of_learner: bool,
}

impl Bookmark {
    pub fn here() -> Self {
        let (address, learner) =
            (window().location().href().unwrap_or_default(), host::course::learner());
        let keys = if !learner.is_empty() {
            let asked = host::opened_link().and_then(|link| link.ok()?.assignment);
            let [of_link, _] = bookmark::of_frame(&address);
            vec![bookmark::of_learner(&learner, &asked.map_or(of_link, |it| it.identity()))]
        } else if host::framed() || host::embed_options().is_some() {
            bookmark::of_frame(&address).into()
        } else {
            vec![bookmark::OF_TAB.to_owned()]
        };
        Self { keys, is_of_learner: !learner.is_empty() }
    }

    /// Whether it belongs to a link that comes again at every load, and not to the tab.
    pub fn is_of_link(&self) -> bool {
        self.keys[0] != bookmark::OF_TAB
    }

    pub fn get(&self) -> Option<String> {
        self.keys.iter().find_map(|key| storages().find_map(|storage| Storage::get(&storage, key)))
    }

    pub fn set(&self, id: &str) {
        for storage in storages() {
            Storage::set(&storage, &self.keys[0], id);
        }
    }

    /// Notes that whoever is at this tab began or picked the project, and did not just find it open.
    pub fn choose(&self, id: &str) {
        session().inspect(|session| _ = Storage::set(session, &self.choice(), id));
    }

    pub fn is_chosen(&self, id: &str) -> bool {
        self.is_of_learner
            || session().is_none_or(|it| Storage::get(&it, &self.choice()).as_deref() == Some(id))
    }

    fn choice(&self) -> String {
        format!("{}.chosen", self.keys[0])
    }
}

fn session() -> Option<Local> {
    window().session_storage().ok().flatten().map(Local)
}

fn storages() -> impl Iterator<Item = Local> {
    session().into_iter().chain(host::storage().map(Local))
}
