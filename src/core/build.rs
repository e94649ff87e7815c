//! Joins each language's catalogue files into one text for `text::catalogue` to embed.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    // The page fetches the one language that it shows: see scripts/lib/assemble.
    if env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|architecture| architecture == "wasm32") {
        return Ok(());
    }
    println!("cargo::rerun-if-changed=../../www/translations");
    let out = env::var("OUT_DIR").map_err(io::Error::other)?;
    for language in ["en", "fr"] {
        let folder = fs::read_dir(Path::new("../../www/translations").join(language))?;
        let mut files = folder.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        files.sort();
        let mut joined = String::new();
        for file in files {
            for line in fs::read_to_string(file)?.lines() {
                if !line.is_empty() && !line.starts_with('#') {
                    joined.push_str(line);
                    joined.push('\n');
                }
            }
        }
        fs::write(Path::new(&out).join(format!("{language}.txt")), joined)?;
    }
    Ok(())
}
