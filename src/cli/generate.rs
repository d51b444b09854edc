//! `keyon generate`: runs the sound generators, for placeholders in bulk.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use keyon_bank::limits;
use keyon_design::{Previewer, SoundKind};
use keyon_formats::export::{Batch, Direction, ExportOptions, ExportRequest};
use keyon_formats::file_name;
use keyon_formats::format::{ExportFormat, export_format_of};
use keyon_project::compile::compile_project;
use keyon_project::file::EXTENSION;
use keyon_project::{Name, Project};

use super::error::CliError;
use super::export::print_report;
use super::import::{print_names, write_project};
use super::progress::run_with_bar;
use crate::platform::desktop::files::Disk;

#[derive(Args)]
pub struct GenerateArguments {
    /// The kinds of sound [default: all]
    #[arg(value_name = "KIND", value_parser = kind_parser(), ignore_case = true)]
    kinds: Vec<SoundKind>,
    /// A project (.keyon), a bank (.kob), or audio such as OUT.wav, which becomes OUT-NAME.wav for each sound
    #[arg(short, long, value_name = "OUT", value_parser = parse_output)]
    output: Output,
    /// How many of each kind
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    count: u16,
    /// The same seed gives the same sounds
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
}

#[derive(Clone)]
struct Output {
    path: PathBuf,
    /// What is exported, unless it is a project that is written.
    format: Option<ExportFormat>,
}

#[derive(Debug, thiserror::Error)]
#[error("it must end in .{EXTENSION}, .kob, .wav, .ogg or .flac")]
struct NotForSounds;

fn parse_output(text: &str) -> Result<Output, NotForSounds> {
    let path = PathBuf::from(text);
    let format = export_format_of(&path).filter(|format| format.holds_sounds());
    if format.is_some() || file_name::extension(&path) == EXTENSION {
        Ok(Output { path, format })
    } else {
        Err(NotForSounds)
    }
}

fn kind_parser() -> impl TypedValueParser<Value = SoundKind> {
    PossibleValuesParser::new(SoundKind::ALL.map(SoundKind::name)).map(|name| {
        let is_named = |kind: &SoundKind| kind.name().eq_ignore_ascii_case(&name);
        SoundKind::ALL.into_iter().find(is_named).expect("the parser takes only these names")
    })
}

pub fn run(arguments: &GenerateArguments) -> Result<(), CliError> {
    let project = generate(arguments)?;
    let Output { path, format } = &arguments.output;
    let Some(format) = *format else {
        write_project(&project, None, path, path)?;
        print_names(&project, path);
        return Ok(());
    };

    let batch = Batch { is_every_sound: !format.is_bank(), ..Batch::default() };
    let request = ExportRequest {
        compiled: compile_project(&project).expect("only songs can fail to compile"),
        recording: None,
        origin: path.clone(),
        format,
        options: ExportOptions { batch, ..ExportOptions::default() },
        direction: Direction::default(),
        path: path.clone(),
    };
    print_report(&run_with_bar(request.start(Disk))?, path);
    Ok(())
}

/// A sound depends only on its kind, its number and the seed, so asking for more leaves the first ones as they were.
fn generate(arguments: &GenerateArguments) -> Result<Project, CliError> {
    let is_wanted = |kind: &SoundKind| arguments.kinds.is_empty() || arguments.kinds.contains(kind);
    let kinds: Vec<SoundKind> = SoundKind::ALL.into_iter().filter(is_wanted).collect();
    let count = kinds.len() * usize::from(arguments.count);
    if count > limits::SOUNDS {
        return Err(CliError::TooManySounds { count });
    }

    let mut project = Project::default();
    let mut previewer = Previewer::default();
    for kind in kinds {
        for number in 1..=arguments.count {
            let seed = (u64::from(arguments.seed) << u16::BITS) + u64::from(number);
            let sound = kind.sound(seed, &project, &mut previewer);
            project.sounds.insert(Name::from_any(&format!("{}-{number}", kind.name())), sound.into());
        }
    }
    Ok(project)
}
