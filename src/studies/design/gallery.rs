//! The games to start from. They come from a worker, so that the page need not hold them.

use crate::engine::{Engine, Task};
use crate::games::{self, gallery_blurb, gallery_in};
use crate::model::{Error, Setup};
use crate::text::{Language, Message};
use serde::{Deserialize, Serialize};

/// Given the built-in games as the student has set them. Those that the rules can say come first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gallery(pub Vec<Setup>, pub Language);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub text: String,
    pub blurb: Message,
    /// For a built-in game, whose text is in no particular language.
    pub title: Option<Message>,
}

impl Task for Gallery {
    type Output = Vec<Sample>;

    fn run(self, _: &mut Engine) -> Result<Vec<Sample>, Error> {
        let built_in = self.0.iter().filter_map(|setup| {
            let game = games::define(setup).ok()?;
            game.in_rules().map(|(text, blurb)| Sample { text, blurb, title: Some(game.title()) })
        });
        let sample = |&(id, text): &(_, &str)| Sample {
            text: text.into(),
            blurb: gallery_blurb(id),
            title: None,
        };
        Ok(built_in.chain(gallery_in(self.1).iter().map(sample)).collect())
    }
}
