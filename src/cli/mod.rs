//! The command line.

mod check;
mod dump;
mod export;
#[cfg(feature = "editor")]
mod play;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{Args, Parser, Subcommand};

use crate::failure::Failure;
use crate::source::Songs;

/// A tracker for chip-style game music. With no command, it opens the editor.
#[derive(Parser)]
#[command(name = "keyon", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The project to edit
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a song without a window
    Play(OneSong),
    /// Write a bank (.kob) or audio (.wav)
    Export(export::Export),
    /// List one pass of a song's records, each with its time in seconds
    Dump(OneSong),
    /// List a file's problems, each with its place
    Check {
        /// A project (.keyon) or a bank (.kob)
        file: PathBuf,
    },
}

#[derive(Args)]
struct OneSong {
    /// A project (.keyon) or a bank (.kob)
    file: PathBuf,
    /// Which song [default: the first; a .kob export gets all]
    #[arg(long, value_name = "NAME")]
    song: Option<String>,
}

impl OneSong {
    fn songs_or<'a>(&'a self, default: Songs<'a>) -> Songs<'a> {
        self.song.as_deref().map_or(default, Songs::Named)
    }
}

pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        Some(Command::Export(export)) => match export.target() {
            Ok(target) => export.run(target),
            Err(usage) => export::Export::augment_args(clap::Command::new("keyon export"))
                .error(ErrorKind::ArgumentConflict, usage)
                .exit(),
        },
        Some(Command::Dump(song)) => dump::run(&song),
        Some(Command::Check { file }) => check::run(&file),
        #[cfg(feature = "editor")]
        Some(Command::Play(song)) => play::run(&song),
        #[cfg(feature = "editor")]
        None => crate::ui::run(arguments.file),
        #[cfg(not(feature = "editor"))]
        Some(Command::Play(_)) | None => {
            Err(Failure("this build has no window and no sound; build it with the `editor` feature".into()))
        }
    };
    outcome.map_or_else(
        |Failure(message)| {
            eprintln!("{message}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
