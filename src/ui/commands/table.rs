//! The commands, in the order of the menus.

use super::{Command, Group};
use crate::ui::App;
use crate::ui::app::{Bottom, Side, Workspace};
use crate::ui::dialogs::{self, PathPrompt, Rename};
use crate::ui::document::PROJECT_EXTENSION;
use keyon_formats::format::{midi, recording, sfxr, vgs};
use keyon_project::Note;
use keyon_session::audio::Extent;
use keyon_session::design::SoundKind;
use keyon_session::edit::{Editor, PasteMode, library};

const SONG_EXTENSIONS: [&str; 7] = {
    let ([mid, midi, rmi], [mml, bgm, pack]) = (midi::EXTENSIONS, vgs::EXTENSIONS);
    [PROJECT_EXTENSION, mid, midi, rmi, mml, bgm, pack]
};
const SOUND_EXTENSIONS: [&str; 5] = {
    let [json, sfs, rfx, share] = sfxr::EXTENSIONS;
    [json, sfs, rfx, share, PROJECT_EXTENSION]
};

type Text = &'static str;

const fn does(id: Text, label: Text, default_keys: Text, action: fn(&mut App)) -> Command {
    Command { id, label, default_keys, action, is_on: None }
}

const fn switch(id: Text, label: Text, default_keys: Text, is_on: fn(&App) -> bool, action: fn(&mut App)) -> Command {
    Command { id, label, default_keys, action, is_on: Some(is_on) }
}

const fn menu(name: Text, sections: &'static [&'static [Command]]) -> Group {
    Group { name, is_menu: true, sections }
}

fn toggle<T: PartialEq>(shown: &mut Option<T>, view: T) {
    *shown = Some(view).filter(|view| shown.as_ref() != Some(view));
}

