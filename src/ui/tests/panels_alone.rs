//! One panel, drawn with just a session and its own view: no window, files or device.

use eframe::egui::Ui;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use keyon_session::Request;
use keyon_session::Session;
use keyon_session::options::Options;
use keyon_session::platform::Platform;
use keyon_session::question::{ItemKind, Question};
use keyon_tools::testing::project;

use super::SONG;
use crate::ui::panels::mixer::{self, MixerView};
use crate::ui::panels::song_panel;

/// Draws `show` for a session that has [`SONG`] open.
fn panel(show: impl FnMut(&mut Ui, &mut Session) + 'static) -> Harness<'static, Session> {
    let mut session = Session::new(Platform::in_memory(), Options::default());
    session.start_project(project(SONG));
    Harness::new_ui_state(show, session)
}

#[test]
fn the_mixer_solos_a_channel_without_changing_the_project() {
    let mut view = MixerView::default();
    let mut harness = panel(move |ui, session| mixer::show(ui, session, &mut view));

    harness.get_by_label("Solo two").click();
    harness.run();

    let session = harness.state();
    assert!(session.editor.is_soloed(1));
    assert!(!session.has_unsaved_work());
}

#[test]
fn the_song_panel_goes_to_the_song_that_is_clicked() {
    let mut harness = panel(song_panel::show);

    harness.get_by_label("other").click();
    harness.run();

    assert_eq!(harness.state().editor.song_name().as_str(), "other");
}

#[test]
fn the_song_panel_leaves_its_question_about_a_new_name_to_the_window() {
    let mut harness = panel(song_panel::show);

    harness.get_all_by_label("Rename").next().unwrap().click();
    harness.run();

    let requests = harness.state_mut().take_requests();
    let Some(Request::Ask(Question::Rename(kind, name))) = requests.first() else { panic!("nothing is asked") };
    assert_eq!(*kind, ItemKind::Song);
    assert_eq!(name.as_str(), "main");
}
