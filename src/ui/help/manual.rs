//! The manual's pages for musicians, in a window beside the work.

use eframe::egui::{CentralPanel, Context, Frame, Margin, Panel, ScrollArea, Ui, Vec2, Window, vec2};

use super::markdown::{self, Block};

const USUAL_SIZE: Vec2 = vec2(700.0, 520.0);
const CONTENTS_WIDTH: f32 = 118.0;

struct Page {
    title: &'static str,
    file: &'static str,
    text: &'static str,
}

const PAGES: &[Page] = &[
    Page { title: "A first song", file: "first-song.md", text: include_str!("../../../docs/first-song.md") },
    Page { title: "A first sound", file: "first-sound.md", text: include_str!("../../../docs/first-sound.md") },
    Page { title: "The editor", file: "editor.md", text: include_str!("../../../docs/editor.md") },
    Page { title: "The piano roll", file: "piano-roll.md", text: include_str!("../../../docs/piano-roll.md") },
    Page { title: "Instruments", file: "instruments.md", text: include_str!("../../../docs/instruments.md") },
    Page { title: "FM", file: "fm.md", text: include_str!("../../../docs/fm.md") },
    Page { title: "Effects", file: "effects.md", text: include_str!("../../../docs/effects.md") },
    Page { title: "Other trackers", file: "trackers.md", text: include_str!("../../../docs/trackers.md") },
    Page { title: "Sound effects", file: "sounds.md", text: include_str!("../../../docs/sounds.md") },
    Page { title: "Keys", file: "keys.md", text: include_str!("../../../docs/keys.md") },
    Page { title: "Into your game", file: "first-game.md", text: include_str!("../../../docs/first-game.md") },
];

pub struct Manual {
    /// An index into [`PAGES`].
    page: usize,
    blocks: Vec<Block>,
}

impl Default for Manual {
    fn default() -> Self {
        Self::at(0)
    }
}

impl Manual {
    fn at(page: usize) -> Self {
        Self { page, blocks: markdown::parse(PAGES[page].text, page_of_link) }
    }

    /// Shows the window. Returns whether it stays open.
    pub fn show(&mut self, ctx: &Context) -> bool {
        let mut is_open = true;
        let size = USUAL_SIZE.min(0.85 * ctx.content_rect().size());
        let window = Window::new("Manual").default_size(size).default_pos(ctx.content_rect().center() - size / 2.0);
        window.open(&mut is_open).show(ctx, |ui| self.contents_and_page(ui));
        is_open
    }

    fn contents_and_page(&mut self, ui: &mut Ui) {
        let mut wanted = self.page;
        Panel::left("manual contents").frame(Frame::NONE).resizable(false).exact_size(CONTENTS_WIDTH).show(ui, |ui| {
            for (index, page) in PAGES.iter().enumerate() {
                ui.selectable_value(&mut wanted, index, page.title);
            }
        });

        CentralPanel::no_frame().frame(Frame::new().inner_margin(Margin::symmetric(10, 0))).show(ui, |ui| {
            let area = ScrollArea::vertical().id_salt(self.page).auto_shrink(false);
            wanted = area.show(ui, |ui| markdown::show(ui, &self.blocks)).inner.unwrap_or(wanted);
        });
        if wanted != self.page {
            *self = Self::at(wanted);
        }
    }
}

fn page_of_link(link: &str) -> Option<usize> {
    PAGES.iter().position(|page| link.split('#').next() == Some(page.file))
}
