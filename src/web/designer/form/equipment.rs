//! The game's own dice, coins, spinners, bags and decks.

use super::controls::{
    Menu, constant, constant_class, entry, focus, line, read_constant, say, tool, word, written,
};
use super::lens::Edit;
use super::naming::name_field;
use super::rows::list_moves;
use super::{Form, card, cards};
use crate::designer::pictures::{self, colours};
use crate::ui;
use chancelab_core::math::Fraction;
use chancelab_core::text::Message;
use chancelab_core::{msg, t};
use language::edit;
use language::syntax::{Equipment, Expr, Face, Kind, Line, Numbers, Rules, Step, Weight};
use web_sys::HtmlInputElement;
use yew::prelude::*;

const ID: &str = "equipment";

fn kind_name(kind: Kind) -> String {
    match kind {
        Kind::Die => t!("design-die"),
        Kind::Coin => t!("design-coin"),
        Kind::Spinner => t!("design-spinner"),
        Kind::Bag => t!("design-bag"),
        Kind::Deck => t!("design-deck"),
    }
}

fn add(rules: &mut Rules, kind: Kind) -> String {
    focus(format!("#{ID}-{}", rules.equipment.len()));
    edit::add_equipment(rules, kind)
}

/// What the step at `path` draws from or refills: something that the game has, or something new.
pub fn source_menu(form: &Form, path: &[usize], current: &str, refills: bool) -> Html {
    let mut menu = Menu::<Result<String, Kind>>::new();
    let ordinary =
        [t!("design-ordinary-dice"), t!("design-ordinary-coins"), t!("design-ordinary-cards")];
    for (name, words) in Equipment::STANDARD.into_iter().zip(ordinary) {
        if !refills || name == Equipment::CARDS {
            menu.offer(words, Ok(name.into()), name == current);
        }
    }
    for Line { item: own, .. } in &form.rules.equipment {
        let words = match own.kind.empties() && !refills {
            true => t!("design-from-own", name = &own.name),
            false => t!("prose-name", name = &own.name),
        };
        if !refills || own.kind.empties() {
            menu.offer(words, Ok(own.name.clone()), own.name == current);
        }
    }
    menu.or_else(current.to_owned(), Ok(current.to_owned()));
    if !refills {
        menu.heading(t!("design-make-own"));
        Kind::ALL.into_iter().for_each(|kind| menu.offer(kind_name(kind), Err(kind), false));
    }
    let (place, within) = (path[path.len() - 1], path[..path.len() - 1].to_vec());
    let on_pick = form.root.callback(move |rules, picked: Result<String, Kind>| {
        let name = picked.unwrap_or_else(|kind| add(rules, kind));
        let empties = rules.equipment_named(&name).is_some_and(|found| found.kind.empties());
        match edit::block_mut(rules, &within).map(|steps| &mut steps[place].item) {
            Some(Step::Draw { equipment, replace, .. }) => {
                (*equipment, *replace) = (name, *replace && empties)
            }
            Some(step) => {
                step.equipment_mut().into_iter().for_each(|equipment| equipment.clone_from(&name))
            }
            None => {}
        }
    });
    menu.show(t!("design-equipment"), false, on_pick)
}

pub fn equipment(form: &Form) -> Html {
    let (all, list) = (&form.rules.equipment, form.root.part(|rules| Some(&mut rules.equipment)));
    let one = |(place, own): (usize, &Line<Equipment>)| {
        let name = format!("{} {}", kind_name(own.item.kind), own.item.name);
        let edit = list.at(place).part(|line| Some(&mut line.item));
        let mut kinds = Menu::new();
        Kind::ALL
            .into_iter()
            .for_each(|kind| kinds.offer(kind_name(kind), kind, kind == own.item.kind));
        let head = line([
            kinds.show(t!("design-kind"), false, edit.part(|own| Some(&mut own.kind)).setter()),
            say(t!("design-named")),
            name_field(form, t!("design-name"), &own.item.name, edit::rename_equipment),
        ]);
        let id = format!("{ID}-{place}");
        let body = html! {
            <div class="made">{ faces(form, &id, &own.item, &edit) }{ pictures::overview(&own.item) }</div>
        };
        let tools = list_moves(ID, &name, place, all.len(), &list);
        card(id, name, [head, tools, form.remarks(&own.note, own.place), body])
    };
    let offer = |kind| {
        let on_press = form.root.callback(move |rules, ()| drop(add(rules, kind)));
        ui::button(format!("+ {}", kind_name(kind)), on_press)
    };
    cards(ID, all.iter().enumerate().map(one).collect(), Kind::ALL.map(offer).into_iter().collect())
}

