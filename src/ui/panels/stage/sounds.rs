//! The Stage's sound effects.

use crate::ui::panels::stage::StageView;
use keyon_session::Session;
use std::collections::BTreeSet;

use eframe::egui::Ui;
use keyon_bank::Strip;
use keyon_engine::authoring::controls::{PITCH, VOICE_LIMIT, VOLUME};
use keyon_engine::{Handle, PlayId, PlayOptions, SoundMode};

use super::music::{LEVEL, pad};
use crate::ui::theme::Colors;
use crate::ui::widgets;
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

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut StageView) {
    if let Some(handle) = session.live.handle() {
        let ended = Vec::from_iter(view.sounds.plays.extract_if(.., |play| !handle.is_sound_playing(play.id)));
        for play in ended.into_iter().filter(|play| play.is_held) {
            if view.sounds.repeats {
                start(session, view, &play.name, play.spot);
            }
        }
    }
    widgets::caption(ui, &format!("Sounds by slot, {} playing", view.sounds.plays.len()));
    let bank = session.stage.bank.clone();
    if bank.sound_names().next().is_none() {
        widgets::remark(ui, "This project has none. Make some in the Sounds workspace.");
    }
    ui.horizontal_wrapped(|ui| {
        for name in bank.sound_names() {
            let is_lit = view.sounds.plays.iter().any(|play| play.name == name);
            if pad(ui, name, is_lit).accessible_name(format!("Sound {name}")).clicked() {
                press(session, view, name);
            }
        }
    });
    each_play(ui, session, view);
    all_sounds(ui, session, view);
}

/// A second press releases a loop.
fn press(session: &mut Session, view: &mut StageView, name: &str) {
    if let Some(play) = view.sounds.plays.iter_mut().find(|play| play.is_held && play.name == name) {
        play.is_held = false;
        let id = play.id;
        session.call("release_sound(id)".into(), |handle| handle.release_sound(id));
        return;
    }
    start(session, view, name, view.space.next_spot());
}

fn start(session: &mut Session, view: &mut StageView, name: &str, spot: Option<usize>) {
    let (options, text) = view.sounds.options();
    let id = match spot.map(|spot| view.space.source(spot)) {
        Some((source, at)) => {
            session.call(format!("play_sound_at({name:?}, {at}, {text})"), |it| it.play_sound_at(name, source, options))
        }
        None if options == PlayOptions::default() => {
            session.call(format!("play_sound({name:?})"), |it| it.play_sound(name))
        }
        None => session.call(format!("play_sound_with({name:?}, {text})"), |it| it.play_sound_with(name, options)),
    };
    let loops = session.editor.project().sounds.get(&Name::from_any(name)).is_some_and(|sound| sound.playback.loops());
    let is_held = loops || view.sounds.repeats;
    view.sounds.plays.extend(id.map(|id| Play { id, name: name.to_owned(), is_held, spot }));
}

/// Loops that are held follow the knobs.
fn each_play(ui: &mut Ui, session: &mut Session, view: &mut StageView) {
    let (color, before) = (Colors::of(ui.ctx()).instrument, view.sounds.options().0);
    let Controls { volume, pan, pitch_semitones, restarts, repeats, .. } = &mut view.sounds;
    ui.horizontal(|ui| {
        [(LEVEL, volume), (Strip::PAN, pan), (PITCH, pitch_semitones)]
            .into_iter()
            .for_each(|(field, value)| _ = widgets::knob(ui, "Play", field, value, color));
        ui.checkbox(restarts, "Restart")
            .on_hover_text("Stops earlier plays of the same sound, which otherwise overlap");
        ui.checkbox(repeats, "Repeat")
            .on_hover_text("Plays a sound again each time it ends, until its pad is pressed again");
    });
    let (options, text) = view.sounds.options();
    let held: Vec<_> =
        view.sounds.plays.iter().filter(|play| play.is_held && options != before).map(|play| play.id).collect();
    held.into_iter()
        .for_each(|id| _ = session.call(format!("adjust_sound(id, {text})"), |it| it.adjust_sound(id, options)));
}

fn all_sounds(ui: &mut Ui, session: &mut Session, view: &mut StageView) {
    ui.horizontal_wrapped(|ui| {
        widgets::caption(ui, "All");
        if widgets::number(ui, "Volume of all sounds", LEVEL, &mut view.sounds.all_volume, 44.0) {
            let volume = view.sounds.all_volume;
            session.call(format!("set_sound_volume({volume:?})"), |handle| handle.set_sound_volume(volume));
        }
        for (mode, hint) in [(SoundMode::Mix, "Sounds add up"), (SoundMode::Priority, "Only the lowest slot is heard")]
        {
            if ui.selectable_value(&mut view.sounds.mode, mode, format!("{mode:?}")).on_hover_text(hint).changed() {
                session.call(format!("set_sound_mode(SoundMode::{mode:?})"), |handle| handle.set_sound_mode(mode));
            }
        }
        ui.weak("Voices");
        if widgets::count(ui, "Voice limit", &mut view.sounds.voice_limit, 1..=VOICE_LIMIT.max as usize) {
            let limit = view.sounds.voice_limit as u32;
            session.call(format!("set_voice_limit({limit})"), |handle| handle.set_voice_limit(limit));
        }
        if ui.button("Stop all").clicked() {
            view.sounds.plays.clear();
            session.call("stop_all_sounds()".into(), Handle::stop_all_sounds);
        }
    });
}
