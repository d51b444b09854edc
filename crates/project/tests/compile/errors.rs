//! Songs that cannot be compiled, or that are too large for a bank.

use keyon_engine::authoring::IntoBank;
use keyon_project::Project;
use keyon_project::compile::compile_songs;
use keyon_tools::testing::{SINE, project, tune};

/// The first reason why a project's first song does not compile.
#[track_caller]
fn first_error(project: &Project) -> String {
    let errors = compile_songs(project, [0]).err().expect("the song must not compile");
    errors[0].to_string()
}

/// A song that plays one pattern of 1,024 rows at every position, with the same effect in each row.
fn song_full_of(effect: &str, positions: usize) -> Project {
    let rows: Vec<_> = (0..1024).map(|row| format!("{row} . . . {effect}")).collect();
    let order = format!("order = {:?}", vec!["a"; positions]);
    project(&tune(SINE, "rows = 1024", &order, &rows.join(", ")))
}

#[test]
fn what_cannot_compile_is_reported_with_its_row() {
    for (rows, message) in [
        ("0 C-4 i, 3 . . . F00", "position 0, row 3: F00 would stop time"),
        ("0 C-4 i, 5 . . . B07", "position 0, row 5: B07 jumps to position 7"),
        ("2 C-4", "position 0, row 2: this note comes before any instrument"),
        ("1 C-4 nobody", "position 0, row 1: there is no instrument `nobody`"),
    ] {
        let error = first_error(&project(&tune(SINE, "", "", rows)));
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn cells_that_make_no_records_count_toward_the_limit() {
    let error = first_error(&song_full_of("G01", 4096));
    assert!(error.contains("limit of 4000000 records"), "{error}");
}

#[test]
fn jumps_are_limited_in_the_whole_bank_as_each_costs_a_seek_point() {
    let five_copies = [0; 5];
    let bank = compile_songs(&song_full_of("B00", 15), five_copies).unwrap().bank;

    let error = bank.into_bank().unwrap_err().to_string();
    assert!(error.contains("labels and jumps; the limit is 65536"), "{error}");
}
