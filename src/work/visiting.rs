//! Which project a link opens, on a computer that a whole class may share.

use crate::bookmark::Bookmark;
use crate::link::Link;
use crate::shelf::{Entry, Shelf};
use crate::{Assignment, Host, Open, Project, shown_name};
use chancelab_core::{msg, t};
use std::mem::replace;
use std::rc::Rc;

impl Open {
    /// Shows what a link carries without changing any work. False if that cannot be done yet.
    pub(crate) fn visit(&mut self, host: &dyn Host, link: &Link) -> bool {
        let here = Bookmark::here(host);
        if here != self.bookmark {
            if !self.can_leave(host) {
                return false;
            }
            (self.bookmark, self.has_visited) = (here, false);
            self.begin(host, Project::default());
            self.load_bookmark(host);
        }
        let is_back = replace(&mut self.has_visited, true) || self.is_stored();
        let is_shown = match &link.assignment {
            Some(asked) => self.project.is_for(asked) && self.bookmark.is_chosen(host, &self.id),
            // An embedded game's project began with its own link.
            None if is_back && self.bookmark.is_of_link() => true,
            None => link
                .setup
                .as_ref()
                .is_none_or(|it| link.is_of(&self.project.setup(&self.project.routed(&it.game)))),
        };
        if is_shown {
            self.take(host, link.assignment.clone());
            self.fill_forms(host, link, is_back);
        } else if self.can_leave(host) {
            self.open_apart(host, link);
        } else {
            return false;
        }
        true
    }

    /// A frame's link only gives its forms their first values.
    fn fill_forms(&mut self, host: &dyn Host, link: &Link, is_back: bool) {
        let mut project = Project::clone(&self.project);
        project.fill_from(link);
        if self.bookmark.is_of_link() && !is_back {
            self.project = Rc::new(project);
        } else if !self.bookmark.is_of_link() && project != *self.project {
            self.change(project);
            self.save(host);
        }
    }

    /// The other students' work for the same assignment, the latest first.
    pub fn classmates(&self, host: &dyn Host) -> Vec<Entry> {
        let identity = |project: &Project| project.assignment.as_ref().map(Assignment::identity);
        let is_wanted = |(entry, it): &(Entry, Project)| {
            entry.id != self.id && identity(it) == identity(&self.project) && !it.is_untouched()
        };
        Shelf::projects(host).into_iter().filter(is_wanted).map(|(entry, _)| entry).collect()
    }

    pub(crate) fn can_leave(&mut self, host: &dyn Host) -> bool {
        self.save(host);
        if self.at_risk() {
            self.notice = Some(msg!("projects-link-held"));
        }
        !self.at_risk()
    }

    /// Nobody's work is opened until they have said that it is theirs.
    fn open_apart(&mut self, host: &dyn Host, link: &Link) {
        let assignment = link.assignment.clone();
        let is_unassigned = self.is_stored() && self.project.assignment.is_none();
        let left = (is_unassigned || self.is_stored() && assignment.is_none())
            .then(|| (self.id.clone(), shown_name(&self.project.name)));
        let can_assign = link.setup.is_none();
        let mut project = Project::under(assignment.clone());
        if assignment.is_none() {
            project.name = t!("projects-from-link");
        }
        link.setup.iter().for_each(|setup| project.take_up(setup));
        project.fill_from(link);
        let mut stored = Shelf::projects(host);
        stored.retain(|(_, it)| assignment.as_ref().is_some_and(|asked| it.is_for(asked)));
        let unused = stored.iter().find(|(_, it)| it.is_untouched() && project.is_untouched());
        match unused {
            // A frame gets its link again at every load, so it stores nothing until it is used.
            _ if self.bookmark.is_of_link() => self.begin(host, project),
            Some((entry, _)) if self.load(host, &entry.id).is_ok() => self.take(host, assignment),
            _ => self.adopt(host, project),
        }
        self.is_asking =
            !self.bookmark.is_of_learner && stored.iter().any(|(_, it)| !it.is_untouched());
        if let Some((id, name)) = left {
            self.notice = Some(msg!("projects-link-opened", name = name));
            self.left = Some(id).filter(|_| can_assign);
        }
    }

    fn take(&mut self, host: &dyn Host, assignment: Option<Assignment>) {
        if assignment.is_some_and(|asked| Rc::make_mut(&mut self.project).assign(asked)) {
            self.unsaved = true;
            self.save(host);
        }
    }

    /// Opens a stored project, under the assignment of the one that is open.
    pub(crate) fn continue_with(&mut self, host: &dyn Host, id: &str) {
        let (before, assignment) = (self.id.clone(), self.project.assignment.clone());
        let is_unused = self.project.is_untouched();
        if let Err(cause) = self.load(host, id) {
            (self.notice, self.is_asking) = (Some(cause), false);
        } else if self.id != before {
            self.take(host, assignment);
            if is_unused {
                self.delete(host, &before);
            }
        }
    }

    /// Begins another student's project, for the same assignment.
    pub(crate) fn start_fresh(&mut self, host: &dyn Host, author: &str) {
        let mut project = Project::under(self.project.assignment.clone());
        author.trim().clone_into(&mut project.report.author);
        if self.project.is_untouched() {
            (self.project, self.unsaved, self.is_asking) = (Rc::new(project), true, false);
            self.save(host);
        } else {
            self.adopt(host, project);
        }
    }
}
