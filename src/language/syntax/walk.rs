//! Ways to look through a tree.

use super::{
    Equipment, Expr, Item, Kind, Line, MOST_PLAYERS, Payment, Place, Rules, Share, Step, Steps,
};

impl Rules {
    /// The game's own equipment of this name, or else the standard one.
    pub fn equipment_named(&self, name: &str) -> Option<Equipment> {
        let own = self.equipment.iter().find(|line| line.item.name == name);
        own.map(|line| line.item.clone()).or_else(|| Equipment::standard(name))
    }

    /// Every step, nested ones included, in reading order.
    pub fn all_steps(&self) -> Vec<&Line<Step>> {
        steps_within(&self.steps)
    }

    /// The labels of the game's own equipment.
    pub fn own_labels(&self) -> impl Iterator<Item = &str> {
        self.equipment.iter().flat_map(|own| &own.item.faces).map(|face| face.label.as_str())
    }

    /// The options of its choices that are words.
    pub fn option_words(&self) -> impl Iterator<Item = &str> {
        let options = self.all_steps().into_iter().flat_map(|line| match &line.item {
            Step::Choose { options, .. } => &options[..],
            _ => &[],
        });
        options.filter_map(
            |option| if let Item::Word(word) = option { Some(word.as_str()) } else { None },
        )
    }

    /// Whether a choice can come after something has been drawn.
    pub fn has_late_choice(&self) -> bool {
        let is_chance =
            |line: &&Line<Step>| matches!(line.item, Step::Draw { .. } | Step::Outcomes(_));
        let is_choice = |line: &&Line<Step>| line.item.choice().is_some();
        let repeats_both = |line: &&Line<Step>| match &line.item {
            Step::Repeat { steps, .. } | Step::While { steps, .. } | Step::Turns { steps, .. } => {
                let within = steps_within(steps);
                within.iter().any(is_chance) && within.iter().any(is_choice)
            }
            _ => false,
        };
        let all = self.all_steps();
        all.iter().skip_while(|line| !is_chance(line)).any(is_choice)
            || all.iter().any(repeats_both)
    }

    pub fn has_choices(&self) -> bool {
        self.has(|step| step.choice().is_some())
    }

    pub fn has(&self, wanted: impl Fn(&Step) -> bool) -> bool {
        self.all_steps().iter().any(|line| wanted(&line.item))
    }

    /// The equipment that the first step to draw this name uses, or a part of it was chosen from.
    pub fn drawn_from(&self, draw: &str) -> Option<Equipment> {
        let (steps, mut draw) = (self.all_steps(), draw);
        // Each hop goes to an earlier step's name, or round in a circle.
        for _ in &steps {
            match &steps
                .iter()
                .find(|it| it.item.gives_pieces() && it.item.defines() == Some(draw))?
                .item
            {
                Step::Draw { equipment, .. } | Step::Take { equipment, .. } => {
                    return self.equipment_named(equipment);
                }
                Step::Select { from, .. } | Step::Pile { from, .. } => draw = from,
                _ => break,
            }
        }
        None
    }

    pub fn kind_drawn(&self, draw: &str) -> Kind {
        self.drawn_from(draw).map_or(Kind::Die, |found| found.kind)
    }

    pub fn is_put_into(&self, bag: &str) -> bool {
        self.has(|step| matches!(step, Step::Put { equipment, .. } if equipment == bag))
    }

    pub fn has_players(&self) -> bool {
        self.has(|step| matches!(step, Step::Turns { .. }))
    }

    /// As many as a setting could make them, in a game with turns.
    pub fn most_players(&self) -> Option<usize> {
        let stated = |line: &Line<Step>| match &line.item {
            Step::Turns { players, .. } => Some(
                (2..MOST_PLAYERS).find(|&it| *players == Expr::number(it)).unwrap_or(MOST_PLAYERS),
            ),
            _ => None,
        };
        self.all_steps().into_iter().find_map(stated)
    }

    pub fn can_be_won(&self) -> bool {
        self.has(|step| matches!(step, Step::Win | Step::Lose))
    }

    /// Visits every whole expression of the steps and strategies, with its place.
    pub fn each_expr(&mut self, visit: &mut dyn FnMut(Place, &mut Expr)) {
        each_step(&mut self.steps, &mut |line| {
            line.item.exprs_mut().into_iter().for_each(|expr| visit(line.place, expr));
        });
        for Line { place, item, .. } in self.strategies.iter_mut().flat_map(|it| &mut it.item.rules)
        {
            std::iter::once(&mut item.option)
                .chain(&mut item.condition)
                .for_each(|expr| visit(*place, expr));
        }
    }

    /// The oldest version of the language that can say these rules.
    pub fn version(&self) -> u32 {
        let is_old_item = |item: &Item| !matches!(item, Item::Calculated(..));
        let is_new_step = |step: &Step| match step {
            Step::Draw { hidden, condition, .. } => *hidden || condition.is_some(),
            Step::Choose { options, condition, .. } => {
                condition.is_some() || !options.iter().all(is_old_item)
            }
            Step::Outcomes(rows) => rows.iter().any(|row| row.item.formula.is_some()),
            Step::Refill { .. }
            | Step::Set { .. }
            | Step::Add { .. }
            | Step::Charge(_)
            | Step::Pay(_) => false,
            Step::Prizes { .. } | Step::If { .. } | Step::Repeat { .. } | Step::Stop => false,
            _ => true,
        };
        let mut faces = self.equipment.iter().flat_map(|own| &own.item.faces);
        let mut is_new = !self.settings.is_empty()
            || !self.tables.is_empty()
            || self.aim.is_some()
            || self.cost_formula.is_some()
            || self.has(is_new_step)
            || faces.any(|face| face.colour.is_some() || face.formulas.iter().any(Option::is_some))
            || self
                .strategies
                .iter()
                .flat_map(|it| &it.item.rules)
                .any(|pick| pick.item.best.is_some());
        self.clone().each_expr(&mut |_, expr| {
            expr.descend(&mut |part| {
                is_new |= match part {
                    Expr::Among(_, items) | Expr::Count(items, _) => !items.iter().all(is_old_item),
                    _ => matches!(part, Expr::Call(..) | Expr::Ranked(..)),
                }
            })
        });
        1 + u32::from(is_new)
    }
}

