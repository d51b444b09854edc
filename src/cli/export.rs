use std::path::PathBuf;

use clap::{Args, value_parser};
use keyon_engine::authoring::limits::SAMPLE_RATES;

use super::Chosen;
use crate::export::{AudioOptions, Batch, LONGEST_SECONDS, Target, export};
use crate::failure::Failure;
use crate::files;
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
        let audio_options = [
            ("--rate", self.rate.is_some()),
            ("--bits", self.bits.is_some()),
            ("--mono", self.mono),
            ("--seconds", self.seconds.is_some()),
            ("--variants", self.variants.is_some()),
            ("--every-sound", self.every_sound),
        ];
        match files::extension(&self.output).as_str() {
            "kob" => match audio_options.iter().find(|(_, is_given)| *is_given) {
                Some((option, _)) => Err(format!("{option} applies to audio, not to a .kob bank")),
                None => Ok(Target::Bank),
            },
            "wav" => {
                let default = WavFormat::default();
                let (rate_hz, depth) = (self.rate.unwrap_or(default.rate_hz), self.bits.unwrap_or(default.depth));
                let options =
                    AudioOptions { format: WavFormat { rate_hz, depth, is_mono: self.mono }, seconds: self.seconds };
                let batch =
                    Batch { is_every_sound: self.every_sound, variants: self.variants, seed: self.seed.unwrap_or(0) };
                Ok(if batch == Batch::default() { Target::Wav(options) } else { Target::Wavs(options, batch) })
            }
            _ => Err(format!("{} must end in .kob or .wav", self.output.display())),
        }
    }

    pub fn run(&self, target: Target) -> Result<(), Failure> {
        let choice = self.input.choice_or(match target {
            Target::Bank => Choice::All,
            Target::Wav(_) => Choice::First,
            Target::Wavs(..) if self.every_sound => Choice::EverySound,
            Target::Wavs(..) => Choice::FirstSound,
        });
        if files::are_the_same(&self.input.file, &self.output) {
            return Err(Failure::in_file(&self.output, "an export cannot replace its own input"));
        }
        let bank = Source::open(&self.input.file)?.compile(choice)?;
        let report = export(bank, &self.input.file, target, &self.output)?;
        eprintln!("{}: {report}", self.output.display());
        Ok(())
    }
}
