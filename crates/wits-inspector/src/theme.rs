//! The window's look, in the colors of the pictures.

use egui::{Color32, CornerRadius, FontId, Frame, Margin, RichText, Stroke, TextStyle, Ui};
use wits_sandbox::picture::{Color, palette};

pub const BACKGROUND: Color32 = color(palette::BACKGROUND);
pub const PANEL: Color32 = Color32::from_rgb(0x1a, 0x1f, 0x28);
pub const RAISED: Color32 = color(palette::GROUND);
pub const LINE: Color32 = Color32::from_rgb(0x31, 0x39, 0x47);
pub const TEXT: Color32 = color(palette::TEXT);
pub const MUTED: Color32 = color(palette::GRAY);
pub const ACCENT: Color32 = color(palette::BLUE);
pub const GOOD: Color32 = color(palette::GREEN);
pub const WARNING: Color32 = color(palette::YELLOW);
pub const BAD: Color32 = color(palette::RED);

/// A picture's color as egui's.
pub const fn color(Color([red, green, blue, alpha]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied_const(red, green, blue, alpha)
}

pub fn apply(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.style_mut_of(egui::Theme::Dark, |style| {
        style.text_styles.insert(TextStyle::Body, FontId::proportional(13.5));
        style.text_styles.insert(TextStyle::Button, FontId::proportional(13.5));
        style.text_styles.insert(TextStyle::Small, FontId::proportional(11.5));
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(12.0));
        style.spacing.item_spacing = egui::vec2(8.0, 5.0);
        style.spacing.button_padding = egui::vec2(8.0, 3.0);
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill) = (PANEL, PANEL);
        (visuals.extreme_bg_color, visuals.faint_bg_color) = (BACKGROUND, RAISED);
        (visuals.warn_fg_color, visuals.error_fg_color) = (WARNING, BAD);
        visuals.weak_text_color = Some(MUTED);
        visuals.window_stroke = Stroke::new(1.0, LINE);
        visuals.selection.bg_fill = Color32::from_rgb(0x2a, 0x4f, 0x7c);
        visuals.selection.stroke.color = TEXT;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = LINE;
        widgets.noninteractive.fg_stroke.color = Color32::from_rgb(0xd0, 0xd7, 0xe2);
        let hovered = Color32::from_rgb(0x3f, 0x4a, 0x5c);
        for (widget, fill) in [
            (&mut widgets.inactive, LINE),
            (&mut widgets.hovered, hovered),
            (&mut widgets.active, hovered),
            (&mut widgets.open, hovered),
        ] {
            (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
            (widget.fg_stroke.color, widget.corner_radius) = (TEXT, CornerRadius::same(4));
        }
    });
}

/// The frame of a panel along an edge of the window.
pub fn panel() -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(10, 8))
}

/// The frame of something that floats over the map.
pub fn card() -> Frame {
    let frame = Frame::new().fill(BACKGROUND.gamma_multiply(0.94)).stroke(Stroke::new(1.0, LINE));
    frame.corner_radius(6).inner_margin(Margin::symmetric(10, 7))
}

/// The title of a part of a panel.
pub fn section(ui: &mut Ui, title: &str) {
    ui.label(RichText::new(title.to_uppercase()).small().color(MUTED).extra_letter_spacing(0.8));
}

/// Keys, in a column this wide, beside what they do.
pub fn keys<'a>(ui: &mut Ui, width: f32, rows: impl IntoIterator<Item = (&'a str, &'a str)>) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().interact_size.y = 0.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        for (key, effect) in rows {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(width);
                    ui.label(RichText::new(key).color(ACCENT));
                });
                ui.vertical(|ui| ui.label(effect));
            });
        }
    });
}
