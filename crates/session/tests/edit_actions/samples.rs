//! Samples, which can be larger than a project has room for.

use std::sync::Arc;

use keyon_bank::Sample;
use keyon_project::file::{ProjectText, sample_text_bytes};

use crate::support::*;

fn silence(frames: usize) -> Arc<Sample> {
    Arc::new(Sample::new(vec![0; frames].into(), 48_000, 60))
}

#[test]
fn a_sample_that_could_not_be_saved_is_refused_until_room_is_made() {
    let mut editor = editor_with_rows("");
    let large = silence(15_000_000);
    editor.add_sample_layer("first", &large);
    editor.add_sample_layer("second", &large);
    assert!(notice(&editor).contains("too large to save"), "{}", notice(&editor));
    assert_eq!(editor.project().samples.len(), 1);

    editor.delete_sound(None);
    editor.remove_unused_samples();
    editor.add_sample_layer("second", &large);
    assert_eq!(editor.project().samples.keys()[0].as_str(), "second");
}

#[test]
fn the_size_of_a_sample_is_that_of_its_text() {
    let text_bytes = |frames| {
        let mut editor = editor_with_rows("");
        editor.set("add", |draft| _ = draft.project.samples.insert("a".parse().unwrap(), silence(frames)));
        ProjectText::write(editor.project(), None).unwrap().text().len()
    };
    assert_eq!(text_bytes(9000) - text_bytes(4500), sample_text_bytes(&silence(4500)));
}
