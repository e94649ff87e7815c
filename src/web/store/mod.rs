//! The open project: one for the whole page, saved in the browser as it changes.

pub(super) mod browser;
pub(super) mod open;
mod visiting;

use super::host;
use super::ui::{self, Listener};
use chancelab_core::model::Setup;
use open::Open;
use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlInputElement;
use work::{Assignment, Project, Removed};
use yew::prelude::*;

/// Long enough to gather a burst of keystrokes into one save.
const SAVE_DELAY_MS: i32 = 120;

thread_local! {
    static OPEN: RefCell<Open> = RefCell::new(start());
    static WATCHERS: RefCell<Vec<Rc<UseForceUpdateHandle>>> = const { RefCell::new(Vec::new()) };
    static SAVE_DUE: Cell<bool> = const { Cell::new(false) };
}

/// The project as it was when a component was drawn.
#[derive(Clone)]
pub struct ProjectHandle(Rc<Project>);

impl ProjectHandle {
    pub fn shared(&self) -> Rc<Project> {
        self.0.clone()
    }
}

impl Deref for ProjectHandle {
    type Target = Project;

    fn deref(&self) -> &Project {
        &self.0
    }
}

impl PartialEq for ProjectHandle {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// The open project. The component is drawn again whenever it changes.
#[hook]
pub fn use_project() -> ProjectHandle {
    let redraw = use_force_update();
    use_memo((), |()| Watch::new(redraw));
    current()
}

pub fn current() -> ProjectHandle {
    ProjectHandle(look(|open| open.project.clone()))
}

/// Changes the project as it is now, however old the caller's view of it.
pub fn edit(change: impl FnOnce(&mut Project)) {
    let mut project = Project::clone(&current());
    change(&mut project);
    commit(project);
}

/// Moves a thing to the project's bin, and says so.
pub fn remove(thing: Removed) {
    edit(|project| project.remove(&thing));
    offer_back(thing);
}

pub fn offer_back(thing: Removed) {
    let said = chancelab_core::t!("ui-removed", name = thing.name());
    ui::offer_back(said, Callback::from(move |()| edit(|project| project.bring_back(&thing))));
}

fn commit(project: Project) {
    if project == *current() {
        return;
    }
    update(|open| open.change(project));
    if !SAVE_DUE.replace(true) {
        spawn_local(async {
            host::sleep(SAVE_DELAY_MS).await;
            save_now();
        });
    }
}

/// Saves at once, as before the page reloads itself. False if work would be lost by leaving.
pub fn flush() -> bool {
    save_now();
    !look(Open::at_risk)
}

/// Shows a link's game and assignment, in a new project if the open one differs from them.
/// False, with a notice, while the open project is neither saved nor downloaded.
pub fn open_link(setup: Option<Setup>, assignment: Option<Assignment>) -> bool {
    update(|open| open.visit(setup, assignment))
}

pub(super) fn look<T>(read: impl FnOnce(&Open) -> T) -> T {
    OPEN.with_borrow(read)
}

pub(super) fn update<T>(change: impl FnOnce(&mut Open) -> T) -> T {
    let result = OPEN.with_borrow_mut(change);
    for watcher in WATCHERS.with_borrow(Vec::clone) {
        watcher.force_update();
    }
    result
}

fn save_now() {
    SAVE_DUE.set(false);
    if look(|open| open.unsaved) {
        update(Open::save);
    }
}

fn start() -> Open {
    listen("storage", |_| update(Open::follow));
    listen("pagehide", |_| {
        leave_field();
        save_now();
    });
    listen("visibilitychange", |_| save_now());
    listen("beforeunload", |event| {
        leave_field();
        if !flush() {
            event.prevent_default();
        }
    });
    Open::resume()
}

/// A name is passed on only when its field is left.
fn leave_field() {
    let field =
        host::document().active_element().and_then(|it| it.dyn_into::<HtmlInputElement>().ok());
    field.and_then(|field| field.blur().ok());
}

/// For as long as the page lives.
fn listen(event: &'static str, handle: fn(Event)) {
    std::mem::forget(Listener::new(&host::window(), event, handle.into()));
}

/// Keeps a component on the list of watchers for as long as it lives.
struct Watch(Rc<UseForceUpdateHandle>);

impl Watch {
    fn new(redraw: UseForceUpdateHandle) -> Self {
        let redraw = Rc::new(redraw);
        WATCHERS.with_borrow_mut(|watchers| watchers.push(redraw.clone()));
        Self(redraw)
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        WATCHERS.with_borrow_mut(|watchers| watchers.retain(|other| !Rc::ptr_eq(other, &self.0)));
    }
}
