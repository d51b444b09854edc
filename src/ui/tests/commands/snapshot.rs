//! The editor's state as named lines of text, so that a test can list all that a command has changed.

use std::collections::{BTreeMap, BTreeSet};

use keyon_project::Song;
use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::edit::{Editor, Selection, shown_fields};
use strum::IntoEnumIterator;

use crate::ui::tests::rig::{Rig, order_text, rows_text};

/// Of more sounds than this, a snapshot gives only the number.
const MOST_LISTED_SOUNDS: usize = 3;

/// All that a command can change, at one moment.
#[derive(Default)]
pub struct Snapshot {
    lines: BTreeMap<String, String>,
}

impl Snapshot {
    /// Describes the editor once its jobs have ended.
    pub fn of(rig: &mut Rig) -> Self {
        rig.finish_work();
        let session = &rig.harness.state().session;

        let mut snapshot = Self::default();
        snapshot.add_song(session.editor.song());
        snapshot.add_cursor(&session.editor);
        snapshot.add_sounds(&session.editor);
        snapshot.add_roll(&session.editor);
        snapshot.add_session(session);
        snapshot.add_window(rig);
        snapshot
    }

    pub fn line(&self, name: &str) -> &str {
        &self.lines[name]
    }

    /// The lines that differ from `earlier`, each as `name: value`. A line that is gone has the value `-`.
    pub fn changes_since(&self, earlier: &Self) -> BTreeSet<String> {
        let mut changes = BTreeSet::new();
        for (name, value) in &self.lines {
            if earlier.lines.get(name) != Some(value) {
                changes.insert(format!("{name}: {value}"));
            }
        }
        for name in earlier.lines.keys() {
            if !self.lines.contains_key(name) {
                changes.insert(format!("{name}: -"));
            }
        }
        changes
    }

    fn add(&mut self, name: impl ToString, value: impl ToString) {
        self.lines.insert(name.to_string(), value.to_string());
    }

    fn add_song(&mut self, song: &Song) {
        self.add("channels", list(song.channels.iter().map(|channel| &channel.name), None));
        self.add("loop", format!("{:?}", song.loop_position));
        if let Some(scale) = song.scale {
            self.add("scale", scale);
        }

        for channel in &song.channels {
            self.add(&channel.name, order_text(channel));
            for (name, pattern) in &channel.patterns {
                let rows = if pattern.cells.is_empty() { "empty".into() } else { rows_text(pattern) };
                self.add(format!("{}/{name}", channel.name), rows);
            }
        }
    }

    fn add_cursor(&mut self, editor: &Editor) {
        let cursor = editor.cursor;
        let cell = format!("{} {} {}", cursor.position, editor.channel().name, cursor.row);
        self.add("cursor", format!("{cell} {:?} {}", cursor.caret.field, cursor.caret.digit));
        self.add("songs", list(editor.project().songs.keys(), Some(cursor.song)));
        self.add("instruments", list(editor.project().instruments.keys(), Some(editor.instrument)));
        self.add("fields", list(shown_fields(editor.channel()).iter(), None));
        self.add("piano", format!("octave {}, step {}", editor.octave, editor.step_rows));
        self.add("silenced", format!("{:02b}", editor.silenced_mask()));

        if editor.selection != Selection::None {
            self.add("selection", selection_text(editor));
        }
    }

    fn add_roll(&mut self, editor: &Editor) {
        let roll = &editor.roll;
        self.add("snap", roll.snap);
        self.add("stamp", roll.stamp);
        if roll.has_focus {
            self.add("roll", format!("{} at {}", roll.key, editor.roll_tick().beats()));
        }
        if editor.channel().note_columns > 1 {
            self.add("note columns", editor.channel().note_columns);
        }
        if let Some(kit) = editor.current_kit() {
            self.add("zones", list(kit.keys(), None));
        }
    }

