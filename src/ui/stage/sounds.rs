//! The Stage's sound effects.

use std::collections::BTreeSet;

use eframe::egui::Ui;
use keyon_bank::Strip;
use keyon_engine::authoring::controls::{PITCH, VOICE_LIMIT, VOLUME};
use keyon_engine::{Handle, PlayId, PlayOptions, SoundMode};

use super::music::{LEVEL, pad};
use crate::ui::theme::Colors;
use crate::ui::{App, widgets};
use keyon_project::Name;

struct Play {
    id: PlayId,
    name: String,
    /// It loops or repeats, and has not been released.
    is_held: bool,
    /// Its source in 3D.
    spot: Option<usize>,
}

pub struct Controls {
    volume: f32,
    pan: f32,
    pitch_semitones: f32,
    restarts: bool,
    repeats: bool,
    all_volume: f32,
    mode: SoundMode,
    voice_limit: usize,
    plays: Vec<Play>,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            volume: VOLUME.default,
            pan: Strip::PAN.default,
            pitch_semitones: PITCH.default,
            restarts: false,
            repeats: false,
            all_volume: VOLUME.default,
            mode: SoundMode::default(),
            voice_limit: VOICE_LIMIT.default as usize,
            plays: Vec::new(),
        }
    }
}

impl Controls {
    fn plays_at(&self, spot: usize) -> impl Iterator<Item = &Play> {
        self.plays.iter().filter(move |play| play.spot == Some(spot))
    }

    pub fn ids_at(&self, spot: usize) -> Vec<PlayId> {
        self.plays_at(spot).map(|play| play.id).collect()
    }

    pub fn names_at(&self, spot: usize) -> String {
        let names: BTreeSet<_> = self.plays_at(spot).map(|play| play.name.as_str()).collect();
        Vec::from_iter(names).join(", ")
    }

    /// Of the plays that are flat.
    pub fn gather_at(&mut self, spot: usize) {
        self.plays.iter_mut().for_each(|play| _ = play.spot.get_or_insert(spot));
    }

    /// With the text that would make them.
    fn options(&self) -> (PlayOptions, String) {
        let Self { volume, pan, pitch_semitones: pitch, restarts, .. } = *self;
        let parts = [
            (volume != 1.0, format!(".volume({volume:?})")),
            (pan != 0.0, format!(".pan({pan:?})")),
            (pitch != 0.0, format!(".pitch({pitch:?})")),
            (restarts, ".restart(true)".into()),
        ];
        let text: String = parts.into_iter().filter(|part| part.0).map(|part| part.1).collect();
        (
            PlayOptions::default().volume(volume).pan(pan).pitch(pitch).restart(restarts),
            format!("PlayOptions::default(){text}"),
        )
    }
}

pub fn show(ui: &mut Ui, app: &mut App) {
    if let Some(handle) = app.live.handle() {
        let ended = Vec::from_iter(app.stage.sounds.plays.extract_if(.., |play| !handle.is_sound_playing(play.id)));
        for play in ended.into_iter().filter(|play| play.is_held) {
            if app.stage.sounds.repeats {
                start(app, &play.name, play.spot);
            }
        }
    }
    widgets::caption(ui, &format!("Sounds by slot, {} playing", app.stage.sounds.plays.len()));
    let bank = app.stage.bank.clone();
    if bank.sound_names().next().is_none() {
        widgets::remark(ui, "This project has none. Make some in the Sounds workspace.");
    }
    ui.horizontal_wrapped(|ui| {
        for name in bank.sound_names() {
            let is_lit = app.stage.sounds.plays.iter().any(|play| play.name == name);
            if pad(ui, name, is_lit).accessible_name(format!("Sound {name}")).clicked() {
                press(app, name);
            }
        }
    });
    each_play(ui, app);
    all_sounds(ui, app);
}

/// A second press releases a loop.
fn press(app: &mut App, name: &str) {
    if let Some(play) = app.stage.sounds.plays.iter_mut().find(|play| play.is_held && play.name == name) {
        play.is_held = false;
        let id = play.id;
        app.call("release_sound(id)".into(), |handle| handle.release_sound(id));
        return;
    }
    start(app, name, app.stage.space.next_spot());
}

fn start(app: &mut App, name: &str, spot: Option<usize>) {
    let (options, text) = app.stage.sounds.options();
    let id = match spot.map(|spot| app.stage.space.source(spot)) {
        Some((source, at)) => {
            app.call(format!("play_sound_at({name:?}, {at}, {text})"), |it| it.play_sound_at(name, source, options))
        }
        None if options == PlayOptions::default() => {
            app.call(format!("play_sound({name:?})"), |it| it.play_sound(name))
        }
        None => app.call(format!("play_sound_with({name:?}, {text})"), |it| it.play_sound_with(name, options)),
    };
    let loops = app.editor.project().sounds.get(&Name::from_any(name)).is_some_and(|sound| sound.playback.loops());
    let is_held = loops || app.stage.sounds.repeats;
    app.stage.sounds.plays.extend(id.map(|id| Play { id, name: name.to_owned(), is_held, spot }));
}

/// Loops that are held follow the knobs.
fn each_play(ui: &mut Ui, app: &mut App) {
    let (color, before) = (Colors::of(ui.ctx()).instrument, app.stage.sounds.options().0);
    let Controls { volume, pan, pitch_semitones, restarts, repeats, .. } = &mut app.stage.sounds;
    ui.horizontal(|ui| {
        [(LEVEL, volume), (Strip::PAN, pan), (PITCH, pitch_semitones)]
            .into_iter()
            .for_each(|(field, value)| _ = widgets::knob(ui, "Play", field, value, color));
        ui.checkbox(restarts, "Restart")
            .on_hover_text("Stops earlier plays of the same sound, which otherwise overlap");
        ui.checkbox(repeats, "Repeat")
            .on_hover_text("Plays a sound again each time it ends, until its pad is pressed again");
    });
    let (options, text) = app.stage.sounds.options();
    let held: Vec<_> =
        app.stage.sounds.plays.iter().filter(|play| play.is_held && options != before).map(|play| play.id).collect();
    held.into_iter()
        .for_each(|id| _ = app.call(format!("adjust_sound(id, {text})"), |it| it.adjust_sound(id, options)));
}

fn all_sounds(ui: &mut Ui, app: &mut App) {
    ui.horizontal_wrapped(|ui| {
        widgets::caption(ui, "All");
        if widgets::number(ui, "Volume of all sounds", LEVEL, &mut app.stage.sounds.all_volume, 44.0) {
            let volume = app.stage.sounds.all_volume;
            app.call(format!("set_sound_volume({volume:?})"), |handle| handle.set_sound_volume(volume));
        }
        for (mode, hint) in [(SoundMode::Mix, "Sounds add up"), (SoundMode::Priority, "Only the lowest slot is heard")]
        {
            if ui.selectable_value(&mut app.stage.sounds.mode, mode, format!("{mode:?}")).on_hover_text(hint).changed()
            {
                app.call(format!("set_sound_mode(SoundMode::{mode:?})"), |handle| handle.set_sound_mode(mode));
            }
        }
        ui.weak("Voices");
        if widgets::count(ui, "Voice limit", &mut app.stage.sounds.voice_limit, 1..=VOICE_LIMIT.max as usize) {
            let limit = app.stage.sounds.voice_limit as u32;
            app.call(format!("set_voice_limit({limit})"), |handle| handle.set_voice_limit(limit));
        }
        if ui.button("Stop all").clicked() {
            app.stage.sounds.plays.clear();
            app.call("stop_all_sounds()".into(), Handle::stop_all_sounds);
        }
    });
}
