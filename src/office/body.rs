//! The document's paragraphs, tables and pictures. Lengths are in twentieths of a point.

use super::equation::equation;
use super::styles::{self, BULLETS, CELL, DEEPEST, PARTS, PICTURE};
use crate::docx::{SCHEMAS, escaped};
use report::word::{Image, Part, Row, Span, Style, WordDocument};

const EMU_PER_TWIP: usize = 635;
const TWIPS_PER_PIXEL: usize = 15;
/// About one letter of a table's type.
const TWIPS_PER_LETTER: usize = 95;
/// A table up to this long is kept on one page. A longer one repeats its heading row.
const ROWS_ON_A_PAGE: usize = 24;
const KEEP: &str = "<w:keepNext/>";

pub fn document(document: &WordDocument) -> String {
    let (room, parts) = (styles::room(document.paper), &document.parts);
    let has_style = |place: usize, wanted| matches!(parts.get(place), Some(Part::Paragraph(style, _)) if *style == wanted);
    let last_of_contents = (0..parts.len()).rfind(|&place| has_style(place, Style::Contents));
    let after_title_page = last_of_contents.map(|place| place + 1);
    let (mut body, mut pictures) = (String::new(), 0);
    for (place, part) in parts.iter().enumerate() {
        body += &match part {
            Part::Paragraph(style, text) => {
                let numbered = |list, depth: u8| {
                    format!(
                        r#"<w:numPr><w:ilvl w:val="{}"/><w:numId w:val="{list}"/></w:numPr>"#,
                        depth.min(DEEPEST)
                    )
                };
                let layout = match *style {
                    _ if after_title_page == Some(place) => format!("{KEEP}<w:pageBreakBefore/>"),
                    Style::Title if after_title_page.is_none() => {
                        r#"<w:spacing w:before="0"/>"#.into()
                    }
                    Style::Heading | Style::Subheading | Style::Caption => KEEP.into(),
                    Style::Bullet => numbered(BULLETS, 0),
                    Style::Step(list, depth) => numbered(BULLETS + 1 + list, depth),
                    // A sentence stays with the working or the figure that it introduces.
                    Style::Body if has_style(place + 1, Style::Formula) => KEEP.into(),
                    Style::Body
                        if has_style(place + 1, Style::Caption)
                            && has_style(place - 1, Style::Heading) =>
                    {
                        KEEP.into()
                    }
                    _ => String::new(),
                };
                paragraph(styles::id(*style), &layout, &runs(text, false))
            }
            Part::Table(rows) => table(rows, room.0),
            Part::Picture { image, description } => {
                pictures += 1;
                paragraph(PICTURE, "", &picture(image, description, pictures, room))
            }
        };
    }
    format!(
        r#"<w:document xmlns:w="{SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{SCHEMAS}/officeDocument/2006/relationships" xmlns:m="{SCHEMAS}/officeDocument/2006/math" xmlns:wp="{SCHEMAS}/drawingml/2006/wordprocessingDrawing" xmlns:a="{SCHEMAS}/drawingml/2006/main" xmlns:pic="{SCHEMAS}/drawingml/2006/picture"><w:body>{body}<w:p/>{}</w:body></w:document>"#,
        styles::section(document.paper)
    )
}

