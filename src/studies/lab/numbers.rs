//! The numbers that are written in a designed game's rules, and the weights of its faces.

use chancelab_core::math::Fraction;
use chancelab_core::model::{Error, Setup};
use chancelab_core::msg;
use chancelab_core::text::Message;
use language::edit;
use language::syntax::{
    Equipment, Expr, Face, Item, Kind, Numbers, Rules, Step, Weight, each_step,
};

/// A die with more faces than this has no weights to vary.
const MOST_FACES: usize = 20;

/// A number as it stands in the rules.
pub struct Written {
    pub value: Fraction,
    /// Its line, with the number in brackets.
    pub line: String,
    /// The strategy that it is in.
    pub strategy: Option<String>,
}

/// The setup with its rules changed.
pub fn edited(
    setup: &Setup,
    change: impl FnOnce(&mut Rules) -> Result<(), Error>,
) -> Result<Setup, Error> {
    let mut rules = language::as_set(setup)?;
    change(&mut rules)?;
    Ok(Setup { rules: Some(language::print(&rules)), ..setup.clone() })
}

/// Visits each number, and says whether those that must be whole still are. A kept study names a
/// number by its place in this order, which therefore never changes.
fn each_number(rules: &mut Rules, visit: &mut dyn FnMut(&mut Fraction)) -> bool {
    type Visit<'a> = &'a mut dyn FnMut(&mut Fraction);
    let are_whole = std::cell::Cell::new(true);
    let whole = |end: &mut i64, visit: Visit| {
        let mut number = Fraction::from(*end);
        visit(&mut number);
        are_whole.set(are_whole.get() && number.to_i64().map(|whole| *end = whole).is_some());
    };
    let item = |item: &mut Item, visit: Visit| match item {
        Item::Number(number) => visit(number),
        Item::Range(low, high) => [low, high].into_iter().for_each(|end| whole(end, visit)),
        _ => {}
    };
    let expr = |expr: &mut Expr, visit: Visit| {
        expr.descend(&mut |part| match part {
            Expr::Number(number) => visit(number),
            Expr::Among(_, items) | Expr::Count(items, _) => {
                items.iter_mut().for_each(|it| item(it, visit))
            }
            _ => {}
        })
    };
    if rules.cost_formula.is_none() {
        visit(&mut rules.cost);
    }
    for table in &mut rules.tables {
        let given = table.item.rows.iter_mut().map(|(_, gives)| gives);
        given.chain(&mut table.item.otherwise).for_each(|it| expr(it, visit));
    }
    for own in &mut rules.equipment {
        let is_counted = own.item.kind.empties();
        for face in own.item.faces.iter_mut().filter(|it| it.formulas.iter().all(Option::is_none)) {
            match &mut face.numbers {
                Numbers::One(number) => visit(number),
                Numbers::Range(_, high) => whole(high, visit),
                Numbers::None => {}
            }
            if let (Weight::Times(count), true) = (&mut face.weight, is_counted) {
                visit(count);
            }
        }
    }
    each_step(&mut rules.steps, &mut |line| {
        if let Step::Choose { options, .. } = &mut line.item {
            options.iter_mut().for_each(|it| item(it, visit));
        }
    });
    rules.each_expr(&mut |_, it| expr(it, visit));
    are_whole.get()
}

/// Each number in its order; `None` is one that the text does not show.
pub fn written(rules: &Rules) -> Vec<Option<Written>> {
    // Each is printed as a tag that nothing else looks like, to find its line.
    const FIRST_TAG: usize = 918_273_000;
    const BEFORE: usize = 44;
    const AFTER: usize = 24;
    let (mut tagged, mut values) = (rules.clone(), Vec::new());
    each_number(&mut tagged, &mut |number| {
        values.push(std::mem::replace(number, (FIRST_TAG + values.len()).into()))
    });
    let text = language::print(&tagged);
    let untagged = |part: &str| {
        let tags = part.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok());
        tags.fold(part.to_owned(), |part, tag: usize| {
            match values.get(tag.wrapping_sub(FIRST_TAG)) {
                Some(value) => part.replace(&tag.to_string(), &Message::from(value).to_string()),
                None => part,
            }
        })
    };
    let find = |(nth, value): (usize, &Fraction)| {
        let (above, below) = text.split_once(&(FIRST_TAG + nth).to_string())?;
        let before = untagged(above.rsplit('\n').next()?.trim_start());
        let after = untagged(below.split('\n').next()?.trim_end_matches(':'));
        let skipped = before.chars().count().saturating_sub(BEFORE);
        let line = format!(
            "{}{}[{}]{}{}",
            if skipped > 0 { "…" } else { "" },
            before.chars().skip(skipped).collect::<String>(),
            Message::from(value),
            after.chars().take(AFTER).collect::<String>(),
            if after.chars().count() > AFTER { "…" } else { "" },
        );
        let strategy = above.matches("\nstrategy \"").count().checked_sub(1);
        let strategy = strategy.map(|nth| rules.strategies[nth].item.name.trim().to_owned());
        Some(Written { value: value.clone(), line, strategy })
    };
    values.iter().enumerate().map(find).collect()
}

