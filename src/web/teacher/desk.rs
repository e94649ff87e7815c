//! The marking and the files behind it, kept in this browser until they are cleared.

use crate::projects::read_text;
use crate::{engine, host, store, ui};
use chancelab_core::text::Message;
use chancelab_core::{msg, t};
use data::code::digest;
use report::{Assess, Handed};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::File;
use work::file::{self, MOST_BYTES};
use work::marking::{Marking, Submission};
use work::shelf::Storage;
use yew::Callback;

const STORED: &str = "chancelab.marking";

// See www/drawer.js.
#[wasm_bindgen(js_namespace = chancelabDrawer)]
extern "C" {
    #[wasm_bindgen(catch)]
    async fn get(id: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(catch)]
    async fn put(id: &str, text: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(catch)]
    async fn empty() -> Result<JsValue, JsValue>;
}

#[derive(Default)]
pub struct Desk {
    pub marking: Marking,
    pub handed: Vec<Handed>,
    /// The marking as this tab last found or left it in storage.
    pub stored: Option<String>,
    /// Why the stored marking is being left as it is.
    pub fault: Option<Message>,
    pub is_unsaved: bool,
    pub unreadable: Vec<Message>,
    pub waiting: VecDeque<File>,
    pub is_reading: bool,
    pub is_restoring: bool,
}

/// As it is now, with what other tabs have done.
pub fn desk() -> Rc<RefCell<Desk>> {
    let shared = ui::kept::<Desk>("teacher");
    let stored = host::storage()
        .map(store::browser::Local)
        .and_then(|storage| Storage::get(&storage, STORED));
    let mut desk = shared.borrow_mut();
    if !desk.is_unsaved && (stored != desk.stored || stored.is_none()) {
        let read =
            stored.as_deref().map(|it| Marking::read(it).unwrap_or(Err(msg!("marking-damaged"))));
        (desk.marking, desk.fault) = match read.transpose() {
            Ok(read) => (read.map_or_else(Marking::new, |(marking, _)| marking), None),
            Err(fault) => (Marking::new(), Some(fault)),
        };
        desk.stored = stored;
    }
    drop(desk);
    shared
}

pub fn update(change: &mut dyn FnMut(&mut Desk)) {
    change(&mut desk().borrow_mut());
    store::update(|_| ());
}

pub fn mark(change: &mut dyn FnMut(&mut Marking)) {
    update(&mut |desk| {
        change(&mut desk.marking);
        let text = desk.marking.write(Vec::new());
        let storage = host::storage().map(store::browser::Local).filter(|_| desk.fault.is_none());
        desk.is_unsaved = !storage.is_some_and(|storage| Storage::set(&storage, STORED, &text));
        if !desk.is_unsaved {
            desk.stored = Some(text);
        }
    });
}

pub fn marker<In>(change: impl Fn(&mut Marking, &In) + 'static) -> Callback<In> {
    Callback::from(move |input| mark(&mut |marking| change(marking, &input)))
}

pub fn offer_row_back(row: Submission) {
    let said = t!("ui-removed", name = &row.file_name);
    ui::offer_back(said, marker(move |marking, ()| drop(marking.add(row.clone()))));
}

pub async fn clear() {
    host::storage().map(store::browser::Local).inspect(|storage| Storage::remove(storage, STORED));
    empty().await.ok();
    update(&mut |desk| *desk = Desk::default());
    ui::announce(&t!("marking-cleared"));
}

/// Takes up the projects of rows that have none, as after a reload.
pub async fn restore() {
    let (shared, mut tried) = (desk(), Vec::new());
    if std::mem::replace(&mut shared.borrow_mut().is_restoring, true) {
        return;
    }
    let next = |tried: &[String]| {
        let desk = shared.borrow();
        let mut ids = desk.marking.students.iter().map(|it| it.id.clone());
        ids.find(|id| !tried.contains(id) && Handed::find(&desk.handed, id).is_none())
    };
    while let Some(id) = next(&tried) {
        if let Some(text) = get(&id).await.ok().and_then(|text| text.as_string()) {
            assess(&id, &text).await.ok();
        }
        tried.push(id);
    }
    update(&mut |desk| desk.is_restoring = false);
}

pub async fn read_all(files: Vec<File>) {
    let was_reading = desk().borrow().is_reading;
    update(&mut |desk| {
        desk.waiting.extend(files.iter().cloned());
        desk.unreadable.retain(|_| was_reading);
        desk.is_reading = true;
    });
    if was_reading {
        return;
    }
    let next = || desk().borrow_mut().waiting.pop_front();
    while let Some(file) = next() {
        let refused = |cause| msg!("report-fact", name = file.name(), value = cause);
        let mut fault = read(&file).await.err().map(refused);
        update(&mut |desk| desk.unreadable.extend(fault.take()));
    }
    update(&mut |desk| desk.is_reading = false);
    host::ask_to_keep();
    ui::announce(&t!("teacher-read", count = desk().borrow().marking.students.len()));
}

async fn read(file: &File) -> Result<(), Message> {
    let text = read_text(file, MOST_BYTES).await?;
    if let Some(read) = Marking::read(&text) {
        let (mut marking, files) = read?;
        for (id, text) in files.iter().filter(|(id, _)| marking.place(id).is_some()) {
            put(id, text).await.ok();
            assess(id, text).await.ok();
        }
        mark(&mut |open| std::mem::swap(open, &mut marking));
        if !marking.students.is_empty() {
            let back = marker(move |open, ()| *open = marking.clone());
            ui::offer_back(t!("marking-replaced"), back);
        }
        return Ok(());
    }
    let (file_name, dated) = (file.name(), file.last_modified() as u64);
    let id = format!("{:08x}{:08x}", digest(text.as_bytes()), digest(file_name.as_bytes()));
    let author = assess(&id, &text).await?;
    // Its row and marks are kept even where the file cannot be.
    put(&id, &text).await.ok();
    let student = if author.is_empty() { file_name.clone() } else { author };
    let (row, mut added) =
        (Submission { id, student, file_name, dated, ..Submission::default() }, Ok(()));
    mark(&mut |marking| added = marking.add(row.clone()));
    added
}

/// Gives the author's name.
async fn assess(id: &str, text: &str) -> Result<String, Message> {
    let project = file::read(text).map_err(file::Refusal::message)?;
    let figures = engine::run(Assess::of(&project)).await.map_err(|error| error.message())?;
    let author = project.report.author.trim().to_owned();
    let mut handed = Some(Handed::new(id, project, figures));
    update(&mut |desk| {
        desk.handed.retain(|it| it.id != id);
        desk.handed.extend(handed.take());
    });
    Ok(author)
}

impl Desk {
    /// With the students' projects, unless that would make it too large to open again.
    pub fn marking_file(&self) -> String {
        let handed = self.handed.iter().filter(|it| self.marking.place(&it.id).is_some());
        let whole = self
            .marking
            .write(handed.map(|it| (it.id.clone(), file::write(&it.project))).collect());
        if whole.len() <= MOST_BYTES { whole } else { self.marking.write(Vec::new()) }
    }
}
