//! Presses that each need a worker's answer are taken in order, so that none is lost.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::pin::Pin;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

type Press = Pin<Box<dyn Future<Output = ()>>>;

/// `None` stands for the press in hand.
#[derive(Clone, Default)]
pub struct Queue(Rc<RefCell<VecDeque<Option<Press>>>>);

#[hook]
pub fn use_queue() -> Queue {
    Queue(use_mut_ref(VecDeque::new))
}

impl Queue {
    pub fn push(&self, press: impl Future<Output = ()> + 'static) {
        let presses = self.0.clone();
        presses.borrow_mut().push_back(Some(Box::pin(press)));
        if presses.borrow().len() > 1 {
            return;
        }
        spawn_local(async move {
            let next = || presses.borrow_mut().front_mut()?.take();
            while let Some(press) = next() {
                press.await;
                presses.borrow_mut().pop_front();
            }
        });
    }
}
