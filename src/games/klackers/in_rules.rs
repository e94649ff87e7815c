//! The game in the rules language.

use super::{Klackers, MOST_TILES, OneDie};
use chancelab_core::model::Translation;
use chancelab_core::msg;

pub fn of(game: &Klackers) -> Translation {
    let varying = |rule: &str| format!("set thrown to 2\n  {rule}\n  roll thrown dice as throw");
    let (tiles, roll) = (
        game.tiles,
        match game.one_die {
            OneDie::Never => "roll 2 dice as throw".to_owned(),
            OneDie::LowTotal => varying("if sum of open is at most 6: set thrown to 1"),
            OneDie::HighClosed => {
                varying("if highest of open is at most 6: choose thrown from 1, 2")
            }
        },
    );
    let thrown = match game.one_die {
        OneDie::HighClosed => {
            "  pick 1 for thrown if sum of open is at most 6\n  pick 2 for thrown\n"
        }
        _ => "",
    };
    let text = format!(
        "game \"Klackers\"
setting tiles: {tiles} from 1 to {MOST_TILES}
aim for the least score
bag box: 1 to tiles

take all from box as open
repeat until size of closed is 0 or size of open is 0:
  {roll}
  choose at least one of open as closed where sum of closed is sum of throw
set score to sum of open

strategy \"fewest tiles\":
{thrown}  pick least size of closed for closed
"
    );
    let words = [
        ("tiles", msg!("translated-tiles")),
        ("box", msg!("translated-box")),
        ("open", msg!("translated-open")),
        ("closed", msg!("translated-closed")),
        ("thrown", msg!("translated-thrown")),
        ("throw", msg!("edit-throw")),
        ("fewest tiles", msg!("translated-fewest-tiles")),
    ];
    Translation::new(text, msg!("gallery-klackers"), words)
}
