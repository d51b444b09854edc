//! `keyon export`: writes a bank, a song file or audio.

mod arguments;
mod values;

use std::path::Path;

use clap::Args;
use clap::error::ErrorKind;
use keyon_formats::export::{Batch, ExportRequest, Report};
use keyon_formats::format::ExportFormat;
use keyon_formats::import::Choice;
use keyon_formats::{Error, ExportError, Sink};

use super::error::CliError;
use super::input::{open, print_remarks};
use super::progress::run_with_bar;
use crate::platform::desktop::files::Disk;
use arguments::UsageError;

pub use arguments::{ExportArguments, LoopFlag, rate_parser};

pub fn run(arguments: &ExportArguments) -> Result<(), CliError> {
    let ExportArguments { input, output, .. } = arguments;
    let format = arguments.format().map_err(with_usage)?;
    let options = arguments.options();
    if Disk.is_same_file(&input.file, output) {
        return Err(Error::Export { path: output.clone(), source: ExportError::ReplacesInput }.into());
    }

    let source = open(&input.file)?;
    print_remarks(&input.file, source.remarks());
    let choice = input.choice().unwrap_or(default_choice(format, options.batch));
    let request = ExportRequest {
        compiled: source.compile_within(choice, format.console_limits(options.container))?,
        recording: source.recording().cloned(),
        origin: input.file.clone(),
        format,
        options,
        direction: arguments.direction.direction(),
        path: output.clone(),
    };

    let report = run_with_bar(request.start(Disk))?;
    print_report(&report, output);
    Ok(())
}

/// Makes the error look like those that clap finds itself.
fn with_usage(error: UsageError) -> CliError {
    let mut command = ExportArguments::augment_args(clap::Command::new("keyon export"));
    CliError::Usage(command.error(ErrorKind::ArgumentConflict, error))
}

/// What is exported when no song or sound is named.
fn default_choice(format: ExportFormat, batch: Batch) -> Choice<'static> {
    if format.is_bank() {
        Choice::All
    } else if batch.is_every_sound {
        Choice::EverySound
    } else if batch.variants.is_some() {
        Choice::FirstSound
    } else {
        Choice::First
    }
}

pub fn print_report(report: &Report, output: &Path) {
    match report {
        Report::File { .. } => eprintln!("{}: {report}", output.display()),
        Report::Audio(files) => {
            for file in files {
                eprintln!("{}: {file}", file.path.display());
            }
        }
    }
}
