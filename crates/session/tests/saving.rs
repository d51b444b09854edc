//! Edits, as they reach the project's file and come back from it.

use std::sync::Arc;

use keyon_project::file::ProjectText;
use keyon_project::presets;
use keyon_session::edit::{Editor, library};
use keyon_tools::testing::{SINE, project, tune};

/// A project as a person would type it, with comments.
const TYPED: &str = include_str!("../../project/tests/file/typed.keyon");

fn saved_after(text: &str, change: impl FnOnce(&mut Editor)) -> String {
    let earlier = ProjectText::read(text).unwrap();
    let mut editor = Editor::new(earlier.project.clone());
    change(&mut editor);
    ProjectText::write(editor.project(), Some(&earlier)).unwrap().text().to_owned()
}

#[test]
fn saving_keeps_comments_and_one_note_changes_one_line() {
    assert_eq!(saved_after(TYPED, |_| {}), TYPED);

    let saved = saved_after(TYPED, |editor| editor.transpose(1));
    assert_eq!(saved, TYPED.replace("0 C-5 lead", "0 C#5 lead"));
}

#[test]
fn comments_outlive_a_changed_value_and_a_new_name() {
    let saved = saved_after(TYPED, |editor| {
        editor.set("test", |draft| draft.song().rows = 32);
        editor.set("test", |draft| Arc::make_mut(&mut draft.project.instruments[0]).voice.envelope.sustain = 0.5);
        editor.rename_instrument("solo".parse().unwrap());
    });

    assert_eq!(saved, TYPED.replace("rows = 16", "rows = 32").replace("0.6", "0.5").replace("lead", "solo"));
}

#[test]
fn every_built_in_project_comes_back_whole_and_in_the_same_bytes() {
    let mut projects = vec![presets::built_in(library::DEMO), presets::PRESETS.clone()];
    for template in library::Template::ALL {
        projects.push(presets::built_in(template.text));
    }

    for built_in in projects {
        let first = ProjectText::write(&built_in, None).unwrap();
        assert_eq!(project(first.text()), built_in);

        let second = ProjectText::write(&built_in, Some(&first)).unwrap();
        assert_eq!(second.text(), first.text());
    }
}

#[test]
fn a_typed_key_that_says_nothing_never_blocks_saving() {
    let follower = "[[songs.main.channels]]\nname = 'echo'\nfollow = { channel = 'one' }\norder = ['.']";

    let saved = saved_after(&tune(SINE, "", follower, "0 C-4 i"), Editor::add_position);

    assert_eq!(project(&saved).songs[0].positions.len(), 2);
}

#[test]
fn songs_that_swap_places_on_disk_are_a_change() {
    let original = project(&format!("{TYPED}\n[[songs.other.channels]]\nname = 'one'\norder = ['.']"));
    let mut swapped = original.clone();
    swapped.songs.swap_indices(0, 1);
    let mut editor = Editor::new(original);
    let version = editor.version();

    editor.reload(swapped);

    // What plays is compiled again when the version changes.
    assert_ne!(editor.version(), version);
    editor.undo();
    assert_eq!(editor.project().songs.keys()[0].as_str(), "main");
}
