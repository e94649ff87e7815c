//! How much a game may hold. The manual lists the same numbers.

pub const CHARACTERS: usize = 50_000;
/// Blocks inside blocks, or brackets inside brackets.
pub const NESTING: usize = 40;
/// Operators on one line.
pub const OPERATORS: usize = 200;
/// Digits in a number as written.
pub const DIGITS: usize = 30;
/// Faces of one piece of equipment, or options of one choice.
pub const FACES: usize = 1_000;
/// Ways to choose some of a draw's pieces.
pub const OPTIONS: usize = 16_384;
/// Faces of all the equipment together.
pub const ALL_FACES: usize = 5_000;
/// Pieces in one draw.
pub const PIECES: i64 = 10_000;
/// Names of values, choices and draws.
pub const NAMES: usize = 200;
/// The size of a number that a play calculates.
pub const BITS: usize = 2_000;
/// Steps in a row with no draw or choice among them.
pub const QUIET_STEPS: usize = 2_000_000;
/// States that exact analysis may explore, and the work that it may do, in units of about one step
/// of a play. The working and the warnings beside an answer get the smaller of each.
pub const STATES: [usize; 2] = [120_000, 2_200_000];
pub const WORK: [usize; 2] = [6_000_000, 120_000_000];
