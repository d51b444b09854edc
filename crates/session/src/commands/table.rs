//! The one table of commands, in the order of the menus.
//!
//! An entry is a variant of [`Command`], its name in the settings file, and its [`Definition`]. A menu draws a line
//! between the lists of its group.

use keyon_project::{Note, Pattern, Row, presets};
use strum::{EnumIter, EnumString, IntoStaticStr};

use super::CommandGroup;
use super::definition::{Definition, action, for_window};
use crate::edit::roll::RollTool;
use crate::edit::{Editor, PasteMode, library};
use crate::microphone::TakePurpose;
use crate::options::NotesView;
use crate::question::{DeletedKind, ItemKind, NextStep};
use crate::views::choose_next;
use crate::workspace::Workspace;
use crate::{Request, Session};
use keyon_design::SoundKind;

/// Makes the enum [`Command`] and its look-ups from the table, so that each command is written once.
macro_rules! commands {
    ($($group:ident { $([ $($variant:ident = $id:literal => $definition:expr,)+ ])+ })+) => {
        /// Something that the editor can be told to do.
        #[derive(Clone, Copy, Debug, EnumIter, EnumString, IntoStaticStr, PartialEq, Eq, Hash)]
        pub enum Command {
            $($($(
                #[strum(serialize = $id)]
                $variant,
            )+)+)+
        }

        impl Command {
            pub fn group(self) -> CommandGroup {
                match self {
                    $($($(Self::$variant => CommandGroup::$group,)+)+)+
                }
            }

            pub(super) fn definition(self) -> Definition {
                match self {
                    $($($(Self::$variant => $definition,)+)+)+
                }
            }
        }

        impl CommandGroup {
            /// Its commands, in the lists that a menu draws lines between.
            pub fn sections(self) -> &'static [&'static [Command]] {
                match self {
                    $(Self::$group => &[$(&[$(Command::$variant),+]),+],)+
                }
            }
        }
    };
}

/// How many times as long one stretch makes a sound.
const STRETCH_STEP: f32 = 1.25;

fn toggle(is_on: &mut bool) {
    *is_on = !*is_on;
}

