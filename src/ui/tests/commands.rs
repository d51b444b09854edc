//! Every command, as text before, keys, and text after.

use std::collections::BTreeMap;

use super::{Rig, SONG, rows_text};
use crate::ui::keymap::Keymap;
use keyon_session::commands::Command;
use strum::IntoEnumIterator;

/// Each case starts from [`SONG`]. In its keys, `$` is the command: its first key, or else the palette.
/// Then come all the lines of [`describe`] that differ from just before `$`; `-` is a line that is gone.
#[rustfmt::skip]
const CASES: &[(&str, &str, &str)] = &[
    ("file.new", "$", "dialog: New project"),
    ("file.open", "Ctrl+Shift+S 'copy Enter $ 'song.keyon Enter", "file: song"),
    ("file.recover", "$", "notice: There is no unsaved work to recover"),
    ("file.save", "Delete $", "file: song"),
    ("file.save_as", "$ 'copy Enter", "file: copy; folder: copy.keyon song.keyon"),
    ("file.export", "$ 'music.kob Enter", "folder: music.kob song.keyon"),
    ("file.export_all", "$ Enter", "folder: audio song.keyon"),
    ("file.settings", "$", "dialog: Settings"),
    ("file.quit", "$", "window: closed"),
    ("file.demo", "Delete $", "dialog: Save your changes?"),
    ("file.frog", "Delete $", "dialog: Save your changes?"),
    ("file.skyward", "Delete $", "dialog: Save your changes?"),
    ("file.iron_run", "Delete $", "dialog: Save your changes?"),
    ("file.lantern_town", "Delete $", "dialog: Save your changes?"),
    ("file.star_courier", "Delete $", "dialog: Save your changes?"),
    ("file.invaders", "Delete $", "dialog: Save your changes?"),
    ("file.arcade_pack", "Delete $", "dialog: Save your changes?"),
    ("edit.undo", "Alt+Up $", "file: song; one/a: 0 C-4 lead 20, 2 E-4, 4 G-4 . 60 437"),
    ("edit.redo", "Alt+Up Ctrl+Z $", "file: *song; one/a: 0 C#4 lead 20, 2 E-4, 4 G-4 . 60 437"),
    ("edit.cut", "$", "clipboard: Keyon rows from field 0, C-4 lead 20; file: *song; one/a: 2 E-4, 4 G-4 . 60 437"),
    ("edit.copy", "Shift+Down Shift+Down $", "clipboard: Keyon rows from field 0, C-4, ., E-4"),
    ("edit.paste", "Ctrl+C Down Down $", "file: *song; one/a: 0 C-4 lead 20, 2 C-4 lead 20, 4 G-4 . 60 437"),
    ("edit.mix_paste", "Ctrl+C Down Down $", "file: *song; one/a: 0 C-4 lead 20, 2 E-4 lead 20, 4 G-4 . 60 437"),
    ("edit.clear", "$", "cursor: 0 one 1 Note 0; file: *song; one/a: 2 E-4, 4 G-4 . 60 437"),
    ("edit.select_all", "$ $ $", "selection: rows 0..8 of [(0, 0..4), (1, 0..4)]"),
    ("edit.insert_rows", "Down $", "file: *song; one/a: 0 C-4 lead 20, 3 E-4, 5 G-4 . 60 437"),
    ("edit.pull_rows", "Down Down $", "cursor: 0 one 1 Note 0; file: *song; one/a: 0 C-4 lead 20, 1 E-4, 3 G-4 . 60 437"),
    ("edit.semitone_up", "Ctrl+A $", "file: *song; one/a: 0 C#4 lead 20, 2 F-4, 4 G#4 . 60 437"),
    ("edit.semitone_down", "$", "file: *song; one/a: 0 B-3 lead 20, 2 E-4, 4 G-4 . 60 437"),
    ("edit.octave_up", "$", "file: *song; one/a: 0 C-5 lead 20, 2 E-4, 4 G-4 . 60 437"),
    ("edit.octave_down", "$", "file: *song; one/a: 0 C-3 lead 20, 2 E-4, 4 G-4 . 60 437"),
    ("edit.interpolate", "Ctrl+A Ctrl+A $", "file: *song; one/a: 0 C-4 lead 20, 1 D-4 . 30, 2 E-4 . 40, 3 F#4 . 50, 4 G-4 . 60 437"),
    ("edit.reverse", "Ctrl+A Ctrl+A $", "file: *song; one/a: 3 G-4 . 60 437, 5 E-4, 7 C-4 lead 20"),
    ("edit.expand", "Ctrl+A Ctrl+A $", "cursor: 0 one 7 Note 0; file: *song; one/a: 0 C-4 lead 20, 4 E-4, 8 G-4 . 60 437"),
    ("edit.shrink", "Ctrl+A Ctrl+A $", "cursor: 0 one 3 Note 0; file: *song; one/a: 0 C-4 lead 20, 1 E-4, 2 G-4 . 60 437; selection: rows 0..4 of [(0, 0..4)]"),
    ("edit.set_instrument", "Ctrl+Down Ctrl+A $", "file: *song; one/a: 0 C-4 bass 20, 2 E-4 bass, 4 G-4 bass 60 437"),
    ("edit.scale_volume", "Ctrl+A $ Enter", "file: *song; one/a: 0 C-4 lead 10, 2 E-4 . 10, 4 G-4 . 30 437"),
    ("edit.find", "$ 'd4 Enter", "cursor: 1 one 0 Note 0; order.loop: on"),
    ("edit.find_next", "Ctrl+F 'e4 Enter $", "cursor: 2 one 2 Note 0"),
    ("song.add", "Ctrl+PageDown $", "bass: .; chords: .; cursor: 0 melody 0 Note 0; drums: .; channels: melody chords bass drums; file: *song; melody: .; solo: -; songs: main other [song]"),
    ("song.duplicate", "$", "file: *song; songs: main other [main-2]"),
    ("song.rename", "$ 'boss_fight Enter", "file: *song; songs: [boss-fight] other"),
    ("song.delete", "Ctrl+PageDown Ctrl+P 'duplicate_song Enter $", "songs: main [other]"),
    ("song.next", "Ctrl+P 'duplicate_song Enter $", "songs: [main] other main-2"),
    ("song.previous", "Ctrl+P 'duplicate_song Enter Ctrl+PageDown $", "songs: main other [main-2]"),
    ("channel.add", "$", "ch-3: . . .; channels: one ch-3 two; cursor: 0 ch-3 0 Note 0; file: *song"),
    ("channel.rename", "Ctrl+T $ 'pad Enter", "ch-3: -; channels: one pad two; cursor: 0 pad 0 Note 0; pad: . . ."),
    ("channel.delete", "Tab $", "channels: one; cursor: 0 one 0 Note 0; file: *song; two: -; two/x: -"),
    ("channel.move_left", "Tab $", "channels: two one; file: *song"),
    ("channel.move_right", "$", "channels: two one; file: *song"),
    ("channel.more_effects", "$", "fields: 5; file: *song"),
    ("channel.fewer_effects", "Alt+= $", "fields: 4"),
    ("channel.mute", "$", "channel.mute: on; silenced: 01"),
    ("channel.solo", "$", "channel.solo: on; silenced: 10"),
    ("channel.hear_all", "Alt+F10 $", "channel.solo: -; silenced: 00"),
    ("order.add", "$", "cursor: 1 one 0 Note 0; file: *song; loop: Some(2); one: a . b a; one/b: 0 D-4 bass, 7 . . . B03; two: x . . x"),
    ("order.duplicate", "$", "cursor: 1 one 0 Note 0; file: *song; loop: Some(2); one: a a b a; one/b: 0 D-4 bass, 7 . . . B03; two: x x . x"),
    ("order.delete", "$", "file: *song; loop: Some(0); one: b a; one/b: 0 D-4 bass, 7 . . . B01; order.loop: on; two: . x"),
    ("order.earlier", "Ctrl+Right $", "cursor: 0 one 0 Note 0; file: *song; loop: Some(0); one: b a a; two: . x x"),
    ("order.later", "Ctrl+Right $", "cursor: 2 one 0 Note 0; file: *song; loop: Some(2); one: a a b; one/b: 0 D-4 bass, 7 . . . B01; two: x x ."),
    ("order.loop", "$", "file: *song; loop: Some(0); order.loop: on"),
    ("pattern.new", "$", "file: *song; one: c b a; one/c: empty"),
    ("pattern.next", "$", "file: *song; one: b b a"),
    ("pattern.previous", "$", "file: *song; one: . b a"),
    ("pattern.unique", "$", "file: *song; one: a-2 b a; one/a-2: 0 C-4 lead 20, 2 E-4, 4 G-4 . 60 437"),
    ("pattern.rename", "Tab $ 'riff Enter", "file: *song; two: riff . riff; two/riff: 0 C-3 bass; two/x: -"),
    ("pattern.up", "$", "file: *song; one: a +1 b a"),
    ("pattern.down", "Ctrl+Shift+Down $", "file: *song; one: a -1 b a; two: x -1 . x"),
    ("pattern.remove_unused", "$", "file: *song; one/spare: -"),
    ("instrument.add", "$", "file: *song; instruments: lead bass [new]"),
    ("instrument.duplicate", "$", "file: *song; instruments: lead bass [lead-2]"),
    ("instrument.rename", "$ 'flute Enter", "file: *song; instruments: [flute] bass; one/a: 0 C-4 flute 20, 2 E-4, 4 G-4 . 60 437"),
    ("instrument.delete", "$ Enter", "file: *song; instruments: [bass]; one/a: 0 C-4 bass 20, 2 E-4, 4 G-4 . 60 437"),
    ("instrument.copy", "$ Ctrl+V", "clipboard: format = 1, , [instruments.lead], wave = \"sine\"; file: *song; instruments: lead bass [lead-2]"),
    ("instrument.import", "$ 'song.keyon Enter", "file: *song; instruments: lead bass lead-2 [bass-2]"),
    ("instrument.sample", concat!("$ '", env!("CARGO_MANIFEST_DIR"), "/tests/data/tone.flac Enter"), "file: *song; instruments: lead bass [tone]"),
    ("instrument.next", "$", "instruments: lead [bass]"),
    ("instrument.previous", "Ctrl+Down $", "instruments: [lead] bass"),
    ("instrument.pick", "Tab $", "instruments: lead [bass]"),
    ("sound.play", "Ctrl+2 Ctrl+I ~1 $ ~0.05", "sound: playing"),
    ("sound.play_changes", "Ctrl+2 $ Ctrl+I ~0.05", "file: *song; layers: [square]; sound.play_changes: -; sounds: [sound]"),
    ("sound.next", "Ctrl+2 Ctrl+I Ctrl+I $", "sounds: [sound] sound-2"),
    ("sound.previous", "Ctrl+2 Ctrl+I Ctrl+I Ctrl+I $", "sounds: sound [sound-2] sound-3"),
    ("sound.add", "Ctrl+2 $", "file: *song; layers: [square]; sound: playing; sounds: [sound]"),
    ("sound.duplicate", "Ctrl+2 Ctrl+I $", "sounds: sound [sound-2]"),
    ("sound.rename", "Ctrl+2 Ctrl+I $ 'zap Enter", "sounds: [zap]"),
    ("sound.delete", "Ctrl+2 Ctrl+I Ctrl+I $", "sounds: [sound]"),
    ("sound.copy", "Ctrl+2 Ctrl+I $ Ctrl+V", "clipboard: format = 1, , [sounds.sound], , [[sounds.sound.layers]], wave = \"square\", pitch = 440, envelope = { release = 0.15 }; sounds: sound [sound-2]"),
    ("sound.import", concat!("$ '", env!("CARGO_MANIFEST_DIR"), "/tests/data/zap.json Enter"), "file: *song; gain: set; layers: [square]; sound: playing; sounds: [zap]; workspace: Sounds"),
    ("sound.pack", "$", "file: *song; gain: set; layers: [sine] noise; sound: playing; sounds: 32; workspace: Sounds"),
    ("sound.match_loudness", "Ctrl+2 Ctrl+I Ctrl+T Ctrl+T $", "gain: set"),
    ("sound.instrument", "Ctrl+2 Ctrl+I $", "instruments: lead bass [sound]"),
    ("sound.coin", "Ctrl+2 Alt+7 $", "layers: [square]; sounds: [coin]"),
    ("sound.laser", "Ctrl+2 Alt+1 $", "layers: [square]; sounds: [laser]"),
    ("sound.explosion", "Ctrl+2 Alt+1 $", "layers: [noise] sine; sounds: [explosion]"),
    ("sound.power_up", "Ctrl+2 Alt+1 $", "sounds: [power-up]"),
    ("sound.hit", "Ctrl+2 Alt+1 $", "layers: [noise] triangle; sounds: [hit]"),
    ("sound.jump", "Ctrl+2 Alt+1 $", "sounds: [jump]"),
    ("sound.blip", "Ctrl+2 Alt+1 $", "layers: [square]; sounds: [blip]"),
    ("sound.footstep", "Ctrl+2 Alt+1 $", "layers: [noise] noise triangle; sounds: [footstep]"),
    ("sound.alarm", "Ctrl+2 Alt+1 $", "layers: [square]; sounds: [alarm]"),
    ("sound.random", "Ctrl+2 Alt+1 $", "layers: [metallic]; sounds: [random]"),
    ("sound.mutate", "Ctrl+2 Ctrl+I $", "gain: set"),
    ("sound.keep", "Ctrl+2 Alt+1 $", "trial: -"),
    ("sound.older", "Ctrl+2 Alt+1 Alt+2 $", "layers: [saw]; sounds: [coin]; trial: Some(1)"),
    ("sound.newer", "Ctrl+2 Alt+1 Alt+2 Right $", "layers: [square]; sounds: [laser]; trial: Some(0)"),
    ("layer.add", "Ctrl+2 Ctrl+I $", "layers: square [triangle]"),
    ("layer.duplicate", "Ctrl+2 Ctrl+I $", "layers: square [square]"),
    ("layer.sample", concat!("Ctrl+2 Ctrl+I $ '", env!("CARGO_MANIFEST_DIR"), "/tests/data/tone.flac Enter"), "layers: square [tone]"),
    ("layer.delete", "Ctrl+2 Ctrl+I Ctrl+T $", "layers: [square]"),
    ("layer.next", "Ctrl+2 Ctrl+I Ctrl+T Ctrl+T $", "layers: [square] triangle triangle"),
    ("layer.previous", "Ctrl+2 Ctrl+I Ctrl+T Ctrl+T $", "layers: square [triangle] triangle"),
    ("play.toggle", "Ctrl+Right Down $ ~0.1", "cursor: 1 one 0 Note 0; play.toggle: on; sound: playing"),
    ("play.start", "Ctrl+Right $ ~0.6", "cursor: 0 one 2 Note 0; order.loop: -; play.toggle: on; sound: playing"),
    ("play.loop", "$ ~2.3", "cursor: 0 one 1 Note 0; play.loop: on; play.toggle: on; sound: playing"),
    ("play.cursor", "PageDown $ ~0.3", "cursor: 0 one 5 Note 0; play.toggle: on; sound: playing"),
    ("play.row", "$ ~0.1", "cursor: 0 one 1 Note 0; sound: playing"),
    ("play.stop", "F5 ~0.1 $ ~1", "play.toggle: -; sound: -"),
    ("play.silence", "F5 ~0.1 $ ~1", "play.toggle: -; sound: -"),
    ("play.edit", "$ X", "cursor: 0 one 1 Note 0; file: *song; one/a: 0 D-4 lead 20, 2 E-4, 4 G-4 . 60 437; play.edit: on"),
    ("play.follow", "$ F5 ~0.6", "play.follow: -; play.toggle: on; sound: playing"),
    ("play.metronome", "$", "play.metronome: on"),
    ("play.quantise", "$", "play.quantise: -"),
    ("play.key_offs", "$", "play.key_offs: -"),
    ("workspace.song", "Ctrl+2 $", "workspace: Song"),
    ("workspace.sounds", "Space $", "play.edit: -; workspace: Sounds"),
    ("workspace.stage", "$", "workspace: Stage"),
    ("view.instruments", "$", "view.instruments: -"),
    ("view.presets", "$", "view.instruments: -; view.presets: on"),
    ("view.song", "$", "view.instruments: -; view.song: on"),
    ("view.scopes", "$", "view.scopes: -"),
    ("view.spectrogram", "$", "view.scopes: -; view.spectrogram: on"),
    ("view.mixer", "$", "view.mixer: on; view.scopes: -"),
    ("view.zoom_in", "$", "zoom: 1.1"),
    ("view.zoom_out", "$", "zoom: 0.9"),
    ("view.zoom_reset", "Ctrl+= $", "zoom: 1"),
    ("help.palette", "$ 'piano Down Enter", "piano: octave 3, step 1"),
    ("help.effects", "$", "dialog: Effects"),
    ("help.keys", "$", "dialog: Keys"),
    ("grid.key_off", "Space Down $", "cursor: 0 one 2 Note 0; file: *song; one/a: 0 C-4 lead 20, 1 off, 2 E-4, 4 G-4 . 60 437"),
    ("grid.cut", "Space Down $", "cursor: 0 one 2 Note 0; file: *song; one/a: 0 C-4 lead 20, 1 cut, 2 E-4, 4 G-4 . 60 437"),
    ("grid.octave_up", "$", "piano: octave 5, step 1"),
    ("grid.octave_down", "$", "piano: octave 3, step 1"),
    ("grid.longer_step", "$", "piano: octave 4, step 2"),
    ("grid.shorter_step", "$", "piano: octave 4, step 0"),
    ("grid.up", "$", "cursor: 2 one 7 Note 0"),
    ("grid.down", "$", "cursor: 0 one 1 Note 0"),
    ("grid.left", "$", "cursor: 0 two 0 Effect(0) 2"),
    ("grid.right", "$ $ $", "cursor: 0 one 0 Volume 0"),
    ("grid.next_channel", "Right $", "cursor: 0 two 0 Note 0"),
    ("grid.previous_channel", "Tab $", "cursor: 0 one 0 Note 0"),
    ("grid.bar_up", "End $", "cursor: 0 one 3 Note 0"),
    ("grid.bar_down", "$", "cursor: 0 one 4 Note 0"),
    ("grid.first_row", "Down $", "cursor: 0 one 0 Note 0"),
    ("grid.last_row", "$", "cursor: 0 one 7 Note 0"),
    ("grid.next_position", "$", "cursor: 1 one 0 Note 0; order.loop: on"),
    ("grid.previous_position", "$", "cursor: 2 one 0 Note 0"),
    ("grid.first_position", "Ctrl+Left $", "cursor: 0 one 0 Note 0"),
    ("grid.last_position", "$", "cursor: 2 one 0 Note 0"),
    ("select.up", "End $", "cursor: 0 one 6 Note 0; selection: rows 6..8 of [(0, 0..1)]"),
    ("select.down", "$", "cursor: 0 one 1 Note 0; selection: rows 0..2 of [(0, 0..1)]"),
    ("select.left", "Tab $", "cursor: 0 one 0 Effect(0) 0; selection: rows 0..1 of [(0, 3..4), (1, 0..1)]"),
    ("select.right", "$", "cursor: 0 one 0 Instrument 0; selection: rows 0..1 of [(0, 0..2)]"),
    ("select.bar_up", "End $", "cursor: 0 one 3 Note 0; selection: rows 3..8 of [(0, 0..1)]"),
    ("select.bar_down", "$", "cursor: 0 one 4 Note 0; selection: rows 0..5 of [(0, 0..1)]"),
    ("select.first_row", "Down $", "cursor: 0 one 0 Note 0; selection: rows 0..2 of [(0, 0..1)]"),
    ("select.last_row", "Down $", "cursor: 0 one 7 Note 0; selection: rows 1..8 of [(0, 0..1)]"),
    ("select.entries_left", "Ctrl+End $ $", "cursor: 0 one 0 Note 0; selection: positions 0..3 of 0..1"),
    ("select.entries_right", "$ $", "cursor: 2 one 0 Note 0; selection: positions 0..3 of 0..1"),
    ("select.entries_up", "Tab $", "cursor: 0 one 0 Note 0; selection: positions 0..1 of 0..2"),
    ("select.entries_down", "$", "cursor: 0 two 0 Note 0; selection: positions 0..1 of 0..2"),
];

