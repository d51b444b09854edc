//! The project while it is being edited: cursor, selection, changes and undo. It knows nothing of egui.

mod block;
mod candidates;
mod channels;
mod clipboard;
mod cursor;
mod entry;
pub mod explain;
pub mod find;
mod history;
mod instruments;
pub mod library;
mod order;
mod positions;
mod selection;
mod songs;
mod sounds;
pub mod wave_shapes;
mod waves;

use std::collections::HashSet;
use std::sync::Arc;

use candidates::Candidates;
pub use clipboard::PasteMode;
pub use cursor::{Column, Cursor, Field, LONGEST_STEP, OCTAVES};
pub use entry::Moment;
use history::{History, Version};
use keyon_project::{Cell, Channel, Entry, Name, Pattern, Project, Song};
pub use order::OrderBlock;
pub use selection::{Block, Corner, Selection};

/// Something to tell the user in the status line.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

pub struct Editor {
    /// Always valid, with at least one song.
    project: Project,
    /// The song that stands in for none.
    placeholder: Option<(Name, Arc<Song>)>,
    history: History,
    pub candidates: Candidates,
    pub cursor: Cursor,
    pub selection: Selection,
    /// The one that the piano keys play.
    pub instrument: usize,
    pub octave: i32,
    /// Rows that the cursor moves after an entry.
    pub step: usize,
    pub is_editing: bool,
    pub notice: Option<Notice>,
    muted: HashSet<Name>,
    soloed: HashSet<Name>,
}

/// The project and cursor during one change. If the change is refused, both are thrown away.
pub struct Draft {
    pub project: Project,
    pub cursor: Cursor,
}

type Outcome = Result<(), String>;

fn add_placeholder(project: &mut Project) -> Option<(Name, Arc<Song>)> {
    let blank = || (Name::from_any("main").made_unique(project.sounds.keys()), Arc::new(songs::blank_song()));
    let placeholder = project.songs.is_empty().then(blank);
    project.songs.extend(placeholder.clone());
    placeholder
}

impl Editor {
    pub fn new(mut project: Project) -> Self {
        Self {
            placeholder: add_placeholder(&mut project),
            candidates: Candidates::default(),
            project,
            history: History::default(),
            cursor: Cursor::default(),
            selection: Selection::None,
            instrument: 0,
            octave: 4,
            step: 1,
            is_editing: false,
            notice: None,
            muted: HashSet::new(),
            soloed: HashSet::new(),
        }
    }

    /// Takes another version of the whole project, as one undo step.
    pub fn reload(&mut self, mut project: Project) {
        self.placeholder = add_placeholder(&mut project).or(self.placeholder.take());
        self.selection = Selection::None;
        self.end_gesture();
        self.set("reload", |draft| draft.project = project);
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    /// What is saved and exported: a project of sounds does not gain a song that nobody touched.
    pub fn stored_project(&self) -> Project {
        let mut project = self.project.clone();
        if let Some((name, song)) = self.placeholder.as_ref().filter(|_| !project.sounds.is_empty()) {
            project.songs.retain(|other_name, other| other_name != name || other != song);
        }
        project
    }

    pub fn song(&self) -> &Arc<Song> {
        &self.project.songs[self.cursor.song]
    }

    pub fn channel(&self) -> &Channel {
        &self.song().channels[self.cursor.channel]
    }

    pub fn entry(&self) -> Option<&Entry> {
        self.channel().order[self.cursor.position].as_ref()
    }

    pub fn cell(&self) -> Option<&Cell> {
        self.channel().pattern_at(self.cursor.position)?.cells.get(&self.cursor.row)
    }

    /// Equal only for the same state of the project; undoing gives the earlier number back.
    pub fn version(&self) -> u64 {
        self.history.version_number()
    }

    pub fn notify(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_error: false });
    }

    pub fn notify_error(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_error: true });
    }

    /// One undo step. Returns whether it was accepted; if not, the notice says why.
    pub fn edit(&mut self, name: &str, change: impl FnOnce(&mut Draft) -> Outcome) -> bool {
        self.history.end_gesture();
        let is_accepted = self.adjust(name, change);
        self.history.end_gesture();
        is_accepted
    }

    /// Like [`Self::edit`], but changes of the same name are one step until [`Self::end_gesture`].
    pub fn adjust(&mut self, name: &str, change: impl FnOnce(&mut Draft) -> Outcome) -> bool {
        let mut draft = Draft { project: self.project.clone(), cursor: self.cursor };
        let first_problem = |draft: &Draft| draft.project.problems().into_iter().next().map(|problem| problem.cause);
        if let Some(cause) = change(&mut draft).err().or_else(|| first_problem(&draft)) {
            self.notify_error(format!("Cannot {name}: {cause}"));
            return false;
        }
        let before = Version { project: std::mem::replace(&mut self.project, draft.project), cursor: self.cursor };
        if before.project != self.project {
            self.history.record(name, before);
        }
        self.cursor = draft.cursor;
        self.settle();
        true
    }

    /// One step of a gesture that cannot go wrong in itself, such as turning a knob.
    pub fn set(&mut self, name: &str, change: impl FnOnce(&mut Draft)) {
        self.adjust(name, |draft| {
            change(draft);
            Ok(())
        });
    }

    pub fn end_gesture(&mut self) {
        self.history.end_gesture();
    }

    pub fn undo_name(&self) -> Option<&str> {
        self.history.undo_name()
    }

    pub fn redo_name(&self) -> Option<&str> {
        self.history.redo_name()
    }

    pub fn undo(&mut self) {
        self.travel("Undid", History::undo);
    }

    pub fn redo(&mut self) {
        self.travel("Redid", History::redo);
    }

    fn travel(&mut self, verb: &str, step: fn(&mut History, Version) -> Option<(String, Version)>) {
        let now = Version { project: self.project.clone(), cursor: self.cursor };
        if let Some((name, version)) = step(&mut self.history, now) {
            (self.project, self.cursor, self.selection) = (version.project, version.cursor, Selection::None);
            self.settle();
            self.notify(format!("{verb}: {name}"));
        }
    }
}

