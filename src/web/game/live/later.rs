//! Holds a part of the table back: so that scores do not give away an outcome that is still on
//! its way, and so that no frame has to draw everything.

use crate::host;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct LaterProps {
    /// When this changes, what was shown stays for `delay` milliseconds, unless nothing moves.
    pub stamp: String,
    /// By default, only until it can have a frame to itself.
    #[prop_or(1)]
    pub delay: usize,
    pub children: Html,
}

#[derive(Default)]
struct Held {
    stamp: Option<String>,
    shown: Html,
    timers: u32,
    /// Each timer lets the latest through, so that quick presses cannot hold it back for ever.
    is_due: bool,
    /// Timers that end meanwhile share that frame.
    awaits_frame: bool,
}

impl Held {
    fn come_due(&mut self) {
        (self.timers, self.is_due, self.awaits_frame) = (self.timers - 1, true, false);
    }
}

#[component]
pub fn Later(LaterProps { stamp, delay, children }: &LaterProps) -> Html {
    let (shared, redraw) = (use_mut_ref(Held::default), use_force_update());
    let held = &mut *shared.borrow_mut();
    if held.stamp.replace(stamp.clone()).is_some_and(|old| old != *stamp)
        && *delay > 0
        && super::is_moving()
    {
        held.timers += 1;
        let (shared, delay) = (shared.clone(), *delay as i32);
        spawn_local(async move {
            host::sleep(delay).await;
            if std::mem::replace(&mut shared.borrow_mut().awaits_frame, true) {
                return shared.borrow_mut().timers -= 1;
            }
            host::own_frame().await;
            shared.borrow_mut().come_due();
            redraw.force_update();
        });
    }
    if std::mem::take(&mut held.is_due) || held.timers == 0 {
        held.shown = children.clone();
    }
    held.shown.clone()
}
