//! What is written reads back, and keeps what a person typed.

use keyon_project::Project;
use keyon_project::file::ProjectText;
use keyon_tools::testing::project;

use crate::TYPED;

#[test]
fn an_unchanged_project_is_saved_as_it_was_typed() {
    let typed = ProjectText::read(TYPED).unwrap();

    let saved = ProjectText::write(&typed.project, Some(&typed)).unwrap();

    assert_eq!(saved.text(), TYPED);
}

#[test]
fn a_title_stays_text() {
    let titled = Project { title: "\"\"\" \\ '''\n[songs.x]\u{7}日本".into(), ..Project::default() };

    let saved = ProjectText::write(&titled, None).unwrap();

    assert_eq!(project(saved.text()), titled);
}

#[test]
fn an_edit_of_chords_and_zones_keeps_the_comments_around_them() {
    let typed = "format = 1
[instruments.kick]
wave = 'sine'
# The kit
[[instruments.drums.zones]]
keys = 'C-2' # as in General MIDI
instrument = 'kick'
[songs.main]
scale = 'a Minor' # sad
[[songs.main.channels]]
name = 'one'
order = ['a']
patterns.a = '''
0:1 C-2 drums
0:2   c2
'''
";
    let edited = project(&typed.replace("0:2   c2", "0:2 C-2\n4:3 C-2").replace("'C-2' #", "'C-2..D-2' #"));

    let saved = ProjectText::write(&edited, Some(&ProjectText::read(typed).unwrap())).unwrap();

    assert_eq!(project(saved.text()), edited);
    for kept in ["# The kit", "# as in General MIDI", "'a Minor' # sad", "0:2   c2"] {
        assert!(saved.text().contains(kept), "{}", saved.text());
    }
}

#[test]
fn a_zone_s_comment_stays_with_it_as_others_come_and_go() {
    let kit = |zones: &[&str]| {
        format!("format = 1\n[instruments.a]\nwave = 'sine'\n[instruments.kit]\nzones = [\n{}]\n", zones.concat())
    };
    let low = "  { keys = 'c2', instrument = 'a' }, # low\n";
    let high = "  { keys = 'c3', instrument = 'a' }, # high\n";
    let added = "  { keys = \"C-4\", instrument = \"a\" },\n";
    let typed = ProjectText::read(&kit(&[low, high])).unwrap();

    for zones in [&[low][..], &[high], &[low, high, added], &[low, added, high], &[added, low, high]] {
        let saved = ProjectText::write(&project(&kit(zones)), Some(&typed)).unwrap();
        assert_eq!(saved.text(), kit(zones));
    }
}
