//! The shape of the source: where a game may be named.

use crate::command::files_under;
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
    let own = ["games/", "lessons/", "work/boards/", "web/boards/", "web/lessons/"];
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
