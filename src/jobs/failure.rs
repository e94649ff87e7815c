use chancelab_core::model::Error;
use std::fmt;

/// Why a request was refused. `Display` names the cause.
#[derive(Clone, Debug)]
pub struct Failure(Error);

#[doc(hidden)]
impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.message().fmt(out)
    }
}

impl std::error::Error for Failure {}
