//! Draws the manual's Markdown. Pictures are left out, as the window itself is in sight.

use std::mem::take;

use eframe::egui::{Color32, Frame, Label, RichText, Ui, Vec2};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::ui::theme::Colors;

const TEXT_SIZE: f32 = 14.0;
const BLOCK_GAP: f32 = 7.0;
const MARKER_WIDTH: f32 = 22.0;

pub enum Block {
    Heading { size: f32, text: Vec<Span> },
    Paragraph(Vec<Span>),
    Item { marker: String, text: Vec<Span> },
    Code(String),
    Row { cells: Vec<Vec<Span>>, is_head: bool },
}

/// A stretch of text in one style.
pub struct Span {
    text: String,
    style: SpanStyle,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum SpanStyle {
    #[default]
    Plain,
    Strong,
    Code,

    /// A link to the page with this number.
    Link(usize),
    Hidden,
}

/// Reads a page. `page_of_link` says which links lead to another page; the others become plain text.
pub fn parse(text: &str, page_of_link: fn(&str) -> Option<usize>) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut spans = Vec::new();
    let mut cells = Vec::new();
    let mut style = SpanStyle::Plain;
    let mut item_number = None;

    for event in Parser::new_ext(text, Options::ENABLE_TABLES) {
        match event {
            Event::Text(text) if style != SpanStyle::Hidden => spans.push(Span { text: text.into_string(), style }),
            Event::Code(text) => spans.push(Span { text: text.into_string(), style: SpanStyle::Code }),
            Event::SoftBreak => spans.push(Span { text: " ".into(), style }),
            Event::InlineHtml(tag) if tag.as_ref() == "<kbd>" => style = SpanStyle::Code,

            Event::Start(Tag::Strong) => style = SpanStyle::Strong,
            Event::Start(Tag::Image { .. }) => style = SpanStyle::Hidden,
            Event::Start(Tag::Link { dest_url, .. }) => style = page_of_link(&dest_url).map_or(style, SpanStyle::Link),
            Event::End(TagEnd::Strong | TagEnd::Image | TagEnd::Link) | Event::InlineHtml(_) => {
                style = SpanStyle::Plain
            }

            Event::Start(Tag::List(first_number)) => item_number = first_number,
            Event::End(TagEnd::Item) => {
                let marker = item_number.map_or("•".into(), |number| format!("{number}."));
                item_number = item_number.map(|number| number + 1);
                blocks.push(Block::Item { marker, text: take(&mut spans) });
            }
            Event::End(TagEnd::Heading(level)) => {
                let size = if level == HeadingLevel::H1 { 22.0 } else { 17.0 };
                blocks.push(Block::Heading { size, text: take(&mut spans) });
            }
            Event::End(TagEnd::Paragraph) if !spans.is_empty() => blocks.push(Block::Paragraph(take(&mut spans))),
            Event::End(TagEnd::CodeBlock) => blocks.push(Block::Code(spans.drain(..).map(|span| span.text).collect())),
            Event::End(TagEnd::TableCell) => cells.push(take(&mut spans)),
            Event::End(end @ (TagEnd::TableHead | TagEnd::TableRow)) => {
                blocks.push(Block::Row { cells: take(&mut cells), is_head: end == TagEnd::TableHead });
            }
            _ => {}
        }
    }
    blocks
}

/// Draws a page. Returns the page whose link was clicked.
pub fn show(ui: &mut Ui, blocks: &[Block]) -> Option<usize> {
    let mut writer = PageWriter { colors: Colors::of(ui.ctx()), clicked_page: None };
    for block in blocks {
        writer.block(ui, block);
    }
    writer.clicked_page
}

struct PageWriter {
    colors: Colors,
    clicked_page: Option<usize>,
}

impl PageWriter {
    fn block(&mut self, ui: &mut Ui, block: &Block) {
        match block {
            Block::Heading { size, text } => {
                ui.add_space(2.0 * BLOCK_GAP);
                self.text(ui, text, *size, self.colors.accent);
            }
            Block::Paragraph(text) => {
                ui.add_space(BLOCK_GAP);
                self.text(ui, text, TEXT_SIZE, self.colors.text);
            }
            Block::Item { marker, text } => {
                ui.horizontal_top(|ui| {
                    ui.add_sized(
                        [MARKER_WIDTH, ui.spacing().interact_size.y],
                        Label::new(RichText::new(marker).weak()),
                    );
                    ui.vertical(|ui| self.text(ui, text, TEXT_SIZE, self.colors.text));
                });
            }
            Block::Code(code) => {
                let frame = Frame::new().fill(self.colors.inset).corner_radius(3).inner_margin(8);
                frame.show(ui, |ui| ui.add(Label::new(RichText::new(code.trim_end()).monospace()).selectable(true)));
            }
            Block::Row { cells, is_head } => {
                let color = if *is_head { self.colors.dim } else { self.colors.text };
                ui.columns(cells.len(), |columns| {
                    for (ui, cell) in columns.iter_mut().zip(cells) {
                        self.text(ui, cell, TEXT_SIZE - 1.0, color);
                    }
                });
                ui.separator();
            }
        }
    }

    fn text(&mut self, ui: &mut Ui, spans: &[Span], size: f32, color: Color32) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::ZERO;
            for span in spans {
                let text = RichText::new(&span.text).size(size);
                match span.style {
                    SpanStyle::Link(page) => {
                        if ui.link(text.color(self.colors.instrument)).clicked() {
                            self.clicked_page = Some(page);
                        }
                    }
                    SpanStyle::Strong => _ = ui.label(text.color(self.colors.accent)),
                    SpanStyle::Code => _ = ui.label(text.monospace().size(size - 1.5).color(self.colors.effect)),
                    SpanStyle::Plain | SpanStyle::Hidden => _ = ui.label(text.color(color)),
                }
            }
        });
    }
}
