//! Takes from the microphone become a recording to match, or notes.

use std::cell::RefCell;
use std::rc::Rc;

use keyon_bank::Tick;
use keyon_project::Scale;
use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::platform::sound::{
    DeviceChoice, DeviceError, DeviceName, InputError, OpenDevice, SoundDevices, SoundInput,
};
use keyon_tools::testing::{MELODY, RATE, Singer, assert_near, frame_at, white_noise};

use crate::support::{notice, open, run_frame};

/// One position of 8 beats at 120 beats a minute.
const EMPTY_SONG: &str = "format = 1\n[instruments.i]\nwave = 'sine'\n[songs.main]\nrows = 32\n\
    [[songs.main.channels]]\nname = 'voice'\norder = ['a']\npatterns.a = ''\n";

/// A microphone that gives what the test has put there. It has failed once that is taken away.
#[derive(Clone)]
struct Microphone(Rc<RefCell<Option<Vec<f32>>>>);

impl SoundDevices for Microphone {
    fn list(&self) -> Vec<DeviceName> {
        Vec::new()
    }

    fn open(&self, _: &DeviceChoice) -> Result<OpenDevice, DeviceError> {
        Err(DeviceError::NoDevice)
    }

    fn record(&self) -> Result<Box<dyn SoundInput>, InputError> {
        Ok(Box::new(self.clone()))
    }
}

impl SoundInput for Microphone {
    fn rate_hz(&self) -> u32 {
        RATE
    }

    fn read_into(&mut self, samples: &mut Vec<f32>) -> Result<(), InputError> {
        samples.append(self.0.borrow_mut().as_mut().ok_or(InputError::Stopped)?);
        Ok(())
    }
}

/// Starts a take, and gives it these samples.
fn start_take(session: &mut Session, command: Command, samples: Vec<f32>) -> Microphone {
    let microphone = Microphone(Rc::new(RefCell::new(Some(samples))));
    session.platform.sound = Box::new(microphone.clone());
    session.run(command);
    run_frame(session);
    microphone
}

fn take(session: &mut Session, command: Command, samples: Vec<f32>) {
    start_take(session, command, samples);
    session.run(command);
    run_frame(session);
}

/// Each note's key, start and length, in half beats.
fn notes(session: &Session) -> Vec<(u8, i64, i64)> {
    let half_beats = |tick: Tick| {
        assert_eq!(tick.0 % (Tick::BEAT.0 / 2), 0);
        tick.0 / (Tick::BEAT.0 / 2)
    };
    let notes = session.editor.notes();
    notes
        .notes
        .iter()
        .map(|note| (note.key.midi(), half_beats(note.ticks.start), half_beats(note.ticks.end - note.ticks.start)))
        .collect()
}

#[test]
fn a_hum_is_written_from_the_cursor_past_the_song_s_end_in_one_undo_step() {
    let mut session = open(EMPTY_SONG);
    let before = session.editor.project().clone();
    session.editor.cursor.row.0 = 4;
    take(&mut session, Command::HumMelody, Singer::default().hum(&MELODY).0);

    let mut start = 2;
    let expected = MELODY.map(|(key, half_beats)| {
        start += i64::from(half_beats);
        (key, start - i64::from(half_beats), i64::from(half_beats))
    });
    assert_eq!(notes(&session), expected);
    assert_eq!(notice(&session), "Wrote 16 notes into voice");

    session.run(Command::Undo);
    assert_eq!(*session.editor.project(), before);
}

#[test]
fn a_hum_keeps_to_the_song_s_scale() {
    let mut session = open(EMPTY_SONG);
    session.editor.set_scale(Some(Scale::C_MAJOR));
    take(&mut session, Command::HumMelody, Singer::default().hum(&[(60, 1), (61, 1), (64, 1), (66, 1)]).0);

    let keys: Vec<u8> = notes(&session).iter().map(|&(key, ..)| key).collect();
    assert!(matches!(keys[..], [60, 60 | 62, 64, 65 | 67]), "{keys:?}");
}

#[test]
fn a_take_ends_by_itself_at_its_limit_and_keeps_what_came_before_a_failure() {
    let mut session = open(EMPTY_SONG);
    start_take(&mut session, Command::RecordReference, white_noise(0.1).take(frame_at(11.0)).collect());
    assert!(session.take.is_none());
    assert_near(session.designer.reference.take().unwrap().clip.seconds(), 9.7, 0.01);

    let microphone = start_take(&mut session, Command::RecordReference, Singer::default().hum(&[(60, 2)]).0);
    microphone.0.take();
    run_frame(&mut session);
    assert_eq!(notice(&session), "Cannot record: the microphone has stopped");
    assert_near(session.designer.reference.unwrap().clip.seconds(), 0.5, 0.02);
}

#[test]
fn the_clicks_that_start_and_end_a_take_are_left_out() {
    let mut session = open(EMPTY_SONG);
    let mut samples = Singer::default().hum(&[(60, 2)]).0;
    for frame in [frame_at(0.1), samples.len() - frame_at(0.1)] {
        samples[frame..][..50].fill(0.5);
    }
    take(&mut session, Command::RecordReference, samples);
    assert_near(session.designer.reference.unwrap().clip.seconds(), 0.5, 0.02);
}

#[test]
fn a_hum_that_no_instrument_could_play_is_refused_before_it_is_sung() {
    let mut session = open("format = 1");
    start_take(&mut session, Command::HumMelody, Vec::new());
    assert!(session.take.is_none() && notice(&session).contains("no instrument"));
}

#[test]
fn no_microphone_silence_and_noise_each_get_a_message() {
    let mut session = open(EMPTY_SONG);
    session.run(Command::HumMelody);
    assert_eq!(notice(&session), "Cannot record: there is no microphone");

    take(&mut session, Command::HumMelody, vec![0.0; 5000]);
    assert!(notice(&session).ends_with("the recording is silent"));
    take(&mut session, Command::HumMelody, white_noise(0.1).take(frame_at(1.0)).collect());
    assert!(notice(&session).starts_with("No notes were heard"));
    assert!(!session.has_unsaved_work());
}
