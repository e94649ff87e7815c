//! Plain enumeration: follows the tree itself through every sequence of real pieces, with no
//! merging, folding or forgetting. It shares nothing with the engine but the tree.

use crate::Distribution;
use chancelab::math::Fraction;
use chancelab::rules::syntax::{
    Expr, Item, Line, Measure, Numbers, Operator, Payment, Rules, Step, Weight,
};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq)]
enum Value {
    Number(Fraction),
    Word(String),
}

#[derive(Clone, PartialEq)]
struct Face {
    label: String,
    number: Option<Fraction>,
}

impl Face {
    fn key(&self) -> Value {
        self.number.clone().map_or_else(|| Value::Word(self.label.clone()), Value::Number)
    }

    fn is(&self, value: &Value) -> bool {
        *value == Value::Word(self.label.clone()) || same(&self.key(), value)
    }
}

#[derive(Clone, Default)]
struct World {
    chance: Fraction,
    has_stopped: bool,
    values: BTreeMap<String, Value>,
    draws: BTreeMap<String, Vec<Face>>,
    out: BTreeMap<String, Vec<usize>>,
    stake: Fraction,
    payout: Fraction,
    returned: Fraction,
}

/// The distribution of each numeric result, with choices made by the game's first strategy.
pub fn enumerate(rules: &Rules, results: &[&str]) -> Vec<Distribution> {
    let start = World { chance: Fraction::ONE, stake: rules.cost.clone(), ..World::default() };
    let ends = follow(rules, &rules.steps, vec![start]);
    let distribution = |result: &&str| {
        let mut distribution = Distribution::new();
        for end in &ends {
            let value = match *result {
                "net" => &end.payout + &end.returned - &end.stake,
                name => end.number(&Expr::Name(name.to_owned())),
            };
            *distribution.entry(value).or_default() += &end.chance;
        }
        distribution
    };
    results.iter().map(distribution).collect()
}

fn follow(rules: &Rules, steps: &[Line<Step>], worlds: Vec<World>) -> Vec<World> {
    steps.iter().fold(worlds, |worlds, line| {
        let onward =
            |it: World| if it.has_stopped { vec![it] } else { take(rules, &line.item, it) };
        worlds.into_iter().flat_map(onward).collect()
    })
}

fn take(rules: &Rules, step: &Step, mut world: World) -> Vec<World> {
    match step {
        Step::Draw { count, equipment, name, replace } => {
            let count = world.number(count).to_i64().unwrap();
            world.draws.insert(name.clone(), Vec::new());
            return (0..count).fold(vec![world], |worlds, _| {
                worlds.iter().flat_map(|it| draw(rules, equipment, name, *replace, it)).collect()
            });
        }
        Step::Refill { equipment } => drop(world.out.remove(equipment)),
        Step::Choose { name, .. } => {
            let mut picks = rules.strategies[0].item.rules.iter().map(|line| &line.item);
            let pick = picks
                .find(|it| it.choice == *name && it.condition.iter().all(|it| world.holds(it)));
            world.values.insert(name.clone(), world.value(&pick.unwrap().option));
        }
        Step::Set { name, value } => drop(world.values.insert(name.clone(), world.value(value))),
        Step::Add { name, value } => {
            let total = world.number(&Expr::Name(name.clone())) + world.number(value);
            world.values.insert(name.clone(), Value::Number(total));
        }
        Step::Charge(amount) => world.stake += &world.number(amount),
        Step::Pay(payment) => world.pay(payment),
        Step::Prizes { first_only, rows } => {
            let mut has_matched = false;
            for Line { item, .. } in rows {
                let matches = item.condition.as_ref().map_or(!has_matched, |it| world.holds(it));
                if matches && !(has_matched && *first_only) {
                    world.pay(&item.payment);
                    has_matched = true;
                }
            }
        }
        Step::Outcomes(rows) => {
            let happens = rows.iter().map(|row| {
                let mut world =
                    World { chance: &world.chance * &row.item.probability, ..world.clone() };
                world.pay(&row.item.payment);
                world
            });
            return happens.collect();
        }
        Step::If { condition, then, otherwise } => {
            return follow(
                rules,
                if world.holds(condition) { then } else { otherwise },
                vec![world],
            );
        }
        Step::Repeat { times, until, steps } => {
            let times = world.number(times.as_ref().unwrap()).to_i64().unwrap();
            let (mut going, mut done) = (vec![world], Vec::new());
            for _ in 0..times {
                let ends = |world: &World| until.as_ref().is_some_and(|until| world.holds(until));
                let ended: Vec<_>;
                (ended, going) = follow(rules, steps, going).into_iter().partition(ends);
                done.extend(ended);
            }
            return [done, going].concat();
        }
        Step::Stop => world.has_stopped = true,
    }
    vec![world]
}

