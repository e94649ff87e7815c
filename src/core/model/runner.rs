use super::{Draw, Error, Outcome, Rolls, State};

/// Makes plays without packing a state at every step, for a game that no table can hold. It must
/// ask its dealer for just the draws that [`super::Game::next`] gives.
pub trait Runner {
    /// False if the play was cut off.
    fn play(&mut self, dealer: &mut dyn Dealer) -> Result<bool, Error>;

    /// Whether it follows ways that it has been before, which is nearly as quick as a table.
    fn remembers(&self) -> bool;

    /// The results of the plays since it was last asked, each with how often it came.
    fn results(&mut self) -> Vec<(Outcome, u64)>;
}

/// Gives a play its chance and its choices. `None` cuts the play off.
pub trait Dealer {
    fn draw(&mut self, draw: &Draw) -> Option<usize>;

    /// The same chance, for draws with few rolls.
    fn rolls(&mut self) -> &mut Rolls;

    fn choose(&mut self, player: usize, state: &State) -> Result<Option<usize>, Error>;
}
