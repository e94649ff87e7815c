use chancelab::chart::{Block, Chart, Table, power};
use chancelab::project::{Paper, Picture, Report, Section};
use chancelab::report::word::{Painter, Part, Png, Style, WordDocument};
use chancelab::report::{Document, Results};

fn results() -> Results {
    let table = |title: &str| Block::Table(Table { title: title.into(), ..Table::default() });
    let chart = Block::Chart(Chart { title: "chart".into(), ..Chart::default() });
    let folded = Block::Details("more".into(), vec![table("folded"), Block::Formula(power(2, 10))]);
    let sections = vec![
        (Section::Data, Ok(vec![table("plays")])),
        (Section::Theoretical, Ok(vec![chart, table("theory"), folded])),
    ];
    Results { title: "Game".into(), sections }
}

fn captions(report: &Report) -> Vec<String> {
    let mut captions = Vec::new();
    for chapter in Document::new(report, &results(), false).chapters {
        captions.extend(chapter.blocks.iter().filter_map(|block| match block {
            Block::Table(Table { title, .. }) | Block::Chart(Chart { title, .. }) => {
                Some(title.to_string())
            }
            _ => None,
        }));
        captions.extend(chapter.pictures.iter().map(|(_, caption)| caption.to_string()));
    }
    captions
}

#[test]
fn numbers_follow_the_order_of_the_sections_that_are_left_in() {
    let mut report = Report::default();
    let (section, caption) = (Section::Description, "board".into());
    report.pictures.push(Picture { section, caption, width: 1, height: 1, jpeg: String::new() });
    assert_eq!(
        captions(&report),
        [
            "Figure 1. board",
            "Table 1. plays",
            "Figure 2. chart",
            "Table 2. theory",
            "Table 3. folded"
        ]
    );
    report.swap(Section::Description, Section::Theoretical);
    report.include(Section::Data, false);
    assert_eq!(
        captions(&report),
        ["Figure 1. chart", "Table 1. theory", "Table 2. folded", "Figure 2. board"]
    );
}

#[test]
fn a_students_words_are_kept_in_a_section_that_no_longer_applies() {
    let mut report = Report::default();
    report.set_text(Section::Strategy, "Bank at 19.\n\n Always. ".into());
    let chapters = Document::new(&report, &results(), false).chapters;
    let strategy = chapters.iter().find(|chapter| chapter.section == Section::Strategy).unwrap();
    assert_eq!(strategy.paragraphs, ["Bank at 19.", "Always."]);
    assert!(chapters.iter().all(|chapter| chapter.section != Section::Outcomes));
}

struct NoCanvas;

impl Painter for NoCanvas {
    fn chart(&self, _: &Chart) -> Option<Png> {
        None
    }

    fn picture(&self, _: usize) -> Option<Png> {
        None
    }
}

#[test]
fn the_word_document_raises_powers_and_drops_only_what_xml_forbids() {
    let mut report = Report::default();
    report.set_text(Section::Description, "<b>é</b> & {x} 🎲\u{b}!".into());
    let document = Document::new(&report, &results(), false);
    let parts = WordDocument::new(&document, Paper::A4, &NoCanvas).parts;
    let spans = |wanted: Style| {
        let found = parts.iter().find_map(|part| match part {
            Part::Paragraph(style, text) if *style == wanted => Some(text),
            _ => None,
        });
        found.unwrap().iter().map(|span| (span.text.as_str(), span.raised)).collect::<Vec<_>>()
    };
    assert_eq!(spans(Style::Title), [("Game", false)]);
    assert_eq!(spans(Style::Body), [("<b>é</b> & {x} 🎲 !", false)]);
    assert_eq!(spans(Style::Formula), [("2", false), ("10", true)]);
}
