//! A strip for each channel, the song's echo and reverb, and the master EQ.

use eframe::egui::{FontId, Rect, RichText, ScrollArea, Sense, Ui, vec2};
use keyon_bank::{Equalizer, GAIN, Parameters, Strip};
use keyon_engine::authoring::equalizer_response_db;
use keyon_session::Session;

use super::scopes::spectrum;
use crate::ui::panels::grid;
use crate::ui::theme::Colors;
use crate::ui::widgets::chart::{self, Axis, Chart};
use crate::ui::widgets::{self, tidy};
use keyon_session::audio::spectrum::hz_at;

const STRIP_WIDTH: f32 = 58.0;
const NUMBER_HEIGHT: f32 = 21.0;
const EFFECTS_WIDTH: f32 = 3.0 * 64.0 + 80.0;
const LEAST_EQUALIZER_WIDTH: f32 = 250.0;
const EQUALIZER_RANGE_DB: f32 = 21.0;

#[derive(Default)]
pub struct MixerView {
    scopes: super::scopes::Scopes,
}

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut MixerView) {
    if session.editor.is_for_console() {
        widgets::remark(
            ui,
            "VGS has no mixer. Its levels are the volume column, times the master volume of the Song panel or of Mxx.",
        );
        return ui.take_available_space();
    }
    let (room, channels) = (ui.available_size(), session.editor.song().channels.len());
    ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
            legend(ui, room.y);
            (0..channels).for_each(|channel| _ = ui.vertical(|ui| strip(ui, session, channel, room.y)));
            ui.separator();
            let width = (room.x - ui.min_rect().width() - EFFECTS_WIDTH).max(LEAST_EQUALIZER_WIDTH);
            ui.vertical(|ui| effects(ui, session));
            ui.separator();
            ui.vertical(|ui| equalizer(ui, session, view, width, room.y));
        });
    });
}

fn legend(ui: &mut Ui, height: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(38.0, height - 4.0), Sense::hover());
    for (row, (field, _)) in Strip::default().fields().enumerate() {
        let top = rect.bottom() - NUMBER_HEIGHT * (4 - row) as f32;
        let line = Rect::from_x_y_ranges(rect.x_range(), top..=top + NUMBER_HEIGHT);
        widgets::fitted_text(
            ui.painter(),
            line,
            &widgets::capitalised(field.key),
            FontId::proportional(11.0),
            Colors::of(ui.ctx()).dim,
        );
    }
}

fn strip(ui: &mut Ui, session: &mut Session, index: usize, height: f32) {
    let (colors, channel) = (Colors::of(ui.ctx()), session.editor.song().channels[index].clone());
    let mut strip = channel.strip;
    let (rect, _) = ui.allocate_exact_size(vec2(STRIP_WIDTH, height - 4.0 * NUMBER_HEIGHT - 4.0), Sense::hover());
    let (title, rest) = rect.split_top_bottom_at_y(rect.top() + 15.0);
    widgets::fitted_text(ui.painter(), title, channel.name.as_str(), FontId::proportional(11.5), colors.text);
    let (travel, rest) = rest.split_left_right_at_x(rest.left() + 17.0);
    widgets::fader(
        ui,
        travel,
        &format!("{} fader", channel.name),
        Strip::GAIN,
        &mut strip.gain_db,
        colors.channel(index),
    );
    widgets::meter(
        ui.painter(),
        Rect::from_min_size(rest.min + vec2(0.0, 3.0), vec2(4.0, rest.height() - 6.0)),
        session.live.scope.channel_peaks[index],
    );
    grid::mute_and_solo(
        ui,
        Rect::from_min_max(rest.left_bottom() + vec2(7.0, -18.0), rest.max - vec2(0.0, 3.0)),
        index,
        session,
    );
    for (field, value) in strip.fields() {
        widgets::number(ui, &format!("{} {}", channel.name, field.key), field, value, STRIP_WIDTH);
    }
    if strip != channel.strip {
        session.editor.set("change mix", |draft| draft.channel(index).strip = strip);
    }
}

