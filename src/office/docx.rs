//! Files for a word processor and a spreadsheet. Their XML is written here, because no library for
//! wasm writes equations or keeps the order of elements that the schema fixes.

use crate::files::zip;
use crate::{Perform, body, styles};
use chancelab_core::model::Error;
use report::word::{PackDocx, Part, WordDocument};
use studies::files::Bytes;

const HEAD: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>"#;
pub const SCHEMAS: &str = "http://schemas.openxmlformats.org";
const OFFICE_TYPE: &str = "application/vnd.openxmlformats-officedocument";

/// Also drops the characters that XML forbids, one of which makes Word refuse the whole file.
pub fn escaped(text: &str) -> String {
    let text =
        text.replace(|it: char| it.is_control() || it == '\u{fffe}' || it == '\u{ffff}', " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// An Open Packaging Conventions file.
#[derive(Default)]
struct Package {
    files: Vec<(String, Vec<u8>)>,
    types: String,
}

impl Package {
    fn add(&mut self, name: &str, kind: &str, bytes: Vec<u8>) {
        self.types += &format!(r#"<Override PartName="/{name}" ContentType="{kind}"/>"#);
        self.files.push((name.to_owned(), bytes));
    }

    /// `kind` follows the name that all of Office's own types begin with.
    fn add_xml(&mut self, name: &str, kind: &str, xml: &str) {
        self.add(name, &format!("{OFFICE_TYPE}.{kind}+xml"), format!("{HEAD}{xml}").into_bytes());
    }

    /// Each link is a kind and a target. Their ids are `rId1` upward.
    fn relate(&mut self, name: &str, links: &[(&str, String)]) {
        let link = |((kind, target), id): (&(&str, String), u32)| {
            let family = if kind.starts_with("metadata") { "package" } else { "officeDocument" };
            format!(
                r#"<Relationship Id="rId{id}" Type="{SCHEMAS}/{family}/2006/relationships/{kind}" Target="{target}"/>"#
            )
        };
        let links: String = links.iter().zip(1..).map(link).collect();
        let xml = format!(
            r#"{HEAD}<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{links}</Relationships>"#
        );
        self.files.push((name.to_owned(), xml.into_bytes()));
    }

    pub fn pack(mut self) -> Result<Bytes, Error> {
        let types = format!(
            r#"{HEAD}<Types xmlns="{SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>{}</Types>"#,
            self.types
        );
        self.files.insert(0, ("[Content_Types].xml".into(), types.into_bytes()));
        zip(&mut self.files.iter().map(|(name, bytes)| (&**name, &**bytes)))
    }
}

impl Perform for PackDocx {
    fn perform(self) -> Result<Bytes, Error> {
        let (document, mut package) = (self.0, Package::default());
        package.add_xml(
            "word/document.xml",
            "wordprocessingml.document.main",
            &body::document(&document),
        );
        let mut links = Vec::new();
        for (kind, xml) in styles::parts(&document) {
            let family = if kind == "theme" { "" } else { "wordprocessingml." };
            package.add_xml(&format!("word/{kind}.xml"), &format!("{family}{kind}"), &xml);
            links.push((kind, format!("{kind}.xml")));
        }
        for part in &document.parts {
            let Part::Picture { image, .. } = part else { continue };
            let kind = if image.bytes.starts_with(b"\x89PNG") { "png" } else { "jpeg" };
            let name = format!("media/image{}.{kind}", links.len());
            package.add(&format!("word/{name}"), &format!("image/{kind}"), image.bytes.clone());
            links.push(("image", name));
        }
        package.relate("word/_rels/document.xml.rels", &links);
        let kind = "application/vnd.openxmlformats-package.core-properties+xml";
        package.add("docProps/core.xml", kind, properties(&document).into_bytes());
        let tops = [
            ("officeDocument", "word/document.xml"),
            ("metadata/core-properties", "docProps/core.xml"),
        ];
        package.relate("_rels/.rels", &tops.map(|(kind, target)| (kind, target.to_owned())));
        package.pack()
    }
}

fn properties(WordDocument { title, author, made, language, .. }: &WordDocument) -> String {
    let [title, author, made] = [title, author, made].map(|text| escaped(text));
    let dated =
        |name| format!(r#"<dcterms:{name} xsi:type="dcterms:W3CDTF">{made}</dcterms:{name}>"#);
    format!(
        r#"{HEAD}<cp:coreProperties xmlns:cp="{SCHEMAS}/package/2006/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:dcterms="http://purl.org/dc/terms/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"><dc:title>{title}</dc:title><dc:creator>{author}</dc:creator><dc:language>{language}</dc:language>{}{}</cp:coreProperties>"#,
        dated("created"),
        dated("modified")
    )
}
