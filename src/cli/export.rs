use std::path::PathBuf;

use clap::{Args, ValueEnum, value_parser};
use keyon_bank::limits::SAMPLE_RATES;

use super::Chosen;
use super::progress::with_bar;
use keyon_formats::Failure;
use keyon_formats::export::{
    AudioOptions, Batch, LONGEST_SECONDS, LUFS_TARGETS, Placement, Report, Shape, Target, convert, export,
};
use keyon_formats::files;
use keyon_formats::format::vgs::{Container, eff};
use keyon_formats::format::wav::{Depth, Encoding, WavFormat};
use keyon_formats::import::{Choice, Source};

const AUDIO: &[&str] = &["wav", "ogg", "pcm"];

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
    /// Just the loop, or the intro and the loop as OUT-intro and OUT-loop
    #[arg(long = "loop", value_enum, conflicts_with_all = ["seconds", "passes"])]
    loop_part: Option<LoopPart>,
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
    at: Option<Placement>,
    /// Circle the head at 1 m, from ahead to the right; to the left if negative
    #[arg(long, value_name = "TURNS_PER_SECOND", conflicts_with = "at")]
    #[arg(value_parser = parse_orbit, allow_negative_numbers = true)]
    orbit: Option<Placement>,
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

#[derive(Clone, Copy, ValueEnum)]
enum LoopPart {
    Only,
    Split,
}

fn parse_fade(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|seconds| (0.0..=LONGEST_SECONDS).contains(seconds))
        .ok_or(format!("it must be from 0 to {LONGEST_SECONDS}"))
}

fn parse_lufs(text: &str) -> Result<f64, String> {
    let (lowest, highest) = LUFS_TARGETS.into_inner();
    text.parse().ok().filter(|lufs| LUFS_TARGETS.contains(lufs)).ok_or(format!("it must be from {lowest} to {highest}"))
}

fn parse_position(text: &str) -> Result<Placement, String> {
    let metres = |part: &str| part.trim().parse().ok().filter(|metres| Placement::METRES.contains(metres));
    let position = text.split(',').map(metres).collect::<Option<Vec<_>>>().and_then(|parts| parts.try_into().ok());
    let (lowest, highest) = Placement::METRES.into_inner();
    position.map(Placement::At).ok_or(format!("it must be three numbers from {lowest} to {highest}, such as 1,0,2"))
}

fn parse_orbit(text: &str) -> Result<Placement, String> {
    let (slowest, fastest) = Placement::TURNS_PER_SECOND.into_inner();
    match text.parse::<f64>() {
        Ok(0.0) => Ok(Placement::At([0.0, 0.0, 1.0])),
        Ok(turns_per_second) if Placement::TURNS_PER_SECOND.contains(&turns_per_second.abs()) => {
            Ok(Placement::Orbit { turns_per_second })
        }
        _ => Err(format!("it must be from {slowest} to {fastest}, or as much below 0")),
    }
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
    fn shape(&self) -> Shape {
        let fade_seconds = self.fade.unwrap_or(Shape::USUAL_FADE_SECONDS);
        match self.loop_part {
            Some(LoopPart::Only) => Shape::LoopOnly,
            Some(LoopPart::Split) => Shape::Split,
            None => self
                .seconds
                .map(Shape::Seconds)
                .or(self.passes.map(|count| Shape::Passes { count, fade_seconds }))
                .unwrap_or_default(),
        }
    }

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
            let (shape, placement) = (self.shape(), self.at.or(self.orbit));
            let options = AudioOptions { format, shape, lufs: self.lufs, stems: self.stems, placement };
            let batch =
                Batch { is_every_sound: self.every_sound, variants: self.variants, seed: self.seed.unwrap_or(0) };
            if batch == Batch::default() { Target::Audio(options) } else { Target::Batch(options, batch) }
        };
        let target = match extension.as_str() {
            "kob" => Target::Bank,
            "wav" => audio(wav),
            "ogg" => audio(WavFormat { encoding: Encoding::Ogg, ..wav }),
            "pcm" => audio(eff::FORMAT),
            "bgm" => Target::Bgm(container),
            "mid" | "midi" => Target::Midi,
            _ => return Err(format!("{} must end in .kob, .wav, .ogg, .mid, .bgm or .pcm", self.output.display())),
        };
        let options: [(&str, bool, &[&str]); 14] = [
            ("--rate", self.rate.is_some(), &["wav", "ogg"]),
            ("--bits", self.bits.is_some(), &["wav"]),
            ("--mono", self.mono, &["wav", "ogg"]),
            ("--at", self.at.is_some(), &["wav", "ogg"]),
            ("--orbit", self.orbit.is_some(), &["wav", "ogg"]),
            ("--seconds", self.seconds.is_some(), AUDIO),
            ("--loop", self.loop_part.is_some(), AUDIO),
            ("--passes", self.passes.is_some(), AUDIO),
            ("--stems", self.stems, AUDIO),
            ("--lufs", self.lufs.is_some(), AUDIO),
            ("--variants", self.variants.is_some(), AUDIO),
            ("--every-sound", self.every_sound, AUDIO),
            ("--sound", self.input.sound.is_some(), &["kob", "wav", "ogg", "pcm"]),
            ("--container", self.container.is_some(), &["bgm"]),
        ];
        match options.into_iter().find(|(_, is_given, formats)| *is_given && !formats.contains(&extension.as_str())) {
            Some((option, _, formats)) => {
                Err(format!("{option} applies to .{}, not to .{extension}", formats.join(", .")))
            }
            None => Ok(target),
        }
    }

    pub fn run(&self, target: Target) -> Result<(), Failure> {
        let choice = self.input.choice_or(match target {
            Target::Bank => Choice::All,
            Target::Batch(..) if self.every_sound => Choice::EverySound,
            Target::Batch(..) => Choice::FirstSound,
            _ => Choice::First,
        });
        if files::are_the_same(&self.input.file, &self.output) {
            return Err(Failure::in_file(&self.output, "an export cannot replace its own input"));
        }
        let source = Source::open(&self.input.file)?;
        super::report_remarks(&self.input.file, source.remarks());
        let console = if let Target::Bgm(container) = target { Some(container.room()) } else { None };
        let compiled = source.compile_within(choice, console)?;
        let converted = match (target, source.recording()) {
            (Target::Audio(options), Some(sample)) => convert(sample, options, &self.output),
            _ => None,
        };
        match converted.unwrap_or_else(|| {
            with_bar(|progress| export(compiled, &self.input.file, target, &self.output, progress))
        })? {
            Report::Audio(files) => files.iter().for_each(|file| eprintln!("{}: {file}", file.path.display())),
            report => eprintln!("{}: {report}", self.output.display()),
        }
        Ok(())
    }
}
