//! The changes that the designer's form makes to a game's tree.

mod defaults;
mod names;
mod prizes;
mod scope;
mod steps;

pub use defaults::{
    Template, add_equipment, add_step, new_aim, new_face, new_setting, new_strategy, new_table,
    reweigh,
};
pub use names::anonymous;
pub(super) use names::each_expr;
pub use names::{
    follow_words, fresh_name, is_taken, rename, rename_equipment, rename_table, translate,
};
pub use prizes::{Paid, has_stake, payments, set_amount};
pub use scope::{Role, Scope, Variable};
pub use steps::{Move, Path, block_mut, destination, each_step, move_step};
