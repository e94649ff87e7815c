//! The course site that launched a SCORM package: see www/course.js.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = chancelabCourse)]
extern "C" {
    /// Empty unless a course site says who is working.
    pub fn learner() -> String;

    #[wasm_bindgen(js_name = isListening)]
    pub fn is_listening() -> bool;

    pub fn report(done: usize, all: usize);

    pub fn visit(part: &str, all: usize);
}
