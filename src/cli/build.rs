//! `keyon build`: writes all that a game needs, once or whenever the project is saved.

use std::path::PathBuf;
use std::thread::sleep;
use std::time::Duration;

use clap::{Args, ValueEnum};
use keyon_formats::Error;
use keyon_formats::export::build::{BuildCache, BuildRequest};
use keyon_formats::format::Imported;
use keyon_formats::import::Choice;
use keyon_project::BuildFormat;

use super::error::CliError;
use super::input::{open, print_remarks};
use super::progress::run_with_bar;
use crate::platform::desktop::files::{self, Disk};

const WATCH_INTERVAL: Duration = Duration::from_millis(150);
/// The wait after a file could not be written, as when a game holds it open.
const RETRY_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Args)]
pub struct BuildArguments {
    /// The project
    file: PathBuf,
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The formats of the audio, with commas between them [default: the project's, at first wav]
    #[arg(long, value_enum, value_delimiter = ',', ignore_case = true)]
    format: Option<Vec<BuildFormatFlag>>,
    /// Build again whenever the project is saved, until Ctrl+C
    #[arg(long)]
    watch: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum BuildFormatFlag {
    Wav,
    Ogg,
}

impl BuildFormatFlag {
    fn format(self) -> BuildFormat {
        match self {
            Self::Wav => BuildFormat::Wav,
            Self::Ogg => BuildFormat::Ogg,
        }
    }
}

pub fn run(arguments: &BuildArguments) -> Result<(), CliError> {
    if arguments.watch { watch(arguments) } else { build(arguments, &mut BuildCache::default()) }
}

/// Compares the file's content, as editors save by renaming and clocks are coarse.
fn watch(arguments: &BuildArguments) -> ! {
    let read_project = || files::read(&arguments.file).map_err(|error| error.kind());
    let mut cache = BuildCache::default();
    let mut last_built = None;
    let mut last_seen = read_project();
    loop {
        let current = read_project();
        // A save that is under way is waited out.
        let has_settled = current == last_seen;
        if has_settled && last_built.as_ref() != Some(&current) {
            build_until_written(arguments, &mut cache);
            last_built = Some(current.clone());
        }
        last_seen = current;
        sleep(WATCH_INTERVAL);
    }
}

/// Builds, and tries again for as long as the only trouble is a file that cannot be written.
fn build_until_written(arguments: &BuildArguments, cache: &mut BuildCache) {
    let mut last_message = String::new();
    while let Err(error) = build(arguments, cache) {
        if !matches!(error, CliError::Formats(Error::Write { .. } | Error::CreateFolder { .. })) {
            eprintln!("{error}");
            return;
        }
        let message = format!("{error}; trying again");
        if message != last_message {
            eprintln!("{message}");
            last_message = message;
        }
        sleep(RETRY_INTERVAL);
    }
}

fn build(arguments: &BuildArguments, cache: &mut BuildCache) -> Result<(), CliError> {
    let source = open(&arguments.file)?;
    let Imported { mut project, remarks } = source.import()?;
    print_remarks(&arguments.file, &remarks);
    if let Some(flags) = &arguments.format {
        project.build.formats = flags.iter().map(|flag| flag.format()).collect();
    }
    let bank = source.compile(Choice::All)?.bank;
    let songs = bank.songs.len();
    let sounds = bank.sounds.len();

    let request = BuildRequest { project, bank, origin: source.path, folder: arguments.output.clone() };
    let warnings = run_with_bar(request.start_with_cache(Disk, cache))?;

    print_remarks(&arguments.file, &warnings);
    eprintln!("{}: built; songs: {songs}, sounds: {sounds}", arguments.output.display());
    Ok(())
}
