//! The shape of the source: its layers, and where a game may be named.

use crate::command::files_under;
use chancelab::games;
use std::path::Path;

/// Each file under `src`, by its path from there, without its comments.
fn sources() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |file: std::path::PathBuf| {
        let text = std::fs::read_to_string(&file).unwrap();
        let code: Vec<_> =
            text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        (file.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/"), code.join("\n"))
    };
    files_under(&root, "rs").into_iter().map(read).collect()
}

#[test]
fn shared_code_names_no_game() {
    let own = ["games/", "lessons/", "web/boards/", "web/lessons/"];
    let letters = |text: &str| text.to_lowercase().replace(['-', '_', ' '], "");
    let mut named = Vec::new();
    for (path, code) in
        sources().iter().filter(|(path, _)| !own.iter().any(|it| path.starts_with(it)))
    {
        let found =
            games::names().into_iter().filter(|game| letters(code).contains(&letters(game)));
        named.extend(found.map(|game| format!("{path} names {game}")));
    }
    assert!(named.is_empty(), "{named:#?}");
}

#[test]
fn a_module_imports_only_from_those_above_it() {
    let lib = include_str!("../../src/lib.rs");
    let modules: Vec<_> =
        lib.lines().filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(';')).collect();
    let mut faults = Vec::new();
    for (path, code) in sources() {
        let Some(own) = modules.iter().position(|module| path.starts_with(&format!("{module}/")))
        else {
            continue;
        };
        let imported =
            code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
                Some(list) => {
                    list.split(';').next().unwrap_or_default().split([',', '}']).collect()
                }
                None => vec![rest],
            });
        let first_word = |path: &str| {
            path.trim().split(|it: char| !it.is_alphanumeric()).next().map(str::to_owned)
        };
        let below = imported
            .filter_map(first_word)
            .filter(|name| modules[own + 1..].contains(&name.as_str()));
        faults.extend(below.map(|name| format!("{path} imports {name}")));
    }
    assert!(modules.len() > 10 && faults.is_empty(), "{faults:#?}");
}
