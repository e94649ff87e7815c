//! The document's page, lists and named styles, which a student can restyle in Word or Docs.
//! Lengths are in twentieths of a point, and sizes of type in half points.

use crate::docx::SCHEMAS;
use report::word::{Part, Style, WordDocument};
use work::Paper;

const ACCENT: &str = r#"<w:b/><w:color w:val="1F4E79"/>"#;
/// 20 mm.
const MARGIN: usize = 1134;
pub const CELL: &str = "TableText";
pub const PICTURE: &str = "Figure";
/// The numbered lists follow the bullets.
pub const BULLETS: usize = 1;
pub const DEEPEST: u8 = 8;
/// How many of the document's links are to [`parts`], the footer first.
pub const PARTS: usize = 6;

fn page(paper: Paper) -> (usize, usize) {
    match paper {
        Paper::Letter => (12240, 15840),
        Paper::A4 => (11906, 16838),
    }
}

/// The width and height of the text.
pub fn room(paper: Paper) -> (usize, usize) {
    (page(paper).0 - 2 * MARGIN, page(paper).1 - 2 * MARGIN)
}

pub fn section(paper: Paper) -> String {
    let (width, height) = page(paper);
    format!(
        r#"<w:sectPr><w:footerReference w:type="default" r:id="rId1"/><w:pgSz w:w="{width}" w:h="{height}"/><w:pgMar w:top="{MARGIN}" w:right="{MARGIN}" w:bottom="{MARGIN}" w:left="{MARGIN}" w:header="567" w:footer="567" w:gutter="0"/><w:titlePg/></w:sectPr>"#
    )
}

pub fn id(style: Style) -> &'static str {
    match style {
        Style::Title => "Title",
        Style::Byline => "Subtitle",
        Style::Contents => "Contents",
        Style::Heading => "Heading1",
        Style::Subheading => "Heading2",
        Style::Body => "BodyText",
        Style::Bullet => "ListBullet",
        Style::Step(..) => "ListNumber",
        Style::Formula => "Formula",
        Style::Note => "Note",
        Style::Caption => "Caption",
    }
}

