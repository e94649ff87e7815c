//! A project as one versioned JSON file.

use super::stored::{Mirror, v1, v2};
use super::{Picture, Project, Removed};
use chancelab_core::msg;
use chancelab_core::text::Message;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const FORMAT: &str = "chancelab-project";
const VERSION: u32 = 2;
const MEGABYTE: usize = 1_000_000;
pub const MOST_BYTES: usize = 100 * MEGABYTE;
/// The longer side of a stored picture, in pixels.
pub const PICTURE_SIDE: u32 = 1200;

/// Why a file cannot be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Empty,
    TooLarge,
    NotAProject,
    Damaged,
    Newer(u32),
}

impl Refusal {
    pub fn message(self) -> Message {
        match self {
            Self::Empty => msg!("projects-file-empty"),
            Self::TooLarge => msg!("projects-file-too-large", most = MOST_BYTES / MEGABYTE),
            Self::NotAProject => msg!("projects-file-foreign"),
            Self::Damaged => msg!("projects-file-damaged"),
            Self::Newer(found) => msg!("projects-file-newer", found = found, known = VERSION),
        }
    }
}

#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct File<Version> {
    format: String,
    version: u32,
    project: Version,
}

pub fn write(project: &Project) -> String {
    let file =
        File { format: FORMAT.to_owned(), version: VERSION, project: v2::Project::of(project) };
    serde_json::to_string(&file).expect("every map in a project has text for its keys")
}

pub fn read(text: &str) -> Result<Project, Refusal> {
    if text.len() > MOST_BYTES {
        return Err(Refusal::TooLarge);
    }
    if text.trim().is_empty() {
        return Err(Refusal::Empty);
    }
    let unreadable =
        |_| if text.contains(FORMAT) { Refusal::Damaged } else { Refusal::NotAProject };
    let heading: Heading = serde_json::from_str(text.trim()).map_err(unreadable)?;
    if heading.format != FORMAT {
        return Err(Refusal::NotAProject);
    }
    let stored = match heading.version {
        0 => None,
        1 => body::<v1::Project>(text).map(v2::migrated),
        2 => body::<v2::Project>(text),
        newer => return Err(Refusal::Newer(newer)),
    };
    stored.and_then(Mirror::live).filter(is_sound).ok_or(Refusal::Damaged)
}

fn body<Version: DeserializeOwned>(text: &str) -> Option<Version> {
    serde_json::from_str(text.trim()).ok().map(|file: File<Version>| file.project)
}

/// A file name that every system accepts, without its extension.
pub fn stem(name: &str) -> String {
    let words =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").chars().take(60).collect();
    if stem.is_empty() { "chance-lab".to_owned() } else { stem }
}

/// The student's name comes first, so that a class's files differ and sort by it.
pub fn name(author: &str, project: &str) -> String {
    format!("{}.chancelab.json", stem(&format!("{author} {project}")))
}

/// What the types alone do not promise.
fn is_sound(project: &Project) -> bool {
    project.setups.iter().all(|(game, setup)| *game == setup.game)
        && project.runs.iter().all(|run| run.plays().is_some() && run.seed.parse::<u64>().is_ok())
        && project.report.pictures.iter().all(is_drawable)
        && project
            .bin
            .iter()
            .all(|thing| !matches!(thing, Removed::Picture(picture) if !is_drawable(picture)))
}

fn is_drawable(picture: &Picture) -> bool {
    if !picture.table.is_empty() {
        return picture.jpeg.is_empty();
    }
    let base64 = |byte: u8| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte);
    [picture.width, picture.height].iter().all(|side| (1..=PICTURE_SIDE).contains(side))
        && picture.jpeg.starts_with("/9j/")
        && picture.jpeg.len().is_multiple_of(4)
        && picture.jpeg.bytes().all(base64)
}
