//! Writes the notes of one of a song's channels, with all of its note columns, as one MIDI track.

use keyon_project::MidiPatch;
use midly::{MetaMessage, MidiMessage};

use super::mix::{ChannelMix, SongMix};
use super::track::MidiTrack;
use super::transcription::{MixPoint, TranscribedNote};
use crate::format::midi::protocol::{DRUM_CHANNEL, FULL_SCALE, controller, value_of_gain, value_of_pan};

const MELODIC_CHANNELS_PER_PORT: usize = 15;
/// The release velocity of a keyboard that measures none.
const NOTE_OFF_VELOCITY: u8 = 64;

/// What happens to a note. At one tick, notes end before others change, and those before new ones start.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum NoteStage {
    End,
    Change { point: usize },
    Start,
}

/// One thing that happens to the note of this index.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct NoteStep {
    tick: u64,
    stage: NoteStage,
    note: usize,
}

/// The track for the song's channel `index`.
pub fn note_track(index: usize, notes: &[&TranscribedNote], song_mix: &SongMix) -> MidiTrack {
    let mut steps = Vec::new();
    for (number, note) in notes.iter().enumerate() {
        steps.push(NoteStep { tick: note.start_tick, stage: NoteStage::Start, note: number });
        for (point, change) in note.points.iter().enumerate().skip(1).filter(|(_, change)| change.tick < note.end_tick)
        {
            steps.push(NoteStep { tick: change.tick, stage: NoteStage::Change { point }, note: number });
        }
        if note.end_tick > note.start_tick {
            steps.push(NoteStep { tick: note.end_tick, stage: NoteStage::End, note: number });
        }
    }
    steps.sort_unstable();

    let mut writer =
        NoteWriter { track: MidiTrack::default(), index, program: None, held: Vec::new(), expression: 1.0 };
    let port = (index / MELODIC_CHANNELS_PER_PORT) as u8;
    if port > 0 {
        writer.track.push_meta(0, MetaMessage::MidiPort(port.into()));
    }
    for step in steps {
        let note = notes[step.note];
        let mix = song_mix.for_note(index, note);
        match step.stage {
            NoteStage::Start => writer.start(step.note, note, mix),
            NoteStage::Change { point } => writer.change(step.note, note, note.points[point], mix),
            NoteStage::End => writer.end(step.note, note),
        }
    }
    writer.track
}

/// A note that is held on a track's own MIDI channel.
struct HeldNote {
    number: usize,
    /// The level that its velocity gives it at full expression.
    full_level: f32,
}

/// Writes the notes of one of the song's channels.
struct NoteWriter {
    track: MidiTrack,
    /// The channel's index in the song.
    index: usize,
    program: Option<usize>,
    /// The notes that are held, oldest first. They share the expression, which follows the oldest.
    held: Vec<HeldNote>,
    /// The gain that the expression controller has.
    expression: f32,
}

impl NoteWriter {
    fn start(&mut self, number: usize, note: &TranscribedNote, mix: ChannelMix) {
        let tick = note.start_tick;
        let (channel, key) = self.channel_and_key(note);
        let mut full_level = note.peak_level();
        if let MidiPatch::Program(program) =
            note.patch.unwrap_or(MidiPatch::Program(MidiPatch::PROGRAM.default as usize))
        {
            if self.program.replace(program) != Some(program) {
                self.track.push_message(
                    tick,
                    channel,
                    MidiMessage::ProgramChange { program: (program as u8 - 1).into() },
                );
            }
            if !self.held.is_empty() && self.expression > 0.0 {
                full_level = note.points[0].level / self.expression;
            }
            self.held.push(HeldNote { number, full_level });
        }

        self.track.set_controller(tick, channel, controller::VOLUME, mix.volume);
        self.change(number, note, note.points[0], mix);
        let velocity = (FULL_SCALE * full_level / mix.full_level).round().clamp(1.0, FULL_SCALE) as u8;
        self.track.push_message(tick, channel, MidiMessage::NoteOn { key: key.into(), vel: velocity.into() });
        if note.end_tick <= tick {
            self.end(number, note);
        }
    }

    fn change(&mut self, number: usize, note: &TranscribedNote, point: MixPoint, mix: ChannelMix) {
        let (channel, _) = self.channel_and_key(note);
        if let Some(oldest) = self.held.first().filter(|oldest| oldest.number == number) {
            self.expression = if oldest.full_level > 0.0 { (point.level / oldest.full_level).min(1.0) } else { 0.0 };
            self.track.set_controller(point.tick, channel, controller::EXPRESSION, value_of_gain(self.expression));
        }
        // Other tracks' drums are on this MIDI channel too, and may have moved its pan.
        if note.is_drum() {
            self.track.forget_controller(channel, controller::PAN);
        }
        self.track.set_controller(point.tick, channel, controller::PAN, value_of_pan(mix.pan + point.pan));
    }

    fn end(&mut self, number: usize, note: &TranscribedNote) {
        let (channel, key) = self.channel_and_key(note);
        self.held.retain(|held| held.number != number);
        let note_off = MidiMessage::NoteOff { key: key.into(), vel: NOTE_OFF_VELOCITY.into() };
        self.track.push_message(note.end_tick, channel, note_off);
    }

    fn channel_and_key(&self, note: &TranscribedNote) -> (u8, u8) {
        match note.patch {
            Some(MidiPatch::Drum(key)) => (DRUM_CHANNEL, key as u8),
            _ => (melodic_channel(self.index), note.key),
        }
    }
}

/// The song's channels take the MIDI channels in turn, but for the drums'. After the last they go on on the next port.
fn melodic_channel(index: usize) -> u8 {
    let channel = (index % MELODIC_CHANNELS_PER_PORT) as u8;
    if channel < DRUM_CHANNEL { channel } else { channel + 1 }
}
