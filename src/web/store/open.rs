//! The open project, and how it gets to and from the shelf.

use super::browser::{self, Bookmark};
use crate::host;
use chancelab_core::text::Message;
use chancelab_core::{msg, t};
use std::rc::Rc;
use work::Project;
use work::shelf::{Entry, Unsaved};

/// Whether the browser holds a copy of the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saving {
    Works,
    Blocked,
    Full,
}

pub struct Open {
    pub project: Rc<Project>,
    pub id: String,
    /// The stamp of the stored copy that this one grew from; empty until it is first saved.
    seen: String,
    /// There are changes that the shelf does not have.
    pub unsaved: bool,
    /// There are changes that no downloaded file has.
    pub undownloaded: bool,
    /// Milliseconds since 1970, or 0 for never.
    pub downloaded_at: u64,
    pub saving: Saving,
    pub notice: Option<Message>,
    /// The project that an assignment's link led away from, which may be the one that it is for.
    pub left: Option<String>,
    /// The page is asking who is working.
    pub is_asking: bool,
    pub(super) bookmark: Bookmark,
    /// A link has been opened under this bookmark since the page loaded.
    pub(super) has_visited: bool,
    has_asked_to_keep: bool,
    /// There was no project to resume when the page opened, and this one has not been saved yet.
    is_first: bool,
}

impl Open {
    /// The project that was open last, or a new one.
    pub fn resume() -> Self {
        let mut open = Self {
            project: Rc::default(),
            id: browser::fresh_id(),
            seen: String::new(),
            unsaved: false,
            undownloaded: false,
            downloaded_at: 0,
            saving: if host::storage().is_some() { Saving::Works } else { Saving::Blocked },
            notice: None,
            left: None,
            bookmark: Bookmark::here(),
            is_asking: false,
            has_visited: false,
            has_asked_to_keep: false,
            is_first: false,
        };
        open.load_bookmark();
        open.is_first = open.bookmark.get().is_none() && !open.bookmark.is_of_link();
        open
    }

    pub(super) fn load_bookmark(&mut self) {
        if let Some(id) = self.bookmark.get()
            && let Err(cause) = self.fetch(&id)
        {
            self.notice = Some(msg!("projects-not-resumed", cause = cause));
        }
    }

    /// Opens a stored project. One that has been deleted leaves the open project as it is.
    pub fn load(&mut self, id: &str) -> Result<(), Message> {
        self.fetch(id).map(|()| self.bookmark.choose(id))
    }

    fn fetch(&mut self, id: &str) -> Result<(), Message> {
        if let Some(loaded) = browser::shelf().and_then(|shelf| shelf.load(id)) {
            let (entry, project) = loaded.map_err(|refusal| refusal.message())?;
            self.replace(project, entry);
            self.bookmark.set(id);
        }
        Ok(())
    }

    /// Opens a project that is not on the shelf, and stays off it until it is changed.
    pub fn begin(&mut self, project: Project) {
        self.replace(project, Entry { id: browser::fresh_id(), ..Entry::default() });
        self.bookmark.choose(&self.id);
    }

    fn replace(&mut self, project: Project, entry: Entry) {
        self.project = Rc::new(project);
        (self.undownloaded, self.downloaded_at) =
            (entry.saved_at > entry.downloaded_at, entry.downloaded_at);
        (self.id, self.seen) = (entry.id, entry.stamp);
        (self.unsaved, self.is_asking, self.notice) = (false, false, None);
        (self.left, self.is_first) = (None, false);
        if self.saving == Saving::Full {
            self.saving = Saving::Works;
        }
    }

    pub fn save(&mut self) {
        let Some(shelf) = browser::shelf().filter(|_| self.unsaved) else { return };
        if std::mem::take(&mut self.is_first) && self.bookmark.get().is_some() {
            let name = self.name_as_copy();
            self.notice = Some(msg!("projects-begun-twice", name = name));
        }
        let entry = entry(&self.id, &self.project);
        match shelf.save(&entry, &self.seen, &self.project) {
            Ok(()) => {
                (self.seen, self.unsaved, self.saving) = (entry.stamp, false, Saving::Works);
                self.bookmark.set(&self.id);
                // Firefox asks the student, so this waits until there is something to lose.
                if !self.has_asked_to_keep && self.project.is_worth_keeping() {
                    self.has_asked_to_keep = true;
                    host::ask_to_keep();
                }
            }
            Err(Unsaved::Full) => self.saving = Saving::Full,
            Err(Unsaved::ChangedElsewhere) => {
                let name = self.name_as_copy();
                self.notice = Some(msg!("projects-forked", name = name));
                self.id = browser::fresh_id();
                self.save();
            }
        }
    }

    fn name_as_copy(&mut self) -> String {
        let name = t!("projects-copy-name", name = shown_name(&self.project.name));
        Rc::make_mut(&mut self.project).name.clone_from(&name);
        name
    }

    /// Opens a project as a new one on the shelf, so that no stored work is replaced.
    pub fn adopt(&mut self, project: Project) {
        self.begin(project);
        self.unsaved = true;
        self.save();
    }

    pub fn delete(&mut self, id: &str) {
        browser::shelf().inspect(|shelf| shelf.delete(id));
        if id == self.id {
            self.begin(Project::default());
        }
        // There may be room now.
        self.save();
    }

    pub fn rename(&mut self, id: &str, name: String) -> Result<(), Message> {
        if id == self.id {
            (Rc::make_mut(&mut self.project).name, self.unsaved) = (name, true);
            self.save();
        } else if let Some(shelf) = browser::shelf()
            && let Some(loaded) = shelf.load(id)
        {
            let (stored, mut project) = loaded.map_err(|refusal| refusal.message())?;
            project.name = name;
            let saved = shelf.save(&entry(id, &project), &stored.stamp, &project);
            saved.map_err(|_| msg!("projects-not-renamed"))?;
        }
        Ok(())
    }

    /// Takes up what another tab has saved. Frames do not, or they would disturb each other.
    pub fn follow(&mut self) {
        let Some(shelf) = browser::shelf() else { return };
        // Two tabs that were opened before any work was saved share the first project.
        if let Some(id) = self.bookmark.get().filter(|_| self.is_first && !self.unsaved) {
            self.notice = self.fetch(&id).err();
        }
        if self.unsaved || !self.is_stored() || host::framed() {
            return;
        }
        match shelf.load(&self.id) {
            Some(Ok((entry, project))) if entry.stamp != self.seen => {
                (self.project, self.seen, self.left) = (Rc::new(project), entry.stamp, None);
            }
            None => self.notice = Some(msg!("projects-deleted-elsewhere")),
            Some(_) => {}
        }
    }

    pub fn is_stored(&self) -> bool {
        !self.seen.is_empty()
    }

    /// Whether leaving now would lose work.
    pub fn at_risk(&self) -> bool {
        self.unsaved && self.undownloaded && self.saving != Saving::Works
    }

    pub fn change(&mut self, project: Project) {
        self.project = Rc::new(project);
        (self.unsaved, self.undownloaded, self.left) = (true, true, None);
    }
}

fn entry(id: &str, project: &Project) -> Entry {
    Entry {
        id: id.to_owned(),
        stamp: browser::fresh_id(),
        name: project.name.clone(),
        author: project.report.author.clone(),
        saved_at: js_sys::Date::now() as u64,
        downloaded_at: 0,
    }
}

pub fn shown_name(name: &str) -> String {
    if name.trim().is_empty() { t!("projects-untitled") } else { name.to_owned() }
}