fn effects(ui: &mut Ui, session: &mut Session) {
    let (colors, song) = (Colors::of(ui.ctx()), session.editor.song().clone());
    let (mut echo, mut reverb, mut gain_db) = (song.echo, song.reverb, song.gain_db);
    let title =
        |ui: &mut Ui, text: &str| ui.add_sized([46.0, 60.0], eframe::egui::Label::new(RichText::new(text).size(11.5)));
    ui.horizontal_top(|ui| {
        title(ui, "Echo");
        if widgets::knobs(ui, "Echo", &mut echo, colors.instrument) {
            session.editor.set("change echo", |draft| draft.song().echo = echo);
        }
    });
    ui.horizontal_top(|ui| {
        title(ui, "Reverb");
        ui.spacing_mut().item_spacing.x = 0.0;
        if widgets::knobs(ui, "Reverb", &mut reverb, colors.effect) {
            session.editor.set("change reverb", |draft| draft.song().reverb = reverb);
        }
        if widgets::knob(ui, "Song", keyon_bank::Field { key: "song gain", ..GAIN }, &mut gain_db, colors.accent) {
            session.editor.set("change song gain", |draft| draft.song().gain_db = gain_db);
        }
    });
}

fn equalizer(ui: &mut Ui, session: &mut Session, view: &mut MixerView, width: f32, height: f32) {
    let (colors, rate_hz, before) =
        (Colors::of(ui.ctx()), session.devices.rate_hz(), session.editor.project().equalizer);
    let frequencies = (0..=120).map(|point| hz_at(point as f32 / 120.0)).filter(|&hz| hz < 0.499 * rate_hz as f32);
    let response = frequencies.map(|hz| [hz.log10(), equalizer_response_db(before, hz, rate_hz)]);
    // The spectrum has its own scale, stretched over the plot's height.
    let stretched = |[log_hz, db]: [f32; 2]| [log_hz, EQUALIZER_RANGE_DB * (1.0 - 2.0 * db / spectrum::FLOOR_DB)];
    let levels = spectrum::points(&view.scopes.analyze(&session.live.scope, rate_hz), width).into_iter().map(stretched);
    let axes = [Axis::frequency(), Axis::decibels(-EQUALIZER_RANGE_DB..=EQUALIZER_RANGE_DB, [-12.0, 0.0, 12.0])];
    let chart = Chart::show(ui, "Equalizer plot", vec2(width, height - 2.0 * NUMBER_HEIGHT - 4.0), axes, |plot| {
        plot.line(
            chart::line(levels, colors.dim.gamma_multiply(0.5)).width(1.0).fill(-EQUALIZER_RANGE_DB).fill_alpha(0.15),
        );
        plot.line(chart::line(response, colors.accent));
    });
    chart.note("Master EQ");
    let mut it = before;
    let bands = [
        ((Equalizer::BASS, &mut it.bass_db), (Equalizer::BASS_HZ, &mut it.bass_hz)),
        ((Equalizer::MIDDLE, &mut it.middle_db), (Equalizer::MIDDLE_HZ, &mut it.middle_hz)),
        ((Equalizer::TREBLE, &mut it.treble_db), (Equalizer::TREBLE_HZ, &mut it.treble_hz)),
    ];
    ui.horizontal_top(|ui| {
        ui.add_space(38.0);
        for ((gain, db), (frequency, hz)) in bands {
            let name = widgets::capitalised(gain.key);
            if let Some([log_hz, level]) = chart.handle(ui, &format!("{name} handle"), [hz.log10(), *db], colors.accent)
            {
                (*hz, *db) = (tidy(frequency, 10f32.powf(log_hz)), tidy(gain, level));
            }
            ui.vertical(|ui| {
                widgets::number(ui, &format!("{name} gain"), gain, db, ((width - 48.0) / 3.0).floor());
                widgets::number(ui, &format!("{name} frequency"), frequency, hz, ((width - 48.0) / 3.0).floor());
            });
        }
    });
    if it != before {
        session.editor.set("change EQ", |draft| draft.project.equalizer = it);
    }
}