/// These steps and those nested in them, in reading order.
pub fn steps_within(steps: &[Line<Step>]) -> Vec<&Line<Step>> {
    let mut found = Vec::new();
    collect(steps, &mut found);
    found
}

fn collect<'a>(steps: &'a [Line<Step>], found: &mut Vec<&'a Line<Step>>) {
    for line in steps {
        found.push(line);
        line.item.blocks().into_iter().for_each(|block| collect(block, found));
    }
}

/// Visits every step in reading order.
pub fn each_step(steps: &mut Steps, visit: &mut dyn FnMut(&mut Line<Step>)) {
    for line in steps {
        visit(line);
        line.item.blocks_mut().into_iter().for_each(|inner| each_step(inner, visit));
    }
}

impl Step {
    /// The name to which it gives a value.
    pub fn defines(&self) -> Option<&str> {
        match self {
            Self::Draw { name, .. }
            | Self::Take { name, .. }
            | Self::Pile { name, .. }
            | Self::Select { into: Some(name), .. }
            | Self::Choose { name, .. }
            | Self::Set { name, .. }
            | Self::Add { name, .. }
            | Self::Subtract { name, .. } => Some(name),
            _ => None,
        }
    }

    /// Whether what it defines is pieces.
    pub fn gives_pieces(&self) -> bool {
        matches!(
            self,
            Self::Draw { .. } | Self::Take { .. } | Self::Pile { .. } | Self::Select { .. }
        )
    }

    /// The name by which a strategy knows it, if it is a choice.
    pub fn choice(&self) -> Option<&str> {
        match self {
            Self::Choose { name, .. } => Some(name),
            Self::Select { from, into, .. } => Some(into.as_ref().unwrap_or(from)),
            _ => None,
        }
    }

    /// Whether it goes through its steps again and again.
    pub fn is_loop(&self) -> bool {
        matches!(self, Self::Repeat { .. } | Self::While { .. } | Self::Turns { .. })
    }

    pub fn blocks(&self) -> Vec<&Steps> {
        match self {
            Self::If { then, otherwise, .. } => vec![then, otherwise],
            Self::Repeat { steps, .. } | Self::While { steps, .. } | Self::Turns { steps, .. } => {
                vec![steps]
            }
            _ => Vec::new(),
        }
    }

    pub fn blocks_mut(&mut self) -> Vec<&mut Steps> {
        match self {
            Self::If { then, otherwise, .. } => vec![then, otherwise],
            Self::Repeat { steps, .. } | Self::While { steps, .. } | Self::Turns { steps, .. } => {
                vec![steps]
            }
            _ => Vec::new(),
        }
    }

    pub fn equipment_mut(&mut self) -> Option<&mut String> {
        match self {
            Self::Draw { equipment, .. }
            | Self::Take { equipment, .. }
            | Self::Put { equipment, .. }
            | Self::Refill { equipment } => Some(equipment),
            _ => None,
        }
    }

    /// The draws, choices and values that it names outside its expressions.
    pub fn names_mut(&mut self) -> Vec<&mut String> {
        match self {
            Self::Draw { name, .. }
            | Self::Take { name, .. }
            | Self::Reveal { name }
            | Self::Choose { name, .. }
            | Self::Set { name, .. }
            | Self::Add { name, .. }
            | Self::Subtract { name, .. }
            | Self::Put { thing: Item::Name(name), .. } => vec![name],
            Self::Pile { from, name } => vec![from, name],
            Self::Select { from, into, .. } => std::iter::once(from).chain(into).collect(),
            _ => Vec::new(),
        }
    }

    /// Its own whole expressions, and those of its rows.
    pub fn exprs_mut(&mut self) -> Vec<&mut Expr> {
        fn paid(payment: &mut Payment) -> impl Iterator<Item = &mut Expr> {
            std::iter::once(&mut payment.amount).chain(&mut payment.returned)
        }
        match self {
            Self::Draw { count, condition, .. }
            | Self::Select { share: Share::Exactly(count), condition, .. } => {
                std::iter::once(count).chain(condition).collect()
            }
            Self::Select { condition, .. } => condition.iter_mut().collect(),
            Self::Choose { options, condition, .. } => {
                options.iter_mut().flat_map(Item::calculations).chain(condition).collect()
            }
            Self::Set { value, .. }
            | Self::Add { value, .. }
            | Self::Subtract { value, .. }
            | Self::Charge(value)
            | Self::Put { count: value, .. }
            | Self::If { condition: value, .. }
            | Self::While { condition: value, .. } => vec![value],
            Self::Repeat { times, until, .. } => times.iter_mut().chain(until).collect(),
            Self::Turns { players, each, .. } => std::iter::once(players).chain(each).collect(),
            Self::Pay(payment) => paid(payment).collect(),
            Self::Prizes { rows, .. } => rows
                .iter_mut()
                .flat_map(|row| row.item.condition.iter_mut().chain(paid(&mut row.item.payment)))
                .collect(),
            Self::Outcomes(rows) => {
                rows.iter_mut().flat_map(|row| paid(&mut row.item.payment)).collect()
            }
            _ => Vec::new(),
        }
    }
}
