//! The projects kept in one browser, which several tabs may use at once.
//!
//! Each project is one value: a line that describes it, then its file. A tab saves over a
//! project only if that line still has the stamp that the tab last saw.

use super::file::{self, Refusal};
use super::{Host, Project, Storage};
use serde::{Deserialize, Serialize};

const PREFIX: &str = "chancelab.project.";

/// What the list of projects shows of one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    #[serde(skip)]
    pub id: String,
    /// Different after every save.
    pub stamp: String,
    pub name: String,
    pub author: String,
    /// Milliseconds since 1970.
    pub saved_at: u64,
    /// The same, or 0 if it has never been downloaded.
    pub downloaded_at: u64,
}

/// Why a project was not saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsaved {
    Full,
    ChangedElsewhere,
}

pub struct Shelf<'a>(pub &'a dyn Storage);

impl<'a> Shelf<'a> {
    /// `None` where storage is blocked, and in a preview.
    pub fn of(host: &'a dyn Host) -> Option<Self> {
        host.local().filter(|_| !host.place().is_preview).map(Self)
    }

    /// Every project that can be read, the latest first.
    pub fn projects(host: &dyn Host) -> Vec<(Entry, Project)> {
        let Some(shelf) = Shelf::of(host) else { return Vec::new() };
        shelf.entries().iter().filter_map(|entry| shelf.load(&entry.id)?.ok()).collect()
    }

    /// The latest first. Damaged projects are listed too, so that they can be rescued or deleted.
    pub fn entries(&self) -> Vec<Entry> {
        let keys = self.0.keys();
        let ids = keys.iter().filter_map(|key| key.strip_prefix(PREFIX));
        let mut entries: Vec<_> = ids.filter_map(|id| Some(self.get(id)?.0)).collect();
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.saved_at));
        entries
    }

    /// A project's entry and the text of its file.
    pub fn get(&self, id: &str) -> Option<(Entry, String)> {
        let value = self.0.get(&key(id))?;
        let (line, text) = value.split_once('\n').unwrap_or(("", &value));
        let entry: Entry = serde_json::from_str(line).unwrap_or_default();
        Some((Entry { id: id.to_owned(), ..entry }, text.to_owned()))
    }

    pub fn load(&self, id: &str) -> Option<Result<(Entry, Project), Refusal>> {
        let (entry, text) = self.get(id)?;
        Some(file::read(&text).map(|project| (entry, project)))
    }

    /// Saves under `entry.id`, where the caller last saw the stamp `seen`.
    pub fn save(&self, entry: &Entry, seen: &str, project: &Project) -> Result<(), Unsaved> {
        let mut entry = entry.clone();
        if let Some((stored, _)) = self.get(&entry.id) {
            if stored.stamp != seen {
                return Err(Unsaved::ChangedElsewhere);
            }
            entry.downloaded_at = entry.downloaded_at.max(stored.downloaded_at);
        }
        let fits = |project: &Project| self.put(&entry, &file::write(project));
        let is_saved = fits(project) || !project.bin.is_empty() && fits(&project.without_bin());
        if is_saved { Ok(()) } else { Err(Unsaved::Full) }
    }

    /// The stamp stays, since the project has not changed.
    pub fn note_download(&self, id: &str, downloaded_at: u64) {
        if let Some((entry, text)) = self.get(id) {
            self.put(&Entry { downloaded_at, ..entry }, &text);
        }
    }

    fn put(&self, entry: &Entry, text: &str) -> bool {
        let line = serde_json::to_string(entry).expect("an entry is plain text and numbers");
        self.0.set(&key(&entry.id), &format!("{line}\n{text}"))
    }

    pub fn delete(&self, id: &str) {
        self.0.remove(&key(id));
    }
}

fn key(id: &str) -> String {
    format!("{PREFIX}{id}")
}
