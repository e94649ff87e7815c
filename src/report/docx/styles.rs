//! The document's page and its named styles, which a student can restyle in Word or Docs.

use crate::project::Paper;
use crate::report::word::Style as Role;
use docx_rs::*;

const ACCENT: &str = "1F4E79";
/// 20 mm, in twentieths of a point like every length here.
const MARGIN: u32 = 1134;
pub const BULLETS: usize = 2;
pub const CELL: &str = "TableText";
pub const PICTURE: &str = "Figure";

fn page(paper: Paper) -> (u32, u32) {
    match paper {
        Paper::Letter => (12240, 15840),
        Paper::A4 => (11906, 16838),
    }
}

pub fn text_width(paper: Paper) -> usize {
    (page(paper).0 - 2 * MARGIN) as usize
}

pub fn id(role: Role) -> &'static str {
    match role {
        Role::Title => "Title",
        Role::Byline => "Subtitle",
        Role::Heading => "Heading1",
        Role::Subheading => "Heading2",
        Role::Body => "BodyText",
        Role::Bullet => "ListBullet",
        Role::Formula => "Formula",
        Role::Note => "Note",
        Role::Caption => "Caption",
    }
}

pub fn blank(paper: Paper) -> Docx {
    let (width, height) = page(paper);
    let margin = MARGIN as i32;
    let margins = PageMargin::new().top(margin).bottom(margin).left(margin).right(margin);
    let bullet = Level::new(
        0,
        Start::new(1),
        NumberFormat::new("bullet"),
        LevelText::new("•"),
        LevelJc::new("left"),
    )
    .indent(Some(500), Some(SpecialIndentType::Hanging(300)), None, None);
    let number = Paragraph::new().align(AlignmentType::Center).add_page_num(PageNum::new());
    let docx = Docx::new()
        .page_size(width, height)
        .page_margin(margins.footer(margin / 2))
        .default_fonts(RunFonts::new().ascii("Calibri").hi_ansi("Calibri").cs("Calibri"))
        .default_size(22)
        .footer(Footer::new().add_paragraph(number))
        .first_footer(Footer::new().add_paragraph(Paragraph::new()))
        .add_abstract_numbering(AbstractNumbering::new(BULLETS).add_level(bullet))
        .add_numbering(Numbering::new(BULLETS, BULLETS));
    styles().into_iter().fold(docx, Docx::add_style)
}

/// Sizes of type are in half points.
fn styles() -> [Style; 11] {
    let style = |id: &str, name: &str, before, after| {
        Style::new(id, StyleType::Paragraph)
            .name(name)
            .based_on("Normal")
            .line_spacing(LineSpacing::new().before(before).after(after))
    };
    let centre = AlignmentType::Center;
    [
        style(id(Role::Title), "Title", 3600, 480).size(52).bold().color(ACCENT).align(centre),
        style(id(Role::Byline), "Subtitle", 0, 160).size(26).align(centre),
        style(id(Role::Heading), "heading 1", 360, 120)
            .size(30)
            .bold()
            .color(ACCENT)
            .outline_lvl(0),
        style(id(Role::Subheading), "heading 2", 200, 80).size(24).bold().outline_lvl(1),
        style(id(Role::Body), "Body Text", 120, 120),
        style(id(Role::Bullet), "List Bullet", 60, 60),
        style(id(Role::Formula), "Formula", 100, 100).indent(Some(400), None, None, None),
        style(id(Role::Note), "Note", 60, 140).size(19).color("444444"),
        style(id(Role::Caption), "caption", 220, 80).size(20).bold(),
        style(CELL, "Table Text", 0, 0).size(19),
        style(PICTURE, "Figure", 0, 60).align(centre),
    ]
}