impl Draft {
    pub fn song(&mut self) -> &mut Song {
        Arc::make_mut(&mut self.project.songs[self.cursor.song])
    }

    pub fn channel(&mut self, channel: usize) -> &mut Channel {
        Arc::make_mut(&mut self.song().channels[channel])
    }

    /// An empty entry of the order gets a new pattern.
    pub fn pattern(&mut self, channel: usize, position: usize) -> Result<&mut Pattern, String> {
        let channel = self.channel(channel);
        if let Some(follow) = &channel.follow {
            return Err(format!("`{}` follows `{}`, so write there", channel.name, follow.leader));
        }
        let fresh = Entry { pattern: order::fresh_pattern_name(channel), transpose_semitones: 0 };
        let name = channel.order[position].get_or_insert(fresh).pattern.clone();
        Ok(channel.patterns.entry(name).or_default())
    }

    /// Changes one cell. If that changes nothing, no pattern is made for it.
    fn update(&mut self, channel: usize, position: usize, row: usize, change: impl FnOnce(&mut Cell)) -> Outcome {
        let pattern = self.project.songs[self.cursor.song].channels[channel].pattern_at(position);
        let before = pattern.and_then(|pattern| pattern.cells.get(&row)).cloned().unwrap_or_default();
        let mut cell = before.clone();
        change(&mut cell);
        if cell != before {
            let cells = Arc::make_mut(&mut self.pattern(channel, position)?.cells);
            if cell.is_empty() {
                cells.remove(&row)
            } else {
                cells.insert(row, cell)
            };
        }
        Ok(())
    }
}

/// Changes the cells that `concerns` picks, in every pattern of a song; the other patterns stay shared.
fn update_cells(song: &mut Arc<Song>, concerns: impl Fn(&Cell) -> bool, mut change: impl FnMut(&mut Cell)) {
    for channel in &mut Arc::make_mut(song).channels {
        let is_concerned = |pattern: &Pattern| pattern.cells.values().any(&concerns);
        if channel.patterns.values().any(is_concerned) {
            for pattern in Arc::make_mut(channel).patterns.values_mut().filter(|pattern| is_concerned(pattern)) {
                let cells = Arc::make_mut(&mut pattern.cells);
                cells.values_mut().filter(|cell| concerns(cell)).for_each(&mut change);
                cells.retain(|_, cell| !cell.is_empty());
            }
        }
    }
}

/// Gives the entry at `index` a new name, and returns the old one.
fn rename_key<T>(things: &mut indexmap::IndexMap<Name, T>, index: usize, name: &Name) -> Result<Name, String> {
    things.replace_index(index, name.clone()).map_err(|_| format!("the name `{name}` is taken"))
}
