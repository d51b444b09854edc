//! The editor's state, and the one way in which its project changes.

use std::collections::HashSet;
use std::sync::Arc;

use keyon_formats::format::Remark;
use keyon_project::file::{MOST_SAMPLE_TEXT_BYTES, sample_text_bytes};
use keyon_project::{Cell, Channel, Entry, Name, Project, Row, Song, Sound};

use super::blank;
use super::candidates::Candidates;
use super::chord::TypedChord;
use super::cursor::Cursor;
use super::draft::{Draft, cell_at};
use super::error::EditError;
use super::field::{CellField, shown_fields};
use super::history::{Snapshot, UndoHistory, UndoStep};
use super::memory::{ChannelMemory, LayerSwitches, PresetTrial};
use super::selection::Selection;
use super::spans::cache::NoteCache;
use super::spans::state::RollState;

const STARTING_OCTAVE: i32 = 4;

/// Something to tell the user in the status line.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

/// An open project with its cursor, selection and undo history.
pub struct Editor {
    /// The project, which is always valid and has at least one song.
    pub(super) project: Project,
    placeholder: Option<PlaceholderSong>,
    history: UndoHistory,
    pub candidates: Candidates,
    pub cursor: Cursor,
    pub selection: Selection,
    pub roll: RollState,
    pub(super) note_cache: NoteCache,
    /// The notes that were last typed together.
    pub(super) typed_chord: Option<TypedChord>,
    /// The index of the current instrument, which the piano keys play.
    pub instrument: usize,
    /// The octave of the lowest piano key.
    pub octave: i32,
    /// How many rows the cursor moves down after something is typed.
    pub step_rows: usize,
    /// Whether typing and playing write into the grid.
    pub is_editing: bool,
    pub notice: Option<Notice>,
    /// What the last import or paste from another program could not keep.
    pub import_report: Vec<Remark>,
    /// Where the next note goes, if the last step down would have passed the song's end.
    pub(super) overrun: Option<Overrun>,
    pub(super) muted_channels: HashSet<Name>,
    pub(super) soloed_channels: HashSet<Name>,
    pub(super) channel_memory: ChannelMemory,
    pub(super) preset_trial: Option<PresetTrial>,
    pub(super) layer_switches: Option<LayerSwitches>,
}

/// A step that the song's end has held back. It counts only while the cursor and the project stay as they were.
pub(super) struct Overrun {
    pub cursor: Cursor,
    pub version: u64,
    /// The row of a further position that the step would have reached.
    pub row: Row,
}

/// The blank song that is added to a project without songs, so that the cursor has somewhere to be.
struct PlaceholderSong {
    name: Name,
    song: Arc<Song>,
}

impl PlaceholderSong {
    fn add_if_needed(project: &mut Project) -> Option<Self> {
        if !project.songs.is_empty() {
            return None;
        }
        let name = Name::from_any("main").made_unique(project.sounds.keys());
        let song = Arc::new(blank::song());
        project.songs.insert(name.clone(), Arc::clone(&song));
        Some(Self { name, song })
    }
}

impl Editor {
    /// Opens `project`, which must be valid.
    pub fn new(mut project: Project) -> Self {
        let placeholder = PlaceholderSong::add_if_needed(&mut project);
        Self {
            project,
            placeholder,
            history: UndoHistory::default(),
            candidates: Candidates::default(),
            cursor: Cursor::default(),
            selection: Selection::None,
            roll: RollState::default(),
            note_cache: NoteCache::default(),
            typed_chord: None,
            instrument: 0,
            octave: STARTING_OCTAVE,
            step_rows: 1,
            is_editing: false,
            notice: None,
            import_report: Vec::new(),
            overrun: None,
            muted_channels: HashSet::new(),
            soloed_channels: HashSet::new(),
            channel_memory: ChannelMemory::default(),
            preset_trial: None,
            layer_switches: None,
        }
    }

