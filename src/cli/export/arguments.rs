//! The arguments of `keyon export`, and the format and the options that they come to.

use std::path::PathBuf;

use clap::builder::RangedI64ValueParser;
use clap::{Args, ValueEnum, value_parser};
use keyon_bank::limits::SAMPLE_RATES;
use keyon_formats::export::{Batch, ExportLength, ExportOptions, SpatialPlacement};
use keyon_formats::file_name;
use keyon_formats::format::vgs::Container;
use keyon_formats::format::{AudioSpec, BitDepth, ExportFormat, export_format_of, export_formats};

use super::values::{parse_depth, parse_fade, parse_lufs, parse_orbit, parse_position, parse_seconds};
use crate::cli::direction::DirectionArguments;
use crate::cli::input::InputArguments;

#[derive(Args)]
pub struct ExportArguments {
    #[command(flatten)]
    pub input: InputArguments,
    /// The file to write; its extension picks the format
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// Frames a second, 8000 to 192000 [default: 48000]
    #[arg(long, value_name = "HZ")]
    #[arg(value_parser = rate_parser())]
    rate: Option<u32>,
    /// 16, 24, or 32 for float [default: 16]
    #[arg(long, value_parser = parse_depth)]
    bits: Option<BitDepth>,
    /// For .ogg, from 0 for the smallest file to 10 for the best sound [default: 6]
    #[arg(long, value_parser = value_parser!(u8).range(..=i64::from(AudioSpec::BEST_QUALITY)))]
    quality: Option<u8>,
    /// One channel, the mean of left and right
    #[arg(long)]
    mono: bool,
    /// Exactly this long, following the loop or padded with silence, with no loop points
    #[arg(long, value_name = "S", value_parser = parse_seconds, allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// Just the loop, or the intro and the loop as OUT-intro and OUT-loop
    #[arg(long = "loop", value_enum, ignore_case = true, conflicts_with_all = ["seconds", "passes"])]
    loop_part: Option<LoopFlag>,
    /// The intro and this many passes of the loop, and then a fade
    #[arg(long, value_name = "N", conflicts_with = "seconds", value_parser = value_parser!(u32).range(1..))]
    passes: Option<u32>,
    /// The length of that fade [default: 5]
    #[arg(long, value_name = "S", requires = "passes", value_parser = parse_fade, allow_negative_numbers = true)]
    fade: Option<f64>,
    /// A file for each channel, as OUT-CHANNEL, all equally long
    #[arg(long, conflicts_with_all = ["sound", "variants", "every_sound"])]
    stems: bool,
    /// Bring the loudness to this, such as -16
    #[arg(long, value_name = "LUFS", value_parser = parse_lufs, allow_negative_numbers = true)]
    lufs: Option<f64>,
    /// Place it for headphones, in metres: right, up and ahead
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_position, allow_hyphen_values = true)]
    at: Option<SpatialPlacement>,
    /// Circle the head at 1 m, from ahead to the right; to the left if negative
    #[arg(long, value_name = "TURNS_PER_SECOND", conflicts_with = "at")]
    #[arg(value_parser = parse_orbit, allow_negative_numbers = true)]
    orbit: Option<SpatialPlacement>,
    /// Write this many variants of a sound, as OUT-1.wav and so on
    #[arg(long, value_name = "N", conflicts_with = "song")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(Batch::MOST_VARIANTS)))]
    variants: Option<u32>,
    /// Picks another set of variants [default: 0]
    #[arg(long, requires = "variants")]
    seed: Option<u32>,
    /// Write every sound, as OUT-NAME.wav
    #[arg(long, conflicts_with_all = ["song", "sound"])]
    every_sound: bool,
    /// For a .bgm song [default: classic]
    #[arg(long, value_enum, ignore_case = true)]
    container: Option<ContainerFlag>,
    #[command(flatten)]
    pub direction: DirectionArguments,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum LoopFlag {
    Only,
    Split,
}

#[derive(Clone, Copy, ValueEnum)]
enum ContainerFlag {
    /// For VGS mk-II SR and vgs-bgm-decoder
    Classic,
    /// For VGS-Zero
    V,
}