pub fn parts(document: &WordDocument) -> [(&'static str, String); PARTS] {
    let whole = |name: &str, inside: &str| {
        format!(r#"<w:{name} xmlns:w="{SCHEMAS}/wordprocessingml/2006/main">{inside}</w:{name}>"#)
    };
    let number = r#"<w:p><w:pPr><w:jc w:val="center"/></w:pPr><w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple></w:p>"#;
    let modern = r#"<w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>"#;
    [
        ("footer", whole("ftr", number)),
        ("styles", whole("styles", &styles(&document.language))),
        ("numbering", whole("numbering", &numbering(document))),
        ("settings", whole("settings", modern)),
        (
            "fontTable",
            whole("fonts", r#"<w:font w:name="Calibri"/><w:font w:name="Cambria Math"/>"#),
        ),
        ("theme", theme()),
    ]
}

/// The colours and fonts that a word processor offers for what the student adds.
pub fn theme() -> String {
    let colours = [
        ("dk1", "000000"),
        ("lt1", "FFFFFF"),
        ("dk2", "1F2733"),
        ("lt2", "E4ECF4"),
        ("accent1", "1B5A99"),
        ("accent2", "C2500F"),
        ("accent3", "1E7B4D"),
        ("accent4", "7A4BA8"),
        ("accent5", "A87B00"),
        ("accent6", "5A6675"),
        ("hlink", "1B5A99"),
        ("folHlink", "7A4BA8"),
    ];
    let colours = colours
        .map(|(name, it)| format!(r#"<a:{name}><a:srgbClr val="{it}"/></a:{name}>"#))
        .concat();
    let font = r#"<a:latin typeface="Calibri"/><a:ea typeface=""/><a:cs typeface=""/>"#;
    let fill = r#"<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>"#;
    // The schema asks for three of each.
    let [fills, lines, effects] =
        [fill, &format!("<a:ln>{fill}</a:ln>"), "<a:effectStyle><a:effectLst/></a:effectStyle>"]
            .map(|it| it.repeat(3));
    format!(
        r#"<a:theme xmlns:a="{SCHEMAS}/drawingml/2006/main" name="Report"><a:themeElements><a:clrScheme name="Report">{colours}</a:clrScheme><a:fontScheme name="Report"><a:majorFont>{font}</a:majorFont><a:minorFont>{font}</a:minorFont></a:fontScheme><a:fmtScheme name="Report"><a:fillStyleLst>{fills}</a:fillStyleLst><a:lnStyleLst>{lines}</a:lnStyleLst><a:effectStyleLst>{effects}</a:effectStyleLst><a:bgFillStyleLst>{fills}</a:bgFillStyleLst></a:fmtScheme></a:themeElements></a:theme>"#
    )
}

fn styles(language: &str) -> String {
    const CENTRE: &str = r#"<w:jc w:val="center"/>"#;
    let style = |id: &str,
                 name: &str,
                 (before, after): (u32, u32),
                 layout: &str,
                 look: &str,
                 size: u32| {
        format!(
            r#"<w:style w:type="paragraph" w:styleId="{id}"><w:name w:val="{name}"/><w:basedOn w:val="Normal"/><w:qFormat/><w:pPr><w:spacing w:before="{before}" w:after="{after}"/>{layout}</w:pPr><w:rPr>{look}<w:sz w:val="{size}"/></w:rPr></w:style>"#
        )
    };
    let all = [
        style(id(Style::Title), "Title", (1800, 360), CENTRE, ACCENT, 52),
        style(id(Style::Byline), "Subtitle", (0, 200), CENTRE, "", 26),
        style(id(Style::Contents), "Contents", (120, 0), r#"<w:ind w:left="2900"/>"#, "", 22),
        style(
            id(Style::Heading),
            "heading 1",
            (260, 80),
            r#"<w:outlineLvl w:val="0"/>"#,
            ACCENT,
            28,
        ),
        style(
            id(Style::Subheading),
            "heading 2",
            (160, 60),
            r#"<w:outlineLvl w:val="1"/>"#,
            "<w:b/>",
            22,
        ),
        style(id(Style::Body), "Body Text", (80, 80), "", "", 21),
        style(id(Style::Bullet), "List Bullet", (20, 20), "", "", 21),
        style(id(Style::Step(0, 0)), "List Number", (20, 20), "", "", 21),
        style(id(Style::Formula), "Formula", (80, 80), r#"<w:ind w:left="300"/>"#, "", 21),
        style(id(Style::Note), "Note", (40, 100), "", r#"<w:color w:val="444444"/>"#, 18),
        style(id(Style::Caption), "caption", (160, 60), "", "<w:b/>", 19),
        style(CELL, "Table Text", (0, 0), "", "", 17),
        style(PICTURE, "Figure", (80, 40), CENTRE, "", 21),
    ];
    format!(
        r#"<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Calibri" w:hAnsi="Calibri" w:cs="Calibri"/><w:sz w:val="21"/><w:lang w:val="{language}"/></w:rPr></w:rPrDefault></w:docDefaults><w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>{}"#,
        all.concat()
    )
}

/// Each numbered list has a definition of its own, so that it starts again from 1.
fn numbering(document: &WordDocument) -> String {
    let list = |part: &Part| {
        if let Part::Paragraph(Style::Step(list, _), _) = part { list + 1 } else { 0 }
    };
    let ids = BULLETS..=BULLETS + document.parts.iter().map(list).max().unwrap_or(0);
    let definition = |id: usize| {
        let level = |depth: u8| {
            let (format, text) = match id {
                BULLETS => ("bullet", "•".to_owned()),
                _ => (
                    ["decimal", "lowerLetter", "lowerRoman"][usize::from(depth) % 3],
                    format!("%{}.", depth + 1),
                ),
            };
            let left = 460 + 380 * u32::from(depth);
            format!(
                r#"<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{format}"/><w:lvlText w:val="{text}"/><w:lvlJc w:val="left"/><w:pPr><w:ind w:left="{left}" w:hanging="340"/></w:pPr></w:lvl>"#
            )
        };
        format!(
            r#"<w:abstractNum w:abstractNumId="{id}">{}</w:abstractNum>"#,
            (0..=DEEPEST).map(level).collect::<String>()
        )
    };
    let instance = |id| format!(r#"<w:num w:numId="{id}"><w:abstractNumId w:val="{id}"/></w:num>"#);
    ids.clone().map(definition).chain(ids.map(instance)).collect()
}
