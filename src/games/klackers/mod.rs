//! Klackers, or Shut the Box: close tiles that add up to each roll.

mod board;
mod habit;
mod in_rules;
mod table;
mod tiles;

pub use board::{Board, Measure, ONE_DIE, OneDie, Stage, TWO_DICE};
pub use table::Table;
pub use tiles::{MOST_TILES, Tiles};

use board::ShutTheBox;
use chancelab_core::model::Description;
use chancelab_core::model::Set;
use chancelab_core::model::{
    Aim, Definition, Episode, Error, Named, Question, ResultKind, Translation,
};
use chancelab_core::model::{Declaration, Kind, Next, Play, Scene, Setting, Win};
use chancelab_core::msg;
use chancelab_core::text::Rule;
use chancelab_core::text::{Message, Unit};
use habit::Habit;
use std::rc::Rc;

pub const NAME: &str = "klackers";

pub fn declare() -> Declaration {
    let one_die = Kind::OneOf(vec![
        Named::new("never", msg!("klackers-never")),
        Named::new("low-total", msg!("klackers-low-total")),
        Named::new("high-closed", msg!("klackers-high-closed")),
    ]);
    Declaration {
        name: NAME,
        title: msg!("nav-klackers"),
        settings: vec![
            Setting::new(
                "tiles",
                msg!("klackers-tile-count"),
                Kind::Whole(1..=MOST_TILES.into()),
                "9",
            ),
            Setting::new("one-die", msg!("klackers-one-die"), one_die, "never"),
        ],
        families: Vec::new(),
        house_start: None,
        describe: |set| Ok(Rc::new(Klackers::new(set)?)),
    }
}

#[derive(Clone, Copy)]
enum Player {
    Follows(Habit),
    BestFor(Measure),
}

/// Each strategy's name, label and player, the default first.
fn players() -> [(&'static str, Message, Player); 7] {
    use Player::{BestFor, Follows};
    [
        ("fewest", msg!("klackers-plan-fewest"), Follows(Habit::Fewest)),
        ("random", msg!("klackers-plan-random"), Follows(Habit::Random)),
        ("most", msg!("klackers-plan-most"), Follows(Habit::Most)),
        ("fewest-highest", msg!("klackers-plan-fewest-highest"), Follows(Habit::FewestHighest)),
        ("highest", msg!("klackers-plan-highest"), Follows(Habit::Highest)),
        ("optimal:score", msg!("klackers-plan-best-score"), BestFor(Measure::Score)),
        ("optimal:shut", msg!("klackers-plan-best-shut"), BestFor(Measure::Shut)),
    ]
}

/// The game's checked settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Klackers {
    pub tiles: u32,
    pub one_die: OneDie,
}

impl Klackers {
    pub fn new(set: &Set) -> Result<Self, Error> {
        let settings = super::declaration(NAME).read(set)?;
        let one_die = match settings.text("one-die") {
            "low-total" => OneDie::LowTotal,
            "high-closed" => OneDie::HighClosed,
            _ => OneDie::Never,
        };
        Ok(Self { tiles: settings.whole("tiles") as u32, one_die })
    }

    /// The game with its seat open, to the solver or to a student.
    pub fn open(&self, measure: Measure) -> Episode {
        self.resumed(Tiles::up_to(self.tiles), measure)
    }

    /// The same, from a position with only these tiles open.
    pub fn resumed(&self, open: Tiles, measure: Measure) -> Episode {
        let aim = if measure == Measure::Shut { Aim::Maximise } else { Aim::Minimise };
        Episode::new(ShutTheBox { tiles: open, ..self.game(measure) }, aim)
    }

    /// The game under a named strategy, or the default one.
    pub fn played(&self, measure: Measure, strategy: Option<&str>) -> Result<Episode, Error> {
        let players = players();
        let typed = strategy.unwrap_or(players[0].0);
        let player = match players.iter().find(|(name, ..)| name.eq_ignore_ascii_case(typed)) {
            Some((.., player)) => *player,
            None if !typed.eq_ignore_ascii_case("optimal") => {
                let mut known = players.map(|(name, ..)| name).to_vec();
                known.push("optimal");
                return Err(Error::unknown("strategy", typed, &known));
            }
            None if measure == Measure::Shut => Player::BestFor(Measure::Shut),
            None => Player::BestFor(Measure::Score),
        };
        Ok(match player {
            Player::Follows(rule) => self.open(measure).seated(0, rule),
            Player::BestFor(criterion) if criterion == measure => self.open(measure),
            Player::BestFor(criterion) => Episode {
                game: Rc::new(self.game(measure)),
                criterion: Some(Rc::new(self.game(criterion))),
                ..self.open(criterion)
            },
        })
    }

    fn game(&self, measure: Measure) -> ShutTheBox {
        ShutTheBox { tiles: Tiles::up_to(self.tiles), one_die: self.one_die, measure }
    }
}

impl Description for Klackers {
    fn title(&self) -> Message {
        msg!("klackers-title")
    }

    fn rules(&self) -> Vec<Rule> {
        let mut rules =
            vec![msg!("klackers-rule-start", tiles = self.tiles), msg!("klackers-rule-close")];
        match self.one_die {
            OneDie::Never => {}
            OneDie::LowTotal => rules.push(msg!("klackers-rule-low-total")),
            OneDie::HighClosed => rules.push(msg!("klackers-rule-high-closed")),
        }
        rules.extend([msg!("klackers-rule-end"), msg!("klackers-rule-winner")]);
        rules.into_iter().map(Rule::from).collect()
    }

    fn materials(&self) -> Vec<Message> {
        vec![msg!("klackers-material-dice"), msg!("klackers-material-tiles", tiles = self.tiles)]
    }

    fn results(&self) -> Vec<ResultKind> {
        let score =
            ResultKind::new("score", msg!("klackers-result-score"), Unit::Points, Aim::Minimise);
        let shut =
            ResultKind::new("shut", msg!("klackers-result-shut"), Unit::Plain, Aim::Maximise);
        vec![
            score.won(Win::AtZero, msg!("klackers-shut")),
            shut.won(Win::AtOne, msg!("klackers-shut")),
        ]
    }

    fn strategies(&self) -> Vec<Named> {
        players().map(|(name, label, _)| Named::new(name, label)).to_vec()
    }

    fn strategies_in_words(&self) -> Vec<Message> {
        vec![msg!("klackers-ties")]
    }

    fn in_rules(&self) -> Option<Translation> {
        Some(in_rules::of(self))
    }
}

impl Definition for Klackers {
    /// The first roll, and the move that follows it.
    fn scene(&self, strategy: Option<&str>) -> Result<Scene, Error> {
        let (episode, all) = (self.played(Measure::Score, strategy)?, Tiles::up_to(self.tiles));
        let ending = move |play: &Play| {
            let Board { open, stage } = Board::of(&play.position.state);
            (open != all || stage == Stage::Over)
                .then(|| msg!("klackers-scene-left", sum = open.sum()))
        };
        let sum = |play: &Play, outcome| match play.next() {
            Next::Chance(draw) => {
                msg!("working-sum", sum = draw.faces(outcome).map(|face| face + 1).sum::<usize>())
            }
            _ => play.label(outcome),
        };
        Ok(Scene::new(msg!("klackers-scene"), episode, ending).branching(sum))
    }

    fn episode(&self, question: Question) -> Result<Episode, Error> {
        let measure = if question.result == "shut" { Measure::Shut } else { Measure::Score };
        match question.solve {
            Some(aim) => Ok(Episode { aim, ..self.open(measure) }),
            None => self.played(measure, question.strategy),
        }
    }
}
