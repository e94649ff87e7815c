//! A browser in a few maps.

use chancelab_core::model::Setup;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use studies::design::Unseen;
use studies::engine::{Engine, Task};
use work::boards::{Move, Sitting, designed};
use work::link::Link;
use work::{
    Action, Edit, Effect, GameEdit, GameId, Host, Place, Project, StepId, Storage, Switch, Work,
};

#[derive(Default)]
pub struct Memory {
    pub values: RefCell<BTreeMap<String, String>>,
    pub longest_value: Option<usize>,
}

impl Memory {
    pub fn holding(values: &serde_json::Value) -> Self {
        Self { values: serde_json::from_value(values.clone()).unwrap(), longest_value: None }
    }
}

impl Storage for Memory {
    fn keys(&self) -> Vec<String> {
        self.values.borrow().keys().cloned().collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        self.values.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, value: &str) -> bool {
        let fits = self.longest_value.is_none_or(|longest| value.len() <= longest);
        self.values.borrow_mut().extend(fits.then(|| (key.to_owned(), value.to_owned())));
        fits
    }

    fn remove(&self, key: &str) {
        self.values.borrow_mut().remove(key);
    }
}

/// What a computer's tabs share.
#[derive(Default)]
pub struct Profile {
    pub local: Memory,
    seconds: Cell<u64>,
}

impl Profile {
    pub fn with(local: Memory) -> Rc<Self> {
        Rc::new(Self { local, ..Self::default() })
    }
}

pub struct Window {
    pub profile: Rc<Profile>,
    session: Memory,
    place: Place,
}

impl Host for Window {
    fn local(&self) -> Option<&dyn Storage> {
        Some(&self.profile.local)
    }

    fn session(&self) -> Option<&dyn Storage> {
        Some(&self.session)
    }

    fn place(&self) -> Place {
        self.place.clone()
    }

    fn now(&self) -> u64 {
        self.profile.seconds.update(|seconds| seconds + 1);
        1_800_000_000_000 + 1_000 * self.profile.seconds.get()
    }

    fn fresh_id(&self) -> String {
        format!("{:x}", self.now())
    }

    fn seed(&self) -> u64 {
        self.now()
    }
}

pub struct Tab {
    pub window: Window,
    pub work: Work,
}

impl Tab {
    /// In a browser that has never seen the app.
    pub fn first() -> Self {
        Self::of(&Rc::default())
    }

    pub fn of(profile: &Rc<Profile>) -> Self {
        Self::at(profile, Place::default())
    }

    pub fn at(profile: &Rc<Profile>, place: Place) -> Self {
        let window = Window { profile: profile.clone(), session: Memory::default(), place };
        Self { work: Work::resume(&window), window }
    }

    pub fn project(&self) -> Rc<Project> {
        self.work.open.project.clone()
    }

    /// Gives the step that "Bring it back" would reverse.
    pub fn send(&mut self, action: impl Into<Action>) -> Option<StepId> {
        let effects = self.work.update(&self.window, action.into()).unwrap();
        effects.into_iter().find_map(|effect| match effect {
            Effect::Reversible(step, _) => Some(step),
            _ => None,
        })
    }

    pub fn edit(&mut self, game: &GameId, edit: GameEdit) -> Option<StepId> {
        self.send(Edit::Game(game.clone(), edit))
    }

    pub fn design(&mut self, rules: &str) -> GameId {
        self.send(Edit::StartDesign(Setup::designed(rules)));
        self.project().routed(Setup::DESIGNED)
    }

    pub fn visit(&mut self, link: &Link) {
        self.send(Switch::Visit(link.clone().into()));
    }

    pub fn reload(&mut self) {
        self.send(Action::Save);
        self.work = Work::resume(&self.window);
    }

    pub fn play(&mut self, game: &GameId, played: Move) -> Option<StepId> {
        self.send(Action::Play(game.clone(), self.project().setup(game), played))
    }

    /// "+1,000 plays", with a chart of this result.
    pub fn play_unseen(&mut self, game: &GameId, result: &str, plays: u64) {
        let setup = self.project().setup(game).with_result(result);
        let tally = Unseen { setup, seed: self.window.seed(), plays }.run(&mut Engine::default());
        self.play(game, Move::Designed(designed::Move::Simulated(tally.unwrap())));
    }

    /// As the Play tab shows it.
    pub fn sitting(&self, game: &GameId) -> Rc<Sitting> {
        self.work.sitting(game, &self.project().setup(game))
    }
}
