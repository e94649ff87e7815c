//! Packs a worded report with docx-rs.

use super::styles::{self, BULLETS, CELL, PICTURE};
use crate::report::word::{Part, Png, Row, Span, Style as Role, WordDocument};
use docx_rs::*;
use std::io::Cursor;

const EMU_PER_TWIP: usize = 635;
const TWIPS_PER_PIXEL: usize = 15;
/// About one letter of a table's type.
const TWIPS_PER_LETTER: usize = 115;
/// A table up to this long is kept on one page. A longer one repeats its heading row.
const ROWS_ON_A_PAGE: usize = 40;

pub fn pack(document: WordDocument) -> Option<Vec<u8>> {
    let width = styles::text_width(document.paper);
    let mut docx = styles::blank(document.paper);
    let mut descriptions = Vec::new();
    let mut on_title_page = true;
    let mut follows_heading = false;
    let is_heading = |part: &Part| matches!(part, Part::Paragraph(Role::Heading, _));
    let mut parts = document.parts.into_iter().peekable();
    while let Some(part) = parts.next() {
        // An opening sentence stays with what it opens.
        let opens_section = std::mem::replace(&mut follows_heading, is_heading(&part))
            && parts.peek().is_some_and(|next| !is_heading(next));
        docx = match part {
            Part::Paragraph(role, text) => {
                let turns_page = role == Role::Heading && std::mem::take(&mut on_title_page);
                let paragraph = paragraph(role, &text).page_break_before(turns_page);
                docx.add_paragraph(if opens_section {
                    paragraph.keep_next(true)
                } else {
                    paragraph
                })
            }
            Part::Table(rows) => docx.add_table(table(&rows, width)),
            Part::Picture { png, description } => {
                descriptions.push(description);
                docx.add_paragraph(picture(png, width))
            }
        };
    }
    let mut parts = docx.build();
    let body = String::from_utf8(parts.document).ok()?;
    parts.document = with_descriptions(&with_heading_rows(&body), &descriptions).into_bytes();
    parts.styles = with_language(str::from_utf8(&parts.styles).ok()?, &document.language).into();
    let mut file = Cursor::new(Vec::new());
    parts.pack(&mut file).ok()?;
    Some(file.into_inner())
}

fn paragraph(role: Role, text: &[Span]) -> Paragraph {
    let paragraph = written(styles::id(role), text, false);
    match role {
        Role::Bullet => paragraph.numbering(NumberingId::new(BULLETS), IndentLevel::new(0)),
        Role::Heading | Role::Subheading | Role::Caption => paragraph.keep_next(true),
        _ => paragraph,
    }
}

fn written(style: &str, text: &[Span], bold: bool) -> Paragraph {
    text.iter().fold(Paragraph::new().style(style), |paragraph, span| {
        let mut run = Run::new().add_text(&span.text);
        if span.raised {
            run.run_property = run.run_property.vert_align(VertAlignType::SuperScript);
        }
        paragraph.add_run(if bold { run.bold() } else { run })
    })
}

fn picture(png: Png, text_width: usize) -> Paragraph {
    let width = (png.width as usize * TWIPS_PER_PIXEL).min(text_width);
    let height = width * png.height as usize / png.width.max(1) as usize;
    let [width, height] = [width, height].map(|side| (side * EMU_PER_TWIP) as u32);
    let image = Pic::new_with_dimensions(png.bytes, png.width, png.height).size(width, height);
    Paragraph::new().style(PICTURE).add_run(Run::new().add_image(image))
}

fn table(rows: &[Row], text_width: usize) -> Table {
    let widths = column_widths(rows, text_width);
    let row = |(line, cells): (usize, &Row)| {
        let stays_with_next = line == 0 || rows.len() <= ROWS_ON_A_PAGE && line + 1 < rows.len();
        let cells =
            cells.iter().zip(&widths).enumerate().map(|(column, ((text, stressed), width))| {
                let side = if column == 0 { AlignmentType::Left } else { AlignmentType::Right };
                let words = written(CELL, text, *stressed).align(side).keep_next(stays_with_next);
                let cell = TableCell::new().width(*width, WidthType::Dxa).add_paragraph(words);
                if *stressed { cell.shading(Shading::new().fill("E4ECF4")) } else { cell }
            });
        TableRow::new(cells.collect()).cant_split()
    };
    use TableBorderPosition::{Bottom, InsideH, InsideV, Left, Right, Top};
    let lines = [Top, Bottom, Left, Right, InsideH, InsideV]
        .map(|side| TableBorder::new(side).color("A6A6A6").size(4));
    Table::new(rows.iter().enumerate().map(row).collect())
        .set_borders(lines.into_iter().fold(TableBorders::new(), TableBorders::set))
        .margins(TableCellMargins::new().margin(25, 80, 25, 80))
        .layout(TableLayoutType::Fixed)
        .width(widths.iter().sum(), WidthType::Dxa)
        .set_grid(widths)
}

/// Gives each column room for its longest word, and shares out the rest by its longest text.
fn column_widths(rows: &[Row], text_width: usize) -> Vec<usize> {
    let needs = |column: usize| {
        let (mut word, mut whole) = (0, 1);
        for (text, _) in rows.iter().filter_map(|row| row.get(column)) {
            let text: String = text.iter().map(|span| span.text.as_str()).collect();
            word = text.split(' ').map(|word| word.chars().count()).fold(word, usize::max);
            whole = whole.max(text.chars().count().min(60));
        }
        ((word + 2) * TWIPS_PER_LETTER, whole)
    };
    let needs: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(needs).collect();
    let (words, wholes) = needs.iter().fold((0, 0), |sum, need| (sum.0 + need.0, sum.1 + need.1));
    let spare = text_width.saturating_sub(words);
    let width = |&(word, whole): &(usize, usize)| {
        word.min(text_width) * (text_width - spare) / words + spare * whole / wholes
    };
    needs.iter().map(width).collect()
}

// docx-rs has no setters for the three things below. A student's text is escaped by now, so it
// cannot match the tags that are looked for.

fn with_heading_rows(body: &str) -> String {
    const ROW: &str = "<w:cantSplit />";
    let marked = |table: &str| table.replacen(ROW, &format!("{ROW}<w:tblHeader />"), 1);
    body.split_inclusive("<w:tbl>").map(marked).collect()
}

fn with_descriptions(body: &str, descriptions: &[String]) -> String {
    const BARE: &str = r#"<wp:docPr id="1" name="Figure""#;
    let mut pieces = body.split(BARE);
    let mut described = pieces.next().unwrap_or_default().to_owned();
    for ((id, rest), words) in (1..).zip(pieces).zip(descriptions) {
        let words = words.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
        described += &format!(r#"<wp:docPr id="{id}" name="Figure {id}" descr="{words}"{rest}"#);
    }
    described
}

fn with_language(styles: &str, language: &str) -> String {
    const END: &str = "</w:rPr></w:rPrDefault>";
    styles.replacen(END, &format!(r#"<w:lang w:val="{language}" />{END}"#), 1)
}
