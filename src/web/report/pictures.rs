//! A student's photos: scaled down on the way in, and redrawn for the document.

use crate::project::file::PICTURE_SIDE;
use crate::project::{Picture, Section};
use crate::report::word::Png;
use crate::text::Message;
use crate::web::projects::file_picker;
use crate::web::{host, store, ui};
use crate::{msg, t};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{CanvasRenderingContext2d, File, HtmlCanvasElement, HtmlImageElement, Url};
use yew::prelude::*;

const JPEG_QUALITY: f64 = 0.8;
/// The longer side of a picture in the document, in CSS pixels.
const SIDE_ON_PAPER: u32 = 420;

pub fn source(picture: &Picture) -> String {
    ["data:image/jpeg;base64,", &picture.jpeg].concat()
}

#[derive(PartialEq, Properties)]
pub struct AdderProps {
    pub section: Section,
}

#[component]
pub fn Adder(&AdderProps { section }: &AdderProps) -> Html {
    let faults = use_state(Vec::<Message>::new);
    let setter = faults.setter();
    let on_files = Callback::from(move |files: Vec<File>| {
        let setter = setter.clone();
        spawn_local(async move {
            let mut faults = Vec::new();
            for file in files {
                if let Some(picture) = scaled(&file, section).await {
                    store::edit(|project| project.report.pictures.push(picture));
                    ui::announce(&t!("report-picture-added"));
                } else {
                    faults.push(msg!("report-picture-unreadable", name = file.name()));
                }
            }
            setter.set(faults);
        });
    });
    html! {
        <>
            <div class="row">{ file_picker(t!("report-add-picture"), "image/*", true, on_files) }</div>
            for fault in faults.iter() { { ui::error(fault) } }
        </>
    }
}

async fn scaled(file: &File, section: Section) -> Option<Picture> {
    let address = Url::create_object_url_with_blob(file).ok()?;
    let canvas = drawn(&address, PICTURE_SIDE).await;
    Url::revoke_object_url(&address).ok();
    let canvas = canvas?;
    let data = canvas.to_data_url_with_type_and_encoder_options("image/jpeg", &JPEG_QUALITY.into());
    let jpeg = data.ok()?.strip_prefix("data:image/jpeg;base64,")?.to_owned();
    let (width, height) = (canvas.width(), canvas.height());
    Some(Picture { section, caption: String::new(), width, height, jpeg })
}

/// PNG is the one format that the docx library takes.
pub async fn png(picture: &Picture) -> Option<Png> {
    let canvas = drawn(&source(picture), 2 * SIDE_ON_PAPER).await?;
    let bytes = STANDARD.decode(canvas.to_data_url().ok()?.split_once(',')?.1).ok()?;
    let (width, height) = fitted(picture.width, picture.height, SIDE_ON_PAPER);
    Some(Png { bytes, width, height })
}

/// On white, since a JPEG would turn a drawing's clear background black.
async fn drawn(address: &str, longest: u32) -> Option<HtmlCanvasElement> {
    let image = HtmlImageElement::new().ok()?;
    image.set_src(address);
    JsFuture::from(image.decode()).await.ok()?;
    let (width, height) = fitted(image.natural_width(), image.natural_height(), longest);
    let canvas: HtmlCanvasElement =
        host::document().create_element("canvas").ok()?.unchecked_into();
    canvas.set_width(width);
    canvas.set_height(height);
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    let (width, height) = (width.into(), height.into());
    context.set_fill_style_str("white");
    context.fill_rect(0.0, 0.0, width, height);
    js_sys::Reflect::set(&context, &"imageSmoothingQuality".into(), &"high".into()).ok()?;
    context
        .draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width, height)
        .ok()?;
    Some(canvas)
}

fn fitted(width: u32, height: u32, longest: u32) -> (u32, u32) {
    let scale = (f64::from(longest) / f64::from(width.max(height))).min(1.0);
    let side = |length: u32| ((f64::from(length) * scale).round() as u32).max(1);
    (side(width), side(height))
}
