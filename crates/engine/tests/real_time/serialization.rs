//! Banks and events can cross to an audio thread that shares no memory with the editor.

use keyon_engine::{Bank, Event, EventKind};
use serde_json::json;

use super::banks::bank;
use super::{RATE_HZ, peak, render};

fn first_buffer(bank: &Bank) -> Vec<f32> {
    let (mut handle, mut renderer) = keyon_engine::open(bank, RATE_HZ).unwrap();
    handle.play_song("main").unwrap();
    handle.play_sound("zap").unwrap();
    render(&mut renderer)
}

#[test]
fn a_bank_that_is_written_and_read_sounds_the_same() {
    let original = bank(3);
    let copy: Bank = serde_json::from_value(serde_json::to_value(&original).unwrap()).unwrap();
    let expected = first_buffer(&original);
    assert!(peak(&expected) > 0.05);
    assert!(first_buffer(&copy) == expected);
}

#[test]
fn a_bank_is_checked_when_it_is_read() {
    let mut written = serde_json::to_value(bank(0)).unwrap();
    written["instruments"] = json!([]);
    let error = serde_json::from_value::<Bank>(written).unwrap_err();
    assert!(error.to_string().starts_with("song `main`: "), "{error}");
}

#[test]
fn an_event_keeps_its_name_and_its_place() {
    let (mut handle, mut renderer) = keyon_engine::open(&bank(0), RATE_HZ).unwrap();
    render(&mut renderer);
    handle.play_song("main").unwrap();
    render(&mut renderer);
    let original = handle.next_event().unwrap();

    let copy: Event = serde_json::from_value(serde_json::to_value(&original).unwrap()).unwrap();
    assert_eq!(copy.kind(), EventKind::Section);
    assert_eq!(copy.name(), "loop");
    assert_eq!(copy.beat(), original.beat());
    assert_eq!(copy.frame(), original.frame());
}