pub fn set_number(rules: &mut Rules, place: usize, value: &Fraction) -> Result<(), Error> {
    let mut places = 0..;
    let is_allowed = each_number(rules, &mut |number| {
        if places.next() == Some(place) {
            number.clone_from(value);
        }
    });
    is_allowed.then_some(()).ok_or(Error::Refused(msg!("sweep-must-be-whole")))
}

/// The strategies that read a setting, if nothing else does.
pub fn only_readers(rules: &Rules, setting: &str) -> Vec<String> {
    let reads = |part: Rules| {
        let mut renamed = part.clone();
        edit::rename(&mut renamed, setting, "");
        renamed != part
    };
    if reads(Rules { strategies: Vec::new(), settings: Vec::new(), ..rules.clone() }) {
        return Vec::new();
    }
    let alone =
        |line: &&_| reads(Rules { strategies: vec![Clone::clone(*line)], ..Rules::default() });
    rules.strategies.iter().filter(alone).map(|line| line.item.name.trim().to_owned()).collect()
}

fn drawn(rules: &Rules) -> Vec<&str> {
    let mut names = Vec::new();
    for line in rules.all_steps() {
        if let Step::Draw { equipment, .. } = &line.item
            && !names.contains(&equipment.as_str())
        {
            names.push(equipment.as_str());
        }
    }
    names
}

/// The dice, coins and spinners in the order of their first use, with a face for each number.
pub fn weighable(rules: &Rules) -> Vec<(usize, Equipment)> {
    let spelt_out = |(place, name)| {
        let mut equipment = rules.equipment_named(name).filter(|it| !it.kind.empties())?;
        let each = |face: Face| {
            let numbers: Vec<_> = match face.numbers.clone() {
                Numbers::Range(low, high) => {
                    (low..=high).take(MOST_FACES + 1).map(|it| Numbers::One(it.into())).collect()
                }
                other => vec![other],
            };
            let face = Face { formulas: Default::default(), ..face };
            numbers.into_iter().map(move |numbers| Face { numbers, ..face.clone() })
        };
        equipment.faces = equipment.faces.into_iter().flat_map(each).collect();
        (2..=MOST_FACES).contains(&equipment.faces.len()).then_some((place, equipment))
    };
    drawn(rules).into_iter().enumerate().filter_map(spelt_out).collect()
}

pub fn weight_of(face: &Face) -> &Fraction {
    let (Weight::Times(weight) | Weight::Chance(weight)) = &face.weight;
    weight
}

pub fn face_name(face: &Face) -> Message {
    match &face.numbers {
        Numbers::One(number) if face.label.is_empty() => number.into(),
        _ => (&face.label).into(),
    }
}

/// Changes the faces of one of [`weighable`]. Ordinary equipment becomes the game's own.
pub fn reweigh(
    rules: &mut Rules,
    place: usize,
    change: &dyn Fn(&mut [Face]) -> Option<()>,
) -> Result<(), Error> {
    let missing = || Error::Refused(msg!("sweep-no-such-face"));
    let found = weighable(rules).into_iter().find(|(known, _)| *known == place);
    let (_, mut equipment) = found.ok_or_else(missing)?;
    change(&mut equipment.faces).ok_or_else(missing)?;
    if let Some(own) = rules.equipment.iter_mut().find(|it| it.item.name == equipment.name) {
        own.item = equipment;
        return Ok(());
    }
    let stem = if equipment.kind == Kind::Coin { "bent" } else { "loaded" };
    let (old, new) = (equipment.name.clone(), edit::fresh_name(rules, stem));
    rules.equipment.push(equipment.into());
    edit::rename_equipment(rules, &old, &new);
    Ok(())
}

/// Where faces have chances, the others share what is left in the same proportions.
pub fn set_weight(faces: &mut [Face], place: usize, value: &Fraction) -> Option<()> {
    if let Weight::Chance(old) = faces.get(place)?.weight.clone() {
        let scale = (Fraction::ONE - value).over(&(Fraction::ONE - old))?;
        faces.iter_mut().for_each(|face| face.weight = Weight::Chance(weight_of(face) * &scale));
        faces[place].weight = Weight::Chance(value.clone());
    } else {
        faces[place].weight = Weight::Times(value.clone());
    }
    Some(())
}
