//! The command line.

mod build;
mod check;
mod dump;
mod export;
mod import;
#[cfg(feature = "editor")]
mod play;
mod progress;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{Args, Parser, Subcommand};

use keyon_formats::Failure;
use keyon_formats::import::Choice;

/// A tracker for chip-style game music. With no command, it opens the editor.
#[derive(Parser)]
#[command(name = "keyon", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The project to edit, or a file to import
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a song or a sound without a window
    Play(Chosen),
    /// Write a bank (.kob), audio (.wav, .ogg), MIDI (.mid), or a VGS song (.bgm) or effect (.pcm)
    Export(export::Export),
    /// Turn another program's file into a project
    Import(import::Import),
    /// Write all that a game needs: the bank, audio, a manifest and constants
    Build(build::Build),
    /// List one pass of a song's or a sound's records, each with its time in seconds
    Dump(Chosen),
    /// List a file's problems, each with its place
    Check {
        /// A project (.keyon), a bank (.kob), MIDI, MML, a VGS song, an sfxr sound or a recording
        file: PathBuf,
    },
}

#[derive(Args)]
struct Chosen {
    /// A project (.keyon), a bank (.kob), MIDI, MML, a VGS song, an sfxr sound or a recording
    file: PathBuf,
    /// Which song [default: the first, or else the first sound; a .kob export gets all]
    #[arg(long, value_name = "NAME")]
    song: Option<String>,
    /// Which sound
    #[arg(long, value_name = "NAME", conflicts_with = "song")]
    sound: Option<String>,
}

impl Chosen {
    fn choice_or<'a>(&'a self, default: Choice<'a>) -> Choice<'a> {
        self.song.as_deref().map(Choice::Song).or(self.sound.as_deref().map(Choice::Sound)).unwrap_or(default)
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
        Some(Command::Import(import)) => import.run(),
        Some(Command::Build(build)) => build.run(),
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

fn report_remarks(path: &std::path::Path, remarks: &[String]) {
    remarks.iter().for_each(|remark| eprintln!("{}: {remark}", path.display()));
}
