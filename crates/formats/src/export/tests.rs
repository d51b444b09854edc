//! Exports and builds as jobs: their steps, their progress and their cancelling.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::AtomicUsize;

use keyon_project::BuildFormat;

use super::build::{BuildCache, BuildRequest};
use super::{Batch, ExportLength, ExportOptions, ExportRequest, preview_seam};
use crate::error::Error;
use crate::format::{AudioSpec, export_format_of};
use crate::import::{Choice, SourceFile};
use crate::job::Job;
use crate::sink::{MemorySink, Sink, write_file};

/// A song of two channels that loops after 2 s, and a sound that varies.
const PROJECT: &str = "format = 1
[instruments.i]
wave = 'saw'
[songs.main]
loop = 0
[[songs.main.channels]]
name = 'low'
order = ['a']
patterns.a = '''
0 C-3 i
2 off'''
[[songs.main.channels]]
name = 'high'
order = ['a']
patterns.a = '''
4 C-5 i
6 off'''
[sounds.step]
variation = { pitch = 100 }
[[sounds.step.layers]]
wave = 'saw'
length = 0.5
";

fn project(text: &str) -> SourceFile {
    SourceFile::from_bytes(Path::new("in.keyon"), text.into()).unwrap()
}

fn request(source: &SourceFile, choice: Choice, path: &str, options: ExportOptions) -> ExportRequest {
    ExportRequest {
        direction: super::Direction::default(),
        compiled: source.compile(choice).unwrap(),
        recording: source.recording().cloned(),
        origin: source.path.clone(),
        format: export_format_of(Path::new(path)).unwrap(),
        options,
        path: path.into(),
    }
}

fn song_request(path: &str, options: ExportOptions) -> ExportRequest {
    request(&project(PROJECT), Choice::First, path, options)
}

fn build_request(text: &str) -> BuildRequest {
    let source = project(text);
    let mut project = source.import().unwrap().project;
    project.build.formats = vec![BuildFormat::Wav, BuildFormat::Ogg];
    let bank = source.compile(Choice::All).unwrap().bank;
    BuildRequest { project, bank, origin: source.path, folder: "out".into() }
}

/// Runs a job to its end, and gives its progress after each step but the last.
#[track_caller]
fn progress_of<T>(mut job: impl Job<Output = Result<T, Error>>) -> Vec<f32> {
    let mut shares = Vec::new();
    loop {
        match job.step() {
            ControlFlow::Continue(()) => shares.push(job.progress()),
            ControlFlow::Break(outcome) => {
                outcome.unwrap();
                assert_eq!(job.progress(), 1.0);
                return shares;
            }
        }
    }
}

#[track_caller]
fn assert_advances_evenly<T>(job: impl Job<Output = Result<T, Error>>) {
    let shares = progress_of(job);
    assert_eq!(shares[0], 0.0);
    assert!(shares.is_sorted(), "{shares:?}");
    assert!(shares.windows(2).all(|pair| pair[1] - pair[0] < 0.3), "{shares:?}");
    assert!((0.9..1.0).contains(shares.last().unwrap()), "{shares:?}");
}

#[track_caller]
fn cancel_at(share: f32, mut job: impl Job) {
    while job.progress() < share {
        assert!(job.step().is_continue());
    }
}

#[test]
fn a_song_advances_evenly_through_its_loudness_pass_stems_and_parts() {
    let options = ExportOptions { length: ExportLength::Split, lufs: Some(-20.0), stems: true, ..Default::default() };
    let sink = MemorySink::default();
    assert_advances_evenly(song_request("a.wav", options).start(sink.clone()));
    assert!(sink.exists(Path::new("a-low-loop.wav")));
    assert!(sink.exists(Path::new("a-high-loop.wav")));
}

#[test]
fn a_batch_a_conversion_and_a_build_advance_evenly() {
    let sink = MemorySink::default();
    let louder = ExportOptions { lufs: Some(-20.0), ..Default::default() };

    let variants = ExportOptions { batch: Batch { variants: Some(3), ..Batch::default() }, ..louder };
    assert_advances_evenly(request(&project(PROJECT), Choice::FirstSound, "a.wav", variants).start(sink.clone()));

    let path = Path::new("a-3.wav");
    let recording = SourceFile::from_bytes(path, sink.read(path).unwrap()).unwrap();
    let longer = ExportOptions { length: ExportLength::Seconds(2.0), ..louder };
    assert_advances_evenly(request(&recording, Choice::First, "b.ogg", longer).start(sink.clone()));

    assert_advances_evenly(build_request(PROJECT).start(sink));
}