fn paragraph(style: &str, layout: &str, content: &str) -> String {
    format!(r#"<w:p><w:pPr><w:pStyle w:val="{style}"/>{layout}</w:pPr>{content}</w:p>"#)
}

fn runs(text: &[Span], is_bold: bool) -> String {
    let run = |span: &Span| match span {
        Span::Equation(math) => equation(math),
        Span::Words(words, stress) => {
            let bold = if is_bold || stress.bold { "<w:b/>" } else { "" };
            let italic = if stress.italic { "<w:i/>" } else { "" };
            format!(
                r#"<w:r><w:rPr>{bold}{italic}</w:rPr><w:t xml:space="preserve">{}</w:t></w:r>"#,
                escaped(words)
            )
        }
    };
    // With no text beside it, Word would centre an equation on a line of its own.
    let lead = if let [Span::Equation(_)] = text {
        r#"<w:r><w:t xml:space="preserve"> </w:t></w:r>"#
    } else {
        ""
    };
    text.iter().map(run).fold(lead.to_owned(), |all, one| all + &one)
}

fn picture(image: &Image, description: &str, number: usize, room: (usize, usize)) -> String {
    let (across, down) = (image.width.max(1) as usize, image.height.max(1) as usize);
    let width = (across * TWIPS_PER_PIXEL).min(room.0).min(room.1 * 9 / 10 * across / down);
    let size =
        format!(r#"cx="{}" cy="{}""#, width * EMU_PER_TWIP, width * down / across * EMU_PER_TWIP);
    let (name, link) = (format!(r#"id="{number}" name="Figure {number}""#), PARTS + number);
    format!(
        r#"<w:r><w:drawing><wp:inline><wp:extent {size}/><wp:docPr {name} descr="{}"/><a:graphic><a:graphicData uri="{SCHEMAS}/drawingml/2006/picture"><pic:pic><pic:nvPicPr><pic:cNvPr {name}/><pic:cNvPicPr/></pic:nvPicPr><pic:blipFill><a:blip r:embed="rId{link}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill><pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"#,
        escaped(description)
    )
}

fn table(rows: &[Row], text_width: usize) -> String {
    let (widths, blank) = (column_widths(rows, text_width), (Vec::new(), false));
    if widths.is_empty() {
        return String::new();
    }
    let row = |(line, cells): (usize, &Row)| {
        let stays_with_next = line == 0 || rows.len() <= ROWS_ON_A_PAGE && line + 1 < rows.len();
        let cell = |(column, width): (usize, &usize)| {
            let (text, is_stressed) = cells.get(column).unwrap_or(&blank);
            let (keep, side) = (
                if stays_with_next { KEEP } else { "" },
                if column == 0 { "left" } else { "right" },
            );
            let shade = if *is_stressed {
                r#"<w:shd w:val="clear" w:color="auto" w:fill="E4ECF4"/>"#
            } else {
                ""
            };
            let words = paragraph(
                CELL,
                &format!(r#"{keep}<w:jc w:val="{side}"/>"#),
                &runs(text, *is_stressed),
            );
            format!(
                r#"<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{shade}<w:vAlign w:val="center"/></w:tcPr>{words}</w:tc>"#
            )
        };
        let heading = if line == 0 { "<w:tblHeader/>" } else { "" };
        format!(
            "<w:tr><w:trPr><w:cantSplit/>{heading}</w:trPr>{}</w:tr>",
            widths.iter().enumerate().map(cell).collect::<String>()
        )
    };
    let sides = ["top", "left", "bottom", "right", "insideH", "insideV"];
    let borders = sides
        .map(|side| format!(r#"<w:{side} w:val="single" w:sz="4" w:color="A6A6A6"/>"#))
        .concat();
    let margins = [("top", 8), ("left", 60), ("bottom", 8), ("right", 60)];
    let margins =
        margins.map(|(side, width)| format!(r#"<w:{side} w:w="{width}" w:type="dxa"/>"#)).concat();
    let grid: String =
        widths.iter().map(|width| format!(r#"<w:gridCol w:w="{width}"/>"#)).collect();
    format!(
        r#"<w:tbl><w:tblPr><w:tblW w:w="{}" w:type="dxa"/><w:tblBorders>{borders}</w:tblBorders><w:tblLayout w:type="fixed"/><w:tblCellMar>{margins}</w:tblCellMar></w:tblPr><w:tblGrid>{grid}</w:tblGrid>{}</w:tbl>"#,
        widths.iter().sum::<usize>(),
        rows.iter().enumerate().map(row).collect::<String>()
    )
}

/// Gives each column room for its longest word, and shares out the rest by its longest text.
fn column_widths(rows: &[Row], text_width: usize) -> Vec<usize> {
    const AN_EQUATION: &str = "as wide as a short product";
    let needs = |column: usize| {
        let (mut word, mut whole) = (0, 1);
        for (text, _) in rows.iter().filter_map(|row| row.get(column)) {
            let words = text
                .iter()
                .map(|span| if let Span::Words(words, _) = span { words } else { AN_EQUATION });
            let text: String = words.collect();
            word = text.split(' ').map(|word| word.chars().count()).fold(word, usize::max);
            whole = whole.max(text.chars().count().min(60));
        }
        ((word + 2) * TWIPS_PER_LETTER, whole)
    };
    let needs: Vec<_> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(needs).collect();
    let (words, wholes) = needs.iter().fold((0, 0), |sum, need| (sum.0 + need.0, sum.1 + need.1));
    let spare = text_width.saturating_sub(words);
    let width = |&(word, whole): &(usize, usize)| {
        word.min(text_width) * (text_width - spare) / words + spare * whole / wholes
    };
    needs.iter().map(width).collect()
}
