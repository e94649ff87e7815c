//! A class's project files, opened together.

use crate::data::write_csv;
use crate::project::{Assignment, Project};
use crate::report::{Assess, Handed, class_table};
use crate::text::Message;
use crate::web::projects::{file_picker, files_of, read_project};
use crate::web::ui::{self, Kept, use_kept};
use crate::web::{engine, figure, host};
use crate::{msg, t};
use std::collections::VecDeque;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;
use web_sys::File;
use yew::prelude::*;

#[derive(Default)]
struct Opened {
    /// In order of student.
    handed: Vec<Handed>,
    unreadable: Vec<Message>,
    waiting: VecDeque<File>,
    reading: bool,
}

impl Opened {
    /// The same file chosen twice is listed once. Two files that only share a name are both kept.
    fn add(&mut self, handed: Handed) {
        if !self.handed.contains(&handed) {
            let name = handed.student().to_lowercase();
            let place = self.handed.partition_point(|other| other.student().to_lowercase() <= name);
            self.handed.insert(place, handed);
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct ClassProps {
    pub assignment: Option<Assignment>,
    /// Asks for a student's report.
    pub on_read: Callback<(String, Rc<Project>)>,
}

#[component]
pub fn Class(props: &ClassProps) -> Html {
    let kept = use_kept::<Opened>("teacher-class");
    let on_files = {
        let kept = kept.clone();
        Callback::from(move |files| spawn_local(read_all(kept.clone(), files)))
    };
    let ondrop = on_files.reform(|event: DragEvent| {
        event.prevent_default();
        files_of(event.data_transfer().and_then(|dropped| dropped.files()))
    });
    let opened = kept.get();
    html! {
        <section class="card stack" {ondrop} ondragover={|event: DragEvent| event.prevent_default()}>
            <h2>{ t!("teacher-class") }</h2>
            <p>{ t!("teacher-class-hint") }</p>
            <div class="row">
                { file_picker(t!("teacher-choose-files"), "", true, on_files) }
                if opened.reading {
                    { ui::button(t!("teacher-stop"), kept.callback(|opened, ()| opened.waiting.clear())) }
                }
            </div>
            if opened.reading {
                { ui::progress(t!("teacher-reading", count = opened.waiting.len() + 1), None) }
            }
            if !opened.unreadable.is_empty() {
                <div class="note error" role="alert">
                    <p>{ t!("teacher-unreadable", count = opened.unreadable.len()) }</p>
                    <ul>for cause in &opened.unreadable { <li>{ cause.to_string() }</li> }</ul>
                </div>
            }
            if !opened.handed.is_empty() {
                { table(&opened.handed, props, kept.callback(|opened, ()| opened.handed.clear())) }
            }
        </section>
    }
}

async fn read_all(kept: Kept<Opened>, files: Vec<File>) {
    let already_reading = kept.get().reading;
    kept.edit(|opened| {
        opened.waiting.extend(files);
        opened.unreadable.retain(|_| already_reading);
        opened.reading = true;
    });
    if already_reading {
        return;
    }
    loop {
        let mut next = None;
        kept.edit(|opened| next = opened.waiting.pop_front());
        let Some(file) = next else { break };
        let handed = read(&file).await;
        kept.edit(|opened| match handed {
            Ok(handed) => opened.add(handed),
            Err(cause) => {
                opened.unreadable.push(msg!("report-fact", name = file.name(), value = cause))
            }
        });
    }
    kept.edit(|opened| opened.reading = false);
    ui::announce(&t!("teacher-read", count = kept.get().handed.len()));
}

async fn read(file: &File) -> Result<Handed, Message> {
    let project = read_project(file).await?;
    let figures = engine::run(Assess::of(&project)).await.map_err(|error| error.message())?;
    Ok(Handed { file_name: file.name(), project: Rc::new(project), figures })
}

fn table(class: &[Handed], props: &ClassProps, clear: Callback<()>) -> Html {
    let table = class_table(class, props.assignment.as_ref());
    let row = |(handed, cells): (&Handed, &Vec<Message>)| {
        let report = (handed.student().to_owned(), handed.project.clone());
        html! {
            <tr>
                <th scope="row">
                    <button type="button" onclick={props.on_read.reform(move |_| report.clone())}
                        aria-label={t!("teacher-open-report", student = handed.student())}>
                        { handed.student() }
                    </button>
                </th>
                for cell in &cells[1..] { <td>{ cell.to_string() }</td> }
            </tr>
        }
    };
    let drawn = html! {
        <table class="class-table">
            <thead><tr>for name in &table.columns { <th scope="col">{ name.to_string() }</th> }</tr></thead>
            <tbody>{ for class.iter().zip(&table.rows).map(row) }</tbody>
        </table>
    };
    let (name, note) = (table.title.to_string(), table.note.clone().unwrap_or_default());
    let export = Callback::from(move |()| {
        host::download("class.csv", "text/csv", write_csv(table.lines()).as_bytes());
    });
    let basis = match props.assignment {
        Some(_) => t!("teacher-checked-above"),
        None => t!("teacher-checked-own"),
    };
    html! {
        <>
            { figure::scrolling(name, drawn) }
            <p class="hint">{ note.worded() }{ " " }{ basis }</p>
            <div class="row">
                { ui::button(t!("teacher-export"), export) }{ ui::button(t!("teacher-clear"), clear) }
            </div>
        </>
    }
}
