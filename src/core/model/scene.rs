use super::{Episode, Play};
use crate::text::Message;

type Branch = Box<dyn Fn(&Play, usize) -> Message>;
type Ending = Box<dyn Fn(&Play) -> Option<Message>>;

/// One roll, turn or round, to be drawn as a tree and worked out path by path.
pub struct Scene {
    /// "One roll".
    pub title: Message,
    pub episode: Episode,
    /// Names an outcome of the chance step that comes next. Like outcomes may share a name.
    pub branch: Branch,
    /// What has come of the scene, once it is over.
    pub ending: Ending,
}

impl Scene {
    pub fn new(
        title: Message,
        episode: Episode,
        ending: impl Fn(&Play) -> Option<Message> + 'static,
    ) -> Self {
        Self { title, episode, branch: Box::new(Play::label), ending: Box::new(ending) }
    }

    pub fn branching(self, branch: impl Fn(&Play, usize) -> Message + 'static) -> Self {
        Self { branch: Box::new(branch), ..self }
    }
}
