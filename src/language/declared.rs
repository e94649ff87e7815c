//! What a designed game lets a player set: its own numbers, and the other players' strategies.

use super::check::{Checked, checked};
use super::syntax::{NET, OPTIMAL, PLAYER, Rules, Step, WIN, owner, steps_within};
use super::{edit, parse, settings};
use chancelab_core::math::Fraction;
use chancelab_core::model::{Aim, Declaration, Error, Kind, Named, Setting, Setup};
use chancelab_core::msg;

/// As much as can be told of rules that may have a fault.
pub fn declare(setup: &Setup) -> Declaration {
    let Ok(mut rules) = parse(setup.rules.as_deref().unwrap_or_default()) else {
        return declaration(Vec::new());
    };
    let mut all = numbers(&rules);
    let checked = apply(&mut rules, setup).and_then(|()| checked(&rules));
    all.extend(checked.iter().flat_map(rivals));
    declaration(all)
}

/// With this strategy for the first player, and a named one for an opponent who would play best.
pub fn without_best_play(setup: &Setup, strategy: &str) -> Setup {
    let mut changed = setup.with_strategy(strategy);
    for seat in declare(setup).settings.iter().filter(|it| it.value(&setup.set) == OPTIMAL) {
        if let Kind::OneOf(options) = &seat.kind
            && let Some(named) = options.get(1)
        {
            changed = changed.with(&seat.name, &named.name);
        }
    }
    changed
}

pub fn declaration(settings: Vec<Setting>) -> Declaration {
    Declaration {
        name: Setup::DESIGNED,
        title: msg!("nav-design"),
        settings,
        families: Vec::new(),
        house_start: None,
        describe: |_| Err(Error::Refused(msg!("design-no-steps"))),
    }
}

/// The rules with the setup's values as their settings.
pub fn as_set(setup: &Setup) -> Result<Rules, Error> {
    let mut rules = parse(setup.rules.as_deref().unwrap_or_default())?;
    apply(&mut rules, setup).map(|()| rules)
}

pub fn apply(rules: &mut Rules, setup: &Setup) -> Result<(), Error> {
    let declared = declaration(numbers(rules));
    for (line, setting) in rules.settings.iter_mut().zip(&declared.settings) {
        if let Some(typed) = setup.set.get(&setting.name) {
            line.item.value =
                Fraction::parse(&declared.canonical(setting, typed.trim())?).unwrap_or_default();
        }
    }
    // A formula that has no value is for `check` to name.
    settings::settle(rules).ok();
    Ok(())
}

pub fn numbers(rules: &Rules) -> Vec<Setting> {
    let own = rules.settings.iter().map(|line| &line.item);
    own.map(|it| {
        let kind = Kind::Number(it.range.clone().map(|(least, most)| least..=most));
        Setting::new(&it.name, (&it.name).into(), kind, &it.value.to_string())
    })
    .collect()
}

/// A setting for each player after the first, if they have choices and a way to make them.
pub fn rivals(checked: &Checked) -> Vec<Setting> {
    let rules = &checked.rules;
    let is_opposed = checked.players.count == 2 && owner(&aim(rules).1).1.is_none();
    let best =
        (is_opposed && !checked.is_private).then(|| Named::new(OPTIMAL, msg!("design-best-play")));
    let named = rules.strategies.iter().map(|line| line.item.name.trim());
    let options: Vec<_> =
        best.into_iter().chain(named.map(|name| Named::new(name, name.into()))).collect();
    let setting = |player: usize| {
        let (label, first) = (msg!("rules-player-strategy", player = player), options.first()?);
        Some(Setting::new(
            &format!("{PLAYER}{player}"),
            label,
            Kind::OneOf(options.clone()),
            &first.name,
        ))
    };
    (2..=checked.players.count).filter(|_| rivals_choose(rules)).filter_map(setting).collect()
}

/// What the game is about: as stated, or else winning if nothing is paid, or else the net.
pub fn aim(rules: &Rules) -> (Aim, String) {
    let is_for_glory = rules.can_be_won() && edit::payments(rules).is_empty();
    let unstated = || (Aim::Maximise, if is_for_glory { WIN } else { NET }.to_owned());
    rules.aim.as_ref().map_or_else(unstated, |line| line.item.clone())
}

/// Whether it has a stake, prizes and a net.
pub fn has_money(rules: &Rules) -> bool {
    aim(rules).1 == NET || !edit::payments(rules).is_empty()
}

pub fn rivals_choose(rules: &Rules) -> bool {
    rules.has(|step| matches!(step, Step::Turns { steps, .. } if steps_within(steps).iter().any(|it| it.item.choice().is_some())))
}
