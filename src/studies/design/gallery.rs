//! The games to start from. They come from a worker, so that the page need not hold them.

use crate::engine::{Engine, Task};
use chancelab_core::model::Error;
use chancelab_core::text::{Language, Message};
use games::{gallery_in, gallery_labels};
use serde::{Deserialize, Serialize};

/// Each game of the gallery, with its group's heading.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gallery(pub Language);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub text: String,
    pub blurb: Message,
    pub group: Message,
}

impl Task for Gallery {
    type Output = Vec<Sample>;

    fn run(self, _: &mut Engine) -> Result<Vec<Sample>, Error> {
        let sample = |&(id, text): &(_, &str)| {
            let (group, blurb) = gallery_labels(id);
            Sample { text: text.into(), blurb, group }
        };
        Ok(gallery_in(self.0).iter().map(sample).collect())
    }
}
