//! The manual's tables come from the editor's. `KEYON_UPDATE_DOCS=1 cargo test manual` rewrites them.

use std::path::Path;
use std::{env, fs};

use keyon_project::EffectKind;
use keyon_session::commands::{Command, CommandGroup};
use strum::IntoEnumIterator;

use crate::ui::keymap::Keymap;

const MARKER: &str = "<!-- The rest is written by src/ui/tests/manual.rs. -->\n";

fn assert_page_ends_with(page: &str, tables: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(page);
    let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let (prose, written_tables) = text.split_once(MARKER).unwrap();

    if env::var_os("KEYON_UPDATE_DOCS").is_some() {
        fs::write(path, format!("{prose}{MARKER}{tables}")).unwrap();
    } else {
        assert_eq!(written_tables, tables);
    }
}

fn command_row(command: Command) -> String {
    let label = command.label().trim_end_matches('…');
    let shortcuts = Keymap::default().shortcuts(command);
    let keys: Vec<_> = shortcuts.iter().map(|shortcut| format!("<kbd>{shortcut}</kbd>")).collect();
    format!("| {label} | {} | `{}` |\n", keys.join(" "), command.id())
}

/// The page lists every id, so this also fails if an id changes that users' settings may hold.
#[test]
fn the_manual_lists_every_command_with_its_keys() {
    let mut tables = String::new();
    for group in CommandGroup::iter() {
        tables += &format!("\n## {group}\n\n| Command | Keys | Name in the settings |\n|---|---|---|\n");
        for command in group.commands() {
            tables += &command_row(command);
        }
    }
    assert_page_ends_with("keys.md", &tables);
}

#[test]
fn the_manual_lists_every_effect() {
    let mut table = String::from("\n| Code | Effect | Meaning |\n|---|---|---|\n");
    for kind in EffectKind::ALL {
        table += &format!("| `{}` | {} | {} |\n", kind.code(), kind.name(), kind.help());
    }
    assert_page_ends_with("effects.md", &table);
}
