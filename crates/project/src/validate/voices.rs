//! The rules for instruments and sounds, and for the voices that both are made of.
//!
//! A voice's numbers are checked through the bank's table of groups, so a new group needs nothing here.

use keyon_bank::{CurveTarget, GAIN, MacroTarget, Playback, Timing, Voice, VoiceGroup, limits};

use super::checks::Findings;
use super::error::ValidationError;
use crate::curves::LISTED_CURVES;
use crate::instrument::{Instrument, MidiPatch};
use crate::kit::Kit;
use crate::name::Name;
use crate::problem::Place;
use crate::project::Project;
use crate::sound::Sound;

/// The most waves that are suggested in place of an unknown one.
const MOST_WAVES_LISTED: usize = 15;

pub fn check_instrument(findings: &mut Findings, place: &Place, instrument: &Instrument, project: &Project) {
    if let Some(kit) = &instrument.kit {
        check_kit(findings, &place.key("zones"), kit, project);
    }

    let voice = &instrument.voice;
    check_waves(findings, place, voice, project);
    if let Some(sound) = &instrument.sound
        && !project.sounds.contains_key(sound)
    {
        findings.add(place.key("sound"), ValidationError::UnknownSound(sound.clone()));
    }

    check_own_keys(findings, place, voice);
    findings.check_number(place, Instrument::GATE, instrument.gate_percent);
    findings.check_number(place, Instrument::PITCH_DOWN, instrument.pitch_down_seconds);
    match instrument.midi {
        Some(MidiPatch::Program(program)) => findings.check_number(place, MidiPatch::PROGRAM, program as f32),
        Some(MidiPatch::Drum(key)) => findings.check_number(place, MidiPatch::DRUM, key as f32),
        None => {}
    }

    check_tables(findings, place, voice);
    check_movements(findings, place, voice);
}

fn check_kit(findings: &mut Findings, place: &Place, kit: &Kit, project: &Project) {
    findings.check_count(place.clone(), "zones", kit.zones.len(), Kit::MOST_ZONES);
    for (index, zone) in kit.zones.iter().enumerate() {
        let error = match project.instruments.get(&zone.instrument) {
            None => ValidationError::UnknownInstrument(zone.instrument.clone()),
            Some(instrument) if instrument.kit.is_some() => ValidationError::KitInKit(zone.instrument.clone()),
            Some(_) => continue,
        };
        findings.add(place.index(index).key("instrument"), error);
    }
}

pub fn check_sound(findings: &mut Findings, place: &Place, sound: &Sound, project: &Project) {
    findings.check_number(place, GAIN, sound.playback.gain_db);
    let loop_alone = Playback { gain_db: 0.0, ..sound.playback };
    if let Err(error) = loop_alone.validate() {
        findings.add(place.key("loop"), error);
    }
    findings.check_group(&place.key("variation"), sound.variation);
    findings.check_group(&place.key("rules"), sound.rules);
    if sound.rules.instances.fract() != 0.0 {
        findings.add(place.key("rules").key("instances"), ValidationError::PartOfAnInstance);
    }

    let layers = place.key("layers");
    findings.check_count(layers.index(limits::LAYERS), "layers", sound.layers.len(), limits::LAYERS);
    if sound.layers.is_empty() {
        findings.add(layers.clone(), ValidationError::EmptySound);
    }

    for (index, layer) in sound.layers.iter().enumerate() {
        let place = layers.index(index);
        check_waves(findings, &place, layer, project);
        check_layer_timing(findings, &place, layer);
        check_own_keys(findings, &place, layer);
        check_tables(findings, &place, layer);
        check_movements(findings, &place, layer);
    }
}

fn check_waves(findings: &mut Findings, place: &Place, voice: &Voice<Name>, project: &Project) {
    findings.check_count(place.key("more_waves"), "waves", voice.generators.len(), limits::WAVES_IN_A_LAYER);
    for (index, name) in voice.generators.iter().enumerate() {
        if project.wave(name).is_none() {
            let key = if index == 0 { "wave" } else { "more_waves" };
            let known = project.wave_names().take(MOST_WAVES_LISTED).collect();
            findings.add(place.key(key), ValidationError::UnknownWave { name: name.clone(), known });
        }
    }
}

/// Checks the timing, which only a layer has. Its length has a narrower range than the bank allows.
fn check_layer_timing(findings: &mut Findings, place: &Place, layer: &Voice<Name>) {
    for (field, value) in layer.fields(VoiceGroup::Timing) {
        let field = if field == Timing::LENGTH { Sound::LENGTH } else { field };
        findings.check_number(place, field, value);
    }
}

/// Checks the other groups whose numbers stand in the voice's own table, such as `gain` and `pan`.
fn check_own_keys(findings: &mut Findings, place: &Place, voice: &Voice<Name>) {
    for &group in VoiceGroup::ALL {
        if group.key().is_none() && group != VoiceGroup::Timing {
            for (field, value) in voice.fields(group) {
                findings.check_number(place, field, value);
            }
        }
    }
}

/// Checks the groups that have a table of their own, and the filter, which comes after the envelope.
fn check_tables(findings: &mut Findings, place: &Place, voice: &Voice<Name>) {
    for &group in VoiceGroup::ALL {
        let Some(key) = group.key() else { continue };
        for (field, value) in voice.fields(group) {
            if let Err(error) = field.check(value) {
                findings.add(place.key(key).key(field.key), error);
            }
        }

        if group == VoiceGroup::Envelope
            && let Some(filter) = voice.filter
        {
            findings.check_group(&place.key("filter"), filter);
        }
    }

    findings.check_group(&place.key("lfo"), voice.lfo);
    findings.check_group(&place.key("fm"), voice.fm);
    for (index, &operator) in voice.fm.operators.iter().enumerate() {
        findings.check_group(&place.key("operators").index(index), operator);
    }
}

/// Checks what moves a voice over time: its jumps, curves and macros.
fn check_movements(findings: &mut Findings, place: &Place, voice: &Voice<Name>) {
    let jumps = place.key("jumps");
    findings.check_count(jumps.clone(), "jumps", voice.jumps.len(), limits::JUMPS);
    for (index, &jump) in voice.jumps.iter().enumerate() {
        findings.check_group(&jumps.index(index), jump);
    }

    for target in CurveTarget::ALL {
        if let Some(curve) = voice.curve_for(target)
            && let Err(error) = curve.validate(target)
        {
            let table = match target {
                CurveTarget::Cutoff => place.key("filter"),
                _ if LISTED_CURVES.contains(&target) => place.key("curves"),
                _ => place.clone(),
            };
            findings.add(table.key(target.field().key), error);
        }
    }

    for target in MacroTarget::ALL {
        if let Some(sequence) = voice.macro_for(target)
            && let Err(error) = sequence.validate(target)
        {
            findings.add(place.key("macros").key(target.field().key), error);
        }
    }
}
