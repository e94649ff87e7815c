//! A formula as an equation that Word, Docs and LibreOffice can edit.

use crate::docx::escaped;
use chart::{Math, Stack};

pub fn equation(math: &Math) -> String {
    format!("<m:oMath>{}</m:oMath>", set(math))
}

fn run(text: &str, style: &str) -> String {
    let font = r#"<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>"#;
    format!(r#"<m:r>{style}{font}<m:t xml:space="preserve">{}</m:t></m:r>"#, escaped(text))
}

fn set(math: &Math) -> String {
    const AS_TEXT: &str = "<m:rPr><m:nor/></m:rPr>";
    match math {
        Math::Letter(text) => run(text, ""),
        // As a sign, a lone bracket makes LibreOffice reject the whole equation.
        Math::Sign(text) if text.len() > text.trim().len() || text == "−" => run(text.trim(), ""),
        Math::Number(text) if text.bytes().all(|it| it.is_ascii_digit() || it == b'.') => {
            run(text, "")
        }
        Math::Number(text) | Math::Sign(text) | Math::Words(text) => run(text, AS_TEXT),
        Math::Row(parts) => parts.iter().map(set).collect(),
        Math::Root(of) => format!(
            r#"<m:rad><m:radPr><m:degHide m:val="1"/></m:radPr><m:deg/><m:e>{}</m:e></m:rad>"#,
            set(of)
        ),
        Math::Fenced(inner) => format!("<m:d><m:e>{}</m:e></m:d>", set(inner)),
        Math::Stack(kind, parts) => {
            let (whole, first, second) = match kind {
                Stack::Over | Stack::Choose => ("f", "num", "den"),
                Stack::Power => ("sSup", "e", "sup"),
                Stack::Index => ("sSub", "e", "sub"),
            };
            let bar = if *kind == Stack::Choose {
                r#"<m:fPr><m:type m:val="noBar"/></m:fPr>"#
            } else {
                ""
            };
            let [one, other] = parts.each_ref().map(set);
            format!(
                "<m:{whole}>{bar}<m:{first}>{one}</m:{first}><m:{second}>{other}</m:{second}></m:{whole}>"
            )
        }
    }
}