    fn add_sounds(&mut self, editor: &Editor) {
        let sounds = &editor.project().sounds;
        match sounds.len() {
            0 => {}
            1..=MOST_LISTED_SOUNDS => self.add("sounds", list(sounds.keys(), Some(editor.cursor.sound))),
            count => self.add("sounds", count),
        }

        let Some(sound) = editor.sound() else { return };
        let generators = sound.layers.iter().map(|layer| &layer.generators[0]);
        self.add("layers", list(generators, Some(editor.cursor.layer)));
        if sound.layers[0].timing.length_seconds != 0.1 && editor.candidates.recent.is_empty() && sounds.len() == 1 {
            self.add("length", sound.layers[0].timing.length_seconds);
        }
        if editor.is_on_trial() {
            self.add("trial", format!("{:?}", editor.candidates.index_of(sound)));
        }
        if sound.variation.pitch_cents != 0.0 && sounds.len() == 1 && !editor.is_on_trial() {
            self.add("variation", sound.variation.pitch_cents);
        }
        if sound.playback.gain_db != 0.0 {
            self.add("gain", "set");
        }
    }

    fn add_session(&mut self, session: &Session) {
        let unsaved_mark = if session.has_unsaved_work() { "*" } else { "" };
        self.add("file", format!("{unsaved_mark}{}", session.file_stem()));
        self.add("workspace", format!("{:?}", session.workspace()));

        if let Some(reference) = &session.designer.reference {
            self.add("recording", &reference.name);
        }
        if session.live.is_sounding() {
            self.add("sound", "playing");
        }
        // Only the commands that look for unsaved work or for a microphone have a notice as their whole effect.
        if let Some(notice) = &session.editor.notice
            && ["recover", "microphone"].iter().any(|word| notice.text.contains(word))
        {
            self.add("notice", &notice.text);
        }
        for command in Command::iter() {
            if session.is_on(command) {
                self.add(format!("{command:?}"), "on");
            }
        }
    }

    fn add_window(&mut self, rig: &Rig) {
        let app = rig.harness.state();
        self.add("folder", file_names(rig).join(" "));
        self.add("clipboard", rig.clipboard.trim().replace('\n', ", "));
        self.add("zoom", app.ctx.zoom_factor());
        if let Some(roll) = app.panels.roll().geometry.as_ref().filter(|_| app.session.editor.roll.has_focus) {
            self.add("beats in view", roll.visible_beats().round());
        }

        if let Some(dialog) = &app.dialog {
            self.add("dialog", dialog.title());
        }
        if rig.has_quit {
            self.add("window", "closed");
        }
        if app.help.tour.is_some() {
            self.add("help", "tour");
        }
        if app.help.manual.is_some() {
            self.add("help", "manual");
        }
        self.add("sound zoom", app.panels.sound_zoom());
        for panel in rig.shown_panels() {
            self.add(format!("{panel:?}"), "on");
        }
    }
}

/// Writes the items with spaces between them, and the one at the index `current` in brackets.
fn list(items: impl Iterator<Item = impl std::fmt::Display>, current: Option<usize>) -> String {
    let mut words = Vec::new();
    for (index, item) in items.enumerate() {
        let word = if current == Some(index) { format!("[{item}]") } else { item.to_string() };
        words.push(word);
    }
    words.join(" ")
}

fn selection_text(editor: &Editor) -> String {
    if editor.selection == Selection::Notes {
        return list(editor.selected_notes().iter().map(|note| note.key), None);
    }
    let Some(block) = editor.selected_grid_block() else {
        let entries = editor.order_block();
        return format!("positions {:?} of {:?}", entries.positions, entries.channels);
    };
    let fields: Vec<_> = block.columns.iter().map(|part| (part.channel, &part.fields)).collect();
    format!("rows {:?} of {fields:?}", block.rows)
}

/// The sorted names in the rig's folder, without that of the settings.
fn file_names(rig: &Rig) -> Vec<String> {
    let mut names = Vec::new();
    for entry in rig.folder.path().read_dir().unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name != "config" {
            names.push(name);
        }
    }
    names.sort();
    names
}
