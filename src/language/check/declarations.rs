//! Checks settings and tables.

use super::{at, require, taken};
use crate::limits;
use crate::syntax::{Line, MOST_PLAYERS, NET, PAYOUT, PLAYER, PRIZE, Rules, STAKE, WIN, WINNER};
use chancelab_core::model::Error;
use chancelab_core::msg;

pub fn check(rules: &Rules) -> Result<(), Error> {
    let mut names: Vec<_> =
        [NET, PAYOUT, PRIZE, STAKE, WIN, WINNER, PLAYER].map(String::from).into();
    names.extend((2..=MOST_PLAYERS).map(|player| format!("{PLAYER}{player}")));
    for Line { place, item, .. } in &rules.settings {
        at(*place, require(!names.contains(&item.name), || taken(&item.name)))?;
        at(
            *place,
            require(names.len() < limits::NAMES, || msg!("rules-many-names", most = limits::NAMES)),
        )?;
        names.push(item.name.clone());
        if let Some((least, most)) =
            item.range.as_ref().filter(|(least, most)| !(least..=most).contains(&&item.value))
        {
            return Err(place.fault(msg!(
                "rules-setting-range",
                name = &item.name,
                value = &item.value,
                least = least,
                most = most
            )));
        }
    }
    for line in rules.all_steps() {
        let is_setting = |name: &&str| rules.settings.iter().any(|it| it.item.name == *name);
        if let Some(name) = line.item.defines().filter(is_setting) {
            return Err(line.place.fault(msg!("rules-setting-fixed", typed = name)));
        }
    }
    for (index, Line { place, item, .. }) in rules.tables.iter().enumerate() {
        let is_free = rules.tables[..index].iter().all(|it| it.item.name != item.name)
            && !["min", "max"].contains(&&*item.name);
        at(*place, require(is_free, || taken(&item.name)))?;
        let repeats = (0..item.rows.len())
            .any(|row| item.rows[..row].iter().any(|it| it.0 == item.rows[row].0));
        at(*place, require(!repeats, || msg!("rules-table-twice", name = &item.name)))?;
    }
    Ok(())
}
