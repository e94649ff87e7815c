//! What the app says to a student as they work is not for the reader of their report.

use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Block, Branch, Source};

/// Sentences that teach, warn or tell the student what to do.
const TUTORING: [&str; 17] = [
    "best-how",
    "data-conditions",
    "data-model-caution",
    "data-model-numbering",
    "data-model-too-few",
    "data-p-caution",
    "data-p-meaning",
    "data-p-meaning-tiny",
    "data-surprise-caution",
    "data-wins-check",
    "report-runs-note",
    "rules-sees-all",
    "strategy-median-note",
    "working-best-play",
    "working-counted",
    "working-no-prize",
    "working-tree-note",
];

/// Sentences that have a plainer form, with the same arguments.
const REWORDED: [(&str, &str); 4] = [
    ("data-fit-as-far", "report-fit-as-far"),
    ("data-model-none", "report-no-model"),
    ("data-verdict-inconsistent", "report-inconsistent"),
    ("working-none-short", "report-none-short"),
];

/// `None` if nothing is left of it.
fn said(message: Message) -> Option<Message> {
    match message {
        Message::Key(key, _) if TUTORING.contains(&&*key) => None,
        Message::Key(key, arguments) => {
            let plainer = REWORDED.iter().find(|(known, _)| *known == key);
            Some(Message::Key(plainer.map_or(key, |(_, plainer)| (*plainer).into()), arguments))
        }
        Message::Joined(parts) => {
            let parts: Vec<_> = parts.into_iter().filter_map(said).collect();
            parts.iter().any(|part| *part != " ".into()).then_some(Message::Joined(parts))
        }
        other => Some(other),
    }
}

fn without_tolerances(sources: &mut Vec<Source>) {
    let is_numerical = |source: &Source| matches!(source, Source::Numerical(_));
    if sources.iter().any(is_numerical) {
        sources.retain(|source| !is_numerical(source) && *source != Source::Exact);
        sources.push(Source::Numerical(0.0));
    }
}

fn never_ends(branch: &Branch) -> bool {
    let goes_on = branch.end.as_ref().is_none_or(|(end, _)| *end == msg!("working-goes-on"));
    goes_on && branch.children.iter().all(never_ends)
}

pub fn lean(blocks: Vec<Block>) -> Vec<Block> {
    let lean = |mut block| {
        let (note, sources) = match &mut block {
            Block::Lead(words) | Block::Paragraph(words) | Block::Note(words) => {
                return said(std::mem::take(words)).map(Block::Paragraph);
            }
            Block::Details(title, inside) => {
                return Some(Block::Details(title.clone(), self::lean(std::mem::take(inside))));
            }
            Block::Table(table) => (&mut table.note, Some(&mut table.sources)),
            Block::Chart(chart) => (&mut chart.note, Some(&mut chart.sources)),
            Block::Tree(tree) if tree.branches.iter().all(never_ends) => {
                return Some(Block::Paragraph(msg!("working-no-tree")));
            }
            Block::Tree(tree) => (&mut tree.note, None),
            _ => return Some(block),
        };
        *note = note.take().and_then(said);
        sources.into_iter().for_each(without_tolerances);
        Some(block)
    };
    blocks.into_iter().filter_map(lean).collect()
}
