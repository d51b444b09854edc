//! The settings of the song, and of the position, channel and pattern under the cursor.

use crate::ui::menus;
use eframe::egui::{ComboBox, Grid, RichText, Role, ScrollArea, Sense, StrokeKind, Ui, vec2};
use keyon_bank as bank;
use keyon_bank::{Field, Module};
use keyon_session::Session;
use keyon_session::commands::Command;

use crate::ui::theme::Colors;
use crate::ui::widgets;
use keyon_project::{Follow, Name, PatternColor, Section, Song};
use keyon_session::edit::Editor;

const NUMBER_WIDTH: f32 = 64.0;

pub fn show(ui: &mut Ui, session: &mut Session) {
    ScrollArea::vertical().id_salt("song").auto_shrink(false).show(ui, |ui| {
        songs(ui, session);
        let editor = &mut session.editor;
        section(ui, &format!("Song {}", editor.song_name()), |ui| song(ui, editor));
        section(ui, &format!("Position {:02}", editor.cursor.position), |ui| position(ui, editor));
        section(ui, &format!("Channel {}", editor.channel().name), |ui| channel(ui, editor));
        if let Some(entry) = editor.entry().filter(|_| editor.channel().follow.is_none()) {
            section(ui, &format!("Pattern {}", entry.pattern), |ui| pattern(ui, editor));
        }
    });
}

fn section(ui: &mut Ui, title: &str, rows: impl FnOnce(&mut Ui)) {
    ui.separator();
    widgets::caption(ui, title);
    Grid::new(title.split(' ').next()).num_columns(2).min_col_width(104.0).show(ui, rows);
}

fn row<T>(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui) -> T) -> T {
    ui.label(label);
    let outcome = ui.horizontal(controls).inner;
    ui.end_row();
    outcome
}

fn count_row(ui: &mut Ui, label: &str, field: Field, value: &mut usize) {
    row(ui, label, |ui| widgets::count(ui, label, value, field.min as usize..=field.max as usize));
}

/// A value that is the song's own unless this is ticked.
fn override_row<T: Copy>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<T>,
    usual: T,
    control: impl FnOnce(&mut Ui, &mut T) -> bool,
) {
    let mut is_own = value.is_some();
    ui.checkbox(&mut is_own, label);
    let mut shown = value.unwrap_or(usual);
    ui.horizontal(|ui| ui.add_enabled_ui(is_own, |ui| control(ui, &mut shown)));
    *value = is_own.then_some(shown);
    ui.end_row();
}

/// Empty is none.
fn name_field(ui: &mut Ui, label: &str, hint: &str, name: &mut Option<Name>) {
    let text = name.as_ref().map(ToString::to_string).unwrap_or_default();
    let accept = |text: &str| {
        let typed = Some(text.trim().replace(' ', "-")).filter(|text| !text.is_empty());
        typed.map(|text| text.parse()).transpose().map(|typed| *name = typed)
    };
    widgets::text_field(
        ui,
        label,
        |edit| edit.hint_text(RichText::new(hint).italics()).desired_width(132.0),
        text,
        accept,
    );
}

fn songs(ui: &mut Ui, session: &mut Session) {
    Grid::new("project").num_columns(2).min_col_width(104.0).show(ui, |ui| {
        let title = session.editor.project().title.clone();
        let accept = |text: &str| {
            session.editor.set("change title", |draft| draft.project.title = text.to_owned());
            Ok(())
        };
        row(ui, "Project title", |ui| widgets::text_field(ui, "Title of the project", |edit| edit, title, accept));
    });
    ui.horizontal_wrapped(|ui| {
        let mut current = session.editor.cursor.song;
        for (index, name) in session.editor.project().songs.keys().enumerate() {
            ui.selectable_value(&mut current, index, name.as_str());
        }
        if current != session.editor.cursor.song {
            session.editor.go_to_song(current);
        }
    });
    ui.horizontal(|ui| {
        for (text, id) in [
            ("Add song", Command::AddSong),
            ("Duplicate", Command::DuplicateSong),
            ("Rename", Command::RenameSong),
            ("Delete", Command::DeleteSong),
        ] {
            menus::button(ui, session, text, id);
        }
    });
}

