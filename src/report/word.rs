//! The report in words and pixels, ready to be packed as a .docx by a worker with no catalogue.

use super::{Chapter, Document};
use crate::chart::{Block, Chart, Grid, Source, Table, joined};
use crate::msg;
use crate::project::Paper;
use crate::text::{Message, language};
use serde::{Deserialize, Serialize};

const LONGEST_FRACTION: usize = 18;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WordDocument {
    pub paper: Paper,
    pub language: String,
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part {
    Paragraph(Style, Text),
    Table(Vec<Row>),
    Picture { png: Png, description: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    Title,
    Byline,
    Heading,
    Subheading,
    Body,
    Bullet,
    Formula,
    Note,
    Caption,
}

pub type Text = Vec<Span>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub text: String,
    pub raised: bool,
}

/// Each cell's text, and whether it is stressed. The first row of a table is its heading.
pub type Row = Vec<(Text, bool)>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Png {
    pub bytes: Vec<u8>,
    /// Its size on the page, in CSS pixels.
    pub width: u32,
    pub height: u32,
}

/// What only a browser can draw. Where it cannot, a chart goes in as its table.
pub trait Painter {
    fn chart(&self, chart: &Chart) -> Option<Png>;
    fn picture(&self, place: usize) -> Option<Png>;
}

impl WordDocument {
    pub fn new(document: &Document, paper: Paper, painter: &dyn Painter) -> Self {
        let language = format!("{}-CA", language().tag());
        let mut word = Self { paper, language, parts: Vec::new() };
        word.say(Style::Title, &document.title);
        document.byline.iter().for_each(|line| word.say(Style::Byline, &line.into()));
        document.chapters.iter().for_each(|chapter| word.chapter(chapter, painter));
        word
    }

    fn say(&mut self, style: Style, message: &Message) {
        self.parts.push(Part::Paragraph(style, text(message)));
    }

    fn chapter(&mut self, chapter: &Chapter, painter: &dyn Painter) {
        self.say(Style::Heading, &chapter.heading);
        chapter.missing.iter().for_each(|missing| self.say(Style::Note, missing));
        chapter.blocks.iter().for_each(|block| self.block(block, painter));
        chapter.paragraphs.iter().for_each(|words| self.say(Style::Body, &words.into()));
        for (place, caption) in &chapter.pictures {
            self.say(Style::Caption, caption);
            match painter.picture(*place) {
                Some(png) => self.parts.push(Part::Picture { png, description: plain(caption) }),
                None => self.say(Style::Note, &msg!("report-picture-lost")),
            }
        }
    }

    fn block(&mut self, block: &Block, painter: &dyn Painter) {
        match block {
            Block::Heading(words) => self.say(Style::Subheading, words),
            Block::Lead(words) | Block::Paragraph(words) => self.say(Style::Body, words),
            Block::Note(words) | Block::Warning(words) => self.say(Style::Note, words),
            Block::Formula(words) => self.say(Style::Formula, words),
            Block::List(items) => items.iter().for_each(|item| self.say(Style::Bullet, item)),
            Block::Facts(facts) => {
                for (name, value) in facts {
                    self.say(Style::Bullet, &msg!("report-fact", name = name, value = value));
                }
            }
            Block::Table(table) => self.table(table),
            Block::Chart(chart) => match painter.chart(chart) {
                Some(png) => self.chart(chart, png),
                None => self.table(&chart.table()),
            },
            Block::Tree(tree) => self.table(&tree.table()),
            Block::Grid(grid) => self.grid(grid),
            Block::Details(_, inside) => inside.iter().for_each(|one| self.block(one, painter)),
        }
    }

    fn chart(&mut self, chart: &Chart, png: Png) {
        self.caption(&chart.title, &chart.sources);
        self.parts.push(Part::Picture { png, description: plain(&chart.summary()) });
        self.note(&chart.note);
    }

    fn table(&mut self, table: &Table) {
        let rows = table.lines().enumerate().map(|(line, cells)| {
            let stressed =
                line == 0 || line > table.rows.len() || table.marked.contains(&(line - 1));
            cells.iter().map(|cell| (breakable(text(cell)), stressed)).collect()
        });
        self.caption(&table.title, &table.sources);
        self.parts.push(Part::Table(rows.collect()));
        self.note(&table.note);
    }

    fn grid(&mut self, grid: &Grid) {
        let table = grid.table();
        let mut rows = vec![table.columns.iter().map(|name| (text(name), true)).collect()];
        let cells = grid.panels.iter().flat_map(|panel| &panel.cells);
        for (named, cells) in table.rows.iter().zip(cells) {
            let cells = cells.iter().map(|cell| (text(&cell.text), cell.lit));
            rows.push(std::iter::once((text(&named[0]), false)).chain(cells).collect());
        }
        self.say(Style::Caption, &grid.title);
        self.parts.push(Part::Table(rows));
        self.note(&grid.note);
    }

    fn caption(&mut self, title: &Message, sources: &[Source]) {
        let labels = sources.iter().map(|source| source.label().worded().to_lowercase().into());
        let sourced = msg!("report-sourced", title = title, sources = joined(labels, ", "));
        self.say(Style::Caption, if sources.is_empty() { title } else { &sourced });
    }

    fn note(&mut self, note: &Option<Message>) {
        note.iter().for_each(|note| self.say(Style::Note, note));
    }
}

fn text(message: &Message) -> Text {
    let mut spans = Vec::new();
    add_spans(message, false, &mut spans);
    spans
}

/// Lets a long fraction wrap at its bar, or a narrow cell would break it in the middle of a number.
fn breakable(mut text: Text) -> Text {
    let is_long = |word: &str| word.chars().count() > LONGEST_FRACTION && word.contains('/');
    for span in text.iter_mut().filter(|span| span.text.split(' ').any(is_long)) {
        span.text = span.text.replace('/', " / ");
    }
    text
}

fn add_spans(message: &Message, raised: bool, spans: &mut Text) {
    match message {
        Message::Key(key, arguments) if key == "math-power" && !raised => {
            for (place, (_, part)) in arguments.iter().enumerate() {
                add_spans(part, place > 0, spans);
            }
        }
        Message::Key(..) | Message::Joined(_) => {
            message.parts().iter().for_each(|part| add_spans(part, raised, spans));
        }
        _ => match spans.last_mut().filter(|last| last.raised == raised) {
            Some(last) => last.text.push_str(&plain(message)),
            None => spans.push(Span { text: plain(message), raised }),
        },
    }
}

/// Without the characters that XML forbids, one of which makes Word refuse the whole file.
fn plain(message: &Message) -> String {
    message.to_string().replace(|c: char| c.is_control() || c == '\u{fffe}' || c == '\u{ffff}', " ")
}
