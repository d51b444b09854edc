//! The export dialog's rows about audio.

use eframe::egui::{DragValue, Ui};
use keyon_bank::limits::SAMPLE_RATES;

use keyon_formats::export::{Batch, ExportLength, ExportOptions, LONGEST_SECONDS, LUFS_TARGETS, Placement};
use keyon_formats::format::{AudioSpec, BitDepth, ExportFormat};

pub fn row(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui)) {
    ui.label(label);
    ui.horizontal(controls);
    ui.end_row();
}

pub fn rate(ui: &mut Ui, rate_hz: &mut u32) {
    row(ui, "Rate", |ui| {
        [22_050, 44_100, 48_000]
            .into_iter()
            .for_each(|hz| _ = ui.selectable_value(rate_hz, hz, format!("{} kHz", hz as f32 / 1e3)));
        ui.add(DragValue::new(rate_hz).range(SAMPLE_RATES).suffix(" Hz").update_while_editing(false))
            .accessible_name("Sample rate");
    });
}

pub fn spec(ui: &mut Ui, spec: &mut AudioSpec, format: ExportFormat) {
    rate(ui, &mut spec.rate_hz);
    row(ui, "Samples", |ui| {
        let depths = [(BitDepth::Pcm16, "16 bit"), (BitDepth::Pcm24, "24 bit"), (BitDepth::Float32, "32-bit float")];
        depths
            .into_iter()
            .filter(|_| format.has_bit_depths())
            .for_each(|(depth, name)| _ = ui.selectable_value(&mut spec.depth, depth, name));
        ui.checkbox(&mut spec.is_mono, "Mono");
    });
}

pub fn length_and_level(ui: &mut Ui, ExportOptions { length: shape, lufs, .. }: &mut ExportOptions) {
    row(ui, "Length", |ui| {
        let passes = ExportLength::Passes { count: 2, fade_seconds: ExportLength::USUAL_FADE_SECONDS };
        for (choice, name, hint) in [
            (ExportLength::Whole, "Whole", "To its end, or the intro and the loop with loop points"),
            (ExportLength::LoopOnly, "Loop only", "For a player that can only repeat a whole file"),
            (ExportLength::Split, "Intro and loop", "As two files"),
            (passes, "Passes and a fade", "For listening"),
            (ExportLength::Seconds(60.0), "Exactly", "With no fade and no loop points"),
        ] {
            let is_chosen = std::mem::discriminant(shape) == std::mem::discriminant(&choice);
            if ui.selectable_label(is_chosen, name).on_hover_text(hint).clicked() && !is_chosen {
                *shape = choice;
            }
        }
    });
    match shape {
        ExportLength::Passes { count, fade_seconds } => row(ui, "", |ui| {
            ui.add(DragValue::new(count).range(1..=999).suffix(" passes")).accessible_name("Passes to export");
            ui.add(DragValue::new(fade_seconds).range(0.0..=600.0).suffix(" s of fade"))
                .accessible_name("Seconds of fade");
        }),
        ExportLength::Seconds(seconds) => row(ui, "", |ui| {
            ui.add(DragValue::new(seconds).range(0.01..=LONGEST_SECONDS).suffix(" s"))
                .accessible_name("Seconds to export");
        }),
        _ => {}
    }
    row(ui, "Loudness", |ui| {
        ui.selectable_value(lufs, None, "As it is");
        ui.selectable_value(lufs, lufs.or(Some(-16.0)), "Normalised");
        if let Some(lufs) = lufs {
            ui.add(DragValue::new(lufs).range(LUFS_TARGETS).speed(0.1).suffix(" LUFS"))
                .accessible_name("Loudness to export");
        }
    });
}

pub fn stems(ui: &mut Ui, stems: &mut bool) {
    row(ui, "Channels", |ui| {
        ui.selectable_value(stems, false, "The mix");
        ui.selectable_value(stems, true, "Stems")
            .on_hover_text("A file for each channel, with its own echo and reverb");
    });
}

pub fn placement(ui: &mut Ui, placement: &mut Option<Placement>) {
    row(ui, "3D", |ui| {
        let kind = |placement: &Option<Placement>| placement.as_ref().map(std::mem::discriminant);
        let (right, orbit) = (Placement::At([1.0, 0.0, 0.0]), Placement::Orbit { turns_per_second: 0.25 });
        for (choice, name) in [(None, "Flat"), (Some(right), "At"), (Some(orbit), "Orbit")] {
            if ui.selectable_label(kind(placement) == kind(&choice), name).clicked() && kind(placement) != kind(&choice)
            {
                *placement = choice;
            }
        }
        match placement {
            Some(Placement::At(position)) => {
                position.iter_mut().zip(["right", "up", "ahead"]).for_each(|(metres, way)| {
                    ui.add(DragValue::new(metres).range(Placement::METRES).speed(0.05).suffix(format!(" m {way}")))
                        .accessible_name(format!("Metres {way}"));
                })
            }
            Some(Placement::Orbit { turns_per_second }) => {
                let speed = DragValue::new(turns_per_second).range(Placement::TURNS_PER_SECOND).speed(0.01);
                ui.add(speed.suffix(" turns a second")).accessible_name("Turns a second");
            }
            None => {}
        }
    });
}

pub fn batch(ui: &mut Ui, Batch { is_every_sound, variants, seed }: &mut Batch) {
    row(ui, "Sounds", |ui| {
        ui.selectable_value(is_every_sound, false, "This one");
        ui.selectable_value(is_every_sound, true, "Every sound");
    });
    row(ui, "Variants", |ui| {
        ui.selectable_value(variants, None, "As designed");
        ui.selectable_value(variants, variants.or(Some(8)), "Varied");
        if let Some(count) = variants {
            ui.add(DragValue::new(count).range(1..=Batch::MOST_VARIANTS).suffix(" files"))
                .accessible_name("Variants to export");
            ui.add(DragValue::new(seed).prefix("seed ")).accessible_name("Seed");
        }
    });
}
