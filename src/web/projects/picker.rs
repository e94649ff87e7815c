//! Choosing files, and reading one as a project.

use crate::{engine, host};
use chancelab_core::text::Message;
use studies::files::{Bytes, Decode};
use web_sys::{File, FileList, HtmlInputElement};
use work::Project;
use work::file::{self, MOST_BYTES, Refusal};
use yew::prelude::*;

/// A file input that looks like a button.
pub fn file_picker(
    label: String,
    accept: &'static str,
    multiple: bool,
    on_files: Callback<Vec<File>>,
) -> Html {
    let onchange = on_files.reform(|event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let files = files_of(input.files());
        // Or choosing the same file again would do nothing.
        input.set_value("");
        files
    });
    html! {
        <label class="button file-picker">
            { label }<input type="file" {accept} {multiple} {onchange} />
        </label>
    }
}

pub fn files_of(list: Option<FileList>) -> Vec<File> {
    list.iter().flat_map(|list| (0..list.length()).filter_map(|place| list.get(place))).collect()
}

pub async fn read_project(file: &File) -> Result<Project, Message> {
    if file.size() > MOST_BYTES as f64 {
        return Err(Refusal::TooLarge.message());
    }
    file::read(&read_text(file, MOST_BYTES).await?).map_err(Refusal::message)
}

pub async fn read_text(file: &File, most_bytes: usize) -> Result<String, Message> {
    let bytes = Bytes(host::read_file(file, most_bytes).await?);
    engine::run(Decode(bytes)).await.map_err(|error| error.message())
}
