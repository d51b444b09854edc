//! Devices that are not there, or come and go.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use keyon_engine::authoring::Studio;
use keyon_engine::{Bank, Renderer};
use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::link::local::LocalLink;
use keyon_session::platform::midi::{MidiInputError, MidiKey, MidiPorts};
use keyon_session::platform::sound::{
    DeviceChoice, DeviceError, DeviceName, InputError, OpenDevice, SoundDevices, SoundInput, SoundOutput,
};
use keyon_session::workspace::Workspace;
use keyon_tools::testing::{RATE, assert_near, listen};

use crate::support::*;

/// Runs a frame at this time on the window's clock, and returns whether the session tried to open the device.
fn tries_the_device_at(session: &mut Session, seconds: f64) -> bool {
    // An attempt replaces this with the platform's own error.
    session.devices.output = Err(DeviceError::Closed);
    session.window.now_seconds = seconds;
    run_frame(session);
    matches!(session.devices.output, Err(DeviceError::NoDevice))
}

#[test]
fn a_missing_device_is_tried_again_every_second_and_a_half_of_the_window_s_clock() {
    let mut session = open(SONG);
    session.connect_output();

    assert!(!tries_the_device_at(&mut session, 1.4));
    assert!(tries_the_device_at(&mut session, 1.5));
    assert!(!tries_the_device_at(&mut session, 2.9));
    assert!(tries_the_device_at(&mut session, 3.0));
}

#[test]
fn playing_with_no_device_says_why_it_cannot() {
    let mut session = open(SONG);
    session.connect_output();

    session.run(Command::PlayFromStart);

    assert_eq!(notice(&session), "Cannot play: there is no sound device");
    assert!(!session.is_playing());
}

/// The MIDI ports that are plugged in, and the one that is connected. Its clones share them.
#[derive(Clone, Default)]
struct Keyboards {
    plugged_in: Rc<RefCell<Vec<String>>>,
    connected: Rc<RefCell<Option<String>>>,
}

impl MidiPorts for Keyboards {
    fn names(&self) -> Result<Vec<String>, MidiInputError> {
        Ok(self.plugged_in.borrow().clone())
    }

    fn connect(&mut self, name: &str, _: Sender<MidiKey>) -> Result<(), MidiInputError> {
        self.connected.replace(Some(name.to_owned()));
        Ok(())
    }

    fn disconnect(&mut self) {
        self.connected.take();
    }
}

#[test]
fn a_keyboard_is_found_under_a_new_number_whenever_it_is_plugged_in() {
    let keyboards = Keyboards::default();
    let mut session = open(SONG);
    session.platform.midi = Box::new(keyboards.clone());
    session.options.midi_input = Some("Keys:Keys MIDI 1 20:0".into());
    session.connect_midi();

    let mut connected_among = |ports: &[&str]| {
        keyboards.plugged_in.replace(ports.iter().map(ToString::to_string).collect());
        session.window.now_seconds += 1.0;
        run_frame(&mut session);
        keyboards.connected.borrow().clone()
    };
    assert_eq!(connected_among(&["Pads:Pads MIDI 1 20:0", "Keys:Keys MIDI 1 24:0"]).unwrap(), "Keys:Keys MIDI 1 24:0");
    assert_eq!(connected_among(&["Pads:Pads MIDI 1 20:0"]), None);
    assert_eq!(connected_among(&["Keys:Keys MIDI 1 28:0"]).unwrap(), "Keys:Keys MIDI 1 28:0");
}

/// A sound device whose renderer the test holds. It has failed once that is taken away.
#[derive(Clone, Default)]
struct Speakers(Rc<RefCell<Option<Renderer>>>);

impl SoundDevices for Speakers {
    fn list(&self) -> Vec<DeviceName> {
        Vec::new()
    }

    fn open(&self, _: &DeviceChoice) -> Result<OpenDevice, DeviceError> {
        let (studio, renderer) = Studio::open(&Bank::default(), RATE)?;
        self.0.replace(Some(renderer));
        Ok(OpenDevice { output: Box::new(self.clone()), link: Box::new(LocalLink::new(studio)) })
    }

    fn record(&self) -> Result<Box<dyn SoundInput>, InputError> {
        Err(InputError::NoDevice)
    }
}

impl SoundOutput for Speakers {
    fn rate_hz(&self) -> u32 {
        RATE
    }

    fn latency(&self) -> Duration {
        Duration::ZERO
    }

    fn load(&self) -> f32 {
        0.0
    }

    fn has_failed(&self) -> bool {
        self.0.borrow().is_none()
    }
}

#[test]
fn the_stage_goes_on_as_it_was_after_the_device_has_been_lost() {
    let hum = "[sounds.hum]\nloop = [0, 1]\n[[sounds.hum.layers]]\nwave = 'sine'\nlength = 2\npitch = 5000";
    let mut session = open(&format!("{SONG}layer = 'tune'\n{hum}"));
    let speakers = Speakers::default();
    session.platform.sound = Box::new(speakers.clone());
    session.connect_output();
    session.enter(Workspace::Stage);
    run_frame(&mut session);
    let rms = || listen(speakers.0.borrow_mut().as_mut().unwrap(), 0.3).part(0.1, 0.3).rms();

    session.stage.music.fade_seconds = 0.0;
    session.set_staged_layer("tune", 0.5);
    session.stage_song("main");
    session.press_stage_sound("hum");
    let before = rms();
    run_frame(&mut session);

    speakers.0.take();
    session.platform.sound = keyon_session::platform::Platform::in_memory().sound;
    run_frame(&mut session);
    session.platform.sound = Box::new(speakers.clone());
    session.window.now_seconds += 2.0;
    run_frame(&mut session);

    assert_near(rms(), before, 0.002);
    run_frame(&mut session);
    assert_near(session.staged_song().unwrap().seconds, 0.6, 0.03);
    assert_eq!(session.stage.music.layer_volume("tune"), 0.5);
}
