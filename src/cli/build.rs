//! `keyon build`: writes all that a game needs, once or whenever the project is saved.

use std::path::PathBuf;
use std::sync::atomic::AtomicUsize;
use std::thread::{self, sleep};
use std::time::Duration;

use clap::{Args, ValueEnum};
use keyon_formats::export::build::{BuildCache, BuildRequest};
use keyon_formats::format::Imported;
use keyon_formats::import::Choice;
use keyon_formats::{Error, Job};
use keyon_project::{BuildEngine, BuildFormat, BuildLoop, BuildSettings};

use super::error::CliError;
use super::export::{LoopFlag, rate_parser};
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
    /// Frames a second, 8000 to 192000 [default: the project's, at first 48000]
    #[arg(long, value_name = "HZ", value_parser = rate_parser())]
    rate: Option<u32>,
    /// For a player that can only repeat a whole file: just the loop, or the intro and the loop as NAME-intro and NAME-loop
    #[arg(long = "loop", value_enum, ignore_case = true)]
    loop_part: Option<LoopFlag>,
    /// Also write import settings with which this engine loops exactly
    #[arg(long = "for", value_enum, value_name = "ENGINE", ignore_case = true, conflicts_with = "loop_part")]
    engine: Option<EngineFlag>,
    /// Also write each section of a song as a file
    #[arg(long)]
    sections: bool,
    /// Also write each layer of a song as a file, and the channels in none as one more
    #[arg(long)]
    layers: bool,
    /// Remove the files that the last build's manifest lists and this one does not
    #[arg(long)]
    clean: bool,
    /// Build again whenever the project is saved, until Ctrl+C
    #[arg(long)]
    watch: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum BuildFormatFlag {
    Wav,
    Ogg,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineFlag {
    Godot,
}

impl BuildArguments {
    /// Lets the flags that are given take the place of the project's own settings.
    fn apply_to(&self, settings: &mut BuildSettings) {
        if let Some(flags) = &self.format {
            settings.formats = flags.iter().map(|flag| flag.format()).collect();
        }
        if let Some(rate_hz) = self.rate {
            settings.rate_hz = rate_hz as usize;
        }
        if let Some(flag) = self.loop_part {
            settings.engine = None;
            settings.loop_part = Some(match flag {
                LoopFlag::Only => BuildLoop::Only,
                LoopFlag::Split => BuildLoop::Split,
            });
        }
        if let Some(EngineFlag::Godot) = self.engine {
            settings.engine = Some(BuildEngine::Godot);
            settings.loop_part = None;
        }
        settings.has_sections |= self.sections;
        settings.has_layers |= self.layers;
        settings.cleans |= self.clean;
    }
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
    arguments.apply_to(&mut project.build);
    let bank = source.compile(Choice::All)?.bank;
    let songs = bank.songs.len();
    let sounds = bank.sounds.len();

    let request = BuildRequest { project, bank, origin: source.path, folder: arguments.output.clone() };
    render_on_all_cores(&request, cache);
    let warnings = run_with_bar(request.start_with_cache(Disk, cache))?;

    print_remarks(&arguments.file, &warnings);
    eprintln!("{}: built; songs: {songs}, sounds: {sounds}", arguments.output.display());
    Ok(())
}

/// Renders the audio into the folder and the cache, one song or sound on each core.
fn render_on_all_cores(request: &BuildRequest, cache: &mut BuildCache) {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let known = cache.clone();
    let next_item = AtomicUsize::new(0);
    let start = || request.start_rendering_ahead(Disk, &known, &next_item);

    thread::scope(|scope| {
        let others: Vec<_> = (1..cores).map(|_| scope.spawn(|| start().finish())).collect();
        cache.merge(run_with_bar(start()));
        for other in others {
            cache.merge(other.join().expect("rendering does not panic"));
        }
    });
}
