//! The pad on which a distribution is sketched, by dragging or with the arrow keys.

use crate::ui;
use chancelab_core::t;
use chancelab_core::text::Message;
use chart::Prediction;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

const KEY_STEP: i32 = 10;
/// About how many letters fit side by side under the bars, on a phone.
const LETTERS_ACROSS: usize = 44;

#[derive(PartialEq, Properties)]
pub struct SketchProps {
    pub prediction: Prediction,
    pub variable: Message,
    pub on_draw: Callback<Prediction>,
    pub on_done: Callback<()>,
    pub on_cancel: Callback<()>,
}

#[derive(Default)]
struct Hand {
    drawn: Prediction,
    /// The bar that the keys change.
    bar: usize,
    /// While dragging: the bar and the height that the pointer was last at.
    last: Option<(usize, i32)>,
}

impl Hand {
    fn set(&mut self, bar: usize, height: i32) {
        self.bar = bar;
        self.drawn.bars[bar].height = height.clamp(0, Prediction::TALLEST.into()) as u8;
    }

    /// A quick stroke passes over bars without an event on each.
    fn drag_to(&mut self, bar: usize, height: i32) {
        let (from, was) = self.last.replace((bar, height)).unwrap_or((bar, height));
        for between in from.min(bar) + 1..from.max(bar) {
            let part = between.abs_diff(from) as i32;
            self.set(between, was + (height - was) * part / bar.abs_diff(from) as i32);
        }
        self.set(bar, height);
    }

    fn press(&mut self, key: &str) -> bool {
        let (last, height) =
            (self.drawn.bars.len() - 1, i32::from(self.drawn.bars[self.bar].height));
        match key {
            "ArrowLeft" => self.bar = self.bar.saturating_sub(1),
            "ArrowRight" => self.bar = last.min(self.bar + 1),
            "Home" => self.bar = 0,
            "End" => self.bar = last,
            "ArrowUp" => self.set(self.bar, height + KEY_STEP),
            "ArrowDown" => self.set(self.bar, height - KEY_STEP),
            _ => return false,
        }
        true
    }
}

#[component]
pub fn Sketch(props: &SketchProps) -> Html {
    let (hand, pad, redraw) = (use_mut_ref(Hand::default), use_node_ref(), use_force_update());
    use_memo(props.prediction.clone(), |given| {
        let bar = hand.borrow().bar.min(given.bars.len() - 1);
        hand.replace(Hand { drawn: given.clone(), bar, last: None });
    });
    let on_event = {
        let (hand, pad, on_draw) = (hand.clone(), pad.clone(), props.on_draw.clone());
        Callback::from(move |event: Event| {
            if pad.cast().is_some_and(|pad| follow(&mut hand.borrow_mut(), &pad, &event)) {
                on_draw.emit(hand.borrow().drawn.clone());
                redraw.force_update();
            }
        })
    };
    let on_pointer = on_event.reform(|event: PointerEvent| Event::from(event));
    let Hand { drawn, bar: current, .. } = &*hand.borrow();
    let labels: Vec<_> = drawn.bars.iter().map(|bar| bar.label.to_string()).collect();
    let widest = labels.iter().map(|label| label.chars().count()).max().unwrap_or(1);
    let every = (labels.len() * widest).div_ceil(LETTERS_ACROSS).max(1);
    let share = Message::percent(drawn.shares()[*current], 0);
    let reading = t!("predict-reading", value = &labels[*current], share = share);
    html! {
        <section class="card stack sketch">
            <h2>{ t!("predict-title", variable = &props.variable) }</h2>
            <p>{ t!("predict-how") }</p>
            <div>
                <div class="sketch-pad" ref={pad} role="slider" tabindex="0" aria-orientation="vertical"
                    aria-label={t!("predict-pad")} aria-valuetext={reading.clone()}
                    aria-valuenow={drawn.bars[*current].height.to_string()}
                    onpointerdown={&on_pointer} onpointermove={on_pointer}
                    onkeydown={on_event.reform(|event: KeyboardEvent| Event::from(event))}>
                    for (place, bar) in drawn.bars.iter().enumerate() {
                        <div class={(place == *current).then_some("current")}
                            style={format!("--height:{}%", bar.height)} />
                    }
                </div>
                <div class="sketch-axis" aria-hidden="true">
                    for (place, label) in labels.iter().enumerate() {
                        <div>if place % every == every / 2 { <span>{ label }</span> }</div>
                    }
                </div>
            </div>
            <div class="row">
                { ui::primary(!drawn.is_blank(), t!("predict-done"), props.on_done.clone()) }
                { ui::button(t!("predict-cancel"), props.on_cancel.clone()) }
                <span class="hint" aria-hidden="true">{ reading }</span>
            </div>
        </section>
    }
}

/// Whether the event changed anything.
fn follow(hand: &mut Hand, pad: &Element, event: &Event) -> bool {
    if let Some(key) = event.dyn_ref::<KeyboardEvent>() {
        let is_used = hand.press(&key.key());
        if is_used {
            event.prevent_default();
        }
        return is_used;
    }
    let pointer: &PointerEvent = event.unchecked_ref();
    if event.type_() == "pointerdown" {
        hand.last = None;
        pad.set_pointer_capture(pointer.pointer_id()).ok();
    } else if !pad.has_pointer_capture(pointer.pointer_id()) {
        return false;
    }
    let (area, bars) = (pad.get_bounding_client_rect(), hand.drawn.bars.len());
    let across = (f64::from(pointer.client_x()) - area.left()) / area.width();
    let up = (area.bottom() - f64::from(pointer.client_y())) / area.height();
    let height = (up * f64::from(Prediction::TALLEST)).round() as i32;
    hand.drag_to(((across * bars as f64) as usize).min(bars - 1), height);
    true
}
