//! Turns steps into operations.

use super::program::{Cell, Code, Ledger, Loop, Op, Program, Site, Slot, Source};
use super::value::Value;
use super::{Goal, Marks};
use crate::model::Error;
use crate::msg;
use crate::rules::pieces::{spell_out, spell_out_options};
use crate::rules::scope::Scope;
use crate::rules::spellings::Spellings;
use crate::rules::syntax::{
    Equipment, Expr, Item, Line, NET, PAYOUT, PRIZE, Place, Rules, STAKE, Step,
};
use crate::text::Message;

pub struct Lowering<'a> {
    pub program: Program,
    pub scope: &'a Scope,
    pub rules: &'a Rules,
    pub goal: Goal<'a>,
    pub place: Place,
    /// The jumps that go to the end.
    stops: Vec<usize>,
}

pub fn lower(rules: &Rules, scope: &Scope, goal: Goal) -> Result<Program, Error> {
    let (program, place) = (empty_program(rules, scope), Place { line: 1, column: 1 });
    let mut lowering = Lowering { program, scope, rules, goal, place, stops: Vec::new() };
    lowering.charge(&Expr::Number(rules.cost.clone()));
    lowering.steps(&rules.steps).map_err(|cause| lowering.place.fault(cause))?;
    for stop in std::mem::take(&mut lowering.stops) {
        lowering.land(stop);
    }
    lowering.emit(Op::End);
    lowering.add_picks();
    lowering.program.tallies_prizes = goal.tallies_prizes;
    lowering.program.results = lowering.results();
    Ok(lowering.program)
}

fn empty_program(rules: &Rules, scope: &Scope) -> Program {
    let names = scope.0.iter().map(|entry| entry.name.clone()).collect();
    let mut program = Program { names, spellings: Spellings::of(rules), ..Program::default() };
    // Words are numbered the same for every goal, since their numbers order the categories.
    for word in Equipment::NUMBER_WORDS.into_iter().chain(rules.own_labels()) {
        program.word(word);
    }
    let [returned, net, won, marks, left] = [(); 5].map(|()| program.new_cell());
    let [stake, payout] = [STAKE, PAYOUT].map(|name| scope.place(name).unwrap_or_default());
    program.ledger = Ledger { stake, payout, returned, net, won, marks, left };
    program.names[net] = NET.to_owned();
    for entry in scope.0.iter().filter(|entry| entry.draw.is_some()) {
        let hand = program.new_cell();
        program.draws.push(Slot { name: entry.name.clone(), hand, readings: Vec::new() });
    }
    program
}