fn song(ui: &mut Ui, editor: &mut Editor) {
    let mut module = editor.song().module;
    row(ui, "Sound module", |ui| {
        ui.selectable_value(&mut module, Module::Wave, "Wave");
        let hint = "The VGS console: six channels, four tones and no mixer. The song's mixer settings are reset.";
        ui.selectable_value(&mut module, Module::Vgs, "VGS").on_hover_text(hint);
    });
    if module != editor.song().module {
        editor.set_module(module);
    }
    let mut song = Song::clone(editor.song());
    if module == Module::Vgs {
        count_row(ui, "Master volume", Song::MASTER, &mut song.master);
    }
    let title = song.title.clone();
    let accept = |text: &str| {
        song.title = text.to_owned();
        Ok(())
    };
    row(ui, "Title", |ui| widgets::text_field(ui, "Title of the song", |edit| edit, title, accept));
    count_row(ui, "Rows a position", Song::ROWS, &mut song.rows);
    count_row(ui, "Rows a beat", Song::ROWS_PER_BEAT, &mut song.rows_per_beat);
    count_row(ui, "Beats a bar", Song::BEATS_PER_BAR, &mut song.beats_per_bar);
    row(ui, "Swing", |ui| {
        widgets::number(ui, "Swing amount", Song::SWING, &mut song.swing_percent, NUMBER_WIDTH);
        ui.weak("50% is straight");
    });
    let groove = song.groove.iter().map(usize::to_string).collect::<Vec<_>>().join(" ");
    let accept = |text: &str| {
        let lengths: Result<_, _> = text.split([' ', ',']).filter(|word| !word.is_empty()).map(str::parse).collect();
        lengths.map(|lengths| song.groove = lengths).map_err(|_| "Type whole numbers, like 7 5 6 6".to_owned())
    };
    row(ui, "Groove", |ui| {
        widgets::text_field(
            ui,
            "Groove steps",
            |edit| edit.hint_text(RichText::new("row lengths, like 7 5 6 6").italics()),
            groove,
            accept,
        )
    });
    if song != **editor.song() {
        editor.set("change song", |draft| *draft.song() = song);
    }
}

fn position(ui: &mut Ui, editor: &mut Editor) {
    let (song, index) = (editor.song(), editor.cursor.position);
    let mut position = song.positions[index].clone();
    override_row(ui, "Own length", &mut position.rows, song.rows, |ui, rows| {
        widgets::count(ui, "Rows in this position", rows, 1..=Song::ROWS.max as usize)
    });
    override_row(ui, "New tempo", &mut position.bpm, song.bpm, |ui, bpm| {
        widgets::number(ui, "Tempo from this position", Song::BPM, bpm, NUMBER_WIDTH)
    });
    let mut name = position.section.as_ref().map(|section| section.name.clone());
    let mut repeats = position.section.as_ref().is_some_and(|section| section.repeats);
    row(ui, "Section", |ui| {
        name_field(ui, "Name of the section", "entered by the game", &mut name);
        ui.add_enabled_ui(name.is_some(), |ui| {
            ui.checkbox(&mut repeats, "Repeats").on_hover_text("Until the game sends the song elsewhere")
        });
    });
    position.section = name.map(|name| Section { name, repeats });
    let tick = song.channel_clock(editor.cursor.channel, index).start(editor.cursor.row);
    let song_row = song.row_clock(index).row_at(tick);
    let mut cue = position.cues.remove(&song_row);
    row(ui, &format!("Cue on row {song_row}"), |ui| name_field(ui, "Name of the cue", "told to the game", &mut cue));
    position.cues.extend(cue.map(|name| (song_row, name)));
    if position != song.positions[index] {
        editor.set("change position", |draft| draft.song().positions[index] = position);
    }
}

