//! The export dialogs' rows about audio.

use std::mem::discriminant;

use eframe::egui::{DragValue, Slider, Ui};
use keyon_bank::limits::SAMPLE_RATES;
use keyon_formats::export::{Batch, ExportLength, LONGEST_SECONDS, LUFS_TARGETS, SpatialPlacement};
use keyon_formats::format::{AudioSpec, BitDepth, ExportFormat};

use super::controls::option_row;

const COMMON_RATES_HZ: [u32; 3] = [22_050, 44_100, 48_000];

// The values that an option starts with when the user turns it on.
const USUAL_PASSES: ExportLength = ExportLength::Passes { count: 2, fade_seconds: ExportLength::USUAL_FADE_SECONDS };
const USUAL_EXACT_LENGTH: ExportLength = ExportLength::Seconds(60.0);
const USUAL_LUFS: f64 = -16.0;
const USUAL_POSITION: SpatialPlacement = SpatialPlacement::At([1.0, 0.0, 0.0]);
const USUAL_ORBIT: SpatialPlacement = SpatialPlacement::Orbit { turns_per_second: 0.25 };

pub fn rate_row(ui: &mut Ui, rate_hz: &mut u32) {
    option_row(ui, "Rate", |ui| {
        for common_hz in COMMON_RATES_HZ {
            ui.selectable_value(rate_hz, common_hz, format!("{} kHz", common_hz as f32 / 1e3));
        }
        let any_rate = DragValue::new(rate_hz).range(SAMPLE_RATES).suffix(" Hz").update_while_editing(false);
        ui.add(any_rate).accessible_name("Sample rate");
    });
}

/// Shows the sample rate, the bit depth if `format` has a choice of them, and mono.
pub fn spec_rows(ui: &mut Ui, spec: &mut AudioSpec, format: ExportFormat) {
    rate_row(ui, &mut spec.rate_hz);
    option_row(ui, "Samples", |ui| {
        if format.has_bit_depths() {
            ui.selectable_value(&mut spec.depth, BitDepth::Pcm16, "16 bit");
            ui.selectable_value(&mut spec.depth, BitDepth::Pcm24, "24 bit");
            if format.has_floats() {
                ui.selectable_value(&mut spec.depth, BitDepth::Float32, "32-bit float");
            } else if spec.depth == BitDepth::Float32 {
                spec.depth = BitDepth::Pcm24;
            }
        }
        ui.checkbox(&mut spec.is_mono, "Mono");
    });
}

pub fn quality_row(ui: &mut Ui, spec: &mut AudioSpec) {
    option_row(ui, "Quality", |ui| {
        ui.add(Slider::new(&mut spec.quality, 0..=AudioSpec::BEST_QUALITY)).accessible_name("Quality to export");
        ui.weak("Lower makes a smaller file");
    });
}

/// Shows the kinds of length, and under them the numbers of the chosen kind.
pub fn length_rows(ui: &mut Ui, length: &mut ExportLength) {
    option_row(ui, "Length", |ui| {
        let mut offer = |choice: ExportLength, label: &str, hint: &str| {
            let is_chosen = discriminant(length) == discriminant(&choice);
            if ui.selectable_label(is_chosen, label).on_hover_text(hint).clicked() && !is_chosen {
                *length = choice;
            }
        };
        offer(ExportLength::Whole, "Whole", "Right for most games: all of it, with its loop marked in the file");
        offer(ExportLength::LoopOnly, "Loop only", "For a player that can only repeat a whole file");
        offer(ExportLength::Split, "Intro and loop", "As two files");
        offer(USUAL_PASSES, "Passes and a fade", "For listening");
        offer(USUAL_EXACT_LENGTH, "Exactly", "With no fade and no loop points");
    });

    match length {
        ExportLength::Passes { count, fade_seconds } => option_row(ui, "", |ui| {
            let passes = DragValue::new(count).range(1..=999).suffix(" passes");
            ui.add(passes).accessible_name("Passes to export");
            let fade = DragValue::new(fade_seconds).range(0.0..=600.0).suffix(" s of fade");
            ui.add(fade).accessible_name("Seconds of fade");
        }),
        ExportLength::Seconds(seconds) => option_row(ui, "", |ui| {
            let seconds = DragValue::new(seconds).range(0.01..=LONGEST_SECONDS).suffix(" s");
            ui.add(seconds).accessible_name("Seconds to export");
        }),
        _ => {}
    }
}

pub fn loudness_row(ui: &mut Ui, lufs: &mut Option<f64>) {
    option_row(ui, "Loudness", |ui| {
        ui.selectable_value(lufs, None, "As it is");
        ui.selectable_value(lufs, lufs.or(Some(USUAL_LUFS)), "Normalised");
        if let Some(lufs) = lufs {
            let target = DragValue::new(lufs).range(LUFS_TARGETS).speed(0.1).suffix(" LUFS");
            ui.add(target).accessible_name("Loudness to export");
        }
    });
}

pub fn stems_row(ui: &mut Ui, wants_stems: &mut bool) {
    option_row(ui, "Channels", |ui| {
        ui.selectable_value(wants_stems, false, "The mix");
        ui.selectable_value(wants_stems, true, "Stems")
            .on_hover_text("A file for each channel, with its own echo and reverb");
    });
}

/// Shows where the audio is placed around the listener, if anywhere.
pub fn placement_row(ui: &mut Ui, placement: &mut Option<SpatialPlacement>) {
    option_row(ui, "3D", |ui| {
        for (choice, label) in [(None, "Flat"), (Some(USUAL_POSITION), "At"), (Some(USUAL_ORBIT), "Orbit")] {
            let is_chosen = placement.as_ref().map(discriminant) == choice.as_ref().map(discriminant);
            if ui.selectable_label(is_chosen, label).clicked() && !is_chosen {
                *placement = choice;
            }
        }
        if let Some(placement) = placement {
            placement_numbers(ui, placement);
        }
    });
}

fn placement_numbers(ui: &mut Ui, placement: &mut SpatialPlacement) {
    match placement {
        SpatialPlacement::At(position) => {
            for (metres, direction) in position.iter_mut().zip(["right", "up", "ahead"]) {
                let distance = DragValue::new(metres).range(SpatialPlacement::METRES).speed(0.05);
                ui.add(distance.suffix(format!(" m {direction}"))).accessible_name(format!("Metres {direction}"));
            }
        }
        SpatialPlacement::Orbit { turns_per_second } => {
            let speed = DragValue::new(turns_per_second).range(SpatialPlacement::TURNS_PER_SECOND).speed(0.01);
            ui.add(speed.suffix(" turns a second")).accessible_name("Turns a second");
        }
    }
}

pub const USUAL_VARIANTS: u32 = 8;

/// Shows which sounds are exported, and in how many variants.
pub fn batch_rows(ui: &mut Ui, batch: &mut Batch) {
    let Batch { is_every_sound, variants, seed } = batch;
    option_row(ui, "Sounds", |ui| {
        ui.selectable_value(is_every_sound, false, "This one");
        ui.selectable_value(is_every_sound, true, "Every sound");
    });
    option_row(ui, "Variants", |ui| {
        ui.selectable_value(variants, None, "As designed");
        ui.selectable_value(variants, variants.or(Some(USUAL_VARIANTS)), "Varied");
        if let Some(count) = variants {
            let files = DragValue::new(count).range(1..=Batch::MOST_VARIANTS).suffix(" files");
            ui.add(files).accessible_name("Variants to export");
            ui.add(DragValue::new(seed).prefix("seed ")).accessible_name("Seed");
        }
    });
}
