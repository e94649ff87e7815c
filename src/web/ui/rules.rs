//! A game's rules as numbered lists, with its prizes as a table.

use super::{math, prose};
use chancelab_core::t;
use chancelab_core::text::Rule;
use yew::prelude::*;

/// Where a play stands, by the lines of its game's text.
#[derive(Default)]
pub struct Marks {
    pub current: Option<u32>,
    pub paid: Vec<u32>,
}

pub fn rule_list(rules: &[Rule], marks: &Marks) -> Html {
    html! { <ol class="rules">for one in rules { <li>{ rule(one, marks) }</li> }</ol> }
}

fn rule(rule: &Rule, marks: &Marks) -> Html {
    let is_current = rule.line > 0 && marks.current == Some(rule.line) && rule.steps.is_empty();
    let paid = |line: u32| (line > 0 && marks.paid.contains(&line)).then_some("paid");
    let fine_print = rule.is_explained().then_some("explained");
    html! {
        <>
            if !rule.note.is_empty() { <i class={classes!("aside", fine_print)}>{ &rule.note }</i> }
            <span class={classes!("said", fine_print, paid(rule.line).filter(|_| rule.steps.is_empty()))}
                aria-current={is_current.then_some("step")}>
                // A designed game's words are the student's own, and no terms of the glossary.
                { if rule.line > 0 { math(&rule.words) } else { prose(&rule.words) } }
            </span>
            if !rule.steps.is_empty() { { rule_list(&rule.steps, marks) } }
            if !rule.prizes.is_empty() {
                <table class="prize-table">
                    <thead><tr>
                        <th scope="col">{ t!("prose-when-column") }</th>
                        <th scope="col">{ t!("prose-prize-column") }</th>
                    </tr></thead>
                    <tbody>
                        for row in &rule.prizes {
                            <tr class={paid(row.line)}>
                                <td>{ math(&row.when) }</td><td>{ math(&row.prize) }</td>
                            </tr>
                        }
                    </tbody>
                </table>
            }
        </>
    }
}
