//! Small pieces of state that many components need.

use std::any::Any;
use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::EventTarget;
use yew::prelude::*;

thread_local! {
    static LAST_ID: Cell<u32> = const { Cell::new(0) };
    static KEPT: RefCell<Vec<(String, Rc<dyn Any>)>> = const { RefCell::new(Vec::new()) };
}

/// An element id that nothing else on the page has.
#[hook]
pub fn use_id() -> AttrValue {
    (*use_memo((), |()| AttrValue::from(format!("id{}", LAST_ID.replace(LAST_ID.get() + 1)))))
        .clone()
}

/// See [`use_kept`].
pub struct Kept<T> {
    value: Rc<RefCell<T>>,
    redraw: UseForceUpdateHandle,
}

impl<T> Clone for Kept<T> {
    fn clone(&self) -> Self {
        Self { value: self.value.clone(), redraw: self.redraw.clone() }
    }
}

impl<T: 'static> Kept<T> {
    pub fn get(&self) -> Ref<'_, T> {
        self.value.borrow()
    }

    pub fn edit(&self, change: impl FnOnce(&mut T)) {
        change(&mut self.value.borrow_mut());
        self.redraw.force_update();
    }

    /// For a change that nothing on the screen shows.
    pub fn edit_unseen(&self, change: impl FnOnce(&mut T)) {
        change(&mut self.value.borrow_mut());
    }

    pub fn callback<In>(&self, change: impl Fn(&mut T, In) + 'static) -> Callback<In> {
        let kept = self.clone();
        Callback::from(move |input| kept.edit(|value| change(value, input)))
    }
}

/// State that outlives its component, so that what is open or running survives a change of tab
/// or of language. One name holds one value of each type, until the page closes.
pub fn kept<T: Default + 'static>(name: &str) -> Rc<RefCell<T>> {
    KEPT.with_borrow_mut(|kept| {
        let mut named = kept.iter().filter(|(known, _)| known == name);
        named.find_map(|(_, value)| value.clone().downcast().ok()).unwrap_or_else(|| {
            let fresh = Rc::new(RefCell::new(T::default()));
            kept.push((name.to_owned(), fresh.clone()));
            fresh
        })
    })
}

/// The same, for a component that is drawn again when it edits the value.
#[hook]
pub fn use_kept<T: Default + 'static>(name: &str) -> Kept<T> {
    Kept { value: kept(name), redraw: use_force_update() }
}

/// Sets a piece of state from an event.
pub fn setter<T: 'static>(state: &UseStateHandle<T>) -> Callback<T> {
    let state = state.setter();
    Callback::from(move |value| state.set(value))
}

/// Listens to an event for as long as it is held.
pub struct Listener {
    target: EventTarget,
    event: &'static str,
    closure: Closure<dyn Fn(Event)>,
    captures: bool,
}

impl Listener {
    pub fn new(target: &EventTarget, event: &'static str, on_event: Callback<Event>) -> Self {
        Self::listening(target, event, on_event, false)
    }

    /// Hears the event before anything within `target` does.
    pub fn capturing(target: &EventTarget, event: &'static str, on_event: Callback<Event>) -> Self {
        Self::listening(target, event, on_event, true)
    }

    fn listening(
        target: &EventTarget,
        event: &'static str,
        on_event: Callback<Event>,
        captures: bool,
    ) -> Self {
        let closure = Closure::<dyn Fn(Event)>::new(move |event| on_event.emit(event));
        let callback = closure.as_ref().unchecked_ref();
        target.add_event_listener_with_callback_and_bool(event, callback, captures).ok();
        Self { target: target.clone(), event, closure, captures }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let callback = self.closure.as_ref().unchecked_ref();
        self.target
            .remove_event_listener_with_callback_and_bool(self.event, callback, self.captures)
            .ok();
    }
}