#[test]
fn the_search_for_a_seam_takes_steps_too() {
    let shares = progress_of(song_request("a.wav", ExportOptions::default()).start(MemorySink::default()));
    let steps_before_writing = shares.iter().filter(|&&share| share == 0.0).count();
    assert!(steps_before_writing > 40, "{steps_before_writing}");
}

#[test]
fn a_cancelled_export_leaves_the_older_file_and_nothing_else() {
    for name in ["a.wav", "a.ogg", "a.pcm"] {
        let sink = MemorySink::default();
        let path = Path::new(name);
        write_file(&sink, path, b"older").unwrap();

        cancel_at(0.5, song_request(name, ExportOptions::default()).start(sink.clone()));

        assert_eq!(sink.paths(), [path]);
        assert_eq!(sink.read(path).unwrap(), b"older");
    }
}

#[test]
fn cancelled_stems_and_builds_keep_only_their_whole_files() {
    let sink = MemorySink::default();
    let stems = ExportOptions { stems: true, ..Default::default() };
    cancel_at(0.8, song_request("a.wav", stems).start(sink.clone()));
    assert_eq!(sink.paths(), [Path::new("a-low.wav")]);

    let sink = MemorySink::default();
    cancel_at(0.4, build_request(PROJECT).start(sink.clone()));
    assert_eq!(sink.paths(), [Path::new("out/bank.kob"), Path::new("out/songs/main.wav")]);
}

#[test]
fn a_build_with_a_cache_renders_only_what_has_changed() {
    let sink = MemorySink::default();
    let mut cache = BuildCache::default();
    build_request(PROJECT).start_with_cache(sink.clone(), &mut cache).finish().unwrap();
    let song = Path::new("out/songs/main.wav");
    let sound = Path::new("out/sounds/step.wav");
    write_file(&sink, song, b"marked").unwrap();
    write_file(&sink, sound, b"marked").unwrap();

    let with_shorter_sound = PROJECT.replace("length = 0.5", "length = 0.2");
    build_request(&with_shorter_sound).start_with_cache(sink.clone(), &mut cache).finish().unwrap();

    assert_eq!(sink.read(song).unwrap(), b"marked");
    assert!(sink.read(sound).unwrap().starts_with(b"RIFF"));
}

#[test]
fn jobs_that_render_ahead_share_the_work_and_give_the_same_files() {
    let alone = MemorySink::default();
    build_request(PROJECT).start(alone.clone()).finish().unwrap();

    let shared = MemorySink::default();
    let request = build_request(PROJECT);
    let known = BuildCache::default();
    let next_item = AtomicUsize::new(0);
    let start = || request.start_rendering_ahead(shared.clone(), &known, &next_item);
    let song = Path::new("out/songs/main.wav");
    let sound = Path::new("out/sounds/step.wav");

    let mut first = start();
    assert!(first.step().is_continue());
    let mut cache = start().finish();
    assert!(shared.exists(sound) && !shared.exists(song));
    cache.merge(first.finish());
    assert_eq!(shared.read(song).unwrap(), alone.read(song).unwrap());

    write_file(&shared, song, b"marked").unwrap();
    build_request(PROJECT).start_with_cache(shared.clone(), &mut cache).finish().unwrap();
    assert_eq!(shared.read(song).unwrap(), b"marked");
    assert_eq!(shared.paths(), alone.paths());
    for path in alone.paths().iter().filter(|path| *path != song) {
        assert_eq!(shared.read(path).unwrap(), alone.read(path).unwrap());
    }
}

#[test]
fn a_seam_is_previewed_at_the_rate_of_its_format() {
    let options = ExportOptions { spec: AudioSpec { rate_hz: 8_000, ..AudioSpec::default() }, ..Default::default() };
    for (name, rate_hz) in [("a.wav", 8_000), ("a.pcm", 22_050)] {
        let ExportRequest { compiled, format, .. } = song_request(name, options);
        let preview = preview_seam(compiled.bank, format, options).finish().unwrap();
        assert_eq!(preview.rate_hz, rate_hz);
        assert_eq!(preview.frames.len(), 4 * rate_hz as usize);
    }
}

#[test]
fn a_request_can_be_started_on_another_thread() {
    let sink = MemorySink::default();
    let export = request(&project(PROJECT), Choice::All, "a.kob", ExportOptions::default());
    let build = build_request(PROJECT);
    std::thread::scope(|scope| {
        scope.spawn(|| export.start(sink.clone()).finish().unwrap());
        scope.spawn(|| build.start(sink.clone()).finish().unwrap());
    });
    assert_eq!(sink.read(Path::new("a.kob")).unwrap(), sink.read(Path::new("out/bank.kob")).unwrap());
}