#[rustfmt::skip]
pub static GROUPS: [Group; 12] = [
    menu("File", &[&[
        does("file.new", "New…", "Ctrl+N", |app| app.show(dialogs::Templates::default())),
        does("file.open", "Open…", "Ctrl+O", |app| app.show(PathPrompt::to_read("Open", &SONG_EXTENSIONS, app, App::open))),
        does("file.recover", "Recover unsaved work…", "", |app| if !app.offer_recovery() { app.editor.notify("There is no unsaved work to recover") }),
    ], &[
        does("file.save", "Save", "Ctrl+S", |app| app.save(Box::new(|_| {}))),
        does("file.save_as", "Save as…", "Ctrl+Shift+S", |app| app.save_as(Box::new(|_| {}))),
        does("file.export", "Export…", "Ctrl+E", |app| app.show(dialogs::Export::new(app))),
        does("file.export_all", "Export all…", "Ctrl+Shift+E", |app| app.show(dialogs::ExportAll::new(app))),
    ], &[
        does("file.settings", "Settings…", "Ctrl+,", |app| app.show(dialogs::Preferences::new())),
        does("file.quit", "Quit", "Ctrl+Q", App::quit),
    ]]),
    Group { name: "Examples", is_menu: false, sections: &[&[
        does("file.demo", "First Light: the demo", "", |app| app.open_example(library::DEMO)),
        does("file.frog", "Frog Song: a round", "", |app| app.open_example(library::FROG)),
    ], &[
        does("file.skyward", "Skyward: a title theme", "", |app| app.open_example(library::SKYWARD)),
        does("file.iron_run", "Iron Run: action, with layers", "", |app| app.open_example(library::IRON_RUN)),
        does("file.lantern_town", "Lantern Town: a calm town", "", |app| app.open_example(library::LANTERN_TOWN)),
        does("file.star_courier", "Star Courier: for VGS", "", |app| app.open_example(library::STAR_COURIER)),
    ], &[
        does("file.invaders", "Invaders: a game's music and sounds", "", |app| app.open_example(library::INVADERS)),
        does("file.arcade_pack", "Arcade pack: 32 sounds", "", |app| app.open_example(library::ARCADE_PACK)),
    ]] },
    menu("Edit", &[&[
        does("edit.undo", "Undo", "Ctrl+Z", |app| app.editor.undo()),
        does("edit.redo", "Redo", "Ctrl+Y Ctrl+Shift+Z", |app| app.editor.redo()),
    ], &[
        does("edit.cut", "Cut", "Ctrl+X", |app| app.copy_with(Editor::cut)),
        does("edit.copy", "Copy", "Ctrl+C", |app| app.copy_with(Editor::copy)),
        does("edit.paste", "Paste", "Ctrl+V", |app| app.paste(PasteMode::Replace)),
        does("edit.mix_paste", "Mix paste", "Ctrl+Shift+V", |app| app.paste(PasteMode::Mix)),
        does("edit.clear", "Clear", "Delete", |app| app.editor.clear()),
        does("edit.select_all", "Select more", "Ctrl+A", |app| app.editor.select_wider()),
    ], &[
        does("edit.insert_rows", "Insert rows", "Insert Alt+Backspace", |app| app.editor.insert_rows()),
        does("edit.pull_rows", "Pull rows up", "Backspace", |app| app.editor.pull_rows()),
    ], &[
        does("edit.semitone_up", "Transpose up a semitone", "Alt+Up Ctrl+F2", |app| app.editor.transpose(1)),
        does("edit.semitone_down", "Transpose down a semitone", "Alt+Down Ctrl+F1", |app| app.editor.transpose(-1)),
        does("edit.octave_up", "Transpose up an octave", "Alt+Shift+Up Ctrl+F4", |app| app.editor.transpose(12)),
        does("edit.octave_down", "Transpose down an octave", "Alt+Shift+Down Ctrl+F3", |app| app.editor.transpose(-12)),
    ], &[
        does("edit.interpolate", "Interpolate", "Ctrl+G", |app| app.editor.interpolate()),
        does("edit.reverse", "Reverse", "Ctrl+R", |app| app.editor.reverse()),
        does("edit.expand", "Expand", "Alt+E", |app| app.editor.expand()),
        does("edit.shrink", "Shrink", "Alt+Shift+E", |app| app.editor.shrink()),
        does("edit.set_instrument", "Set instrument", "Alt+S", |app| app.editor.set_instrument()),
        does("edit.scale_volume", "Scale volume…", "Alt+V", |app| app.show(dialogs::ScaleVolume::default())),
    ], &[
        does("edit.find", "Find and replace…", "Ctrl+F", |app| app.show(dialogs::Find)),
        does("edit.find_next", "Find next", "F3", |app| app.editor.find_next(&app.search)),
    ]]),
    menu("Song", &[&[
        does("song.add", "Add song", "", |app| app.editor.add_song()),
        does("song.duplicate", "Duplicate song", "", |app| app.editor.duplicate_song()),
        does("song.rename", "Rename song…", "", |app| Rename::ask(app, "song", Some(app.editor.song_name().clone()), Editor::rename_song)),
        does("song.delete", "Delete song", "", |app| app.editor.delete_song()),
        does("song.next", "Next song", "Ctrl+PageDown", |app| app.editor.move_songs(1)),
        does("song.previous", "Previous song", "Ctrl+PageUp", |app| app.editor.move_songs(-1)),
    ], &[
        does("channel.add", "Add channel", "Ctrl+T", |app| app.editor.add_channel()),
        does("channel.rename", "Rename channel…", "Shift+F2", |app| Rename::ask(app, "channel", Some(app.editor.channel().name.clone()), Editor::rename_channel)),
        does("channel.delete", "Delete channel", "", |app| app.editor.delete_channel()),
        does("channel.move_left", "Move channel left", "", |app| app.editor.shift_channel(-1)),
        does("channel.move_right", "Move channel right", "", |app| app.editor.shift_channel(1)),
        does("channel.more_effects", "Add effect column", "Alt+=", |app| app.editor.change_effect_columns(1)),
        does("channel.fewer_effects", "Remove effect column", "Alt+Minus", |app| app.editor.change_effect_columns(-1)),
    ], &[
        switch("channel.mute", "Mute channel", "Alt+F9", |app| app.editor.is_muted(app.editor.cursor.channel), |app| app.editor.toggle_mute(app.editor.cursor.channel)),
        switch("channel.solo", "Solo channel", "Alt+F10", |app| app.editor.is_soloed(app.editor.cursor.channel), |app| app.editor.toggle_solo(app.editor.cursor.channel)),
        does("channel.hear_all", "Hear all channels", "Alt+F11", |app| app.editor.hear_all_channels()),
    ]]),
    menu("Order", &[&[
        does("order.add", "Add position", "Ctrl+I", |app| app.editor.add_position()),
        does("order.duplicate", "Duplicate position", "Ctrl+D", |app| app.editor.duplicate_positions()),
        does("order.delete", "Delete position", "Ctrl+Backspace", |app| app.editor.delete_positions()),
        does("order.earlier", "Move position earlier", "Ctrl+Alt+Left", |app| app.editor.shift_positions(-1)),
        does("order.later", "Move position later", "Ctrl+Alt+Right", |app| app.editor.shift_positions(1)),
        switch("order.loop", "Loop back to here", "Ctrl+L", |app| app.editor.song().loop_position == Some(app.editor.cursor.position), |app| app.editor.toggle_loop()),
    ], &[
        does("pattern.new", "New pattern", "Alt+N", |app| app.editor.new_pattern()),
        does("pattern.next", "Next pattern", "Alt+Right", |app| app.editor.cycle_pattern(1)),
        does("pattern.previous", "Previous pattern", "Alt+Left", |app| app.editor.cycle_pattern(-1)),
        does("pattern.unique", "Make unique", "Ctrl+U", |app| app.editor.make_unique()),
        does("pattern.rename", "Rename pattern…", "F2", |app| Rename::ask(app, "pattern", app.editor.entry().map(|entry| entry.pattern.clone()), Editor::rename_pattern)),
        does("pattern.up", "Transpose entry up", "Alt+PageUp", |app| app.editor.transpose_entries(1)),
        does("pattern.down", "Transpose entry down", "Alt+PageDown", |app| app.editor.transpose_entries(-1)),
        does("pattern.remove_unused", "Remove unused patterns", "", |app| app.editor.remove_unused_patterns()),
    ]]),
    menu("Instrument", &[&[
        does("instrument.add", "Add instrument", "", |app| app.editor.add_instrument()),
        does("instrument.duplicate", "Duplicate instrument", "", |app| app.editor.duplicate_instrument()),
        does("instrument.rename", "Rename instrument…", "Alt+F2", |app| Rename::ask(app, "instrument", app.editor.instrument_name().cloned(), Editor::rename_instrument)),
        does("instrument.delete", "Delete instrument", "", dialogs::InUse::delete_instrument),
    ], &[
        does("instrument.copy", "Copy instrument", "", |app| app.copy_with(Editor::copy_instrument)),
        does("instrument.import", "Import from a project…", "", |app| app.show(PathPrompt::to_read("Import instruments", &[PROJECT_EXTENSION], app, App::import_instruments))),
        does("instrument.sample", "Import a sample…", "", |app| app.show(PathPrompt::to_read("Import a sample", &recording::EXTENSIONS, app, App::import_sample))),
    ], &[
        does("instrument.next", "Next instrument", "Ctrl+Down", |app| app.editor.move_instruments(1)),
        does("instrument.previous", "Previous instrument", "Ctrl+Up", |app| app.editor.move_instruments(-1)),
        does("instrument.pick", "Pick the instrument under the cursor", "Alt+I", |app| app.editor.pick_instrument()),
    ]]),
    menu("Sound", &[&[
        does("sound.play", "Play or release", "Enter Space", App::play_or_release_sound),
        switch("sound.play_changes", "Play every change", "", |app| app.settings.play_changes, |app| app.settings.play_changes ^= true),
        does("sound.next", "Next sound", "Down", |app| app.editor.move_sounds(1)),
        does("sound.previous", "Previous sound", "Up", |app| app.editor.move_sounds(-1)),
    ], &[
        does("sound.add", "Add sound", "Ctrl+I", |app| app.editor.add_sound()),
        does("sound.duplicate", "Duplicate sound", "Ctrl+D", |app| app.editor.duplicate_sound()),
        does("sound.rename", "Rename sound…", "F2", |app| Rename::ask(app, "sound", app.editor.sound_name().cloned(), Editor::rename_sound)),
        does("sound.delete", "Delete sound", "Ctrl+Backspace", dialogs::InUse::delete_sound),
        does("sound.copy", "Copy sound", "Ctrl+C", |app| app.copy_with(Editor::copy_sound)),
        does("sound.import", "Import from sfxr or a project…", "", |app| app.show(PathPrompt::to_read("Import sounds", &SOUND_EXTENSIONS, app, App::import_sounds))),
        does("sound.pack", "Add the arcade pack", "", |app| _ = app.editor.import_sounds(&library::built_in(library::ARCADE_PACK))),
    ], &[
        does("sound.match_loudness", "Match the generators' loudness", "", App::match_loudness),
        does("sound.instrument", "Use as an instrument", "", |app| app.editor.use_sound_as_instrument()),
    ], &[
        does("sound.coin", "Generate a coin", "Alt+1", |app| app.generate(SoundKind::Coin)),
        does("sound.laser", "Generate a laser", "Alt+2", |app| app.generate(SoundKind::Laser)),
        does("sound.explosion", "Generate an explosion", "Alt+3", |app| app.generate(SoundKind::Explosion)),
        does("sound.power_up", "Generate a power-up", "Alt+4", |app| app.generate(SoundKind::PowerUp)),
        does("sound.hit", "Generate a hit", "Alt+5", |app| app.generate(SoundKind::Hit)),
        does("sound.jump", "Generate a jump", "Alt+6", |app| app.generate(SoundKind::Jump)),
        does("sound.blip", "Generate a blip", "Alt+7", |app| app.generate(SoundKind::Blip)),
        does("sound.footstep", "Generate a footstep", "Alt+8", |app| app.generate(SoundKind::Footstep)),
        does("sound.alarm", "Generate an alarm", "Alt+9", |app| app.generate(SoundKind::Alarm)),
        does("sound.random", "Generate at random", "Alt+0", |app| app.generate(SoundKind::Random)),
    ], &[
        does("sound.mutate", "Mutate", "Ctrl+R", App::mutate),
        does("sound.keep", "Keep the generated sound", "Ctrl+K", |app| app.editor.keep_sound()),
        does("sound.older", "Older candidate", "Right", |app| app.editor.move_candidates(1)),
        does("sound.newer", "Newer candidate", "Left", |app| app.editor.move_candidates(-1)),
    ]]),
    menu("Layer", &[&[
        does("layer.add", "Add layer", "Ctrl+T", |app| app.editor.add_layer()),
        does("layer.duplicate", "Duplicate layer", "Ctrl+Shift+D", |app| app.editor.duplicate_layer()),
        does("layer.sample", "Add a sample as a layer…", "", |app| app.show(PathPrompt::to_read("Import a sample", &recording::EXTENSIONS, app, App::import_sample))),
        does("layer.delete", "Delete layer", "Delete", |app| app.editor.delete_layer()),
    ], &[
        does("layer.next", "Next layer", "Tab", |app| app.editor.move_layers(1)),
        does("layer.previous", "Previous layer", "Shift+Tab", |app| app.editor.move_layers(-1)),
    ]]),
    menu("Play", &[&[
        switch("play.toggle", "Play or stop", "Enter", App::is_playing, App::play_or_stop),
        does("play.start", "Play from the start", "F5", App::play_from_start),
        switch("play.loop", "Loop the position or selection", "F6", |app| matches!(app.live.extent(), Some(Extent::Loop(_))), App::play_loop),
        does("play.cursor", "Play from the cursor", "F7", App::play_from_cursor),
        does("play.row", "Play one row", "Ctrl+Enter", App::play_row),
        does("play.stop", "Stop", "F8", App::stop),
        does("play.silence", "Silence everything", "F12 Esc", App::silence),
    ], &[
        switch("play.edit", "Edit mode", "Space", |app| app.editor.is_editing, |app| app.editor.is_editing ^= true),
        switch("play.follow", "Follow playback", "F9", |app| app.settings.follow, |app| app.settings.follow ^= true),
        switch("play.metronome", "Metronome", "Ctrl+M", |app| app.settings.metronome, |app| app.settings.metronome ^= true),
        switch("play.quantise", "Quantise recording", "", |app| app.settings.quantise, |app| app.settings.quantise ^= true),
        switch("play.key_offs", "Record key-offs", "", |app| app.settings.record_key_offs, |app| app.settings.record_key_offs ^= true),
    ]]),
    menu("View", &[&[
        does("workspace.song", "Song workspace", "Ctrl+1", |app| app.enter(Workspace::Song)),
        does("workspace.sounds", "Sounds workspace", "Ctrl+2", |app| app.enter(Workspace::Sounds)),
        does("workspace.stage", "Stage workspace", "Ctrl+3", |app| app.enter(Workspace::Stage)),
    ], &[
        switch("view.instruments", "Instruments panel", "Alt+1", |app| app.side == Some(Side::Instruments), |app| toggle(&mut app.side, Side::Instruments)),
        switch("view.presets", "Presets panel", "Alt+2", |app| app.side == Some(Side::Presets), |app| toggle(&mut app.side, Side::Presets)),
        switch("view.song", "Song panel", "Alt+3", |app| app.side == Some(Side::Song), |app| toggle(&mut app.side, Side::Song)),
    ], &[
        switch("view.scopes", "Scopes panel", "Alt+4", |app| app.bottom == Some(Bottom::Scopes), |app| toggle(&mut app.bottom, Bottom::Scopes)),
        switch("view.spectrogram", "Spectrogram panel", "Alt+5", |app| app.bottom == Some(Bottom::Spectrogram), |app| toggle(&mut app.bottom, Bottom::Spectrogram)),
        switch("view.mixer", "Mixer panel", "Alt+6", |app| app.bottom == Some(Bottom::Mixer), |app| toggle(&mut app.bottom, Bottom::Mixer)),
    ], &[
        does("view.zoom_in", "Zoom in", "Ctrl+= Ctrl+Plus", |app| app.settings.zoom_by(10)),
        does("view.zoom_out", "Zoom out", "Ctrl+Minus", |app| app.settings.zoom_by(-10)),
        does("view.zoom_reset", "Actual size", "Ctrl+0", |app| app.settings.zoom_percent = 100),
    ]]),
    menu("Help", &[&[
        does("help.palette", "Command palette…", "Ctrl+P", |app| app.show(dialogs::Palette::default())),
        does("help.effects", "Effects…", "F1", |app| app.show(dialogs::Effects)),
        does("help.keys", "Keys…", "Shift+F1", |app| app.show(dialogs::Keys::default())),
    ]]),
    Group { name: "Grid", is_menu: false, sections: &[&[
        does("grid.key_off", "Write a key-off", "1", |app| app.write_note(Note::Off, None)),
        does("grid.cut", "Write a cut", "`", |app| app.write_note(Note::Cut, None)),
        does("grid.octave_up", "Piano up an octave", "]", |app| app.editor.move_octave(1)),
        does("grid.octave_down", "Piano down an octave", "[", |app| app.editor.move_octave(-1)),
        does("grid.longer_step", "Longer edit step", "Shift+]", |app| app.editor.change_step(1)),
        does("grid.shorter_step", "Shorter edit step", "Shift+[", |app| app.editor.change_step(-1)),
        does("grid.up", "Up a row", "Up", |app| app.editor.move_rows(-1)),
        does("grid.down", "Down a row", "Down", |app| app.editor.move_rows(1)),
        does("grid.left", "Left a column", "Left", |app| app.editor.move_left()),
        does("grid.right", "Right a column", "Right", |app| app.editor.move_right()),
        does("grid.next_channel", "Next channel", "Tab", |app| app.editor.move_channels(1)),
        does("grid.previous_channel", "Previous channel", "Shift+Tab", |app| app.editor.move_channels(-1)),
        does("grid.bar_up", "Up a bar", "PageUp", |app| app.editor.move_bars(-1)),
        does("grid.bar_down", "Down a bar", "PageDown", |app| app.editor.move_bars(1)),
        does("grid.first_row", "First row", "Home", |app| app.editor.go_to_row(0)),
        does("grid.last_row", "Last row", "End", |app| app.editor.go_to_row(usize::MAX)),
        does("grid.next_position", "Next position", "Ctrl+Right", |app| app.move_positions(1)),
        does("grid.previous_position", "Previous position", "Ctrl+Left", |app| app.move_positions(-1)),
        does("grid.first_position", "First position", "Ctrl+Home", |app| app.move_positions(-(app.editor.cursor.position as isize))),
        does("grid.last_position", "Last position", "Ctrl+End", |app| app.move_positions(-1 - app.editor.cursor.position as isize)),
        does("select.up", "Select up", "Shift+Up", |app| app.editor.select_rows(-1)),
        does("select.down", "Select down", "Shift+Down", |app| app.editor.select_rows(1)),
        does("select.left", "Select left", "Shift+Left", |app| app.editor.select_left()),
        does("select.right", "Select right", "Shift+Right", |app| app.editor.select_right()),
        does("select.bar_up", "Select a bar up", "Shift+PageUp", |app| app.editor.select_rows(-app.editor.rows_in_a_bar())),
        does("select.bar_down", "Select a bar down", "Shift+PageDown", |app| app.editor.select_rows(app.editor.rows_in_a_bar())),
        does("select.first_row", "Select to the first row", "Shift+Home", |app| app.editor.select_rows(isize::MIN)),
        does("select.last_row", "Select to the last row", "Shift+End", |app| app.editor.select_rows(isize::MAX)),
        does("select.entries_left", "Select order entries left", "Ctrl+Shift+Left", |app| app.editor.select_entries_by(-1, 0)),
        does("select.entries_right", "Select order entries right", "Ctrl+Shift+Right", |app| app.editor.select_entries_by(1, 0)),
        does("select.entries_up", "Select order entries up", "Ctrl+Shift+Up", |app| app.editor.select_entries_by(0, -1)),
        does("select.entries_down", "Select order entries down", "Ctrl+Shift+Down", |app| app.editor.select_entries_by(0, 1)),
    ]] },
];
