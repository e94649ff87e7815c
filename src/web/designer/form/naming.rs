//! Fields for names, whose uses follow when they change.

use super::Form;
use super::controls::{Menu, word};
use super::lens::Edit;
use chancelab_core::{msg, t};
use language::edit::{self, Role};
use language::syntax::{OPPONENT, Rules, owner};
use language::{is_name, prose};
use std::rc::Rc;
use yew::prelude::*;

/// A name is one word, and a student need not know it.
fn joined_up(typed: &str) -> String {
    typed.replace([' ', '-'], "_")
}

pub fn name_field(
    form: &Form,
    label: String,
    name: &str,
    rename: fn(&mut Rules, &str, &str),
) -> Html {
    let (rules, old): (_, Rc<str>) = (form.rules.clone(), name.into());
    let unchanged = old.clone();
    let check = Callback::from(move |typed: String| match joined_up(&typed) {
        new if *new == *unchanged => Ok(()),
        new if !is_name(&new) => Err(msg!("design-bad-name")),
        new if edit::is_taken(&rules, &new) => Err(msg!("design-name-taken", name = new)),
        _ => Ok(()),
    });
    let on_change =
        form.root.callback(move |rules, new: String| rename(rules, &old, &joined_up(&new)));
    word(label, name, check, on_change)
}

/// Typing renames it everywhere. The drop-down makes this one step share a name, or stop sharing.
pub fn variable_name(form: &Form, role: Role, name: &str, edit: &Edit<String>) -> Html {
    let mut menu = Menu::new();
    let is_alike =
        |other: Role| other != Role::Setting && (other == Role::Draw) == (role == Role::Draw);
    let others: Vec<_> = form.whole.variables.iter().filter(|other| is_alike(other.role)).collect();
    others
        .iter()
        .for_each(|other| menu.offer(other.name.clone(), other.name.clone(), other.name == name));
    for theirs in others
        .iter()
        .filter(|_| role == Role::Value && form.rules.has_players())
        .map(|it| format!("{} of {OPPONENT}", it.name))
    {
        menu.offer(prose::owned(&theirs).worded(), theirs.clone(), theirs == name);
    }
    let steps = form.rules.all_steps();
    let is_shared = steps.iter().filter(|line| line.item.defines() == Some(name)).count() > 1;
    if is_shared {
        menu.offer(t!("design-own-name"), edit::fresh_name(form.rules, name), false);
    }
    menu.or_else(prose::owned(name).worded(), name.to_owned());
    let is_own = owner(name).1.is_none();
    html! {
        <div class="pair">
            if is_own { { name_field(form, t!("design-name"), name, edit::rename) } }
            if is_shared || others.len() > 1 || form.rules.has_players() {
                { menu.show(t!("design-share-name"), is_own, edit.setter()) }
            }
        </div>
    }
}
