//! Answers a module's questions with the machine's own functions.

use crate::beliefs::Beliefs;
use crate::cells::{Cells, Tokens};
use crate::layout::{Layout, by_class};
use crate::memory::{ANSWERS_ROOM, BUCKETS, BYTES_ROOM, ENTRY_HEAD, KEY, Memory, number};
use crate::question::{Chance, OUTCOME_SHIFT, Question, Task, UNBEGUN};
use chancelab_core::model::{Draw, Episode, Next, Outcome, Seat, State};
use machine::Designed;
use machine::program::{Machine, Op, Read};

const MOST_OUTCOMES: usize = 20_000;

pub struct Answers {
    episode: Episode,
    layout: Layout,
    questions: Vec<Question>,
    tokens: Tokens,
    beliefs: Beliefs,
    pub outcomes: Vec<Outcome>,
    /// Where the remembered answers start, and how much room they take.
    pub arena: usize,
    used: usize,
}

impl Answers {
    /// `free` is the first address after the module's tables.
    pub fn new(episode: Episode, layout: Layout, questions: Vec<Question>, free: usize) -> Self {
        let (tokens, beliefs, outcomes) = Default::default();
        Self {
            episode,
            layout,
            questions,
            tokens,
            beliefs,
            outcomes,
            arena: free + BYTES_ROOM,
            used: 0,
        }
    }

    /// The address of a new entry, or 0 if the play must be walked. Questions count from 1.
    pub fn answer(&mut self, question: u32, memory: &mut dyn Memory) -> u32 {
        let index = question as usize - 1;
        let mut entry = (u64::from(question) << 32).to_le_bytes().to_vec();
        entry.extend(memory.read(KEY, self.questions[index].key_size));
        let Some(answer) = self.work_out(index, &entry[ENTRY_HEAD..]) else { return 0 };
        entry.extend(answer);
        if self.used + entry.len() > ANSWERS_ROOM {
            self.forget(memory);
        }
        let address = self.arena + self.used;
        memory.write(address, &entry);
        self.used += entry.len();
        address as u32
    }

    /// Only between plays, when no token is in use.
    pub fn tidy(&mut self, memory: &mut dyn Memory) {
        if self.outcomes.len() > MOST_OUTCOMES || self.tokens.is_full() || self.beliefs.is_full() {
            (self.tokens, self.beliefs, self.outcomes) = Default::default();
            self.forget(memory);
        }
    }

    fn forget(&mut self, memory: &mut dyn Memory) {
        memory.write(BUCKETS, &vec![0; KEY - BUCKETS]);
        self.used = 0;
    }

    fn work_out(&mut self, question: usize, key: &[u8]) -> Option<Vec<u8>> {
        let Self { episode, layout, questions, tokens, beliefs, outcomes, .. } = self;
        let game: &Designed = episode.game.program()?.downcast_ref()?;
        let (program, Question { task, inputs, .. }) = (&*game.program, &questions[question]);
        let mut cells =
            Cells { machine: Machine::new(program), layout, tokens, answer: Vec::new() };
        let (given, mut rest) = (number(&key[..8]), &key[8..]);
        for &cell in inputs {
            rest = &rest[cells.read(cell, rest)..];
        }
        let machine = &mut cells.machine;
        match task {
            Task::Calculate(code, kind) => {
                let value = machine.value(code).ok()?;
                cells.write_value(&value, *kind)?;
            }
            Task::Measure(reading) => {
                let value = machine.read_hand(&program.readings[*reading]).ok()?;
                cells.write_value(&value, layout.kinds.readings[*reading])?;
            }
            Task::Passing(reading) => {
                let reading = &program.readings[*reading];
                let Read::Count(tests) = &reading.kind else { return None };
                let passes = |class| -i64::from(machine.passes(reading.draw, class, tests));
                let mut masks = (0..).zip(program.classes_of(reading.draw).iter().map(passes));
                by_class(program, reading.draw).write(&mut masks, &mut cells.answer);
            }
            Task::Step { at, outputs, chance } => {
                let draw = step(machine, *at, given, chance)?;
                outputs.iter().try_for_each(|&cell| cells.write(cell))?;
                cells.write_chance(draw, chance)?;
            }
            Task::Seat { at, outputs } => {
                machine.at = *at;
                if program.is_watched {
                    let belief = move_of_believer(machine, episode, beliefs, given as usize)?;
                    cells.answer.extend((belief as u64).to_le_bytes());
                } else {
                    move_of_seat(machine, episode, game, given != 0)?;
                }
                outputs.iter().try_for_each(|&cell| cells.write(cell))?;
            }
            Task::SeeStep(at) => {
                machine.at = *at;
                let belief = beliefs.at_step(given as u32 as usize, machine)?;
                let belief =
                    beliefs.past_step(belief, machine, (given >> OUTCOME_SHIFT) as usize)?;
                cells.answer.extend((belief as u64).to_le_bytes());
            }
            Task::SeeDraw(at) => {
                machine.at = *at;
                let belief = beliefs.past_draw(given as usize, machine)?;
                cells.answer.extend((belief as u64).to_le_bytes());
            }
            Task::End => {
                cells.answer.extend((outcomes.len() as u64).to_le_bytes());
                outcomes.push(game.result(&machine.cells));
            }
        }
        Some(cells.answer)
    }
}

