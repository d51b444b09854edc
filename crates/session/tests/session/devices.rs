//! A sound device that is not there.

use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::platform::sound::DeviceError;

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
