use std::path::PathBuf;

use clap::{Args, value_parser};
use keyon_engine::authoring::limits::SAMPLE_RATES;

use super::OneSong;
use crate::export::{AudioOptions, LONGEST_SECONDS, Target, export};
use crate::failure::Failure;
use crate::files;
use crate::formats::wav::{Depth, WavFormat};
use crate::source::{Songs, Source};

#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    input: OneSong,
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
        ];
        match files::extension(&self.output).as_str() {
            "kob" => match audio_options.iter().find(|(_, is_given)| *is_given) {
                Some((option, _)) => Err(format!("{option} applies to audio, not to a .kob bank")),
                None => Ok(Target::Bank),
            },
            "wav" => {
                let default = WavFormat::default();
                let (rate_hz, depth) = (self.rate.unwrap_or(default.rate_hz), self.bits.unwrap_or(default.depth));
                Ok(Target::Wav(AudioOptions {
                    format: WavFormat { rate_hz, depth, is_mono: self.mono },
                    seconds: self.seconds,
                }))
            }
            _ => Err(format!("{} must end in .kob or .wav", self.output.display())),
        }
    }

    pub fn run(&self, target: Target) -> Result<(), Failure> {
        let songs = self.input.songs_or(if target == Target::Bank { Songs::All } else { Songs::First });
        if self
            .output
            .canonicalize()
            .is_ok_and(|output| self.input.file.canonicalize().is_ok_and(|input| input == output))
        {
            return Err(Failure::in_file(&self.output, "an export cannot replace its own input"));
        }
        let bank = Source::open(&self.input.file)?.compile(songs)?.bank;
        let report = export(bank, &self.input.file, target, &self.output)?;
        eprintln!("{}: {report}", self.output.display());
        Ok(())
    }
}
