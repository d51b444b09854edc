//! The manual's tables come from the editor's. `KEYON_UPDATE_DOCS=1 cargo test manual` rewrites them.

use crate::ui::keymap::Keymap;
use keyon_project::EffectKind;
use keyon_session::commands::{Command, CommandGroup};
use keyon_session::edit::explain;
use keyon_session::workspace::Workspace;
use strum::IntoEnumIterator;

const MARKER: &str = "<!-- The rest is written by src/ui/tests/manual.rs. -->\n";

fn assert_page_ends_with(page: &str, tables: &str) {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(page);
    let text = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let (prose, written) = text.split_once(MARKER).unwrap();
    if std::env::var_os("KEYON_UPDATE_DOCS").is_some() {
        return std::fs::write(path, format!("{prose}{MARKER}{tables}")).unwrap();
    }
    assert_eq!(written, tables);
}

#[test]
fn the_manual_lists_every_command_with_its_keys() {
    let tables = CommandGroup::iter().map(|group| {
        let rows = group.commands().map(|command| {
            let keys: Vec<_> =
                Keymap::default().shortcuts(command).iter().map(|chord| format!("<kbd>{chord}</kbd>")).collect();
            format!("| {} | {} | `{}` |\n", command.label().trim_end_matches('…'), keys.join(" "), command.id())
        });
        format!(
            "\n## {}\n\n| Command | Keys | Name in the settings |\n|---|---|---|\n{}",
            group,
            rows.collect::<String>()
        )
    });
    assert_page_ends_with("keys.md", &tables.collect::<String>());
}

#[test]
fn the_manual_lists_every_effect() {
    let rows = EffectKind::ALL
        .map(explain::reference)
        .map(|(code, name, meaning)| format!("| `{code}` | {name} | {meaning} |\n"));
    assert_page_ends_with("effects.md", &format!("\n| Code | Effect | Meaning |\n|---|---|---|\n{}", rows.concat()));
}

#[test]
fn no_two_commands_share_a_key() {
    let keymap = Keymap::default();
    for (command, chord) in
        Command::iter().flat_map(|command| keymap.shortcuts(command).into_iter().map(move |chord| (command, chord)))
    {
        assert_eq!(
            keymap.command_for(chord, command.workspace().unwrap_or(Workspace::Song)).unwrap().id(),
            command.id()
        );
        assert_eq!(chord.to_string().parse(), Ok(chord));
    }
}
