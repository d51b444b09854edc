//! The order of things is part of a project, and outlives saving together with the comments.

use std::collections::HashSet;
use std::sync::Arc;

use fastrand::Rng;
use indexmap::IndexMap;
use keyon_project::file::ProjectText;
use keyon_project::{Name, Project};
use keyon_tools::testing::project;

/// In each of these, the comment `# about NAME.` belongs to the thing of that name.
const LAYOUTS: [&str; 3] =
    [include_str!("scattered.keyon"), include_str!("inline.keyon"), include_str!("dotted.keyon")];

const THREE_SOUNDS: &str = "format = 1

[sounds.jump]

[[sounds.jump.layers]]
wave = \"square\"

# Bright.
[sounds.coin]

[[sounds.coin.layers]]
wave = \"sine\"

[sounds.hit]

[[sounds.hit.layers]]
wave = \"noise\"
";

fn save(project: &Project, earlier: &ProjectText) -> ProjectText {
    ProjectText::write(project, Some(earlier)).unwrap()
}

/// The name of everything in a project, in order. This does not rely on the `==` of projects.
fn names(project: &Project) -> Vec<String> {
    let mut names: Vec<&Name> = Vec::new();
    names.extend(project.waves.keys());
    names.extend(project.samples.keys());
    names.extend(project.instruments.keys());
    names.extend(project.song_and_sound_names());
    for channel in project.songs.values().flat_map(|song| &song.channels) {
        names.push(&channel.name);
        names.extend(channel.patterns.keys());
    }
    names.into_iter().map(Name::to_string).collect()
}

#[test]
fn projects_in_different_orders_differ() {
    let original = project(LAYOUTS[0]);
    let swaps: [fn(&mut Project); 6] = [
        |project| project.waves.swap_indices(0, 1),
        |project| project.samples.swap_indices(0, 1),
        |project| project.instruments.swap_indices(0, 1),
        |project| project.songs.swap_indices(0, 1),
        |project| project.sounds.swap_indices(0, 1),
        |project| Arc::make_mut(&mut Arc::make_mut(&mut project.songs[0]).channels[0]).patterns.swap_indices(0, 1),
    ];

    for swap in swaps {
        let mut swapped = original.clone();
        swap(&mut swapped);
        assert_ne!(swapped, original);
    }
}

#[test]
fn a_sound_that_is_deleted_and_brought_back_returns_to_its_place() {
    let typed = ProjectText::read(THREE_SOUNDS).unwrap();
    let mut without_first = typed.project.clone();
    without_first.sounds.shift_remove_index(0);

    let restored = save(&typed.project, &save(&without_first, &typed));

    assert_eq!(restored.text(), THREE_SOUNDS);
}

#[test]
fn a_sound_that_moves_takes_its_comment_along() {
    let typed = ProjectText::read(THREE_SOUNDS).unwrap();
    let mut moved = typed.project.clone();
    moved.sounds.move_index(1, 2);

    let saved = save(&moved, &typed);

    assert!(saved.text().ends_with("# Bright.\n[sounds.coin]\n\n[[sounds.coin.layers]]\nwave = \"sine\"\n"));
}

#[test]
fn an_unchanged_project_keeps_any_layout() {
    for layout in LAYOUTS {
        let typed = ProjectText::read(layout).unwrap();
        assert_eq!(save(&typed.project, &typed).text(), layout);
    }
}

#[test]
fn whatever_is_saved_reads_back_in_the_same_order_and_with_its_comments() {
    for seed in 0..150 {
        let mut random = Rng::with_seed(seed);
        let mut text = ProjectText::read(LAYOUTS[seed as usize % LAYOUTS.len()]).unwrap();
        let mut versions = vec![text.project.clone()];
        let mut commented = names(&text.project);
        commented.retain(|name| text.text().contains(&comment_about(name)));
        assert!(commented.len() > 3);

        for _ in 0..8 {
            // Going back to an earlier version is what undo does.
            let mut edited = versions[random.usize(..versions.len())].clone();
            edit_somewhere(&mut edited, &mut random);
            let saved = save(&edited, &text);

            let context = format!("seed {seed}, from\n{}\nto\n{}", text.text(), saved.text());
            assert_eq!(names(&project(saved.text())), names(&edited), "{context}");
            assert!(saved.text().starts_with("# The top."), "{context}");

            commented.retain(|name| is_still_there(name, &text.project, &edited));
            for comment in commented.iter().map(|name| comment_about(name)) {
                assert!(saved.text().contains(&comment), "{comment} is lost in {context}");
            }

            versions.push(edited);
            text = saved;
        }
    }
}

fn comment_about(name: &str) -> String {
    format!("# about {name}.")
}

/// Whether a thing kept its name and, if it is a channel or a pattern, its song.
fn is_still_there(name: &str, before: &Project, after: &Project) -> bool {
    names(after).iter().any(|other| other == name) && songs_that_have(name, before) == songs_that_have(name, after)
}

/// The songs that have a channel or a pattern of this name.
fn songs_that_have<'a>(name: &str, project: &'a Project) -> HashSet<&'a Name> {
    let mut songs = HashSet::new();
    for (song_name, song) in &project.songs {
        let mut names = song.channels.iter().flat_map(|channel| channel.patterns.keys().chain([&channel.name]));
        if names.any(|other| other.as_str() == name) {
            songs.insert(song_name);
        }
    }
    songs
}

fn edit_somewhere(project: &mut Project, random: &mut Rng) {
    match random.u8(..8) {
        0 => edit_map(&mut project.waves, random),
        1 => edit_map(&mut project.samples, random),
        2 => edit_map(&mut project.instruments, random),
        3 => edit_map(&mut project.songs, random),
        4 => edit_map(&mut project.sounds, random),
        choice if !project.songs.is_empty() => {
            let index = random.usize(..project.songs.len());
            let song = Arc::make_mut(&mut project.songs[index]);
            if choice == 5 {
                song.gain_db -= 1.0;
                random.shuffle(&mut song.channels);
            } else {
                edit_map(&mut Arc::make_mut(&mut song.channels[0]).patterns, random);
            }
        }
        _ => {}
    }
}

/// Deletes, copies, renames, moves or swaps something. In the layouts nothing refers to any of these by name.
fn edit_map<T: Clone>(map: &mut IndexMap<Name, T>, random: &mut Rng) {
    if map.is_empty() {
        return;
    }
    let from = random.usize(..map.len());
    let to = random.usize(..map.len());
    let new_name = Name::from_any(&format!("new-{}", random.u32(..)));

    match random.u8(..5) {
        0 => {
            map.shift_remove_index(from);
        }
        1 => {
            map.shift_insert(to, new_name, map[from].clone());
        }
        2 => {
            map.replace_index(from, new_name).unwrap();
        }
        3 => map.move_index(from, to),
        _ => map.swap_indices(from, to),
    }
}
