//! A SCORM 1.2 package: the single file, with a link written into it, and a manifest.

use super::link::escaped;
use data::code::digest;

pub const MIME: &str = "application/zip";
const PAGE: &str = "index.html";
/// SCORM's limit for a title.
const LONGEST_TITLE: usize = 200;

/// Each file's name and text. `None` unless `app` is the single file.
pub fn files(app: &str, title: &str, fragment: &str) -> Option<Vec<(String, String)>> {
    let (head, rest) = app.split_once("<title>").filter(|_| app.contains("data-file=\"app."))?;
    // A course site may drop the fragment of the address that it launches.
    let meta = format!("<meta name=\"chancelab-link\" content=\"{}\" />", escaped(fragment));
    let page = [head, &meta, "<title>", rest].concat();
    Some(vec![("imsmanifest.xml".into(), manifest(title, fragment)), (PAGE.into(), page)])
}

fn manifest(title: &str, fragment: &str) -> String {
    let is_xml = |letter: &char| !letter.is_control() && !matches!(letter, '\u{fffe}' | '\u{ffff}');
    let title = escaped(&title.chars().filter(is_xml).take(LONGEST_TITLE).collect::<String>());
    let id = digest(fragment.as_bytes());
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="chancelab-{id:08x}" version="1"
  xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
  xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata><schema>ADL SCORM</schema><schemaversion>1.2</schemaversion></metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{title}</title>
      <item identifier="lab" identifierref="page"><title>{title}</title></item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="{PAGE}">
      <file href="{PAGE}"/>
    </resource>
  </resources>
</manifest>
"#
    )
}
