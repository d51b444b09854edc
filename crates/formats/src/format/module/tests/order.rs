//! What the order, the jumps and the speeds of modules become.

use keyon_bank::Pass;
use keyon_project::compile::compile_songs;
use keyon_project::{Position, Project};
use keyon_tools::testing::assert_near;

use super::files::ModuleFile;
use super::{Kind, ROW_SECONDS, project_of};
use crate::format::tracker::testing::{cells, order};

fn arranged(kind: Kind, orders: &[u8], patterns: &[&str]) -> Project {
    let patterns = patterns.iter().map(ToString::to_string).collect();
    project_of(&ModuleFile { orders: orders.to_vec(), patterns, ..ModuleFile::new(kind, "") })
}

fn seconds(project: &Project) -> f64 {
    let song = &compile_songs(project, [0]).unwrap().bank.songs[0];
    Pass::new(song).duration(song).length
}

fn position_rows(project: &Project) -> Vec<usize> {
    let song = &project.songs[0];
    song.all_positions().map(|position| song.rows_in(position)).collect()
}

#[test]
fn patterns_stay_shared_whatever_was_on_before_them() {
    let project = arranged(Kind::Xm, &[0, 1, 0, 1, 0], &["0 0 C-4 1", "0 0 E-4 1 20, 63 0 . . . 444"]);
    let song = &project.songs[0];
    assert_eq!((song.bpm, song.rows, song.loop_position), (125.0, 64, Some(Position(0))));
    assert_eq!(order(&song.channels[0]), "00 01 00 01 00");
    assert_eq!(cells(&song.channels[0], 0), "0 C-4 sine-01 7F 400");
}

#[test]
fn a_break_is_decimal_except_in_an_it_and_a_jump_back_is_the_loop() {
    for (kind, effect, entered_row) in [(Kind::Mod, "D", 10), (Kind::S3m, "C", 10), (Kind::It, "C", 16)] {
        let project = arranged(kind, &[0, 1, 2], &[&format!("0 0 C-4 1, 3 1 . . . {effect}10"), "", "7 0 . . . B02"]);
        assert_eq!(position_rows(&project), [4, 64 - entered_row, 8]);
        assert_eq!(project.songs[0].loop_position, Some(Position(2)));
    }
}

#[test]
fn a_jump_counts_the_markers_of_the_order_and_later_songs_are_kept() {
    let project = arranged(Kind::S3m, &[254, 0, 1, 255, 2], &["0 0 C-4 1", "0 0 D-4 1 . B02", "0 0 E-4 1"]);
    assert_eq!(project.songs.values().map(|song| order(&song.channels[0])).collect::<Vec<_>>(), ["00 01", "02"]);
    assert_eq!(project.songs[0].loop_position, Some(Position(1)));
}

#[test]
fn a_pattern_loop_is_written_out_and_an_endless_one_is_the_songs() {
    assert_eq!(position_rows(&arranged(Kind::Xm, &[0], &["2 0 C-4 1 . E60, 5 0 . . . E62"])), [72]);
    let stopped = arranged(Kind::Mod, &[0], &["0 0 C-4 1, 7 0 . . . F00"]);
    assert_eq!((position_rows(&stopped), stopped.songs[0].loop_position), (vec![8], None));

    let endless = arranged(Kind::Xm, &[0], &["0 0 C-4 1, 1 1 . . . E61, 1 2 . . . E62, 3 1 . . . E61"]);
    assert!(position_rows(&endless).iter().sum::<usize>() < 200);
}

#[test]
fn speeds_that_take_turns_become_the_groove() {
    let rows: Vec<String> = (0..64).map(|row| format!("{row} 0 C-4 1 . F0{}", [7, 5][row % 2])).collect();
    let project = arranged(Kind::Mod, &[0], &[&rows.join(", ")]);
    let song = &project.songs[0];
    assert_eq!((song.groove.as_slice(), song.bpm, song.channels.len()), ([7, 5].as_slice(), 125.0, 1));
}

#[test]
fn other_changes_of_speed_and_tempo_keep_the_length() {
    let project = arranged(
        Kind::It,
        &[0, 1],
        &["0 0 C-5 1, 60 0 . . . A07, 62 0 . . . SE1", "0 0 . . . A03, 4 0 . . . A1F, 5 0 . . . T91, 6 0 . . . A03"],
    );
    let song = &project.songs[0];
    assert_eq!(cells(&song.channels[1], 0), "60 . . . Z76, 62 . . . Z73, 63 . . . Z76");
    assert_eq!(song.positions[1].bpm, Some(290.0 * 4.0 / song.rows_per_beat as f32));

    let first = 60.0 * ROW_SECONDS + 5.0 * 0.14;
    let second = (4.0 * 3.0 + 31.0) * 2.5 / 125.0 + (31.0 + 58.0 * 3.0) * 2.5 / 145.0;
    assert_near(seconds(&project), first + second, 0.002);
}

#[test]
fn a_fast_song_gets_more_rows_to_a_beat() {
    let project = arranged(Kind::Xm, &[0], &["0 0 C-4 1 . F01, 0 1 . . . FFF"]);
    assert_eq!((project.songs[0].rows_per_beat, project.songs[0].bpm), (32, 191.25));
    assert_near(seconds(&project), 64.0 * 2.5 / 255.0, 0.0001);
}
