//! Small songs, and measurements of their sound.

use std::f64::consts::TAU;

use keyon_engine::authoring::IntoBank;
use keyon_engine::{Bank, Handle, Renderer};
use realfft::RealFftPlanner;

use keyon_project::Project;
use keyon_project::compile::{compile, compile_all};
use keyon_project::file::ProjectText;

pub const RATE: u32 = 48_000;
pub const SINE: &str = "wave = 'sine'";

pub fn project(text: &str) -> Project {
    ProjectText::parse(text).unwrap().project
}

/// One channel that plays instrument `i`. Unless `song` says otherwise a row lasts 0.125 s, and there are 16.
pub fn tune(instrument: &str, song: &str, channel: &str, rows: &str) -> String {
    let (rows, order) = (rows.replace(", ", "\n"), if channel.starts_with("order") { "" } else { "order = ['a']" });
    format!(
        "format = 1\n[instruments.i]\n{instrument}\n[songs.main]\n{song}\n\
         [[songs.main.channels]]\nname = 'one'\n{order}\npatterns.a = '''\n{rows}\n'''\n{channel}\n"
    )
}

pub fn bank(project: &Project) -> Bank {
    compile(project, [0]).unwrap().bank.into_bank().unwrap()
}

pub fn render_project(project: &Project, rate_hz: u32, seconds: f64) -> Vec<[f32; 2]> {
    let (mut handle, mut renderer) = keyon_engine::open(&bank(project), rate_hz).unwrap();
    handle.play_song(project.songs.keys()[0].as_str()).unwrap();
    let mut frames = vec![[0.0; 2]; (seconds * f64::from(rate_hz)) as usize];
    renderer.render(frames.as_flattened_mut());
    frames
}

/// Mono, at [`RATE`].
pub struct Sound(pub Vec<f32>);

pub fn play(text: &str, seconds: f64) -> Sound {
    Sound::of(&render_project(&project(text), RATE, seconds))
}

/// A project whose one sound is `s`. Each layer's keys have `; ` between them.
pub fn sound_text(whole: &str, layers: &[&str]) -> String {
    let layers = layers.iter().map(|layer| format!("[[sounds.s.layers]]\n{}\n", layer.replace("; ", "\n")));
    format!("format = 1\n[sounds.s]\n{whole}\n{}", layers.collect::<String>())
}

pub fn open_sounds(project: &Project) -> (Handle, Renderer) {
    let compiled = compile_all(project).unwrap();
    let bytes = keyon_bank::encode(&compiled.bank).unwrap();
    keyon_engine::open(&Bank::from_bytes(&bytes).unwrap(), RATE).unwrap()
}

pub fn frames(renderer: &mut Renderer, seconds: f64) -> Vec<[f32; 2]> {
    let mut frames = vec![[0.0; 2]; (seconds * f64::from(RATE)).round() as usize];
    renderer.render(frames.as_flattened_mut());
    frames
}

pub fn listen(renderer: &mut Renderer, seconds: f64) -> Sound {
    Sound::of(&frames(renderer, seconds))
}

/// Through a bank file, as a game plays it.
pub fn play_first_sound(project: &Project, seconds: f64) -> Sound {
    let (mut handle, mut renderer) = open_sounds(project);
    handle.play_sound(project.sounds.keys()[0].as_str()).unwrap();
    listen(&mut renderer, seconds)
}

pub fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

pub fn db(ratio: f64) -> f64 {
    20.0 * ratio.log10()
}

#[track_caller]
pub fn assert_near(measured: impl Into<f64>, expected: f64, tolerance: f64) {
    let measured = measured.into();
    assert!((measured - expected).abs() <= tolerance, "{measured} is not within {tolerance} of {expected}");
}

impl Sound {
    pub fn of(frames: &[[f32; 2]]) -> Self {
        Self(frames.iter().map(|[left, right]| (left + right) / 2.0).collect())
    }

    pub fn part(&self, from_seconds: f64, to_seconds: f64) -> Self {
        let frame = |seconds: f64| (seconds * f64::from(RATE)).round() as usize;
        Self(self.0[frame(from_seconds)..frame(to_seconds)].to_vec())
    }

    /// The 10 ms around a time.
    pub fn at(&self, seconds: f64) -> Self {
        self.part(seconds - 0.005, seconds + 0.005)
    }

    /// 1 is one centred voice at full volume.
    pub fn level(&self) -> f64 {
        f64::from(peak(&self.0)) / 0.125
    }

    pub fn rms(&self) -> f64 {
        (self.0.iter().map(|&sample| f64::from(sample).powi(2)).sum::<f64>() / self.0.len() as f64).sqrt()
    }

    /// From its rising zero crossings.
    pub fn hz(&self) -> f64 {
        let rising = self.0.windows(2).enumerate().filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0);
        let times: Vec<_> =
            rising.map(|(frame, pair)| frame as f64 + f64::from(pair[0] / (pair[0] - pair[1]))).collect();
        f64::from(RATE) * (times.len() - 1) as f64 / (times[times.len() - 1] - times[0])
    }

    /// As a MIDI number.
    pub fn key(&self) -> f64 {
        69.0 + 12.0 * (self.hz() / 440.0).log2()
    }

    /// The share of the time that it is above zero.
    pub fn duty(&self) -> f64 {
        self.0.iter().filter(|&&sample| sample > 0.0).count() as f64 / self.0.len() as f64
    }

    /// The seconds at which sound begins after at least 2 ms of silence.
    pub fn onsets(&self) -> Vec<f64> {
        let mut quiet = usize::MAX;
        let starts = self.0.iter().enumerate().filter(|(_, sample)| {
            let now_quiet = if sample.abs() > 1e-6 { 0 } else { quiet.saturating_add(1) };
            std::mem::replace(&mut quiet, now_quiet) >= 96 && now_quiet == 0
        });
        starts.map(|(frame, _)| frame as f64 / f64::from(RATE)).collect()
    }

    /// The second at which its last sample that is not zero lies.
    pub fn end(&self) -> f64 {
        self.0.iter().rposition(|&sample| sample != 0.0).map_or(0.0, |frame| frame as f64 / f64::from(RATE))
    }

    /// The largest jump from one sample to the next.
    pub fn steepest_step(&self) -> f32 {
        self.0.windows(2).fold(0.0, |most, pair| most.max((pair[1] - pair[0]).abs()))
    }

    /// Hz and power of each bin, under a window whose leakage is below -180 dB from 8 bins away.
    pub fn spectrum(&self) -> Vec<(f64, f64)> {
        const TERMS: [f64; 7] = [
            0.27105140069342,
            -0.43329793923448,
            0.21812299954311,
            -0.06592544638803,
            0.01081174209837,
            -0.00077658482522,
            0.00001388721735,
        ];
        let length = self.0.len() as f64;
        let weight = |frame: usize| {
            (0..).zip(TERMS).map(|(order, term)| term * (TAU * (order * frame) as f64 / length).cos()).sum::<f64>()
        };
        let mut windowed: Vec<_> =
            self.0.iter().enumerate().map(|(frame, &sample)| f64::from(sample) * weight(frame)).collect();
        let fft = RealFftPlanner::new().plan_fft_forward(windowed.len());
        let mut bins = fft.make_output_vec();
        fft.process(&mut windowed, &mut bins).unwrap();
        bins.iter().enumerate().map(|(bin, value)| (bin as f64 * f64::from(RATE) / length, value.norm_sqr())).collect()
    }
}
