//! Fields whose values are kept in the work, while what was typed stays in the field.

use chancelab_core::model::Set;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use work::Fill;
use yew::prelude::*;

/// With the value that it went with, so that it gives way to a change from elsewhere.
type Typed = (String, Option<String>);

#[derive(Clone)]
pub struct Fields {
    pub values: Set,
    pub on_fill: Callback<Fill>,
    typed: Rc<RefCell<BTreeMap<String, Typed>>>,
    redraw: UseForceUpdateHandle,
}

#[hook]
pub fn use_fields(values: Set, on_fill: Callback<Fill>) -> Fields {
    Fields { values, on_fill, typed: use_mut_ref(BTreeMap::new), redraw: use_force_update() }
}

impl Fields {
    pub fn value(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(String::as_str)
    }

    /// For a control that offers only good values.
    pub fn setter(&self, name: &str) -> Callback<String> {
        let (fields, name) = (self.clone(), name.to_owned());
        Callback::from(move |value| {
            fields.typed.borrow_mut().remove(&name);
            fields.on_fill.emit(Fill::one(&name, value));
        })
    }

    /// What is being typed in a field, good or bad.
    pub fn typed(&self, name: &str) -> Option<String> {
        let typed = self.typed.borrow().get(name).cloned();
        typed.filter(|(_, value)| value.as_deref() == self.value(name)).map(|(typed, _)| typed)
    }

    /// That, or else its value, or else `usual`.
    pub fn text(&self, name: &str, usual: &str) -> String {
        self.typed(name).unwrap_or_else(|| self.value(name).unwrap_or(usual).to_owned())
    }

    /// `read` gives the value of what was typed, in its one spelling, if it has one.
    pub fn typing(
        &self,
        name: &str,
        read: impl Fn(&str) -> Option<String> + 'static,
    ) -> Callback<String> {
        let (fields, name) = (self.clone(), name.to_owned());
        Callback::from(move |typed: String| {
            let value = read(&typed);
            let kept = value.clone().or(fields.value(&name).map(str::to_owned));
            fields.typed.borrow_mut().insert(name.clone(), (typed, kept));
            value.into_iter().for_each(|value| fields.on_fill.emit(Fill::one(&name, value)));
            fields.redraw.force_update();
        })
    }

    pub fn forget_typing(&self) {
        self.typed.take();
        self.redraw.force_update();
    }
}
