//! A game's equipment, drawn on the page and painted for a document.

use crate::designer::pictures;
use crate::host;
use language::syntax::Equipment;
use report::word::Image;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

/// All that the style sheet gives a drawing.
const PROPERTIES: [&str; 10] = [
    "fill",
    "stroke",
    "stroke-width",
    "stroke-dasharray",
    "opacity",
    "font-size",
    "font-weight",
    "font-family",
    "text-anchor",
    "display",
];
const WIDTH: f64 = 660.0;
const PIECE: f64 = 40.0;
const SPINNER: f64 = 130.0;
const RATIO: f64 = 2.5;

pub fn equipment(all: &[Equipment]) -> Html {
    html! { if !all.is_empty() { <div class="equipment">{ for all.iter().map(pictures::overview) }</div> } }
}

fn all_within(element: &Element, selector: &str) -> Vec<Element> {
    let Ok(found) = element.query_selector_all(selector) else { return Vec::new() };
    (0..found.length()).filter_map(|place| Some(found.item(place)?.unchecked_into())).collect()
}

/// A drawing that needs no style sheet.
fn standing_alone(drawing: &Element) -> Option<Element> {
    let copy: Element = drawing.clone_node_with_deep(true).ok()?.unchecked_into();
    let parts = |whole: &Element| [vec![whole.clone()], all_within(whole, "*")].concat();
    for (part, copy) in parts(drawing).iter().zip(parts(&copy)) {
        let style = host::window().get_computed_style(part).ok()??;
        let stated = PROPERTIES
            .map(|name| format!("{name}:{};", style.get_property_value(name).unwrap_or_default()));
        copy.set_attribute("style", &stated.concat()).ok()?;
    }
    Some(copy)
}

/// The equipment of the report that is on the page, in rows.
pub async fn painted_equipment() -> Option<Image> {
    let shown = host::document().query_selector(".on-paper .equipment").ok()??;
    let height = if all_within(&shown, ".spinner").is_empty() { PIECE } else { SPINNER };
    let (mut shapes, mut left, mut middle) = (String::new(), 2.0, 2.0 + height / 2.0);
    let (mut widest, mut bottom) = (0.0_f64, height + 4.0);
    for kind in all_within(&shown, ".pieces") {
        for part in all_within(&kind, "svg, small") {
            if part.tag_name() != "svg" {
                let times = part.inner_html().replace("&nbsp;", " ");
                shapes += &format!(
                    r#"<text x="{left}" y="{}" font-family="sans-serif">{times}</text>"#,
                    middle + 6.0
                );
                left += 9.0 * times.chars().count() as f64 + 8.0;
            } else {
                let size = if part.class_list().contains("spinner") { SPINNER } else { PIECE };
                if left + size + PIECE > WIDTH {
                    (left, middle, bottom) =
                        (2.0, bottom + 4.0 + height / 2.0, bottom + height + 6.0);
                }
                let (copy, top) = (standing_alone(&part)?, middle - size / 2.0);
                for (name, length) in [("x", left), ("y", top), ("width", size), ("height", size)] {
                    copy.set_attribute(name, &length.to_string()).ok()?;
                }
                shapes += &copy.outer_html().replace("&nbsp;", " ");
                left += size + 6.0;
            }
            widest = widest.max(left);
        }
        left += 16.0;
    }
    let (across, down) = (widest * RATIO, bottom * RATIO);
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" viewBox="0 0 {widest} {bottom}">{shapes}</svg>"#
    );
    let address = format!("data:image/svg+xml,{}", js_sys::encode_uri_component(&svg));
    let canvas = super::canvas::drawn(&address, across.max(down) as u32).await?;
    super::canvas::png_of(&canvas, (widest, bottom))
}
