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