impl Lowering<'_> {
    pub fn emit(&mut self, op: Op) -> usize {
        self.program.ops.push(op);
        self.program.places.push(self.place);
        self.program.ops.len() - 1
    }

    /// Makes an earlier jump come here.
    pub fn land(&mut self, jump: usize) {
        let here = self.program.ops.len();
        match &mut self.program.ops[jump] {
            Op::Jump(target) | Op::JumpUnless(_, target) => *target = here,
            Op::Table { rows, .. } => rows.push(here),
            _ => {}
        }
    }

    pub fn stop(&mut self) {
        let jump = self.emit(Op::Jump(0));
        self.stops.push(jump);
    }

    fn steps(&mut self, steps: &[Line<Step>]) -> Result<(), Message> {
        for line in steps {
            self.place = line.place;
            self.step(&line.item)?;
        }
        Ok(())
    }

    fn step(&mut self, step: &Step) -> Result<(), Message> {
        match step {
            Step::Draw { count, equipment, name, replace } => {
                let (count, draw) = (self.code(count), self.draw_named(name));
                let source = self.source(equipment, Some(draw))?;
                let empties = !replace && self.program.sources[source].out.is_some();
                self.emit(Op::SetCount(self.program.ledger.left, count));
                self.emit(Op::Begin(Site { draw, source, empties }));
                self.emit(Op::Pieces(Site { draw, source, empties }));
            }
            Step::Refill { equipment } => {
                let source = self.source(equipment, None)?;
                if let Some(out) = self.program.sources[source].out {
                    self.emit(Op::Set(out, Code::whole(0)));
                }
            }
            Step::Choose { name, options } => {
                let options = spell_out_options(options)?;
                let options = options.iter().map(|option| self.constant(option)).collect();
                self.emit(Op::Choose { cell: self.cell(name), options, picks: Vec::new() });
            }
            Step::Set { name, value } => {
                let value = self.code(value);
                self.emit(Op::Set(self.cell(name), value));
            }
            Step::Add { name, value } => {
                let value = self.code(value);
                self.emit(Op::Add(self.cell(name), value));
            }
            Step::Charge(amount) => self.charge(amount),
            Step::Pay(payment) => self.pay(payment, None),
            Step::Prizes { first_only, rows } => self.prizes(*first_only, rows),
            Step::Outcomes(rows) => self.outcomes(rows)?,
            Step::If { condition, then, otherwise } => self.branch(condition, then, otherwise)?,
            Step::Repeat { times, until, steps } => self.repeat(times, until, steps)?,
            Step::Stop => self.stop(),
        }
        Ok(())
    }

    fn source(&mut self, name: &str, draw: Option<usize>) -> Result<usize, Message> {
        let equipment = self.rules.equipment_named(name);
        let equipment = equipment.ok_or_else(|| msg!("rules-unknown-equipment", typed = name))?;
        let is_shared =
            |source: &Source| source.out.is_some() || source.draws.first() == draw.as_ref();
        let mut sources = self.program.sources.iter();
        let known = sources.position(|source| source.equipment.name == name && is_shared(source));
        let index = known.unwrap_or(self.program.sources.len());
        if known.is_none() {
            let out = equipment.kind.empties().then(|| self.program.new_cell());
            let mut pieces = spell_out(&equipment)?;
            pieces.retain(|(_, weight)| *weight > 0);
            for word in equipment.words() {
                self.program.word(&word);
            }
            let (draws, faces, classes) = Default::default();
            let source = Source { equipment, pieces, out, draws, family: 0, faces, classes };
            self.program.sources.push(source);
        }
        self.program.sources[index].draws.extend(draw);
        Ok(index)
    }

    fn branch(
        &mut self,
        condition: &Expr,
        then: &[Line<Step>],
        otherwise: &[Line<Step>],
    ) -> Result<(), Message> {
        let condition = self.code(condition);
        let test = self.emit(Op::JumpUnless(condition, 0));
        self.steps(then)?;
        let skip = self.emit(Op::Jump(0));
        self.land(test);
        self.steps(otherwise)?;
        self.land(skip);
        Ok(())
    }

    fn repeat(
        &mut self,
        times: &Option<Expr>,
        until: &Option<Expr>,
        steps: &[Line<Step>],
    ) -> Result<(), Message> {
        let (place, mut exits) = (self.place, Vec::new());
        let mut top = self.program.ops.len();
        let left = times.as_ref().map(|_| self.program.new_cell());
        if let (Some(times), Some(left)) = (times, left) {
            let times = self.code(times);
            self.emit(Op::SetCount(left, times));
            top = self.emit(Op::JumpUnless(Code::Cell(left), 0));
            exits.push(top);
            self.emit(Op::Add(left, Code::whole(-1)));
        }
        self.steps(steps)?;
        self.place = place;
        if let Some(until) = until {
            let goes_on = Code::Not(Box::new(self.code(until)));
            exits.push(self.emit(Op::JumpUnless(goes_on, 0)));
        }
        let ops = top..self.emit(Op::Jump(top)) + 1;
        exits.into_iter().for_each(|exit| self.land(exit));
        self.program.loops.push(Loop { place, ops, left });
        Ok(())
    }

    fn add_picks(&mut self) {
        let Some(strategy) = self.goal.strategy else { return };
        self.program.strategy.clone_from(&strategy.name);
        for Line { item: pick, .. } in &strategy.rules {
            let (chosen, option) = (self.cell(&pick.choice), self.code(&pick.option));
            let when = pick.condition.as_ref().map_or(Code::whole(1), |when| self.code(when));
            for op in &mut self.program.ops {
                if let Op::Choose { cell, picks, .. } = op
                    && *cell == chosen
                {
                    picks.push((option.clone(), when.clone()));
                }
            }
        }
    }

    fn results(&mut self) -> Vec<Cell> {
        let (goal, ledger) = (self.goal, self.program.ledger);
        let mut cells = Vec::new();
        for &name in goal.results {
            cells.push(match name {
                NET => ledger.net,
                PRIZE => ledger.won,
                _ => match self.code(&Expr::Name(name.to_owned())) {
                    Code::Read(reading) => self.program.readings[reading].cell,
                    _ => self.cell(name),
                },
            });
        }
        cells.extend((goal.marks != Marks::None).then_some(ledger.marks));
        if goal.in_full {
            cells.extend((0..self.scope.0.len()).chain([ledger.net, ledger.returned, ledger.won]));
        }
        cells
    }

    fn constant(&mut self, option: &Item) -> Value {
        match self.code(&option.first()) {
            Code::Constant(value) => value,
            _ => Value::ZERO,
        }
    }
}
