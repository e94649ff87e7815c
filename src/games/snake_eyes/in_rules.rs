//! The race to the goal, in the rules language.

use super::SnakeEyes;
use chancelab_core::model::Translation;
use chancelab_core::msg;

pub fn of(game: &SnakeEyes) -> Translation {
    let (goal, count) = (game.goal, game.dice.count());
    let faces: Vec<_> = game
        .dice
        .weights
        .iter()
        .zip(1..)
        .map(|(weight, face)| format!("{face} x {weight}"))
        .collect();
    let (own, dice) = match game.dice.preset() {
        Some("fair") => (String::new(), "dice"),
        _ => (format!("die loaded: {}\n", faces.join(", ")), "loaded"),
    };
    let past_goal = if game.stop_at_goal { "" } else { " or pot is less than target" };
    let reset = if count > 1 {
        "if count of 1 in throw is at least 2:\n      set bank to 0\n    otherwise "
    } else {
        ""
    };
    let text = format!(
        "game \"Snake Eyes\"
setting goal: {goal} from 1 to 1000000
setting target: 19 from 1 to 1000000
setting rolls: 3 from 1 to 1000
aim for the least turns
{own}
repeat until bank is at least goal:
  add 1 to turns
  set pot to 0
  set rolled to 0
  repeat until move is hold:
    roll {count} {dice} as throw
    add 1 to rolled
    set move to hold
    {reset}if count of 1 in throw is 0:
      add sum of throw to pot
      if bank + pot is less than goal{past_goal}:
        choose move from again, hold
      if move is hold:
        add pot to bank

strategy \"hold at target\":
  pick hold for move if pot is at least target
  pick again for move

strategy \"hold after some rolls\":
  pick hold for move if rolled is at least rolls
  pick again for move
"
    );
    let words = [
        ("goal", msg!("edit-goal")),
        ("target", msg!("translated-target")),
        ("turns", msg!("translated-turns")),
        ("loaded", msg!("translated-loaded")),
        ("bank", msg!("translated-bank")),
        ("move", msg!("translated-move")),
        ("hold", msg!("translated-hold")),
        ("again", msg!("translated-again")),
        ("throw", msg!("edit-throw")),
        ("rolls", msg!("translated-rolls")),
        ("rolled", msg!("translated-rolled")),
        ("hold after some rolls", msg!("translated-hold-after-rolls")),
        ("hold at target", msg!("translated-hold-at-target")),
    ];
    let families =
        [["score", "hold at target", "target"], ["rolls", "hold after some rolls", "rolls"]];
    let families = families.map(|names| names.map(String::from)).into();
    Translation { families, ..Translation::new(text, msg!("gallery-snake-eyes"), words) }
}
