//! Which project a link opens, on a computer that a whole class may share.

use super::browser::{self, Bookmark};
use super::open::{Open, shown_name};
use chancelab_core::model::Setup;
use chancelab_core::{msg, t};
use std::mem::replace;
use std::rc::Rc;
use work::{Assignment, Project};

impl Open {
    /// Shows what a link carries without changing any work. False if that cannot be done yet.
    pub fn visit(&mut self, setup: Option<Setup>, assignment: Option<Assignment>) -> bool {
        let here = Bookmark::here();
        if here != self.bookmark {
            if !self.can_leave() {
                return false;
            }
            (self.bookmark, self.has_visited) = (here, false);
            self.begin(Project::default());
            self.load_bookmark();
        }
        let is_back = replace(&mut self.has_visited, true) || self.is_stored();
        let is_shown = match &assignment {
            Some(asked) => self.project.is_for(asked) && self.bookmark.is_chosen(&self.id),
            // An embedded game's project began with its own link.
            None if is_back && self.bookmark.is_of_link() => true,
            None => setup.as_ref().is_none_or(|setup| self.project.setup(&setup.game) == *setup),
        };
        if is_shown {
            self.take(assignment);
        } else if self.can_leave() {
            self.open_apart(setup, assignment);
        } else {
            return false;
        }
        true
    }

    fn can_leave(&mut self) -> bool {
        self.save();
        if self.at_risk() {
            self.notice = Some(msg!("projects-link-held"));
        }
        !self.at_risk()
    }

    /// Nobody's work is opened until they have said that it is theirs.
    fn open_apart(&mut self, setup: Option<Setup>, assignment: Option<Assignment>) {
        let is_unassigned = self.is_stored() && self.project.assignment.is_none();
        let left = (is_unassigned || self.is_stored() && assignment.is_none())
            .then(|| (self.id.clone(), shown_name(&self.project.name)));
        let can_assign = setup.is_none();
        let mut project = Project::under(assignment.clone());
        if assignment.is_none() {
            project.name = t!("projects-from-link");
        }
        setup.into_iter().for_each(|setup| project.set_setup(setup));
        let mut stored = browser::projects();
        stored.retain(|(_, it)| assignment.as_ref().is_some_and(|asked| it.is_for(asked)));
        let unused = stored.iter().find(|(_, it)| it.is_untouched() && project.is_untouched());
        match unused {
            // A frame gets its link again at every load, so it stores nothing until it is used.
            _ if self.bookmark.is_of_link() => self.begin(project),
            Some((entry, _)) if self.load(&entry.id).is_ok() => self.take(assignment),
            _ => self.adopt(project),
        }
        self.is_asking =
            !self.bookmark.is_of_learner && stored.iter().any(|(_, it)| !it.is_untouched());
        if let Some((id, name)) = left {
            self.notice = Some(msg!("projects-link-opened", name = name));
            self.left = Some(id).filter(|_| can_assign);
        }
    }

    fn take(&mut self, assignment: Option<Assignment>) {
        if assignment.is_some_and(|asked| Rc::make_mut(&mut self.project).assign(asked)) {
            self.unsaved = true;
            self.save();
        }
    }

    /// Opens a stored project, under the assignment of the one that is open.
    pub fn continue_with(&mut self, id: &str) {
        let (before, assignment) = (self.id.clone(), self.project.assignment.clone());
        let is_unused = self.project.is_untouched();
        if let Err(cause) = self.load(id) {
            (self.notice, self.is_asking) = (Some(cause), false);
        } else if self.id != before {
            self.take(assignment);
            if is_unused {
                self.delete(&before);
            }
        }
    }

    /// Begins another student's project, for the same assignment.
    pub fn start_fresh(&mut self, author: &str) {
        let mut project = Project::under(self.project.assignment.clone());
        author.trim().clone_into(&mut project.report.author);
        if self.project.is_untouched() {
            (self.project, self.unsaved, self.is_asking) = (Rc::new(project), true, false);
            self.save();
        } else {
            self.adopt(project);
        }
    }
}