fn draw(rules: &Rules, equipment: &str, name: &str, replace: bool, world: &World) -> Vec<World> {
    let (source, mut faces) = (rules.equipment_named(equipment).unwrap(), Vec::new());
    for face in &source.faces {
        let numbers = match &face.numbers {
            Numbers::None => vec![None],
            Numbers::One(number) => vec![Some(number.clone())],
            Numbers::Range(from, to) => (*from..=*to).map(|number| Some(number.into())).collect(),
        };
        let (Weight::Times(weight) | Weight::Chance(weight)) = &face.weight;
        for number in numbers {
            let out = world.out.get(equipment).into_iter().flatten();
            let left = weight - Fraction::from(out.filter(|&&it| it == faces.len()).count());
            faces.push((Face { label: face.label.clone(), number }, left));
        }
    }
    let total: Fraction = faces.iter().map(|(_, weight)| weight.clone()).sum();
    let possible = faces.into_iter().enumerate().filter(|(_, (_, weight))| !weight.is_zero());
    let worlds = possible.map(|(index, (face, weight))| {
        let mut world = World { chance: &world.chance * weight / &total, ..world.clone() };
        world.draws.get_mut(name).unwrap().push(face);
        if source.kind.empties() && !replace {
            world.out.entry(equipment.to_owned()).or_default().push(index);
        }
        world
    });
    worlds.collect()
}

fn same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Number(number), Value::Word(word)) => {
            number.to_i64().is_some_and(|it| word == if it % 2 == 0 { "even" } else { "odd" })
        }
        _ => one == other,
    }
}

impl World {
    fn pay(&mut self, payment: &Payment) {
        let amount = self.number(&payment.amount);
        match &payment.returned {
            Some(Expr::Name(name)) if name == "stake" => self.returned = self.stake.clone(),
            Some(part) => {
                self.returned = (&self.returned + &self.number(part)).min(self.stake.clone())
            }
            None => {}
        }
        self.payout += &amount;
    }

    fn number(&self, expr: &Expr) -> Fraction {
        match self.value(expr) {
            Value::Number(number) => number,
            word => panic!("{word:?} is no number"),
        }
    }

    fn hand(&self, name: &str) -> &[Face] {
        self.draws.get(name).map_or(&[], Vec::as_slice)
    }

    fn matches(&self, face: &Face, item: &Item) -> bool {
        match item {
            Item::Range(from, to) => {
                face.number.as_ref().is_some_and(|it| *it >= (*from).into() && *it <= (*to).into())
            }
            Item::Name(name) if name.starts_with("hand") => {
                self.hand(name).iter().any(|other| other.key() == face.key())
            }
            single => face.is(&self.value(&single.first())),
        }
    }

