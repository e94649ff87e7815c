//! Many codes and files into one data set, with a word on each that is not simply added.

use super::super::Upload;
use super::{fingerprint, name_of, own_code, plays_of, received};
use crate::engine::{Engine, Task};
use chancelab_core::model::Error;
use chancelab_core::msg;
use chancelab_core::text::Message;
use data::DataSet;
use data::code::{Code, MOST_CODES, Sender, codes_in, digest};
use data::import::Choices;
use serde::{Deserialize, Serialize};

/// Enough of its end to find a code again in a list. A game's codes all begin alike.
const SHOWN_OF_CODE: usize = 8;
/// With fewer plays than this, two students often have the same tallies.
const TELLING_PLAYS: u64 = 20;

/// What a file holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Handout {
    /// Codes, or else recorded plays.
    Upload(Upload),
    /// A project's data set.
    Plays(Box<DataSet>),
    Unreadable(Message),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gather {
    pub into: DataSet,
    /// Any text with codes in it.
    pub pasted: String,
    /// Each with its name.
    pub files: Vec<(String, Handout)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gathered {
    /// The data set as it would be.
    pub set: DataSet,
    /// How many students' plays are new or changed.
    pub students: usize,
    pub notes: Vec<Message>,
    /// What was left out, and why.
    pub faults: Vec<Message>,
}

/// A code or what is wrong with it, and where it was found.
type Found = (Message, Result<Code, Message>);

impl Task for Gather {
    type Output = Gathered;

    fn run(self, engine: &mut Engine) -> Result<Gathered, Error> {
        let mut found = in_text("", &self.pasted);
        for (name, handout) in &self.files {
            found.extend(in_file(engine, &self.into, name, handout));
        }
        if found.len() > MOST_CODES {
            return Err(too_many());
        }
        let mut gathered = Gathered { set: self.into, ..Gathered::default() };
        if gathered.set.is_empty() {
            gathered.set.codes.clear();
        }
        let before = gathered.set.codes.clone();
        for (place, code) in found {
            let added =
                code.map_err(Error::Refused).and_then(|it| add(engine, &mut gathered.set, &it));
            let said = |what| msg!("report-fact", name = &place, value = what);
            match added {
                Ok(note) => gathered.notes.extend(note.map(said)),
                Err(error) => gathered.faults.push(said(error.message())),
            }
        }
        gathered.students = gathered.set.codes.iter().filter(|it| !before.contains(it)).count();
        Ok(gathered)
    }
}

fn too_many() -> Error {
    Error::Refused(msg!("pool-too-many", most = MOST_CODES))
}

fn in_text(file: &str, text: &str) -> Vec<Found> {
    let found = |(line, code): (usize, &str)| {
        let end = &code[code.len().saturating_sub(SHOWN_OF_CODE)..];
        let place = match file {
            "" => msg!("pool-at-line", line = line, end = end),
            file => msg!("pool-in-file", file = file, line = line, end = end),
        };
        (place, Code::read(code))
    };
    codes_in(text).take(MOST_CODES + 1).map(found).collect()
}

fn in_file(engine: &mut Engine, into: &DataSet, name: &str, handout: &Handout) -> Vec<Found> {
    let plays = match handout {
        Handout::Unreadable(cause) => Err(Error::Refused(cause.clone())),
        Handout::Plays(set) => Ok(DataSet::clone(set)),
        Handout::Upload(upload) => {
            let codes = match upload {
                Upload::Text(text, _) => in_text(name, text),
                Upload::Sheets(all) => {
                    all.iter().flat_map(|it| in_text(name, &it.text())).collect()
                }
            };
            if !codes.is_empty() {
                return codes;
            }
            let is_settled = into.setup.rules.is_none();
            upload
                .read(engine, &into.setup, is_settled, &Choices::default())
                .and_then(|it| it.plays)
        }
    };
    let code = plays.and_then(|plays| {
        // A project that has sent a code is the same student as that code.
        let sender = plays.sender.clone().unwrap_or_else(|| Sender {
            id: digest(format!("{name} {}", plays.fingerprint()).as_bytes()),
            label: name.split('.').next().unwrap_or(name).to_owned(),
        });
        own_code(engine, &plays, sender)
    });
    let code = code.map_err(|error| match error {
        Error::Field { message, .. } => msg!("pool-import-alone", question = message),
        error => error.message(),
    });
    vec![(name.into(), code.and_then(|code| Code::read(&code.write()?)))]
}

/// Leaves the set as it was if the code cannot be added.
fn add(engine: &mut Engine, set: &mut DataSet, code: &Code) -> Result<Option<Message>, Error> {
    let (name, theirs) = (name_of(&code.sender), set.setup.with_result(&code.result));
    if fingerprint(&theirs)? != code.game {
        return Err(Error::Refused(msg!("pool-other-game", name = name)));
    }
    let own = set.sender.clone().filter(|own| own.id == code.sender.id);
    if own.is_some_and(|own| own_code(engine, set, own).is_ok_and(|it| it.is_version_of(code))) {
        return Ok(Some(msg!("pool-own")));
    }
    let known: Vec<_> = set.codes.iter().map(|text| Code::read(text).ok()).collect();
    let find = |test: &dyn Fn(&Code) -> bool| {
        (0..).zip(&known).find_map(|(place, it)| Some((place, it.as_ref().filter(|it| test(it))?)))
    };
    let mut changed = set.clone();
    if changed.is_empty() {
        changed.setup = theirs;
    }
    let note = match find(&|it| it.is_version_of(code)) {
        Some((_, earlier)) if earlier.counts == code.counts => {
            return Ok(Some(msg!("pool-repeated", name = name)));
        }
        Some((place, earlier)) => {
            changed = TakeOut(changed, place).run(engine)?;
            Some(msg!("pool-replaces", name = name, before = earlier.plays(), now = code.plays()))
        }
        None if known.len() >= MOST_CODES => return Err(too_many()),
        None => {
            find(&|it| it.counts == code.counts && it.plays() >= TELLING_PLAYS).map(|(_, alike)| {
                msg!("pool-same-tallies", name = name, other = name_of(&alike.sender))
            })
        }
    };
    let mut plays = plays_of(engine, code, &changed.setup)?;
    plays.codes.push(code.write().map_err(Error::Refused)?);
    changed.append(&plays)?;
    *set = changed;
    Ok(note)
}

/// The set without the code at this place, and without its plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TakeOut(pub DataSet, pub usize);

impl Task for TakeOut {
    type Output = DataSet;

    fn run(self, engine: &mut Engine) -> Result<DataSet, Error> {
        let Self(mut set, place) = self;
        if place < set.codes.len() {
            let text = set.codes.remove(place);
            set.take_out(&received(engine, &text, &set.setup)?.1);
        }
        Ok(set)
    }
}
