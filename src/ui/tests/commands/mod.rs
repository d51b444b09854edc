//! Every command, as the editor's state before, keys, and its state after.

mod cases;
mod editing;
mod snapshot;

use std::collections::BTreeSet;

use eframe::egui::Context;
use keyon_session::commands::{Command, CommandGroup};
use keyon_session::workspace::Workspace;
use strum::IntoEnumIterator;

use super::{Rig, SONG};
use crate::ui::keymap::Keymap;
use crate::ui::panels::Panels;
use cases::Case;
use snapshot::Snapshot;

const DATA_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");

/// How a command has not done what its case says.
#[derive(Debug, thiserror::Error)]
enum Mismatch {
    #[error("gives {0}")]
    OtherChanges(String),
    #[error("is not undone in one step")]
    NotOneUndoStep,
}

/// The script that gives a command: its first key, or else its name in the palette.
fn keys_for(command: Command) -> String {
    match Keymap::default().shortcuts(command).first() {
        Some(shortcut) => shortcut.to_string(),
        None => format!("Ctrl+P '{} Enter", command.label().replace(' ', "_")),
    }
}

/// Whether this command shows and hides a panel.
fn is_docked_panel(command: Command) -> bool {
    let ctx = Context::default();
    let mut panels = Panels::default();
    let shown_before = panels.shown(&ctx);
    panels.run(&ctx, command);
    panels.shown(&ctx) != shown_before
}

fn check(case: &Case) -> Result<(), Mismatch> {
    let script = case.keys.replace("{data}", DATA_FOLDER);
    let (setup, rest) = script.split_at(script.find('$').unwrap());
    let mut rig = Rig::open(SONG);
    rig.session().designer.seed = 0;

    rig.keys(setup);
    let before = Snapshot::of(&mut rig);
    let project_before = rig.project().clone();

    rig.keys(&rest.replace('$', &keys_for(case.command)));
    let changes = Snapshot::of(&mut rig).changes_since(&before);
    let expected: BTreeSet<_> = case.changes.split("; ").map(String::from).collect();
    if changes != expected {
        return Err(Mismatch::OtherChanges(Vec::from_iter(changes).join("; ")));
    }

    let is_an_edit = *rig.project() != project_before && case.command != Command::Undo;
    if is_an_edit {
        rig.keys("Ctrl+Z");
        if *rig.project() != project_before {
            return Err(Mismatch::NotOneUndoStep);
        }
    }
    Ok(())
}

#[test]
fn each_command_of_the_desktop_has_one_case_unless_it_is_a_docked_panel() {
    let mut rig = Rig::open(SONG);
    for command in Command::iter().filter(|&command| rig.session().offers(command)) {
        let count = cases::all().filter(|case| case.command == command).count();
        let expected = if is_docked_panel(command) { 0 } else { 1 };
        assert_eq!(count, expected, "the number of cases for {command:?} in src/ui/tests/commands/cases");
    }
}

#[test]
fn each_command_changes_just_what_it_should_and_is_one_undo_step() {
    let mut failures = Vec::new();
    for case in cases::all() {
        if let Err(mismatch) = check(case) {
            failures.push(format!("{:?} {mismatch}", case.command));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_docked_panel_s_command_shows_it_in_place_of_another_or_closes_it_and_changes_nothing_else() {
    let docked_panels: Vec<_> = Command::iter().filter(|&command| is_docked_panel(command)).collect();
    assert!(!docked_panels.is_empty());

    for panel in docked_panels {
        let mut rig = Rig::open(SONG);
        let shown_before = rig.shown_panels();
        let before = Snapshot::of(&mut rig);

        rig.keys(&keys_for(panel));

        let expected = if shown_before.contains(&panel) {
            BTreeSet::from([format!("{panel:?}: -")])
        } else {
            let shown = rig.shown_panels();
            let replaced = shown_before.iter().find(|other| !shown.contains(other));
            replaced.map(|replaced| format!("{replaced:?}: -")).into_iter().chain([format!("{panel:?}: on")]).collect()
        };
        assert_eq!(Snapshot::of(&mut rig).changes_since(&before), expected);
    }
}

#[test]
fn the_side_dock_and_the_bottom_dock_show_one_panel_each() {
    let mut rig = Rig::open(SONG);
    assert_eq!(rig.shown_panels()[..2], [Command::InstrumentsPanel, Command::ScopesPanel]);

    rig.keys("Alt+2 Alt+5");
    assert_eq!(rig.shown_panels()[..2], [Command::PresetsPanel, Command::SpectrogramPanel]);

    rig.keys("Alt+3 Alt+6");
    assert_eq!(rig.shown_panels()[..2], [Command::SongPanel, Command::MixerPanel]);
}

#[test]
fn no_two_commands_share_a_key() {
    let keymap = Keymap::default();
    for command in Command::iter() {
        let workspace = command.workspace().unwrap_or(Workspace::Song);
        for shortcut in keymap.shortcuts(command) {
            assert_eq!(keymap.command_for(shortcut, workspace, command.group() == CommandGroup::Roll), Some(command));
            assert_eq!(shortcut.to_string().parse(), Ok(shortcut));
        }
    }
}
