//! What a sound needs: the time to show it in, and its bytes in a bank.

use keyon_bank::{self as bank, BankData, Curve, Generator, SoundBus, Table};
use keyon_project::{Sound, SoundLayer};

const SHORTEST_SPAN_SECONDS: f32 = 0.05;
/// The span is this many times the sound's length, to leave room to drag into.
const SPAN_MARGIN: f32 = 1.06;
/// The span is a power of this, so that the axis stays still through small edits.
const SPAN_STEP: f32 = 1.12;
const SHOWN_ECHOES: f32 = 2.0;
const SHOWN_SHARE_OF_REVERB: f32 = 0.3;

/// Returns a span with room for so many seconds.
pub fn span_for(shown_seconds: f32) -> f32 {
    let wanted_seconds = (SPAN_MARGIN * shown_seconds).max(SHORTEST_SPAN_SECONDS);
    SPAN_STEP.powf(wanted_seconds.log(SPAN_STEP).ceil())
}

/// Returns the time that holds the sound, every point of its curves, and the start of its echo and reverb.
pub fn shown_seconds(sound: &Sound, bus: SoundBus) -> f32 {
    let has_echo = sound.layers.iter().any(|layer| layer.placement.echo_send > 0.0);
    let has_reverb = sound.layers.iter().any(|layer| layer.placement.reverb_send > 0.0);
    let echo_seconds = if has_echo { SHOWN_ECHOES * bus.delay_seconds } else { 0.0 };
    let reverb_seconds = if has_reverb { SHOWN_SHARE_OF_REVERB * bus.decay_seconds } else { 0.0 };

    let heard_seconds = sound.seconds() + echo_seconds.max(reverb_seconds);
    sound.layers.iter().map(last_point_seconds).fold(heard_seconds, f32::max)
}

fn last_point_seconds(layer: &SoundLayer) -> f32 {
    let curve_ends = layer.curves.iter().flatten().map(Curve::end_seconds);
    layer.timing.start_seconds + curve_ends.fold(0.0, f32::max)
}

/// Returns how much a bank grows by the sound. Samples are counted, not encoded, which would be slow.
pub fn added_bytes(sound: &bank::Sound) -> usize {
    let mut sound = sound.clone();
    let mut sample_bytes = 0;
    for generator in sound.instrument.layers.iter_mut().flat_map(|layer| &mut layer.generators) {
        if let Generator::Sample(sample) = generator {
            sample_bytes += size_of::<i16>() * sample.frames.len();
            *generator = Generator::Table(Table::Sine);
        }
    }
    bank_bytes(vec![sound]).saturating_sub(bank_bytes(Vec::new())) + sample_bytes
}

fn bank_bytes(sounds: Vec<bank::Sound>) -> usize {
    bank::encode(&BankData { sounds, ..BankData::default() }).map_or(0, |bytes| bytes.len())
}
