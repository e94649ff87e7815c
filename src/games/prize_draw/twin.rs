//! One round, in the rules language.

use super::{Config, FeePer};
use chancelab_core::model::Twin;
use chancelab_core::msg;

pub fn of(config: &Config) -> Twin {
    let Config { numbers, winners, entry, pick_fee, reward, .. } = config;
    let first_only = if config.fee_per == FeePer::Chain { "if points is 1: " } else { "" };
    let text = format!(
        "game \"Prize draw\"
setting numbers: {numbers}
setting winners: {winners}
setting entry: {entry}
setting fee: {pick_fee}
setting reward: {reward}
setting picks: 1
aim for the most points
bag drum: winning x winners, losing x (numbers - winners)

set points to 1
set spend to entry
draw 1 from drum as ticket
if ticket is winning:
  set value to reward
  stop
repeat while points is at most winners:
  choose offer from buy, pass
  if offer is pass: stop
  {first_only}add fee to spend
  draw 1 from drum as ticket
  if ticket is losing: stop
  add 1 to points

strategy \"up to my picks\":
  pick buy for offer if points is at most picks
  pick pass for offer
"
    );
    let words = [
        ("numbers", msg!("twin-numbers")),
        ("winners", msg!("twin-winners")),
        ("entry", msg!("twin-entry")),
        ("fee", msg!("twin-fee")),
        ("reward", msg!("twin-reward")),
        ("picks", msg!("twin-picks")),
        ("drum", msg!("twin-drum")),
        ("winning", msg!("twin-winning")),
        ("losing", msg!("twin-losing")),
        ("spend", msg!("twin-spend")),
        ("ticket", msg!("twin-ticket")),
        ("value", msg!("edit-value")),
        ("offer", msg!("twin-offer")),
        ("buy", msg!("twin-buy")),
        ("pass", msg!("twin-pass")),
        ("up to my picks", msg!("twin-up-to-picks")),
    ];
    Twin::new(text, msg!("gallery-prize-draw"), words)
}
