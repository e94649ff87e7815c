//! What each move is worth in any position, even one that no game reaches.

use chancelab_core::model::{Aim, Error, Setup};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Block, Source, Table, joined};
use games::klackers::{Board, Klackers, Measure, Stage, Tiles};
use solve::exact::{self, TOLERANCE};
use studies::best_places;

pub fn best_move(setup: &Setup, open: Tiles, roll: u32) -> Result<Vec<Block>, Error> {
    let game = Klackers::new(&setup.set)?;
    let before = Board::before_roll(open, game.one_die);
    if open.is_empty() {
        return Ok(vec![Block::Lead(msg!("klackers-already-shut"))]);
    }
    if !open.is_within(Tiles::up_to(game.tiles)) || !before.rolls().contains(&roll) {
        return Err(Error::Refused(msg!("error-illegal-step")));
    }
    let episodes = [Measure::Score, Measure::Shut].map(|measure| game.resumed(open, measure));
    let for_score = exact::solve(&episodes[0], &|_| ())?;
    let for_shut = exact::solve(&episodes[1], &|_| ())?;
    let options = |board: Board| {
        let (state, rules) = (board.state(), &episodes[0].game);
        let (scores, chances) = (for_score.move_values(&state)?, for_shut.move_values(&state)?);
        let moves = (0..scores.len()).map(|index| rules.label(&state, index)).collect();
        Some(Options { situation: rules.situation(&state), moves, scores, chances })
    };
    let mut blocks = match options(Board::after_roll(open, roll)) {
        Some(closing) => vec![Block::Lead(closing.verdict()), Block::Table(closing.table())],
        None => vec![Block::Lead(msg!("klackers-no-move", roll = roll, score = open.sum()))],
    };
    if let Some(dice) = options(before).filter(|_| before.stage == Stage::ChoosingDice) {
        let verdict = msg!("klackers-before-rolling", verdict = dice.verdict());
        blocks.extend([Block::Paragraph(verdict), Block::Table(dice.table())]);
    }
    Ok(blocks)
}

/// The moves of one choice, each valued both ways.
struct Options {
    situation: Message,
    moves: Vec<Message>,
    scores: Vec<f64>,
    chances: Vec<f64>,
}

impl Options {
    fn verdict(&self) -> Message {
        let (low, shut) =
            (best_places(&self.scores, Aim::Minimise), best_places(&self.chances, Aim::Maximise));
        let named =
            |places: &[usize]| joined(places.iter().map(|&place| self.moves[place].clone()), " / ");
        match self.chances[shut[0]] {
            0.0 => msg!("klackers-best-no-shut", low = named(&low)),
            _ if low == shut => msg!("klackers-best-both", low = named(&low)),
            _ => msg!("klackers-best-each", low = named(&low), shut = named(&shut)),
        }
    }

    fn table(&self) -> Table {
        let columns = vec![msg!("coach-choice"), msg!("klackers-mean"), msg!("klackers-shut")];
        let row = |place: usize| {
            let score = Message::decimal(self.scores[place], 4);
            vec![self.moves[place].clone(), score, Message::percent(self.chances[place], 4)]
        };
        let rows = (0..self.moves.len()).map(row).collect();
        let table = Table::new(self.situation.clone(), columns, rows)
            .sourced(Source::Numerical(TOLERANCE))
            .noted(msg!("klackers-best-note"));
        Table { marked: best_places(&self.scores, Aim::Minimise), ..table }
    }
}
