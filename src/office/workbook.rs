//! A table as an xlsx workbook, in which a number is a number and text is text in every region.

use super::styles::theme;
use crate::Perform;
use crate::docx::{Package, SCHEMAS, escaped};
use chancelab_core::model::Error;
use report::{Cell, PackXlsx};
use studies::files::Bytes;

/// The one style of every cell.
const PLAIN: &str = concat!(
    r#"<fonts><font><sz val="11"/><name val="Calibri"/></font></fonts>"#,
    r#"<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>"#,
    r#"<borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf xfId="0"/></cellXfs>"#,
    r#"<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>"#,
);

/// A, B and so on to Z, then AA.
fn column_name(column: usize) -> String {
    let before = (column / 26).checked_sub(1).map(column_name).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

impl Perform for PackXlsx {
    fn perform(self) -> Result<Bytes, Error> {
        let mut texts = Vec::new();
        let row = |(cells, line): (&Vec<Cell>, usize)| {
            let cell = |(column, cell): (usize, &Cell)| {
                let place = format!(r#"r="{}{line}""#, column_name(column));
                match cell {
                    Cell::Number(number) => format!("<c {place}><v>{number}</v></c>"),
                    Cell::Text(text) => {
                        texts.push(format!(
                            r#"<si><t xml:space="preserve">{}</t></si>"#,
                            escaped(text)
                        ));
                        format!(r#"<c {place} t="s"><v>{}</v></c>"#, texts.len() - 1)
                    }
                }
            };
            format!(
                r#"<row r="{line}">{}</row>"#,
                cells.iter().enumerate().map(cell).collect::<String>()
            )
        };
        let (rows, mut package): (String, _) =
            (self.0.iter().zip(1..).map(row).collect(), Package::default());
        let main = format!(r#"xmlns="{SCHEMAS}/spreadsheetml/2006/main""#);
        let sheet = format!(
            r#"<worksheet {main}><sheetFormatPr defaultColWidth="18" defaultRowHeight="15"/><sheetData>{rows}</sheetData></worksheet>"#
        );
        let book = format!(
            r#"<workbook {main} xmlns:r="{SCHEMAS}/officeDocument/2006/relationships"><sheets><sheet name="Chance Lab" sheetId="1" r:id="rId1"/></sheets></workbook>"#
        );
        package.add_xml("xl/workbook.xml", "spreadsheetml.sheet.main", &book);
        package.add_xml("xl/worksheets/sheet1.xml", "spreadsheetml.worksheet", &sheet);
        let texts = format!("<sst {main}>{}</sst>", texts.concat());
        package.add_xml("xl/sharedStrings.xml", "spreadsheetml.sharedStrings", &texts);
        package.add_xml(
            "xl/styles.xml",
            "spreadsheetml.styles",
            &format!("<styleSheet {main}>{PLAIN}</styleSheet>"),
        );
        package.add_xml("xl/theme/theme1.xml", "theme", &theme());
        let links = [
            ("worksheet", "worksheets/sheet1.xml"),
            ("sharedStrings", "sharedStrings.xml"),
            ("styles", "styles.xml"),
            ("theme", "theme/theme1.xml"),
        ];
        package.relate("xl/_rels/workbook.xml.rels", &links.map(|(kind, it)| (kind, it.into())));
        package.relate("_rels/.rels", &[("officeDocument", "xl/workbook.xml".into())]);
        package.pack()
    }
}
