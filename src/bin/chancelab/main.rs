//! The `chancelab` command.

mod arguments;
mod help;
mod printing;

use arguments::Arguments;
use chancelab_core::model::Error;
use chancelab_core::text::set_language;
use clap::{CommandFactory, FromArgMatches};
use indicatif::{ProgressBar, ProgressStyle};
use jobs::{Failure, Finding, Job, find};
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;
use std::time::Duration;

const PROGRESS_STEPS: f64 = 1000.0;

fn main() -> ExitCode {
    let games = help::games();
    let command =
        Arguments::command().after_help(&games).mut_subcommands(|job| job.after_help(&games));
    let arguments =
        Arguments::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit());
    set_language(arguments.language());
    let printed = arguments.job().and_then(|job| {
        let assumptions = job.assumptions();
        run(job).map(|finding| match arguments.json {
            true => format!("{:#}\n", finding.to_value()),
            false => printing::for_people(&finding, &assumptions),
        })
    });
    let failure = match printed.map(|text| io::stdout().write_all(text.as_bytes())) {
        Err(error) => Failure::from(error).to_string(),
        // A reader such as `head` has simply had enough.
        Ok(Err(error)) if error.kind() != ErrorKind::BrokenPipe => error.to_string(),
        Ok(_) => return ExitCode::SUCCESS,
    };
    eprintln!("chancelab: {failure}");
    ExitCode::FAILURE
}

/// The bar shows only on a terminal, and only once a run has lasted a moment.
fn run(job: Job) -> Result<Finding, Error> {
    let style = ProgressStyle::with_template("{wide_bar} {percent}% {eta}");
    let bar = ProgressBar::new(PROGRESS_STEPS as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let finding = find(job, &|share| {
        if bar.elapsed() > Duration::from_millis(500) {
            bar.set_position((share * PROGRESS_STEPS) as u64);
        }
    });
    bar.finish_and_clear();
    finding
}
