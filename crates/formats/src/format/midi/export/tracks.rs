//! Turns a song's transcription into tracks of MIDI events.

use keyon_bank::Song;
use midly::{MetaMessage, MidiMessage};

use super::mix::SongMix;
use super::notes::note_track;
use super::track::MidiTrack;
use super::transcription::Transcription;
use crate::format::midi::protocol::{LOOP_END_MARKER, LOOP_START_MARKER, controller};

/// Makes the conductor track, and then a track for each channel with all of its note columns.
pub fn tracks(transcription: &Transcription, song: &Song) -> Vec<MidiTrack> {
    let mix = SongMix::new(song, transcription);
    let mut tracks = vec![conductor_track(transcription)];
    for strip in 0..song.strip_count() {
        let channels = (0..).zip(&song.channels).zip(&transcription.channels);
        let columns = channels.filter(|((number, setup), _)| usize::from(setup.strip_number(*number)) == strip);
        let notes: Vec<_> = columns.flat_map(|(_, channel)| &channel.notes).collect();
        tracks.push(note_track(strip, &notes, &mix));
    }
    tracks
}

/// The track of tempos, meters and the loop, which is marked in both of the ways that games know.
fn conductor_track(transcription: &Transcription) -> MidiTrack {
    let mut track = MidiTrack::default();
    for event in &transcription.meta_events {
        track.push_meta(event.tick, event.message);
    }
    if let Some(start_tick) = transcription.loop_start_tick {
        let loop_controller = MidiMessage::Controller { controller: controller::LOOP_START.into(), value: 0.into() };
        track.push_meta(start_tick, MetaMessage::Marker(LOOP_START_MARKER.as_bytes()));
        track.push_message(start_tick, 0, loop_controller);
        track.push_meta(transcription.end_tick, MetaMessage::Marker(LOOP_END_MARKER.as_bytes()));
        track.events.sort_by_key(|event| event.tick);
    }
    track
}
