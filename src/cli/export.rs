use std::path::PathBuf;

use clap::{Args, value_parser};
use keyon_engine::authoring::limits::SAMPLE_RATES;

use super::Chosen;
use crate::export::{AudioOptions, Batch, LONGEST_SECONDS, Target, convert, export};
use crate::failure::Failure;
use crate::files;
use crate::formats::vgs::{Container, eff};
use crate::formats::wav::{Depth, WavFormat};
use crate::source::{Choice, Source};

#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    input: Chosen,
    /// The file to write; its extension picks the format
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Frames a second, 8000 to 192000 [default: 48000]
    #[arg(long, value_name = "HZ")]
    #[arg(value_parser = value_parser!(u32).range(i64::from(*SAMPLE_RATES.start())..=i64::from(*SAMPLE_RATES.end())))]
    rate: Option<u32>,
    /// 16, 24, or 32 for float [default: 16]
    #[arg(long, value_parser = parse_depth)]
    bits: Option<Depth>,
    /// One channel, the mean of left and right
    #[arg(long)]
    mono: bool,
    /// Exactly this long, following the loop or padded with silence, with no loop points
    #[arg(long, value_name = "S", value_parser = parse_seconds, allow_negative_numbers = true)]
    seconds: Option<f64>,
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
    container: Option<Container>,
}

fn parse_depth(text: &str) -> Result<Depth, &'static str> {
    match text {
        "16" => Ok(Depth::Pcm16),
        "24" => Ok(Depth::Pcm24),
        "32" => Ok(Depth::Float32),
        _ => Err("it must be 16, 24 or 32"),
    }
}

fn parse_seconds(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= LONGEST_SECONDS);
    seconds.ok_or_else(|| format!("it must be above 0 and at most {LONGEST_SECONDS}, the limit of 2 hours"))
}

impl Export {
    /// An error here is one of usage.
    pub fn target(&self) -> Result<Target, String> {
        let extension = files::extension(&self.output);
        let (default, container) = (WavFormat::default(), self.container.unwrap_or_default());
        let wav = WavFormat {
            rate_hz: self.rate.unwrap_or(default.rate_hz),
            depth: self.bits.unwrap_or(default.depth),
            is_mono: self.mono,
            ..default
        };
        let audio = |format| {
            let options = AudioOptions { format, seconds: self.seconds };
            let batch =
                Batch { is_every_sound: self.every_sound, variants: self.variants, seed: self.seed.unwrap_or(0) };
            if batch == Batch::default() { Target::Wav(options) } else { Target::Wavs(options, batch) }
        };
        let target = match extension.as_str() {
            "kob" => Target::Bank,
            "wav" => audio(wav),
            "pcm" => audio(eff::FORMAT),
            "bgm" => Target::Bgm(container),
            "mid" | "midi" => Target::Midi,
            _ => return Err(format!("{} must end in .kob, .wav, .mid, .bgm or .pcm", self.output.display())),
        };
        let options: [(&str, bool, &[&str]); 8] = [
            ("--rate", self.rate.is_some(), &["wav"]),
            ("--bits", self.bits.is_some(), &["wav"]),
            ("--mono", self.mono, &["wav"]),
            ("--seconds", self.seconds.is_some(), &["wav", "pcm"]),
            ("--variants", self.variants.is_some(), &["wav", "pcm"]),
            ("--every-sound", self.every_sound, &["wav", "pcm"]),
            ("--sound", self.input.sound.is_some(), &["kob", "wav", "pcm"]),
            ("--container", self.container.is_some(), &["bgm"]),
        ];
        match options.into_iter().find(|(_, is_given, formats)| *is_given && !formats.contains(&extension.as_str())) {
            Some((option, _, formats)) => {
                Err(format!("{option} applies to .{}, not to .{extension}", formats.join(" and .")))
            }
            None => Ok(target),
        }
    }

    pub fn run(&self, target: Target) -> Result<(), Failure> {
        let choice = self.input.choice_or(match target {
            Target::Bank => Choice::All,
            Target::Wavs(..) if self.every_sound => Choice::EverySound,
            Target::Wavs(..) => Choice::FirstSound,
            _ => Choice::First,
        });
        if files::are_the_same(&self.input.file, &self.output) {
            return Err(Failure::in_file(&self.output, "an export cannot replace its own input"));
        }
        let source = Source::open(&self.input.file)?;
        super::report_remarks(&self.input.file, source.remarks());
        let console = if let Target::Bgm(container) = target { Some(container.room()) } else { None };
        let compiled = source.compile_within(choice, console)?;
        let report = match (target, source.recording()) {
            (Target::Wav(options), Some(sample)) => convert(sample, options, &self.output)?,
            _ => export(compiled, &self.input.file, target, &self.output)?,
        };
        eprintln!("{}: {report}", self.output.display());
        Ok(())
    }
}