    fn holds(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Not(inner) => !self.holds(inner),
            Expr::Among(value, items) => {
                let face = Face { label: String::new(), number: Some(self.number(value)) };
                items.iter().any(|item| self.matches(&face, item))
            }
            Expr::Binary(operator, left, right) => match operator {
                Operator::And => self.holds(left) && self.holds(right),
                Operator::Or => self.holds(left) || self.holds(right),
                Operator::Is => self.is(left, right),
                Operator::IsNot => !self.is(left, right),
                Operator::Less => self.number(left) < self.number(right),
                Operator::AtMost => self.number(left) <= self.number(right),
                Operator::More => self.number(left) > self.number(right),
                _ => self.number(left) >= self.number(right),
            },
            _ => panic!("{expr:?} is no condition"),
        }
    }

    fn is(&self, left: &Expr, right: &Expr) -> bool {
        match (left, self.value(right)) {
            (Expr::Name(name), Value::Word(word))
                if name.starts_with("hand") && !["odd", "even"].contains(&&*word) =>
            {
                !self.hand(name).is_empty() && self.hand(name).iter().all(|it| it.label == word)
            }
            (_, right) => same(&self.value(left), &right),
        }
    }

    fn value(&self, expr: &Expr) -> Value {
        Value::Number(match expr {
            Expr::Number(number) => number.clone(),
            Expr::Word(word) => return Value::Word(word.clone()),
            Expr::Name(name) => match (name.as_str(), self.values.get(name)) {
                (_, Some(value)) => return value.clone(),
                ("stake", _) => self.stake.clone(),
                ("payout", _) => self.payout.clone(),
                _ => measure(Measure::Sum, self.hand(name)),
            },
            Expr::Measure(_, draw) if !self.draws.contains_key(draw) => Fraction::ZERO,
            Expr::Measure(taken, draw) => measure(*taken, self.hand(draw)),
            Expr::Count(items, draw) => {
                let passes = |face: &&Face| items.iter().any(|item| self.matches(face, item));
                self.hand(draw).iter().filter(passes).count().into()
            }
            Expr::Binary(operator, left, right) => {
                let (left, right) = (self.number(left), self.number(right));
                match operator {
                    Operator::Plus => left + right,
                    Operator::Minus => left - right,
                    Operator::Times => left * right,
                    Operator::Over => left / right,
                    Operator::Div => (left / right).floor(),
                    Operator::Mod => &left - (&left / &right).floor() * right,
                    Operator::Power => left.pow(right.to_i64().unwrap() as u32),
                    Operator::Min => left.min(right),
                    _ => left.max(right),
                }
            }
            _ => panic!("{expr:?} is no value"),
        })
    }
}

fn measure(taken: Measure, hand: &[Face]) -> Fraction {
    let mut numbers: Vec<_> = hand.iter().map(|it| it.number.clone().unwrap_or_default()).collect();
    numbers.sort();
    let alike = |face: &Face| hand.iter().filter(|other| other.key() == face.key()).count();
    let suited = |face: &Face| hand.iter().filter(|other| other.label == face.label).count();
    let has = |number: i64| hand.iter().any(|face| face.number == Some(number.into()));
    let run =
        |face: &Face| Some((face.number.as_ref()?.to_i64()?..).take_while(|&it| has(it)).count());
    match taken {
        Measure::Sum => numbers.into_iter().sum(),
        Measure::Product => numbers.iter().fold(Fraction::ONE, |product, it| product * it),
        Measure::Highest => numbers.pop().unwrap_or_default(),
        Measure::Lowest => numbers.first().cloned().unwrap_or_default(),
        Measure::Best(kept) => numbers.into_iter().rev().take(kept as usize).sum(),
        Measure::Worst(kept) => numbers.into_iter().take(kept as usize).sum(),
        Measure::Alike => hand.iter().map(alike).max().unwrap_or(0).into(),
        Measure::Pairs => (hand.iter().filter(|face| alike(face) == 2).count() / 2).into(),
        Measure::Different => hand.iter().map(|face| Fraction::new(1, alike(face) as u64)).sum(),
        Measure::Run => hand.iter().filter_map(run).max().unwrap_or(0).into(),
        Measure::Suited => hand.iter().map(suited).max().unwrap_or(0).into(),
        Measure::Size => hand.len().into(),
    }
}