/// Why the arguments do not go with the name of the output.
#[derive(Debug, thiserror::Error)]
pub enum UsageError {
    #[error("{output} must end in {}", list_every_extension())]
    UnknownExtension { output: PathBuf },
    #[error("--enter needs --seconds, as the file then has no loop to end with")]
    ChangeWithoutLength,
    #[error("{flag} applies to {}, not to .{extension}", applies_to.join(", "))]
    FlagDoesNotApply { flag: &'static str, applies_to: Vec<String>, extension: String },
}

/// A flag that only some formats take.
struct FormatFlag {
    name: &'static str,
    is_given: bool,
    applies_to: fn(ExportFormat) -> bool,
}

impl ExportArguments {
    /// The format that the output's extension picks, if every flag that is given applies to it.
    pub fn format(&self) -> Result<ExportFormat, UsageError> {
        let Some(format) = export_format_of(&self.output) else {
            return Err(UsageError::UnknownExtension { output: self.output.clone() });
        };
        for FormatFlag { name, is_given, applies_to } in self.format_flags() {
            if is_given && !applies_to(format) {
                return Err(UsageError::FlagDoesNotApply {
                    flag: name,
                    applies_to: extensions_where(applies_to),
                    extension: file_name::extension(&self.output),
                });
            }
        }
        if !self.direction.enter.is_empty() && self.seconds.is_none() {
            return Err(UsageError::ChangeWithoutLength);
        }
        Ok(format)
    }

    fn format_flags(&self) -> Vec<FormatFlag> {
        let flag = |name, is_given, applies_to| FormatFlag { name, is_given, applies_to };
        vec![
            flag("--rate", self.rate.is_some(), ExportFormat::has_choice_of_rate),
            flag("--bits", self.bits.is_some(), ExportFormat::has_bit_depths),
            flag("--bits 32", self.bits == Some(BitDepth::Float32), ExportFormat::has_floats),
            flag("--quality", self.quality.is_some(), ExportFormat::has_quality),
            flag("--mono", self.mono, ExportFormat::has_choice_of_rate),
            flag("--at", self.at.is_some(), ExportFormat::has_choice_of_rate),
            flag("--orbit", self.orbit.is_some(), ExportFormat::has_choice_of_rate),
            flag("--seconds", self.seconds.is_some(), ExportFormat::is_audio),
            flag("--loop", self.loop_part.is_some(), ExportFormat::is_audio),
            flag("--passes", self.passes.is_some(), ExportFormat::is_audio),
            flag("--stems", self.stems, ExportFormat::is_audio),
            flag("--lufs", self.lufs.is_some(), ExportFormat::is_audio),
            flag("--variants", self.variants.is_some(), ExportFormat::is_audio),
            flag("--section", self.direction.section.is_some(), ExportFormat::is_audio),
            flag("--enter", !self.direction.enter.is_empty(), ExportFormat::is_audio),
            flag("--layer", !self.direction.layer.is_empty(), ExportFormat::is_audio),
            flag("--every-sound", self.every_sound, ExportFormat::is_audio),
            flag("--sound", self.input.sound.is_some(), ExportFormat::holds_sounds),
            flag("--container", self.container.is_some(), ExportFormat::has_containers),
        ]
    }

    pub fn options(&self) -> ExportOptions {
        let usual = AudioSpec::default();
        ExportOptions {
            spec: AudioSpec {
                rate_hz: self.rate.unwrap_or(usual.rate_hz),
                depth: self.bits.unwrap_or(usual.depth),
                is_mono: self.mono,
                quality: self.quality.unwrap_or(usual.quality),
            },
            length: self.length(),
            lufs: self.lufs,
            stems: self.stems,
            placement: self.at.or(self.orbit),
            batch: Batch { is_every_sound: self.every_sound, variants: self.variants, seed: self.seed.unwrap_or(0) },
            container: match self.container {
                None | Some(ContainerFlag::Classic) => Container::Classic,
                Some(ContainerFlag::V) => Container::V,
            },
            ..ExportOptions::default()
        }
    }

    fn length(&self) -> ExportLength {
        if let Some(seconds) = self.seconds {
            return ExportLength::Seconds(seconds);
        }
        if let Some(count) = self.passes {
            let fade_seconds = self.fade.unwrap_or(ExportLength::USUAL_FADE_SECONDS);
            return ExportLength::Passes { count, fade_seconds };
        }
        match self.loop_part {
            Some(LoopFlag::Only) => ExportLength::LoopOnly,
            Some(LoopFlag::Split) => ExportLength::Split,
            None => ExportLength::Whole,
        }
    }
}

/// The usual extension of each format that passes a test, with its dot.
fn extensions_where(passes: fn(ExportFormat) -> bool) -> Vec<String> {
    let formats = export_formats().filter(|&format| passes(format));
    formats.map(|format| format!(".{}", format.extension())).collect()
}

/// A list such as `.kob, .wav or .ogg`.
fn list_every_extension() -> String {
    let mut extensions = extensions_where(|_| true);
    let last = extensions.pop().unwrap_or_default();
    format!("{} or {last}", extensions.join(", "))
}

pub fn rate_parser() -> RangedI64ValueParser<u32> {
    value_parser!(u32).range(i64::from(*SAMPLE_RATES.start())..=i64::from(*SAMPLE_RATES.end()))
}