fn list<T: ToString>(things: impl IntoIterator<Item = T>, current: usize) -> String {
    let text = |(index, thing): (usize, T)| {
        if index == current { format!("[{}]", thing.to_string()) } else { thing.to_string() }
    };
    things.into_iter().enumerate().map(text).collect::<Vec<_>>().join(" ")
}

fn describe(rig: &mut Rig) -> BTreeMap<String, String> {
    rig.finish_work();
    let app = rig.harness.state();
    let (editor, song, cursor) = (&app.session.editor, app.session.editor.song(), app.session.editor.cursor);
    let mut files: Vec<_> =
        rig.folder.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    files.retain(|name| name != "config");
    files.sort();
    let entries = editor.order_block();
    let selection = match editor.selected_block() {
        Some(block) => format!("rows {:?} of {:?}", block.rows, block.lanes),
        None => format!("positions {:?} of {:?}", entries.positions, entries.channels),
    };
    let mut lines: BTreeMap<_, _> = [
        ("songs", Some(list(editor.project().songs.keys(), cursor.song))),
        ("instruments", Some(list(editor.project().instruments.keys(), editor.instrument))),
        ("channels", Some(list(song.channels.iter().map(|channel| &channel.name), usize::MAX))),
        ("loop", Some(format!("{:?}", song.loop_position))),
        (
            "cursor",
            Some(format!(
                "{} {} {} {:?} {}",
                cursor.position,
                editor.channel().name,
                cursor.row,
                cursor.column.field,
                cursor.column.digit
            )),
        ),
        ("fields", Some(keyon_session::edit::Field::count_in(editor.channel()).to_string())),
        ("selection", (editor.selection != keyon_session::edit::Selection::None).then_some(selection)),
        ("workspace", Some(format!("{:?}", app.session.workspace()))),
        (
            "sounds",
            match editor.project().sounds.len() {
                0 => None,
                1..=3 => Some(list(editor.project().sounds.keys().map(ToString::to_string), cursor.sound)),
                many => Some(many.to_string()),
            },
        ),
        (
            "layers",
            editor.sound().map(|it| list(it.layers.iter().map(|layer| layer.generators[0].to_string()), cursor.layer)),
        ),
        ("trial", editor.is_on_trial().then(|| format!("{:?}", editor.candidates.index_of(editor.sound().unwrap())))),
        ("gain", editor.sound().filter(|it| it.playback.gain_db != 0.0).map(|_| "set".into())),
        ("piano", Some(format!("octave {}, step {}", editor.octave, editor.step))),
        ("silenced", Some(format!("{:02b}", editor.silenced_mask()))),
        ("sound", app.session.live.is_sounding().then(|| "playing".into())),
        ("dialog", app.dialog.as_ref().map(|dialog| dialog.title())),
        ("file", Some(format!("{}{}", if app.session.has_unsaved_work() { "*" } else { "" }, app.session.file_stem()))),
        ("notice", editor.notice.as_ref().map(|it| it.text.clone()).filter(|text| text.contains("recover"))),
        ("folder", Some(files.join(" "))),
        ("clipboard", Some(rig.clipboard.trim().replace('\n', ", "))),
        ("zoom", Some(app.ctx.zoom_factor().to_string())),
        ("window", rig.has_quit.then(|| "closed".into())),
    ]
    .into_iter()
    .filter_map(|(key, value)| Some((key.to_owned(), value?)))
    .collect();
    lines.extend(
        Command::iter()
            .filter(|command| app.session.is_on(*command) || app.panels.shown().contains(command))
            .map(|it| (it.id().into(), "on".into())),
    );
    for channel in &song.channels {
        let entries = channel.order.iter().map(|entry| entry.as_ref().map_or(".".into(), ToString::to_string));
        lines.insert(channel.name.to_string(), list(entries, usize::MAX));
        for (name, pattern) in &channel.patterns {
            lines.insert(
                format!("{}/{name}", channel.name),
                if pattern.cells.is_empty() { "empty".into() } else { rows_text(pattern) },
            );
        }
    }
    lines
}

