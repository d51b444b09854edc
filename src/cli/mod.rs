//! The command line. Each command has a module, with its arguments and what it does.

mod build;
mod check;
mod direction;
mod dump;
mod error;
mod export;
mod generate;
mod import;
mod input;
#[cfg(feature = "editor")]
mod play;
mod progress;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use keyon_formats::format::export_formats;

use direction::DirectionArguments;
use error::CliError;
use input::InputArguments;

/// A tracker for chip-style game music. With no command, it opens the editor.
#[derive(Parser)]
#[command(name = "keyon", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The project to edit, or a file to import
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<CliCommand>,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Play a song or a sound without a window
    Play {
        #[command(flatten)]
        input: InputArguments,
        #[command(flatten)]
        direction: DirectionArguments,
    },
    #[command(about = export_summary())]
    Export(export::ExportArguments),
    /// Turn another program's file into a project
    Import(import::ImportArguments),
    /// Make sound effects by chance, as placeholders
    Generate(generate::GenerateArguments),
    /// Write all that a game needs: the bank, audio, a manifest and constants
    Build(build::BuildArguments),
    /// List one pass of a song's or a sound's records, each with its time in seconds
    Dump(InputArguments),
    /// List a file's problems, each with its place
    Check {
        /// A project (.keyon), a bank (.kob), MIDI, MML, a VGS song, an sfxr sound or a recording
        file: PathBuf,
    },
}

fn export_summary() -> String {
    let extensions: Vec<_> = export_formats().map(|format| format!(".{}", format.extension())).collect();
    format!("Write a bank for a game, audio or another program's song: {}", extensions.join(", "))
}

/// Does what the program's arguments ask. The exit code is 1 after a failure, and 2 after wrong usage.
pub fn run() -> ExitCode {
    match run_command(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(CliError::Usage(error)) => error.exit(),
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run_command(arguments: Arguments) -> Result<(), CliError> {
    match arguments.command {
        Some(CliCommand::Export(export)) => export::run(&export),
        Some(CliCommand::Import(import)) => import::run(&import),
        Some(CliCommand::Generate(generate)) => generate::run(&generate),
        Some(CliCommand::Build(build)) => build::run(&build),
        Some(CliCommand::Dump(input)) => dump::run(&input),
        Some(CliCommand::Check { file }) => check::run(&file),
        #[cfg(feature = "editor")]
        Some(CliCommand::Play { input, direction }) => play::run(&input, &direction.direction()),
        #[cfg(feature = "editor")]
        None => Ok(crate::ui::desktop::run(arguments.file)?),
        #[cfg(not(feature = "editor"))]
        Some(CliCommand::Play { .. }) | None => Err(CliError::NoEditor),
    }
}
