//! The open project, and how it gets to and from the shelf.

use crate::bookmark::Bookmark;
use crate::shelf::{Entry, Shelf, Unsaved};
use crate::{Effect, Host, Project, file};
use chancelab_core::text::Message;
use chancelab_core::{msg, t};
use std::rc::Rc;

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
    pub(crate) bookmark: Bookmark,
    /// A link has been opened under this bookmark since the page loaded.
    pub(crate) has_visited: bool,

    /// There was no project to resume when the page opened, and this one has not been saved yet.
    is_first: bool,
}

impl Open {
    /// The project that was open last, or a new one.
    pub(crate) fn resume(host: &dyn Host) -> Self {
        let mut open = Self {
            project: Rc::default(),
            id: host.fresh_id(),
            seen: String::new(),
            unsaved: false,
            undownloaded: false,
            downloaded_at: 0,
            saving: if host.local().is_some() { Saving::Works } else { Saving::Blocked },
            notice: None,
            left: None,
            bookmark: Bookmark::here(host),
            is_asking: false,
            has_visited: false,

            is_first: false,
        };
        open.load_bookmark(host);
        open.is_first = open.bookmark.get(host).is_none() && !open.bookmark.is_of_link();
        open
    }

    pub(crate) fn load_bookmark(&mut self, host: &dyn Host) {
        if let Some(id) = self.bookmark.get(host)
            && let Err(cause) = self.fetch(host, &id)
        {
            self.notice = Some(msg!("projects-not-resumed", cause = cause));
        }
    }

    /// Opens a stored project. One that has been deleted leaves the open project as it is.
    pub(crate) fn load(&mut self, host: &dyn Host, id: &str) -> Result<(), Message> {
        self.fetch(host, id).map(|()| self.bookmark.choose(host, id))
    }

    fn fetch(&mut self, host: &dyn Host, id: &str) -> Result<(), Message> {
        if let Some(loaded) = Shelf::of(host).and_then(|shelf| shelf.load(id)) {
            let (entry, project) = loaded.map_err(|refusal| refusal.message())?;
            self.replace(project, entry);
            self.bookmark.set(host, id);
        }
        Ok(())
    }

    /// Opens a project that is not on the shelf, and stays off it until it is changed.
    pub(crate) fn begin(&mut self, host: &dyn Host, project: Project) {
        self.replace(project, Entry { id: host.fresh_id(), ..Entry::default() });
        self.bookmark.choose(host, &self.id);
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

    pub(crate) fn save(&mut self, host: &dyn Host) {
        let Some(shelf) = Shelf::of(host).filter(|_| self.unsaved) else { return };
        if std::mem::take(&mut self.is_first) && self.bookmark.get(host).is_some() {
            let name = self.name_as_copy();
            self.notice = Some(msg!("projects-begun-twice", name = name));
        }
        let entry = entry(host, &self.id, &self.project);
        match shelf.save(&entry, &self.seen, &self.project) {
            Ok(()) => {
                (self.seen, self.unsaved, self.saving) = (entry.stamp, false, Saving::Works);
                self.bookmark.set(host, &self.id);
            }
            Err(Unsaved::Full) => self.saving = Saving::Full,
            Err(Unsaved::ChangedElsewhere) => {
                let name = self.name_as_copy();
                self.notice = Some(msg!("projects-forked", name = name));
                self.id = host.fresh_id();
                self.save(host);
            }
        }
    }

    fn name_as_copy(&mut self) -> String {
        let name = t!("projects-copy-name", name = shown_name(&self.project.name));
        Rc::make_mut(&mut self.project).name.clone_from(&name);
        name
    }

    /// Opens a project as a new one on the shelf, so that no stored work is replaced.
    pub(crate) fn adopt(&mut self, host: &dyn Host, project: Project) {
        self.begin(host, project);
        self.unsaved = true;
        self.save(host);
    }

    pub(crate) fn delete(&mut self, host: &dyn Host, id: &str) {
        Shelf::of(host).inspect(|shelf| shelf.delete(id));
        if id == self.id {
            self.begin(host, Project::default());
        }
        // There may be room now.
        self.save(host);
    }

    pub(crate) fn rename(
        &mut self,
        host: &dyn Host,
        id: &str,
        name: String,
    ) -> Result<(), Message> {
        if id == self.id {
            (Rc::make_mut(&mut self.project).name, self.unsaved) = (name, true);
            self.save(host);
        } else if let Some(shelf) = Shelf::of(host)
            && let Some(loaded) = shelf.load(id)
        {
            let (stored, mut project) = loaded.map_err(|refusal| refusal.message())?;
            project.name = name;
            let saved = shelf.save(&entry(host, id, &project), &stored.stamp, &project);
            saved.map_err(|_| msg!("projects-not-renamed"))?;
        }
        Ok(())
    }

    /// Takes up what another tab has saved. Frames do not, or they would disturb each other.
    pub(crate) fn follow(&mut self, host: &dyn Host) {
        let Some(shelf) = Shelf::of(host) else { return };
        // Two tabs that were opened before any work was saved share the first project.
        if let Some(id) = self.bookmark.get(host).filter(|_| self.is_first && !self.unsaved) {
            self.notice = self.fetch(host, &id).err();
        }
        if self.unsaved || !self.is_stored() || host.place().is_framed {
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

    pub(crate) fn is_stored(&self) -> bool {
        !self.seen.is_empty()
    }

    /// Whether leaving now would lose work.
    pub fn at_risk(&self) -> bool {
        self.unsaved && self.undownloaded && self.saving != Saving::Works
    }

    /// With storage full, the stored copy of the open project is an old one.
    pub(crate) fn download(&mut self, host: &dyn Host, id: &str) -> Option<Effect> {
        let (shelf, handed_in) = (Shelf::of(host), |it: &Project| file::write(&it.without_bin()));
        let (name, text) = if id == self.id {
            (self.undownloaded, self.downloaded_at) = (false, host.now());
            (file::name(&self.project.report.author, &self.project.name), handed_in(&self.project))
        } else {
            let (entry, text) = shelf.as_ref()?.get(id)?;
            let whole = file::read(&text).map(|project| handed_in(&project));
            (file::name(&entry.author, &entry.name), whole.unwrap_or(text))
        };
        shelf.inspect(|shelf| shelf.note_download(id, host.now()));
        Some(Effect::Download { name, text })
    }

    pub(crate) fn change(&mut self, project: Project) {
        self.project = Rc::new(project);
        (self.unsaved, self.undownloaded, self.left) = (true, true, None);
    }
}

fn entry(host: &dyn Host, id: &str, project: &Project) -> Entry {
    Entry {
        id: id.to_owned(),
        stamp: host.fresh_id(),
        name: project.name.clone(),
        author: project.report.author.clone(),
        saved_at: host.now(),
        downloaded_at: 0,
    }
}

pub fn shown_name(name: &str) -> String {
    if name.trim().is_empty() { t!("projects-untitled") } else { name.to_owned() }
}