/// Returns what is wrong.
fn run((id, keys, expected): &(&str, &str, &str)) -> Option<String> {
    let (mut rig, command) = (Rig::open(SONG), id.parse::<Command>().unwrap());
    let by_palette = format!("Ctrl+P '{} Enter", command.label().replace(' ', "_"));
    let trigger = Keymap::default().shortcuts(command).first().map_or(by_palette, ToString::to_string);
    rig.session().designer.seed = 0;
    let (setup, rest) = keys.split_at(keys.find('$').unwrap());
    let before = describe(rig.keys(setup));
    let project = rig.session().editor.project().clone();
    let after = describe(rig.keys(&rest.replace('$', &trigger)));

    let changed = after
        .iter()
        .filter(|(key, value)| before.get(*key) != Some(value))
        .map(|(key, value)| format!("{key}: {value}"));
    let mut changes: Vec<_> =
        changed.chain(before.keys().filter(|key| !after.contains_key(*key)).map(|key| format!("{key}: -"))).collect();
    let mut expected: Vec<_> = expected.split("; ").collect();
    changes.sort();
    expected.sort();
    if changes != expected {
        return Some(format!("{id} gives {}", changes.join("; ")));
    }
    let is_an_edit = *rig.session().editor.project() != project && *id != "edit.undo";
    (is_an_edit && *rig.keys("Ctrl+Z").session().editor.project() != project)
        .then(|| format!("{id} is not undone in one step"))
}

