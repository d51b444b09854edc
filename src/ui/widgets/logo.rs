//! The program's icon.

use eframe::egui::{
    ColorImage, Context, IconData, Id, RichText, TextureFilter, TextureHandle, TextureOptions, Ui, Vec2,
};

use crate::ui::theme::Colors;

const ICON_PNG: &[u8] = include_bytes!("../../../assets/icon.png");

pub fn icon() -> IconData {
    let image = image::load_from_memory(ICON_PNG).expect("the icon is a PNG").into_rgba8();
    IconData { width: image.width(), height: image.height(), rgba: image.into_raw() }
}

/// Shows the icon beside the program's name and a line about it.
pub fn logo(ui: &mut Ui, line: &str) {
    ui.horizontal(|ui| {
        ui.image((texture(ui.ctx()).id(), Vec2::splat(48.0)));
        ui.add_space(4.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let accent = Colors::of(ui.ctx()).accent;
            ui.label(RichText::new("KEYON").monospace().size(25.0).extra_letter_spacing(3.0).color(accent));
            ui.weak(line);
        });
    });
}

fn texture(ctx: &Context) -> TextureHandle {
    if let Some(texture) = ctx.data(|data| data.get_temp(Id::unique("logo"))) {
        return texture;
    }

    let options = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
    let texture = ctx.load_texture("logo", ColorImage::from(icon()), options);
    ctx.data_mut(|data| data.insert_temp(Id::unique("logo"), texture.clone()));
    texture
}
