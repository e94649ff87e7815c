//! The controls and small pieces that every page is made of.

mod announce;
mod controls;

mod dialog;
mod die;
mod field;
mod fields;
mod hooks;
mod menu;
mod notation;
mod payouts;
mod queue;
mod removal;
mod rules;
mod status;
mod taps;
mod task;
mod verdict;

pub use announce::{announce, live_region};
pub use controls::{
    Options, button, button_if, checkbox, icon_button, options, primary, radios, scrolling, select,
    toggle, use_selected,
};

pub use dialog::{Details, Dialog, details};
pub use die::{dice, die};
pub use field::{CheckedField, Field, leave_field, resetting, whole_field};
pub use fields::{Fields, use_fields};
pub use hooks::{Kept, Listener, kept, setter, use_id, use_kept};
pub use menu::menu;
pub use notation::{formula, math, prose};
pub use payouts::{PayoutEditor, PayoutRow};
pub use queue::{Queue, use_queue};
pub use removal::{Removal, offer_back, offer_undo, tell, withdraw_offer};
pub use rules::{Marks, rule_list};
pub use status::{empty, error, note, progress, warning};
pub use taps::{guard_second_taps, repeating};
pub use task::{Later, task_view};
pub use verdict::{Fortune, verdict};