#[test]
fn each_command_changes_just_what_it_should_and_is_one_undo_step() {
    assert_eq!(
        CASES.iter().map(|case| case.0).collect::<Vec<_>>(),
        Command::iter().map(|command| command.id()).collect::<Vec<_>>()
    );
    let failures: Vec<_> = CASES.iter().filter_map(run).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn hex_digits_and_effect_letters_go_into_their_columns() {
    let mut rig = Rig::open(SONG);
    rig.keys("Space Down Right 0 1 Up Right Right 3 C Up Right Right Q 1 B Alt+= Up Right Right Right 8 F F");
    assert_eq!(rig.rows(), "0 C-4 lead 20, 1 . bass 3C Q1B 8FF, 2 E-4, 4 G-4 . 60 437");
    assert!(rig.keys("C").notice().contains("there is no effect `C`"));
}

#[test]
fn replace_changes_every_match_in_one_step() {
    let mut rig = Rig::open(SONG);
    rig.keys("Ctrl+F").click("Find effect").keys("'4").click("Replace effect").keys("'7").click("Replace all");
    assert_eq!(rig.rows(), "0 C-4 lead 20, 2 E-4, 4 G-4 . 60 737");
    assert_eq!(rig.session().editor.undo_name(), Some("replace"));
}

#[test]
fn a_paste_that_is_too_long_is_clipped_and_other_text_changes_nothing() {
    let mut rig = Rig::open(SONG);
    rig.keys("Ctrl+A Ctrl+C End Up Ctrl+V");
    assert_eq!(rig.rows(), "0 C-4 lead 20, 2 E-4, 4 G-4 . 60 437, 6 C-4");
    assert!(rig.notice().contains("Pasted what fits"), "{}", rig.notice());
    rig.clipboard = "Dear Sir,".into();
    let version = rig.session().editor.version();
    assert!(rig.keys("Ctrl+V").notice().contains("holds no rows"));
    assert_eq!(rig.session().editor.version(), version);
}

#[test]
fn order_entries_are_copied_and_pasted() {
    let lines = describe(Rig::open(SONG).keys("Ctrl+Shift+Right Ctrl+C Ctrl+Right Ctrl+V"));
    assert_eq!((lines["one"].as_str(), lines["two"].as_str()), ("a b a b", "x . x ."));
}

#[test]
fn a_duplicate_name_is_refused_and_the_dialog_stays() {
    let mut rig = Rig::open(SONG);
    let lines = describe(rig.keys("Alt+F2 'BASS Enter"));
    assert_eq!((lines["instruments"].as_str(), lines["dialog"].as_str()), ("[lead] bass", "Rename instrument"));
}

#[test]
fn a_key_can_be_rebound_and_stays_so_after_a_restart() {
    let mut rig = Rig::open(SONG);
    rig.keys("Shift+F1 'reverse").click("Add a key for Reverse").keys("Ctrl+G Esc");
    let mut rig = Rig::start(rig.folder, None);
    assert_eq!(rig.keys("Ctrl+A Ctrl+G").session().editor.undo_name(), Some("reverse"));
}
