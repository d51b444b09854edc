//! An export as a job in the background, which the test steps by hand.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use keyon_formats::Job;
use keyon_formats::export::ExportOptions;
use keyon_formats::format::export_format_of;
use keyon_session::Session;
use keyon_session::export::{ExportChoice, ExportSubject};
use keyon_session::platform::jobs::{JobMaker, JobRunner};

use crate::support::*;

const WAV_FILE: &str = "song.wav";

type StartedJob = Box<dyn Job<Output = ()>>;

/// Runs jobs only when the test steps them. Its clones share their jobs.
#[derive(Clone, Default)]
struct ManualRunner {
    jobs: Rc<RefCell<Vec<StartedJob>>>,
}

impl JobRunner for ManualRunner {
    fn start(&mut self, make_job: JobMaker) {
        self.jobs.borrow_mut().push(make_job());
    }
}

impl ManualRunner {
    /// Gives each job one step, and drops those that end.
    fn step(&self) {
        self.jobs.borrow_mut().retain_mut(|job| job.step().is_continue());
    }
}

/// Starts exporting the song as a WAV file, and returns the runner that has the job.
fn start_export(session: &mut Session) -> ManualRunner {
    let runner = ManualRunner::default();
    session.platform.jobs = Box::new(runner.clone());

    let format = export_format_of(Path::new(WAV_FILE)).unwrap();
    let choice = ExportChoice { subject: ExportSubject::Song, format, options: ExportOptions::default() };
    let compiled = session.compile_export(&choice).unwrap();
    session.export(compiled, &choice, Path::new(WAV_FILE));
    runner
}

fn has_wav_file(session: &Session) -> bool {
    session.platform.storage.exists(Path::new(WAV_FILE))
}

#[test]
fn an_export_reports_its_progress_and_its_file_appears_when_it_is_finished() {
    let mut session = open(SONG);
    let runner = start_export(&mut session);

    let mut shares = Vec::new();
    while let Some(export) = session.jobs.current_export() {
        shares.push(export.progress());
        assert!(!has_wav_file(&session));
        runner.step();
        run_frame(&mut session);
    }

    assert_eq!(shares[0], 0.0);
    assert!(shares.is_sorted(), "{shares:?}");
    assert!(shares.iter().any(|share| (0.25..0.75).contains(share)), "{shares:?}");
    assert!(notice(&session).starts_with("Exported song.wav"), "{}", notice(&session));

    let file = session.platform.storage.read(Path::new(WAV_FILE)).unwrap();
    assert!(file.starts_with(b"RIFF"));
}

#[test]
fn an_export_that_is_cancelled_halfway_says_so_and_leaves_no_file() {
    let mut session = open(SONG);
    let runner = start_export(&mut session);
    let export = session.jobs.current_export().unwrap();
    while export.progress() < 0.5 {
        assert!(export.poll().is_none(), "the export has ended before it was half done");
        runner.step();
    }

    export.cancel();
    runner.step();
    run_frame(&mut session);

    assert!(session.jobs.current_export().is_none());
    assert_eq!(notice(&session), "The export was cancelled");
    assert!(!has_wav_file(&session));
}

#[test]
fn an_export_is_finished_even_if_the_session_ends_first() {
    let mut session = open(SONG);
    let runner = start_export(&mut session);
    let Session { platform, jobs, .. } = session;

    drop(jobs);
    for job in runner.jobs.borrow_mut().iter_mut() {
        job.finish();
    }

    assert!(platform.storage.exists(Path::new(WAV_FILE)));
}