fn channel(ui: &mut Ui, editor: &mut Editor) {
    let (index, mut follow) = (editor.cursor.channel, editor.channel().follow.clone());
    let mut layer = editor.channel().layer.clone();
    row(ui, "Layer", |ui| name_field(ui, "Name of the layer", "faded by the game", &mut layer));
    if layer != editor.channel().layer {
        editor.set("change layer", |draft| draft.channel(index).layer = layer);
    }
    if editor.is_for_console() {
        return;
    }
    let mut leader = follow.as_ref().map(|follow| follow.leader.clone());
    row(ui, "Follows", |ui| {
        let combo =
            ComboBox::from_id_salt("leader").selected_text(leader.as_ref().map_or("nothing", |name| name.as_str()));
        let shown = combo.show_ui(ui, |ui| {
            ui.selectable_value(&mut leader, None, "nothing");
            let others = editor
                .song()
                .channels
                .iter()
                .filter(|other| other.follow.is_none() && other.name != editor.channel().name);
            others.for_each(|other| {
                _ = ui.selectable_value(&mut leader, Some(other.name.clone()), format!("channel {}", other.name))
            });
        });
        shown
            .response
            .accessible_name("Channel to follow")
            .on_hover_text("Repeats another channel, later and quieter, as an echo");
    });
    follow = leader.map(|leader| match follow {
        Some(follow) => Follow { leader, ..follow },
        None => Follow {
            leader,
            delay_rows: Follow::DELAY.default,
            volume: bank::Follow::VOLUME.default,
            detune_cents: 0.0,
        },
    });
    if let Some(Follow { delay_rows, volume, detune_cents, .. }) = &mut follow {
        for (field, value) in
            [(Follow::DELAY, delay_rows), (bank::Follow::VOLUME, volume), (bank::Follow::DETUNE, detune_cents)]
        {
            row(ui, &widgets::capitalised(field.key), |ui| {
                widgets::number(ui, &format!("Follower {}", field.key), field, value, NUMBER_WIDTH)
            });
        }
    }
    if follow != editor.channel().follow {
        editor.set("change follower", |draft| draft.channel(index).follow = follow);
    }
}

fn pattern(ui: &mut Ui, editor: &mut Editor) {
    let (colors, cursor) = (Colors::of(ui.ctx()), editor.cursor);
    let Some(before) = editor.channel().pattern_at(cursor.position) else { return };
    let mut pattern = before.clone();
    row(ui, "Colour", |ui| {
        for color in PatternColor::ALL {
            let (rect, response) = ui.allocate_exact_size(vec2(18.0, 18.0), Sense::click());
            let is_chosen = pattern.color == Some(color);
            ui.painter().rect(
                rect,
                4.0,
                colors.named(color),
                (if is_chosen { 2.0 } else { 0.0 }, colors.text),
                StrokeKind::Outside,
            );
            if widgets::named(response, Role::RadioButton, &format!("{color:?}")).clicked() {
                pattern.color = Some(color).filter(|_| !is_chosen);
            }
        }
    });
    let most = Song::ROWS_PER_BEAT.max as usize;
    override_row(ui, "Own rows a beat", &mut pattern.rows_per_beat, editor.song().rows_per_beat, |ui, rows| {
        widgets::count(ui, "Rows a beat in this pattern", rows, 1..=most)
    });
    if pattern != *before {
        editor
            .adjust("change pattern", |draft| draft.pattern(cursor.channel, cursor.position).map(|old| *old = pattern));
    }
    let written = editor.entry().map_or(0, |entry| entry.transpose_semitones);
    let (mut semitones, most) = (written as f32, keyon_project::Entry::MOST_TRANSPOSE as f32);
    let field = Field::new("transpose", "st", 0.0, -most, most);
    if row(ui, "Transpose here", |ui| {
        widgets::number(ui, "Transposition of this entry", field, &mut semitones, NUMBER_WIDTH)
    }) {
        editor.set("transpose entry", |draft| {
            draft.channel(cursor.channel).order[cursor.position]
                .iter_mut()
                .for_each(|it| it.transpose_semitones = semitones.round() as i32);
        });
    }
}