    /// Takes another version of the whole project, as one undo step.
    pub fn reload(&mut self, mut project: Project) {
        if let Some(placeholder) = PlaceholderSong::add_if_needed(&mut project) {
            self.placeholder = Some(placeholder);
        }
        self.selection = Selection::None;
        self.end_gesture();
        self.set("reload", |draft| draft.project = project);
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    /// Returns what is saved and exported: a project of sounds does not gain a song that nobody touched.
    pub fn stored_project(&self) -> Project {
        let mut project = self.project.clone();
        if let Some(placeholder) = &self.placeholder
            && !project.sounds.is_empty()
            && project.songs.get(&placeholder.name) == Some(&placeholder.song)
        {
            project.songs.shift_remove(&placeholder.name);
        }
        project
    }

    /// Returns the cursor's song.
    pub fn song(&self) -> &Arc<Song> {
        &self.project.songs[self.cursor.song]
    }

    /// Returns the cursor's channel.
    pub fn channel(&self) -> &Channel {
        &self.song().channels[self.cursor.channel]
    }

    /// Returns the cursor's entry of the order, unless it is empty.
    pub fn entry(&self) -> Option<&Entry> {
        self.channel().order[self.cursor.position].as_ref()
    }

    /// Returns the cursor's cell, unless it is empty.
    pub fn cell(&self) -> Option<&Cell> {
        cell_at(self.song(), self.cursor.cell_address())
    }

    /// Returns how many rows the cursor's channel has in the cursor's position.
    pub fn rows(&self) -> usize {
        self.rows_of_channel(self.cursor.channel)
    }

    /// Returns how many rows `channel` has in the cursor's position.
    pub(super) fn rows_of_channel(&self, channel: usize) -> usize {
        self.song().channel_clock(channel, self.cursor.position).rows
    }

    /// Returns the cursor's sound, if the project has sounds.
    pub fn sound(&self) -> Option<&Arc<Sound>> {
        self.project.sounds.get_index(self.cursor.sound).map(|(_, sound)| sound)
    }

    /// Returns a number that is equal only for the same state of the project. Undoing gives the earlier number back.
    pub fn version(&self) -> u64 {
        self.history.version()
    }

    pub fn notify(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_error: false });
    }

    /// Keeps what an import could not as its report, and adds that to the notice unless it tells of an error.
    pub fn add_remarks(&mut self, remarks: &[Remark]) {
        self.import_report = remarks.to_vec();
        for Remark { text, .. } in remarks {
            match &mut self.notice {
                Some(notice) if notice.is_error => {}
                Some(notice) => notice.text += &format!("; {text}"),
                None => self.notify(text),
            }
        }
    }

    pub fn notify_error(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_error: true });
    }

    /// Makes `change` as one undo step. Returns whether it was accepted; if not, the notice says why.
    ///
    /// `step_name` is a verb such as "add channel", as it is shown after "Undo" and after "Cannot".
    pub fn edit(&mut self, step_name: &str, change: impl FnOnce(&mut Draft) -> Result<(), EditError>) -> bool {
        self.end_gesture();
        let is_accepted = self.adjust(step_name, change);
        self.end_gesture();
        is_accepted
    }

    /// Makes `change` like [`Self::edit`], but changes of the same name are one step until [`Self::end_gesture`].
    pub fn adjust(&mut self, step_name: &str, change: impl FnOnce(&mut Draft) -> Result<(), EditError>) -> bool {
        match self.validated_draft(change) {
            Ok(draft) => {
                self.commit(step_name, draft);
                true
            }
            Err(error) => {
                self.notify_error(format!("Cannot {step_name}: {error}"));
                false
            }
        }
    }

    /// Makes `change` like [`Self::adjust`], where it cannot go wrong in itself, as in turning a knob.
    pub fn set(&mut self, step_name: &str, change: impl FnOnce(&mut Draft)) {
        self.adjust(step_name, |draft| {
            change(draft);
            Ok(())
        });
    }

    fn validated_draft(&self, change: impl FnOnce(&mut Draft) -> Result<(), EditError>) -> Result<Draft, EditError> {
        let mut draft = Draft { project: self.project.clone(), cursor: self.cursor };
        change(&mut draft)?;

        // A project that was opened beyond the limit can still be edited, as long as it does not grow.
        let sample_bytes = samples_text_bytes(&draft.project);
        if sample_bytes > MOST_SAMPLE_TEXT_BYTES && sample_bytes > samples_text_bytes(&self.project) {
            return Err(EditError::TooManySampleBytes);
        }

        let problems = draft.project.validate_after(&self.project).err().unwrap_or_default();
        match problems.into_iter().next() {
            Some(first) => Err(EditError::Invalid(first.cause)),
            None => Ok(draft),
        }
    }

    fn commit(&mut self, step_name: &str, draft: Draft) {
        let earlier_project = std::mem::replace(&mut self.project, draft.project);
        if earlier_project != self.project {
            self.history.record(step_name, Snapshot { project: earlier_project, cursor: self.cursor });
        }
        self.cursor = draft.cursor;
        self.clamp_cursor();
    }

    /// Closes the current undo step, so that the next [`Self::adjust`] starts another.
    pub fn end_gesture(&mut self) {
        self.history.end_gesture();
    }

    /// Lets the next [`Self::adjust`] join the last undo step, if it has that step's name.
    pub(super) fn resume_gesture(&mut self) {
        self.history.resume_gesture();
    }

    /// Returns the name of the step that [`Self::undo`] would take back.
    pub fn undo_name(&self) -> Option<&str> {
        self.history.undo_name()
    }

    /// Returns the name of the step that [`Self::redo`] would make again.
    pub fn redo_name(&self) -> Option<&str> {
        self.history.redo_name()
    }

    pub fn undo(&mut self) {
        if let Some(step) = self.history.undo(self.snapshot()) {
            self.restore("Undid", step);
        }
    }

    pub fn redo(&mut self) {
        if let Some(step) = self.history.redo(self.snapshot()) {
            self.restore("Redid", step);
        }
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot { project: self.project.clone(), cursor: self.cursor }
    }

    fn restore(&mut self, verb: &str, step: UndoStep) {
        self.project = step.snapshot.project;
        self.cursor = step.snapshot.cursor;
        self.selection = Selection::None;
        self.clamp_cursor();
        self.notify(format!("{verb}: {}", step.name));
    }

    /// Brings the cursor, the current instrument and the selection back inside the project.
    pub fn clamp_cursor(&mut self) {
        // Each limit depends on what is clamped before it.
        self.cursor.song = clamped_index(self.cursor.song, self.project.songs.len());
        let last_position = self.song().last_position();
        let channel_count = self.song().channels.len();
        self.cursor.position = self.cursor.position.min(last_position);
        self.cursor.channel = clamped_index(self.cursor.channel, channel_count);
        self.cursor.row = self.cursor.row.min(Row(self.rows() - 1));
        // Every channel shows the first fields, and finding the others takes a look at each of its cells.
        if self.cursor.column > 0 || self.cursor.caret.field > CellField::Effect(0) {
            let shown = shown_fields(self.channel());
            self.cursor.column = clamped_index(self.cursor.column, shown.len());
            self.cursor.caret.field = self.cursor.caret.field.min(CellField::from_index(shown[self.cursor.column] - 1));
        }
        self.cursor.caret.digit = clamped_index(self.cursor.caret.digit, self.cursor.caret.field.digits());

        self.instrument = clamped_index(self.instrument, self.project.instruments.len());
        self.cursor.sound = clamped_index(self.cursor.sound, self.project.sounds.len());
        let layer_count = self.sound().map_or(0, |sound| sound.layers.len());
        self.cursor.layer = clamped_index(self.cursor.layer, layer_count);

        match &mut self.selection {
            Selection::None => {}
            Selection::Notes => {
                if self.roll.selected.iter().next().is_none_or(|address| address.channel != self.cursor.channel) {
                    self.selection = Selection::None;
                }
            }
            Selection::Grid { anchor, end } => {
                for corner in [anchor, end] {
                    corner.position = corner.position.min(last_position);
                    corner.channel = clamped_index(corner.channel, channel_count);
                }
            }
            Selection::Order { position, channel } => {
                *position = last_position.min(*position);
                *channel = channel.map(|channel| clamped_index(channel, channel_count));
            }
        }
    }
}

fn samples_text_bytes(project: &Project) -> usize {
    project.samples.values().map(|sample| sample_text_bytes(sample)).sum()
}

/// Limits `index` to a list of `count` items. An empty list gives 0.
fn clamped_index(index: usize, count: usize) -> usize {
    index.min(count.saturating_sub(1))
}