/// Goes on with an operation, and gives the draw that it then waits for, if any.
fn step(machine: &mut Machine, at: usize, given: i64, chance: &Chance) -> Option<Option<Draw>> {
    machine.at = at;
    if given != UNBEGUN {
        let outcome = match chance {
            Chance::Even => outcome_of(&waiting(machine)?, given as u64),
            _ => given as usize,
        };
        machine.take(outcome).ok()?;
    } else if let Op::Pieces(_) = machine.op() {
        machine.at -= 1;
    }
    while machine.at <= at && machine.step().ok()? {}
    if machine.at != at {
        return Some(None);
    }
    machine.standardise();
    let chosen = match (machine.op(), machine.next()) {
        (Op::Choose(choice), _) if choice.has_rules() => machine.pick().ok()?,
        (_, Next::Choice { moves: 1, .. }) => 0,
        _ => return waiting(machine).map(Some),
    };
    machine.take(chosen).ok().map(|()| None)
}

/// A player with no rules picks at random.
fn waiting(machine: &Machine) -> Option<Draw> {
    match machine.next() {
        Next::Chance(draw) => Some(draw),
        Next::Choice { moves, .. } => Some(Draw::one(&vec![1; moves])),
        Next::End => None,
    }
}

fn outcome_of(draw: &Draw, roll: u64) -> usize {
    let total = draw.piece_total();
    (0..draw.pieces).rev().fold(0, |outcome, place| {
        outcome * draw.weights.len() + draw.face_at(roll / total.pow(place) % total)
    })
}

fn move_of_seat(
    machine: &mut Machine,
    episode: &Episode,
    game: &Designed,
    is_first: bool,
) -> Option<()> {
    if machine.step().ok()? {
        return Some(());
    }

    // A game's first state keeps its counts; every later one has given them up.
    let mut seen = machine.clone();
    seen.give_up_counts(None);
    let state = if is_first { game.start.clone() } else { seen.into_state() };
    machine.take(chosen(machine, episode, &state)?).ok()
}

/// Gives the number of the belief after the move.
fn move_of_believer(
    machine: &mut Machine,
    episode: &Episode,
    beliefs: &mut Beliefs,
    number: usize,
) -> Option<usize> {
    if machine.step().ok()? {
        return Some(number);
    }
    let belief = beliefs.at_step(number, machine)?;
    let index = chosen(machine, episode, &belief)?;
    let is_needed = machine.program.may_choose[machine.at + 1];
    let after = if is_needed { beliefs.past_step(belief, machine, index)? } else { number };
    machine.take(index).ok().map(|()| after)
}

/// The move of the seat that a play waits for, which knows the play as this state.
fn chosen(machine: &Machine, episode: &Episode, state: &State) -> Option<usize> {
    let Next::Choice { player, .. } = machine.next() else { return None };
    let Seat::Fixed(strategy) = episode.seats.get(player)? else { return None };
    let [(only, _)] = strategy.choose(state, 0).ok()?[..] else { return None };
    Some(only)
}