commands! {
    File {
        [
            StartScreen = "file.start" => for_window("Start screen…", ""),
            NewProject = "file.new" => for_window("New…", "Ctrl+N Alt+Shift+N"),
            Open = "file.open" => for_window("Open…", "Ctrl+O"),
            ImportReport = "file.import_report" => for_window("Import report…", ""),
            Recover = "file.recover" => action("Recover unsaved work…", "", Session::look_for_unsaved_work),
        ]
        [
            Save = "file.save" => action("Save", "Ctrl+S", |session| session.save(NextStep::Stay)),
            SaveAs = "file.save_as" => action("Save as…", "Ctrl+Shift+S", |session| session.save_as(NextStep::Stay)),
            Share = "file.share" => action("Share as a link…", "", Session::share),
            Export = "file.export" => for_window("Export…", "Ctrl+E"),
            ExportAll = "file.export_all" => for_window("Export all…", "Ctrl+Shift+E"),
        ]
        [
            Settings = "file.settings" => for_window("Settings…", "Ctrl+,"),
            Quit = "file.quit" => action("Quit", "Ctrl+Q", Session::quit),
        ]
    }
    Examples {
        [
            OpenDemo = "file.demo" =>
                action("First Light: the demo", "", |session| session.open_example(library::DEMO)),
            OpenFrog = "file.frog" => action("Frog Song: a round", "", |session| session.open_example(library::FROG)),
        ]
        [
            OpenSkyward = "file.skyward" =>
                action("Skyward: a title theme", "", |session| session.open_example(library::SKYWARD)),
            OpenIronRun = "file.iron_run" =>
                action("Iron Run: action, with layers", "", |session| session.open_example(library::IRON_RUN)),
            OpenLanternTown = "file.lantern_town" =>
                action("Lantern Town: a calm town", "", |session| session.open_example(library::LANTERN_TOWN)),
            OpenHarbourLights = "file.harbour_lights" =>
                action("Harbour Lights: chords and a kit", "", |session| session.open_example(library::HARBOUR_LIGHTS)),
            OpenNeonCauseway = "file.neon_causeway" =>
                action("Neon Causeway: Mega Drive FM", "", |session| session.open_example(library::NEON_CAUSEWAY)),
            OpenRasterMoon = "file.raster_moon" =>
                action("Raster Moon: C64 sync and ring", "", |session| session.open_example(library::RASTER_MOON)),
            OpenStarCourier = "file.star_courier" =>
                action("Star Courier: for VGS", "", |session| session.open_example(library::STAR_COURIER)),
        ]
        [
            OpenInvaders = "file.invaders" =>
                action("Invaders: a game's music and sounds", "", |session| session.open_example(library::INVADERS)),
            OpenArcadePack = "file.arcade_pack" =>
                action("Arcade pack: 32 sounds", "", |session| session.open_example(library::ARCADE_PACK)),
        ]
    }
    Edit {
        [
            Undo = "edit.undo" => action("Undo", "Ctrl+Z", |session| session.editor.undo()).everywhere(),
            Redo = "edit.redo" => action("Redo", "Ctrl+Y Ctrl+Shift+Z", |session| session.editor.redo()).everywhere(),
        ]
        [
            Cut = "edit.cut" => action("Cut", "Ctrl+X", |session| session.copy_with(Editor::cut)),
            Copy = "edit.copy" => action("Copy", "Ctrl+C", |session| session.copy_with(Editor::copy)),
            Paste = "edit.paste" =>
                action("Paste", "Ctrl+V", |session| session.request(Request::Paste(PasteMode::Replace))).everywhere(),
            MixPaste = "edit.mix_paste" =>
                action("Mix paste", "Ctrl+Shift+V", |session| session.request(Request::Paste(PasteMode::Mix))),
            Clear = "edit.clear" => action("Clear", "Delete", |session| session.editor.clear()),
            SelectMore = "edit.select_all" => action("Select more", "Ctrl+A", |session| session.editor.select_wider()),
        ]
        [
            InsertRows = "edit.insert_rows" =>
                action("Insert rows", "Insert Alt+Backspace", |session| session.editor.insert_rows()),
            PullRows = "edit.pull_rows" => action("Pull rows up", "Backspace", |session| session.editor.pull_rows()),
        ]
        [
            SemitoneUp = "edit.semitone_up" =>
                action("Transpose up a semitone", "Alt+Up Ctrl+F2", |session| session.transpose(1)),
            SemitoneDown = "edit.semitone_down" =>
                action("Transpose down a semitone", "Alt+Down Ctrl+F1", |session| session.transpose(-1)),
            TransposeOctaveUp = "edit.octave_up" =>
                action("Transpose up an octave", "Alt+Shift+Up Ctrl+F4", |session| session.transpose(12)),
            TransposeOctaveDown = "edit.octave_down" =>
                action("Transpose down an octave", "Alt+Shift+Down Ctrl+F3", |session| session.transpose(-12)),
        ]
        [
            Interpolate = "edit.interpolate" => action("Interpolate", "Ctrl+G", |session| session.editor.interpolate()),
            Reverse = "edit.reverse" => action("Reverse", "Ctrl+R", |session| session.editor.reverse()),
            Expand = "edit.expand" => action("Expand", "Alt+E", |session| session.editor.expand()),
            Shrink = "edit.shrink" => action("Shrink", "Alt+Shift+E", |session| session.editor.shrink()),
            SetInstrument = "edit.set_instrument" =>
                action("Set instrument", "Alt+S", |session| session.editor.set_instrument()),
            ScaleVolume = "edit.scale_volume" => for_window("Scale volume…", "Alt+V"),
        ]
        [
            Find = "edit.find" => for_window("Find and replace…", "Ctrl+F"),
            FindNext = "edit.find_next" =>
                action("Find next", "F3", |session| session.editor.find_next(&session.search)),
        ]
    }
    Song {
        [
            AddSong = "song.add" => action("Add song", "", |session| session.editor.add_song()),
            DuplicateSong = "song.duplicate" => action("Duplicate song", "", |session| session.editor.duplicate_song()),
            RenameSong = "song.rename" => action("Rename song…", "", |session| session.ask_to_rename(ItemKind::Song)),
            DeleteSong = "song.delete" => action("Delete song", "", |session| session.editor.delete_song()),
            NextSong = "song.next" => action("Next song", "Ctrl+PageDown Alt+.", |session| session.editor.move_songs(1)),
            PreviousSong = "song.previous" =>
                action("Previous song", "Ctrl+PageUp Alt+,", |session| session.editor.move_songs(-1)),
        ]
        [
            AddChannel = "channel.add" => action("Add channel", "Ctrl+T Alt+T", |session| session.editor.add_channel()),
            DuplicateChannel = "channel.duplicate" =>
                action("Duplicate channel", "", |session| session.editor.duplicate_channel()),
            RenameChannel = "channel.rename" =>
                action("Rename channel…", "Shift+F2", |session| session.ask_to_rename(ItemKind::Channel)),
            DeleteChannel = "channel.delete" => action("Delete channel", "", |session| session.editor.delete_channel()),
            MoveChannelLeft = "channel.move_left" =>
                action("Move channel left", "", |session| session.editor.shift_channel(-1)),
            MoveChannelRight = "channel.move_right" =>
                action("Move channel right", "", |session| session.editor.shift_channel(1)),
            AddNoteColumn = "channel.more_notes" =>
                action("Add note column", "Alt+]", |session| session.editor.change_note_columns(1)),
            RemoveNoteColumn = "channel.fewer_notes" =>
                action("Remove note column", "Alt+[", |session| session.editor.change_note_columns(-1)),
            AddEffectColumn = "channel.more_effects" =>
                action("Add effect column", "Alt+=", |session| session.editor.change_effect_columns(1)),
            RemoveEffectColumn = "channel.fewer_effects" =>
                action("Remove effect column", "Alt+Minus", |session| session.editor.change_effect_columns(-1)),
        ]
        [
            MuteChannel = "channel.mute" =>
                action("Mute channel", "Alt+F9", |session| session.editor.toggle_mute(session.editor.cursor.channel))
                    .switch(|session| session.editor.is_muted(session.editor.cursor.channel)),
            SoloChannel = "channel.solo" =>
                action("Solo channel", "Alt+F10", |session| session.editor.toggle_solo(session.editor.cursor.channel))
                    .switch(|session| session.editor.is_soloed(session.editor.cursor.channel)),
            HearAllChannels = "channel.hear_all" =>
                action("Hear all channels", "Alt+F11", |session| session.editor.hear_all_channels()),
        ]
        [
            HumMelody = "song.hum" => action("Hum a melody", "Alt+H", |session| session.start_or_end_take(TakePurpose::Melody))
                .switch(|session| session.is_taking(TakePurpose::Melody)),
            ImportMelody = "song.melody" => for_window("Take a melody from a recording…", ""),
        ]
    }
    Order {
        [
            AddPosition = "order.add" => action("Add position", "Ctrl+I", |session| session.editor.add_position()),
            DuplicatePosition = "order.duplicate" =>
                action("Duplicate position", "Ctrl+D", |session| session.editor.duplicate_positions()),
            DeletePosition = "order.delete" =>
                action("Delete position", "Ctrl+Backspace", |session| session.editor.delete_positions()),
            MovePositionEarlier = "order.earlier" =>
                action("Move position earlier", "Alt+Shift+Left", |session| session.editor.shift_positions(-1)),
            MovePositionLater = "order.later" =>
                action("Move position later", "Alt+Shift+Right", |session| session.editor.shift_positions(1)),
            ToggleLoopPoint = "order.loop" =>
                action("Loop back to here", "Ctrl+L", |session| session.editor.toggle_loop())
                    .switch(|session| session.editor.song().loop_position == Some(session.editor.cursor.position)),
        ]
        [
            NewPattern = "pattern.new" => action("New pattern", "Alt+N", |session| session.editor.new_pattern()),
            RepeatPattern = "pattern.repeat" => action("Repeat the pattern before", "", |session| session.editor.repeat_pattern_before()),
            NextPattern = "pattern.next" =>
                action("Next pattern", "Alt+Right", |session| session.editor.cycle_pattern(1)),
            PreviousPattern = "pattern.previous" =>
                action("Previous pattern", "Alt+Left", |session| session.editor.cycle_pattern(-1)),
            MakeUnique = "pattern.unique" => action("Make unique", "Ctrl+U", |session| session.editor.make_unique()),
            RenamePattern = "pattern.rename" =>
                action("Rename pattern…", "F2", |session| session.ask_to_rename(ItemKind::Pattern)),
            TransposeEntryUp = "pattern.up" =>
                action("Transpose entry up", "Alt+PageUp", |session| session.editor.transpose_entries(1)),
            TransposeEntryDown = "pattern.down" =>
                action("Transpose entry down", "Alt+PageDown", |session| session.editor.transpose_entries(-1)),
            RemoveUnusedPatterns = "pattern.remove_unused" =>
                action("Remove unused patterns", "", |session| session.editor.remove_unused_patterns()),
        ]
    }
    Instrument {
        [
            AddInstrument = "instrument.add" => action("Add instrument", "", |session| session.editor.add_instrument()),
            DuplicateInstrument = "instrument.duplicate" =>
                action("Duplicate instrument", "", |session| session.editor.duplicate_instrument()),
            RenameInstrument = "instrument.rename" =>
                action("Rename instrument…", "Alt+F2", |session| session.ask_to_rename(ItemKind::Instrument)),
            DeleteInstrument = "instrument.delete" =>
                action("Delete instrument", "", |session| session.ask_to_delete(DeletedKind::Instrument)),
        ]
        [
            AddKit = "instrument.add_kit" => action("Add kit", "", |session| session.editor.add_kit()),
            AddZone = "instrument.add_zone" => action("Add a zone to the kit", "", |session| session.editor.add_zone()),
        ]
        [
            CopyInstrument = "instrument.copy" =>
                action("Copy instrument", "", |session| session.copy_with(Editor::copy_instrument)),
            ImportInstruments = "instrument.import" => for_window("Import from a project…", ""),
            ImportSample = "instrument.sample" => for_window("Import a sample…", ""),
        ]
        [
            NextInstrument = "instrument.next" =>
                action("Next instrument", "Ctrl+Down", |session| session.editor.move_instruments(1)),
            PreviousInstrument = "instrument.previous" =>
                action("Previous instrument", "Ctrl+Up", |session| session.editor.move_instruments(-1)),
            PickInstrument = "instrument.pick" =>
                action("Pick the instrument under the cursor", "Alt+I", |session| session.editor.pick_instrument()),
        ]
    }
    Sound {
        [
            PlaySound = "sound.play" => action("Play or release", "Enter Space", Session::play_or_release_sound).once(),
            PlayChanges = "sound.play_changes" =>
                action("Play every change", "", |session| toggle(&mut session.options.play_changes))
                    .switch(|session| session.options.play_changes),
            NextSound = "sound.next" => action("Next sound", "Down", |session| session.editor.move_sounds(1)),
            PreviousSound = "sound.previous" =>
                action("Previous sound", "Up", |session| session.editor.move_sounds(-1)),
        ]
        [
            AddSound = "sound.add" => action("Add sound", "Ctrl+I", |session| session.editor.add_sound()),
            DuplicateSound = "sound.duplicate" =>
                action("Duplicate sound", "Ctrl+D", |session| session.editor.duplicate_sound()),
            RenameSound = "sound.rename" =>
                action("Rename sound…", "F2", |session| session.ask_to_rename(ItemKind::Sound)),
            DeleteSound = "sound.delete" =>
                action("Delete sound", "Ctrl+Backspace", |session| session.ask_to_delete(DeletedKind::Sound)),
            CopySound = "sound.copy" => action("Copy sound", "Ctrl+C", |session| session.copy_with(Editor::copy_sound)),
            ImportSounds = "sound.import" => for_window("Import from sfxr, jfxr, Bfxr or a project…", ""),
            AddArcadePack = "sound.pack" =>
                action("Add the arcade pack", "", |session| _ = session.editor.import_sounds(&presets::built_in(library::ARCADE_PACK))),
        ]
        [
            StretchSound = "sound.longer" =>
                action("Stretch the sound", "Alt+Right", |session| session.editor.stretch_sound(STRETCH_STEP)),
            SqueezeSound = "sound.shorter" =>
                action("Squeeze the sound", "Alt+Left", |session| session.editor.stretch_sound(1.0 / STRETCH_STEP)),
            SoundZoomIn = "sound.zoom_in" => for_window("Zoom into the sound", "= Plus"),
            SoundZoomOut = "sound.zoom_out" => for_window("Zoom out of the sound", "Minus"),
            MatchLoudness = "sound.match_loudness" =>
                action("Match the generators' loudness", "", Session::match_loudness),
            UseAsInstrument = "sound.instrument" =>
                action("Use as an instrument", "", |session| session.editor.use_sound_as_instrument()),
        ]
        [
            GenerateCoin = "sound.coin" =>
                action("Generate a coin", "Alt+1", |session| session.generate(SoundKind::Coin)),
            GenerateLaser = "sound.laser" =>
                action("Generate a laser", "Alt+2", |session| session.generate(SoundKind::Laser)),
            GenerateExplosion = "sound.explosion" =>
                action("Generate an explosion", "Alt+3", |session| session.generate(SoundKind::Explosion)),
            GeneratePowerUp = "sound.power_up" =>
                action("Generate a power-up", "Alt+4", |session| session.generate(SoundKind::PowerUp)),
            GenerateHit = "sound.hit" => action("Generate a hit", "Alt+5", |session| session.generate(SoundKind::Hit)),
            GenerateJump = "sound.jump" =>
                action("Generate a jump", "Alt+6", |session| session.generate(SoundKind::Jump)),
            GenerateBlip = "sound.blip" =>
                action("Generate a blip", "Alt+7", |session| session.generate(SoundKind::Blip)),
            GenerateFootstep = "sound.footstep" =>
                action("Generate a footstep", "Alt+8", |session| session.generate(SoundKind::Footstep)),
            GenerateAlarm = "sound.alarm" =>
                action("Generate an alarm", "Alt+9", |session| session.generate(SoundKind::Alarm)),
            GenerateRandom = "sound.random" =>
                action("Generate at random", "Alt+0", |session| session.generate(SoundKind::Random)),
        ]
        [
            Mutate = "sound.mutate" => action("Mutate", "Ctrl+R", Session::mutate),
            KeepSound = "sound.keep" =>
                action("Keep the generated sound", "Ctrl+K", |session| session.editor.keep_sound()),
            OlderCandidate = "sound.older" =>
                action("Older candidate", "Right", |session| session.editor.move_candidates(1)),
            NewerCandidate = "sound.newer" =>
                action("Newer candidate", "Left", |session| session.editor.move_candidates(-1)),
        ]
    }
    Layer {
        [
            AddLayer = "layer.add" => action("Add layer", "Ctrl+T Alt+T", |session| session.editor.add_layer()),
            DuplicateLayer = "layer.duplicate" =>
                action("Duplicate layer", "Ctrl+Shift+D", |session| session.editor.duplicate_layer()),
            AddSampleLayer = "layer.sample" => for_window("Add a sample as a layer…", ""),
            DeleteLayer = "layer.delete" => action("Delete layer", "Delete", |session| session.editor.delete_layer()),
        ]
        [
            MuteLayer = "layer.mute" => action("Mute layer", "Alt+F9", |session| {
                session.editor.switch_layer(session.editor.cursor.layer, |switch| toggle(&mut switch.is_muted));
            })
            .switch(|session| session.editor.layer_switch().is_muted),
            SoloLayer = "layer.solo" => action("Solo layer", "Alt+F10", |session| {
                session.editor.switch_layer(session.editor.cursor.layer, |switch| toggle(&mut switch.is_soloed));
            })
            .switch(|session| session.editor.layer_switch().is_soloed),
            NextLayer = "layer.next" => action("Next layer", "Tab", |session| session.editor.move_layers(1)),
            PreviousLayer = "layer.previous" =>
                action("Previous layer", "Shift+Tab", |session| session.editor.move_layers(-1)),
        ]
    }
    Design {
        [
            OpenReference = "design.open" => for_window("Open a recording to match…", ""),
            RecordReference = "design.record" =>
                action("Record from the microphone", "Alt+H", |session| session.start_or_end_take(TakePurpose::Reference))
                    .switch(|session| session.is_taking(TakePurpose::Reference)),
        ]
        [
            MatchReference = "design.match" => action("Match the recording", "Alt+M", Session::match_or_cancel)
                .switch(|session| session.jobs.matching.is_some()),
            SwitchReference = "design.switch" =>
                action("Switch between recording and sound", "F4", Session::switch_reference)
                    .switch(Session::is_reference_chosen),
            ReferenceAsLayer = "design.layer" =>
                action("Use the recording as a layer", "", Session::use_reference_as_layer),
            CloseReference = "design.close" => action("Close the recording", "", Session::close_reference),
        ]
        [
            Explore = "design.explore" => action("Explore", "Alt+E", Session::toggle_explorer)
                .switch(|session| session.designer.explorer.is_some()),
            ExportVariations = "design.variations" => action("Export variations…", "", Session::export_variations).once(),
        ]
    }
    Play {
        [
            PlayOrStop = "play.toggle" => action("Play or stop", "Enter", Session::play_or_stop)
                .switch(Session::is_playing),
            PlayFromStart = "play.start" => action("Play from the start", "F5", Session::play_from_start).once(),
            PlayLoop = "play.loop" => action("Loop the position or selection", "F6", Session::play_loop)
                .switch(Session::is_looping),
            PlayFromCursor = "play.cursor" => action("Play from the cursor", "F7", Session::play_from_cursor).once(),
            PlayRow = "play.row" => action("Play one row", "Ctrl+Enter", Session::play_row).only_in(Workspace::Song),
            Stop = "play.stop" => action("Stop", "F8", Session::stop).once(),
            Silence = "play.silence" => action("Silence everything", "F12 Esc", Session::silence).once(),
        ]
        [
            EditMode = "play.edit" => action("Edit mode", "Space", |session| toggle(&mut session.editor.is_editing))
                .switch(|session| session.editor.is_editing).only_in(Workspace::Song),
            Follow = "play.follow" => action("Follow playback", "F9", |session| toggle(&mut session.options.follow))
                .switch(|session| session.options.follow),
            Metronome = "play.metronome" =>
                action("Metronome", "Ctrl+M", |session| toggle(&mut session.options.metronome))
                    .switch(|session| session.options.metronome),
            Quantise = "play.quantise" =>
                action("Quantise recording", "", |session| toggle(&mut session.options.quantise))
                    .switch(|session| session.options.quantise).only_in(Workspace::Song),
            WriteChords = "play.chords" =>
                action("Keys held together write a chord", "", |session| toggle(&mut session.options.chords))
                    .switch(|session| session.options.chords)
                    .only_in(Workspace::Song),
            RecordKeyOffs = "play.key_offs" =>
                action("Record key-offs", "", |session| toggle(&mut session.options.record_key_offs))
                    .switch(|session| session.options.record_key_offs).only_in(Workspace::Song),
        ]
    }
    View {
        [
            SongWorkspace = "workspace.song" =>
                action("Song workspace", "Ctrl+1", |session| session.enter(Workspace::Song)).everywhere(),
            SoundsWorkspace = "workspace.sounds" =>
                action("Sounds workspace", "Ctrl+2", |session| session.enter(Workspace::Sounds)).everywhere(),
            StageWorkspace = "workspace.stage" =>
                action("Stage workspace", "Ctrl+3", |session| session.enter(Workspace::Stage)).everywhere(),
        ]
        [
            SwitchView = "view.switch" => action("Switch between grid and roll", "F4", Session::switch_view).once(),
            ShowGrid = "view.grid" => action("Show the grid", "", |session| session.show_notes_as(NotesView::Grid))
                .switch(|session| session.options.notes_view == NotesView::Grid),
            ShowRoll = "view.roll" => action("Show the piano roll", "", |session| session.show_notes_as(NotesView::Roll))
                .switch(|session| session.options.notes_view == NotesView::Roll),
            ShowBoth = "view.both" =>
                action("Show grid and roll", "Shift+F4", |session| session.show_notes_as(NotesView::Both))
                    .switch(|session| session.options.notes_view == NotesView::Both),
        ]
        [
            InstrumentsPanel = "view.instruments" => for_window("Instruments panel", "Alt+1").once(),
            PresetsPanel = "view.presets" => for_window("Presets panel", "Alt+2").once(),
            SongPanel = "view.song" => for_window("Song panel", "Alt+3").once(),
        ]
        [
            ScopesPanel = "view.scopes" => for_window("Scopes panel", "Alt+4").once(),
            SpectrogramPanel = "view.spectrogram" => for_window("Spectrogram panel", "Alt+5").once(),
            MixerPanel = "view.mixer" => for_window("Mixer panel", "Alt+6").once(),
        ]
        [
            LanesPanel = "view.lanes" => for_window("Order lanes", "Alt+7").once(),
            PianoPanel = "view.piano" => for_window("On-screen piano", "Alt+8").once(),
            CentreCursor = "view.centre" =>
                action("Keep the cursor's row centred", "", |session| toggle(&mut session.options.centre_cursor))
                    .switch(|session| session.options.centre_cursor),
            ResetLayout = "view.reset" => for_window("Reset the panels", "").everywhere(),
        ]
        [
            ZoomIn = "view.zoom_in" => for_window("Zoom in", "Ctrl+= Ctrl+Plus").everywhere(),
            ZoomOut = "view.zoom_out" => for_window("Zoom out", "Ctrl+Minus").everywhere(),
            ActualSize = "view.zoom_reset" => for_window("Actual size", "Ctrl+0").everywhere(),
        ]
    }
    Help {
        [
            Tour = "help.tour" => for_window("Guided tour", "").only_in(Workspace::Song),
            Manual = "help.manual" => for_window("Manual", ""),
            Palette = "help.palette" => for_window("Command palette…", "Ctrl+P"),
            EffectsHelp = "help.effects" => for_window("Effects", "F1").once().only_in(Workspace::Song),
            Keys = "help.keys" => for_window("Keys…", "Shift+F1"),
            About = "help.about" => for_window("About Keyon…", ""),
        ]
    }
    Grid {
        [
            WriteKeyOff = "grid.key_off" =>
                action("Write a key-off", "1", |session| session.write_note(Note::Off, None)),
            WriteCut = "grid.cut" => action("Write a cut", "`", |session| session.write_note(Note::Cut, None)),
            SkipStep = "grid.skip" => action("Move on by the edit step", "", |session| session.editor.skip_step()),
            PianoOctaveUp = "grid.octave_up" =>
                action("Piano up an octave", "]", |session| session.editor.move_octave(1)).everywhere(),
            PianoOctaveDown = "grid.octave_down" =>
                action("Piano down an octave", "[", |session| session.editor.move_octave(-1)).everywhere(),
            LongerStep = "grid.longer_step" =>
                action("Longer edit step", "Shift+]", |session| session.editor.change_step(1)),
            ShorterStep = "grid.shorter_step" =>
                action("Shorter edit step", "Shift+[", |session| session.editor.change_step(-1)),
            CursorUp = "grid.up" => action("Up a row", "Up", |session| session.editor.move_rows(-1)),
            CursorDown = "grid.down" => action("Down a row", "Down", |session| session.editor.move_rows(1)),
            CursorLeft = "grid.left" => action("Left a column", "Left", |session| session.editor.move_left()),
            CursorRight = "grid.right" => action("Right a column", "Right", |session| session.editor.move_right()),
            NextChannel = "grid.next_channel" =>
                action("Next channel", "Tab", |session| session.editor.move_channels(1)),
            PreviousChannel = "grid.previous_channel" =>
                action("Previous channel", "Shift+Tab", |session| session.editor.move_channels(-1)),
            BarUp = "grid.bar_up" => action("Up a bar", "PageUp", |session| session.editor.move_bars(-1)),
            BarDown = "grid.bar_down" => action("Down a bar", "PageDown", |session| session.editor.move_bars(1)),
            FirstRow = "grid.first_row" => action("First row", "Home", |session| session.editor.go_to_row(Row::FIRST)),
            LastRow = "grid.last_row" => action("Last row", "End", |session| session.editor.go_to_row(Pattern::END_ROW)),
            NextPosition = "grid.next_position" =>
                action("Next position", "Ctrl+Right", |session| session.move_positions(1)),
            PreviousPosition = "grid.previous_position" =>
                action("Previous position", "Ctrl+Left", |session| session.move_positions(-1)),
            FirstPosition = "grid.first_position" =>
                action("First position", "Ctrl+Home", Session::go_to_first_position),
            LastPosition = "grid.last_position" => action("Last position", "Ctrl+End", Session::go_to_last_position),
            SelectUp = "select.up" => action("Select up", "Shift+Up", |session| session.editor.select_rows(-1)),
            SelectDown = "select.down" => action("Select down", "Shift+Down", |session| session.editor.select_rows(1)),
            SelectLeft = "select.left" => action("Select left", "Shift+Left", |session| session.editor.select_left()),
            SelectRight = "select.right" =>
                action("Select right", "Shift+Right", |session| session.editor.select_right()),
            SelectBarUp = "select.bar_up" =>
                action("Select a bar up", "Shift+PageUp", |session| session.editor.select_rows(-session.editor.rows_in_a_bar())),
            SelectBarDown = "select.bar_down" =>
                action("Select a bar down", "Shift+PageDown", |session| session.editor.select_rows(session.editor.rows_in_a_bar())),
            SelectFirstRow = "select.first_row" =>
                action("Select to the first row", "Shift+Home", |session| session.editor.select_to_row(Row::FIRST)),
            SelectLastRow = "select.last_row" =>
                action("Select to the last row", "Shift+End", |session| session.editor.select_to_row(Pattern::END_ROW)),
            SelectEntriesLeft = "select.entries_left" =>
                action("Select order entries left", "Ctrl+Shift+Left", |session| session.editor.select_entries_by(-1, 0)),
            SelectEntriesRight = "select.entries_right" =>
                action("Select order entries right", "Ctrl+Shift+Right", |session| session.editor.select_entries_by(1, 0)),
            SelectEntriesUp = "select.entries_up" =>
                action("Select order entries up", "Ctrl+Shift+Up", |session| session.editor.select_entries_by(0, -1)),
            SelectEntriesDown = "select.entries_down" =>
                action("Select order entries down", "Ctrl+Shift+Down", |session| session.editor.select_entries_by(0, 1)),
        ]
    }
    Roll {
        [
            DrawNote = "roll.draw" => action("Draw or erase at the cursor", "A Insert", Session::draw_or_erase).once(),
            DuplicateNotes = "roll.duplicate" =>
                action("Repeat the notes", "Ctrl+D", |session| session.editor.duplicate_notes()),
            QuantiseNotes = "roll.quantise" =>
                action("Quantise the notes", "Alt+Q", |session| session.editor.quantise_notes()),
            ToggleSlide = "roll.slide" =>
                action("Slide into the notes", "Alt+G", |session| session.editor.toggle_slides()).once(),
            KeepEditHere = "roll.unique" =>
                action("Change only this position", "Ctrl+U", |session| session.editor.keep_edit_here()),
        ]
        [
            NotesEarlier = "roll.earlier" =>
                action("Move the notes earlier", "Alt+Left", |session| session.editor.nudge_notes(-1)),
            NotesLater = "roll.later" =>
                action("Move the notes later", "Alt+Right", |session| session.editor.nudge_notes(1)),
            NotesShorter = "roll.shorter" =>
                action("Shorten the notes", "Alt+Shift+Left", |session| session.editor.lengthen_notes(-1)),
            NotesLonger = "roll.longer" =>
                action("Lengthen the notes", "Alt+Shift+Right", |session| session.editor.lengthen_notes(1)),
            NotesLouder = "roll.louder" =>
                action("Make the notes louder", "Alt+=", |session| session.editor.change_note_volumes(8)),
            NotesSofter = "roll.softer" =>
                action("Make the notes softer", "Alt+Minus", |session| session.editor.change_note_volumes(-8)),
        ]
        [
            NextSnap = "roll.snap" =>
                action("Next snap", "Shift+S", |session| choose_next(&mut session.editor.roll.snap)),
            NextStamp = "roll.stamp" =>
                action("Next chord stamp", "Shift+C", |session| choose_next(&mut session.editor.roll.stamp)),
            NextScale = "roll.scale" => action("Next scale", "Shift+M", |session| session.editor.next_scale()),
            NextRoot = "roll.root" => action("Next root of the scale", "Shift+R", |session| session.editor.next_root()),
            HoldToScale = "roll.hold" =>
                action("Hold notes to the scale", "Shift+H", |session| toggle(&mut session.editor.roll.holds_to_scale))
                    .switch(|session| session.editor.roll.holds_to_scale),
            Ghosts = "roll.ghosts" =>
                action("Show the other channels", "Shift+G", |session| toggle(&mut session.options.ghosts))
                    .switch(|session| session.options.ghosts),
            RollZoomIn = "roll.zoom_in" => for_window("Show less time", "= Plus"),
            RollZoomOut = "roll.zoom_out" => for_window("Show more time", "Minus"),
            RollZoomToSong = "roll.zoom_song" => for_window("Show the whole song", "Shift+Z"),
        ]
        [
            DrawTool = "roll.tool_draw" =>
                action("Draw with the pointer", "Shift+D", |session| session.editor.roll.tool = RollTool::Draw)
                    .switch(|session| session.editor.roll.tool == RollTool::Draw),
            SelectTool = "roll.tool_select" =>
                action("Select with the pointer", "Shift+B", |session| session.editor.roll.tool = RollTool::Select)
                    .switch(|session| session.editor.roll.tool == RollTool::Select),
            EraseTool = "roll.tool_erase" =>
                action("Erase with the pointer", "Shift+E", |session| session.editor.roll.tool = RollTool::Erase)
                    .switch(|session| session.editor.roll.tool == RollTool::Erase),
            SlideTool = "roll.tool_slide" =>
                action("Slide with the pointer", "Shift+L", |session| session.editor.roll.tool = RollTool::Slide)
                    .switch(|session| session.editor.roll.tool == RollTool::Slide),
        ]
        [
            RollLeft = "roll.left" =>
                action("Back a step", "Left", |session| session.editor.move_roll_cursor(-1, 0, false)),
            RollRight = "roll.right" =>
                action("On a step", "Right", |session| session.editor.move_roll_cursor(1, 0, false)),
            RollUp = "roll.up" => action("Up a key", "Up", |session| session.editor.move_roll_cursor(0, 1, false)),
            RollDown = "roll.down" =>
                action("Down a key", "Down", |session| session.editor.move_roll_cursor(0, -1, false)),
            RollOctaveUp = "roll.octave_up" =>
                action("Up an octave", "PageUp", |session| session.editor.move_roll_octaves(1)),
            RollOctaveDown = "roll.octave_down" =>
                action("Down an octave", "PageDown", |session| session.editor.move_roll_octaves(-1)),
            NextNote = "roll.next_note" => action("Next note", "K", |session| session.go_to_next_note(1)),
            PreviousNote = "roll.previous_note" =>
                action("Previous note", "Shift+K", |session| session.go_to_next_note(-1)),
            RollSelectLeft = "roll.select_left" =>
                action("Select a step back", "Shift+Left", |session| session.editor.move_roll_cursor(-1, 0, true)),
            RollSelectRight = "roll.select_right" =>
                action("Select a step on", "Shift+Right", |session| session.editor.move_roll_cursor(1, 0, true)),
            RollSelectUp = "roll.select_up" =>
                action("Select a key up", "Shift+Up", |session| session.editor.move_roll_cursor(0, 1, true)),
            RollSelectDown = "roll.select_down" =>
                action("Select a key down", "Shift+Down", |session| session.editor.move_roll_cursor(0, -1, true)),
        ]
    }
}