fn faces(form: &Form, id: &str, own: &Equipment, edit: &Edit<Equipment>) -> Html {
    let has_chances = own.faces.iter().any(|face| matches!(face.weight, Weight::Chance(_)));
    let weight = match own.kind {
        _ if has_chances => t!("design-probability"),
        Kind::Spinner => t!("design-sector-size"),
        Kind::Die | Kind::Coin => t!("design-weight"),
        Kind::Bag | Kind::Deck => t!("design-how-many"),
    };
    let headings = [t!("design-label"), t!("design-number"), t!("design-up-to"), weight];
    let (list, add_button) = (edit.part(|own| Some(&mut own.faces)), format!("#{id} .row button"));
    let row = |(place, face): (usize, &Face)| {
        let (name, add_button) = (t!("design-face-row", number = place + 1), add_button.clone());
        let remove = (own.faces.len() > 1).then(|| {
            list.callback(move |faces, ()| {
                faces.remove(place);
                focus(add_button.clone());
            })
        });
        html! {
            <div key={place} role="group" aria-label={name.clone()}>
                { face_fields(form, &headings, face, &list.at(place)) }
                { colour_field(own.kind, face, place, &list.at(place)) }
                { tool("remove", "×", t!("design-remove", thing = name), remove) }
            </div>
        }
    };
    let added = format!("#{id} .faces > :last-child input");
    let add = edit.callback(move |own, ()| {
        own.faces.push(edit::new_face(own));
        focus(added.clone());
    });
    let as_chances = (!own.kind.empties() || has_chances)
        .then(|| ui::checkbox(t!("design-as-chances"), has_chances, edit.callback(edit::reweigh)));
    html! {
        <div>
            <div class="faces">
                <div aria-hidden="true">for heading in &headings { <small>{ heading }</small> }<small>{ t!("design-colour") }</small></div>
                { own.faces.iter().enumerate().map(row).collect::<Html>() }
            </div>
            <div class="row">
                { ui::button(t!("design-add-face"), add) }{ as_chances.unwrap_or_default() }
            </div>
        </div>
    }
}

fn face_fields(form: &Form, headings: &[String; 4], face: &Face, edit: &Edit<Face>) -> Html {
    let [label, low, high, weight] = headings.clone();
    let needs_label = face.numbers == Numbers::None;
    let check = Callback::from(move |typed: String| match typed.is_empty() && needs_label {
        true => Err(msg!("design-label-or-number")),
        false => Ok(()),
    });
    let rules = form.rules;
    let (first, last) = match (&face.numbers, &face.formulas) {
        (_, [low @ Some(_), high, _]) => {
            (written(rules, Message::default(), low), written(rules, Message::default(), high))
        }
        (Numbers::None, _) => Default::default(),
        (Numbers::One(number), _) => (Message::from(number).worded(), String::new()),
        (Numbers::Range(low, high), _) => (low.to_string(), high.to_string()),
    };
    let numbers = |others: [String; 2], typed_at: usize| {
        let set = edit.callback(|face, (numbers, [low, high]): Ends| {
            (face.numbers, face.formulas[0], face.formulas[1]) = (numbers, low, high)
        });
        let (rules, has_label) = (rules.clone(), !face.label.is_empty());
        Callback::from(move |typed: String| {
            let mut ends = others.clone();
            ends[typed_at] = typed;
            read_numbers(&rules, ends[0].trim(), ends[1].trim(), has_label)
                .map(|numbers| set.emit(numbers))
        })
    };
    let ends = [first.clone(), last.clone()];
    let on_weight = edit.callback(|face, weight| {
        let (Weight::Times(each) | Weight::Chance(each)) = &mut face.weight;
        (*each, face.formulas[2]) = weight;
    });
    let shown = match &face.weight {
        Weight::Times(times) => times.into(),
        Weight::Chance(chance) => Message::Fraction(chance.clone()),
    };
    html! {
        <>
            { word(label, &face.label, check, edit.part(|face| Some(&mut face.label)).setter()) }
            { entry(constant_class(rules), low, first, numbers(ends.clone(), 0)) }
            { entry(constant_class(rules), high, last, numbers(ends, 1)) }
            { constant(rules, weight, (shown, &face.formulas[2]), on_weight) }
        </>
    }
}

/// Shows the colour that the face is drawn in, chosen or not.
fn colour_field(kind: Kind, face: &Face, place: usize, edit: &Edit<Face>) -> Html {
    let plain =
        if matches!(kind, Kind::Die | Kind::Deck) { 0xffffff } else { colours::pale(place) };
    let onchange = edit.callback(|face, event: Event| {
        face.colour = Face::read_colour(&event.target_unchecked_into::<HtmlInputElement>().value());
    });
    let value = format!("#{:06x}", colours::own(face).unwrap_or(plain));
    html! { <input type="color" aria-label={t!("design-colour")} {value} {onchange} /> }
}

/// A face's numbers, and the formulas of their two ends.
type Ends = (Numbers, [Option<Expr>; 2]);

fn read_numbers(rules: &Rules, low: &str, high: &str, has_label: bool) -> Result<Ends, Message> {
    let read = |typed: &str| (!typed.is_empty()).then(|| read_constant(rules, typed)).transpose();
    let whole = |number: &Fraction| number.to_i64().ok_or_else(|| msg!("design-not-whole"));
    match (read(low)?, read(high)?) {
        (None, None) if has_label => Ok(Ends::default()),
        (None, None) => Err(msg!("design-label-or-number")),
        (Some((number, formula)), None) => Ok((Numbers::One(number), [formula, None])),
        (low, Some(high)) => {
            let low = low.unwrap_or((Fraction::ONE, None));
            let (numbers, is_plain) = (
                Numbers::Range(whole(&low.0)?, whole(&high.0)?),
                low.1.is_none() && high.1.is_none(),
            );
            Ok((
                numbers,
                [low, high].map(|(number, formula)| {
                    formula.or((!is_plain).then_some(Expr::Number(number)))
                }),
            ))
        }
    }
}
