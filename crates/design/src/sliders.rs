//! Changes a whole sound in the ways that people ask for, whichever knobs that takes.

use keyon_bank::{Crush, CurveTarget, Envelope, Filter, FilterMode, GAIN, Lfo, LfoShape, LowCut, Punch};
use keyon_project::{Curves, Sound, SoundLayer, plays_fm};

use crate::random::{four_digits, three_digits};

// What each slider does at its ends.
const PITCH_OCTAVES: f32 = 2.0;
const LENGTH_FACTOR: f32 = 4.0;
const CUTOFF_OCTAVES: f32 = 3.0;
const FM_BRIGHTNESS_DB: f32 = 14.0;
const JITTER_CENTS: f32 = 350.0;
const JITTER_VOLUME: f32 = 0.7;
const JITTER_HZ: f32 = 90.0;
const PUNCH_DB: f32 = 12.0;
/// A punch lasts this share of its layer, and the softest attack too.
const ONSET_SHARE: f32 = 0.3;

type LayerChange = fn(&mut SoundLayer, f32);

/// How far a sound is taken in each way, from -1 to 1. At 0 it stays as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sliders {
    pub higher: f32,
    pub longer: f32,
    pub brighter: f32,
    pub rougher: f32,
    pub punchier: f32,
}

impl Sliders {
    /// Returns each slider with the words for its two ends.
    pub fn with_labels(&mut self) -> [([&'static str; 2], &mut f32); 5] {
        [
            (["Lower", "Higher"], &mut self.higher),
            (["Shorter", "Longer"], &mut self.longer),
            (["Duller", "Brighter"], &mut self.brighter),
            (["Smoother", "Rougher"], &mut self.rougher),
            (["Softer", "Punchier"], &mut self.punchier),
        ]
    }

    pub fn applied_to(self, original: &Sound) -> Sound {
        let mut sound = original.clone();
        if self.longer != 0.0 {
            sound.stretch(LENGTH_FACTOR.powf(self.longer).min(Sound::LENGTH.max / original.seconds()));
        }
        let changes: [(f32, LayerChange); 4] =
            [(self.higher, raise), (self.brighter, brighten), (self.rougher, roughen), (self.punchier, add_punch)];
        for (amount, change) in changes.into_iter().filter(|(amount, _)| *amount != 0.0) {
            for layer in &mut sound.layers {
                change(layer, amount);
            }
        }

        // Half of the punch is taken off the rest, so that the sound is about as loud and does not clip.
        if self.punchier > 0.0 {
            sound.playback.gain_db = GAIN.clamp(three_digits(sound.playback.gain_db - PUNCH_DB / 2.0 * self.punchier));
        }
        sound
    }
}

/// Multiplies a frequency's curve, or adds to any other.
fn move_curve(layer: &mut SoundLayer, target: CurveTarget, by: f32) {
    let from = layer.curve(target).points[0].value;
    let to = if target.is_frequency() { four_digits(from * by) } else { three_digits(from + by) };
    layer.shift_curve(target, from, to);
}

fn raise(layer: &mut SoundLayer, amount: f32) {
    let factor = (PITCH_OCTAVES * amount).exp2();
    move_curve(layer, CurveTarget::Pitch, factor);
    if layer.filter.is_some() {
        move_curve(layer, CurveTarget::Cutoff, factor);
    }
}

fn brighten(layer: &mut SoundLayer, amount: f32) {
    let highest_hz = layer.curve(CurveTarget::Pitch).points.iter().map(|point| point.value).fold(0.0, f32::max);
    let is_plain = matches!(layer.generators[0].as_str(), "sine" | "triangle");

    if plays_fm(layer) {
        move_curve(layer, CurveTarget::Brightness, FM_BRIGHTNESS_DB * amount);
    } else if layer.filter.is_some() {
        move_curve(layer, CurveTarget::Cutoff, (CUTOFF_OCTAVES * amount).exp2());
    } else if amount < 0.0 {
        // The cutoff comes down from where it does nothing to just over the pitch.
        let open_hz = Filter::open().cutoff_hz;
        let closed_hz = (1.5 * highest_hz).clamp(300.0, open_hz);
        let cutoff_hz = three_digits(open_hz * (closed_hz / open_hz).powf(-amount));
        layer.filter = Some(Filter { mode: FilterMode::LowPass, cutoff_hz, ..Filter::default() });
    } else if is_plain {
        // These have no treble to bring out, so saturation makes some.
        layer.filter = Some(Filter { drive: three_digits(amount), ..Filter::open() });
    } else {
        let cutoff_hz = three_digits(amount * amount * (4.0 * highest_hz).max(1_500.0));
        layer.low_cut.cutoff_hz = LowCut::CUTOFF.clamp(cutoff_hz.max(layer.low_cut.cutoff_hz));
    }
}

fn roughen(layer: &mut SoundLayer, amount: f32) {
    if amount > 0.0 {
        if !layer.lfo.moves_anything() {
            layer.lfo = Lfo { shape: LfoShape::Random, rate_hz: JITTER_HZ, ..Lfo::default() };
        }
        layer.lfo.pitch_cents = Lfo::PITCH.clamp(three_digits(layer.lfo.pitch_cents + JITTER_CENTS * amount * amount));
        layer.lfo.volume = Lfo::VOLUME.clamp(three_digits(layer.lfo.volume + JITTER_VOLUME * amount));
        layer.crush.bits = three_digits(layer.crush.bits.min(10.0 - 6.0 * amount));
        return;
    }

    let towards = |value: &mut f32, smooth: f32| *value = three_digits(*value - amount * (smooth - *value));
    towards(&mut layer.lfo.pitch_cents, 0.0);
    towards(&mut layer.lfo.volume, 0.0);
    towards(&mut layer.vibrato.depth_cents, 0.0);
    towards(&mut layer.flanger.mix, 0.0);
    towards(&mut layer.ring.mix, 0.0);
    towards(&mut layer.fm.feedback, 0.0);
    towards(&mut layer.crush.bits, Crush::BITS.default);
    towards(&mut layer.crush.rate_hz, Crush::RATE.default);
    if let Some(filter) = &mut layer.filter {
        towards(&mut filter.drive, 0.0);
        towards(&mut filter.resonance, 0.0);
    }
    // A wave's edges are rough too.
    brighten(layer, amount / 2.0);
}

fn add_punch(layer: &mut SoundLayer, amount: f32) {
    let onset_seconds = ONSET_SHARE * (layer.timing.length_seconds + layer.envelope.release_seconds);
    let attack_seconds = layer.envelope.attack_seconds;
    if amount > 0.0 {
        if layer.punch.gain_db == 0.0 {
            layer.punch.seconds = Punch::TIME.clamp(three_digits(onset_seconds.min(0.15)));
        }
        layer.punch.gain_db = Punch::GAIN.clamp(three_digits(layer.punch.gain_db + PUNCH_DB * amount));
        layer.envelope.attack_seconds = three_digits(attack_seconds * (1.0 - amount));
    } else {
        layer.punch.gain_db = three_digits(layer.punch.gain_db * (1.0 + amount));
        let softer_seconds = attack_seconds - amount * onset_seconds.min(layer.timing.length_seconds);
        layer.envelope.attack_seconds = Envelope::ATTACK.clamp(three_digits(softer_seconds));
    }
}
