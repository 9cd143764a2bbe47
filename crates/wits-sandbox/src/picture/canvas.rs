//! Paints drawings into pixels in memory, and encodes them as PNG.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use ab_glyph::{Font, FontRef};
use tiny_skia::{FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};
use wits::{Level, Vec2};

use super::{Color, Drawing, LETTER_WIDTH, Painter, View};

/// A drawing as the bytes of a PNG file.
pub fn png(drawing: &Drawing, view: &View) -> io::Result<Vec<u8>> {
    let mut canvas = Canvas::new(*view)?;
    let rgb: Vec<u8> = canvas.render(drawing).iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, view.width(), view.height());
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb)?;
    writer.finish()?;
    Ok(bytes)
}

/// A drawing's level alone, as opaque RGBA pixels row by row.
pub fn level_pixels(drawing: &Drawing, view: &View) -> io::Result<Vec<u8>> {
    let mut canvas = Canvas::new(*view)?;
    drawing.paint_level(view, &mut canvas);
    Ok(canvas.pixmap.take())
}

/// An opaque picture that keeps its painted level and letters from one drawing to the next.
pub(super) struct Canvas {
    view: View,
    pixmap: Pixmap,
    backdrop: Option<Backdrop>,
    font: FontRef<'static>,
    /// By letter and the bits of its size.
    glyphs: BTreeMap<(char, u32), Vec<Dot>>,
}

struct Backdrop {
    level: Option<Arc<Level>>,
    pixels: Vec<u8>,
}

/// One pixel of a letter, from the middle of its left edge.
struct Dot {
    x: i32,
    y: i32,
    coverage: f32,
}

impl Canvas {
    pub fn new(view: View) -> io::Result<Self> {
        let pixmap = Pixmap::new(view.width(), view.height())
            .ok_or_else(|| io::Error::other("the picture has no area"))?;
        let font = FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR)
            .map_err(io::Error::other)?;
        Ok(Self { view, pixmap, backdrop: None, font, glyphs: BTreeMap::new() })
    }

    /// Paints a drawing, and gives its pixels row by row.
    pub fn render(&mut self, drawing: &Drawing) -> &[[u8; 4]] {
        let view = self.view;
        let same = |kept: &Option<Arc<Level>>| match (kept, &drawing.level) {
            (Some(kept), Some(new)) => Arc::ptr_eq(kept, new) || kept == new,
            (kept, new) => kept == new,
        };
        if let Some(backdrop) = self.backdrop.as_ref().filter(|backdrop| same(&backdrop.level)) {
            self.pixmap.data_mut().copy_from_slice(&backdrop.pixels);
        } else {
            drawing.paint_level(&view, self);
            let pixels = self.pixmap.data().to_vec();
            self.backdrop = Some(Backdrop { level: drawing.level.clone(), pixels });
        }
        drawing.paint_shapes(&view, self);
        self.pixmap.data().as_chunks().0
    }
}

impl Painter for Canvas {
    fn rectangle(&mut self, min: Vec2, max: Vec2, color: Color) {
        let [min, max] = [min, max].map(|corner| corner.clamp(Vec2::ZERO, self.view.size()));
        let (left, right) = (min.x as usize, max.x.max(min.x) as usize);
        let pixels = self.pixmap.data_mut().as_chunks_mut().0;
        for y in min.y as usize..max.y as usize {
            let row = &mut pixels[y * self.view.width() as usize..][left..right];
            if color.0[3] == u8::MAX {
                row.fill(color.0);
            } else {
                row.iter_mut().for_each(|pixel| blend(pixel, color, 1.0));
            }
        }
    }

    fn polygon(&mut self, points: &[Vec2], color: Color) {
        if let Some(path) = path(points) {
            // The edge of a faint tint looks smooth as it is, and soft edges swell a GIF.
            let paint = Paint { anti_alias: color.0[3] > 64, ..paint(color) };
            self.pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
        }
    }

    /// Shades by distance, which for a crowd of dots is far quicker than filling paths.
    fn circle(&mut self, center: Vec2, radius: f32, color: Color) {
        let min = (center - radius).floor().clamp(Vec2::ZERO, self.view.size());
        let max = (center + radius).ceil().clamp(Vec2::ZERO, self.view.size());
        let pixels = self.pixmap.data_mut().as_chunks_mut().0;
        for y in min.y as usize..max.y as usize {
            for x in min.x as usize..max.x as usize {
                let inside = radius + 0.5 - center.distance(Vec2::new(x as f32, y as f32) + 0.5);
                if inside > 0.0 {
                    blend(&mut pixels[y * self.view.width() as usize + x], color, inside.min(1.0));
                }
            }
        }
    }

    fn line(&mut self, points: &[Vec2], width: f32, color: Color) {
        if let Some(path) = path(points) {
            let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
            self.pixmap.stroke_path(&path, &paint(color), &stroke, Transform::identity(), None);
        }
    }

    fn text(&mut self, left: Vec2, text: &str, size: f32, color: Color) {
        let (width, height) = (self.view.width() as i32, self.view.height() as i32);
        let pixels = self.pixmap.data_mut().as_chunks_mut().0;
        for (place, letter) in text.chars().enumerate() {
            let at = (left + Vec2::X * size * LETTER_WIDTH * place as f32).round();
            let glyph = self.glyphs.entry((letter, size.to_bits()));
            for dot in glyph.or_insert_with(|| dots(&self.font, letter, size)) {
                let (x, y) = (at.x as i32 + dot.x, at.y as i32 + dot.y);
                if (0..width).contains(&x) && (0..height).contains(&y) {
                    blend(&mut pixels[(y * width + x) as usize], color, dot.coverage);
                }
            }
        }
    }
}

fn dots(font: &FontRef, letter: char, size: f32) -> Vec<Dot> {
    let height = size * font.height_unscaled() / font.units_per_em().unwrap_or(1.0);
    let baseline = ab_glyph::point(0.0, (size * 0.35).round());
    let glyph = font.glyph_id(letter).with_scale_and_position(height, baseline);
    let mut dots = Vec::new();
    if let Some(outline) = font.outline_glyph(glyph) {
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, coverage| {
            // Thin strokes are made a little bolder, or light text fades on a dark ground.
            let coverage = (coverage * 1.25).min(1.0);
            if coverage > 0.06 {
                let (x, y) = (corner.x as i32 + x as i32, corner.y as i32 + y as i32);
                dots.push(Dot { x, y, coverage });
            }
        });
    }
    dots
}

fn blend(pixel: &mut [u8; 4], color: Color, coverage: f32) {
    let share = (f32::from(color.0[3]) * coverage) as u32;
    for (under, over) in pixel.iter_mut().zip(color.0).take(3) {
        *under = ((u32::from(over) * share + u32::from(*under) * (255 - share) + 127) / 255) as u8;
    }
}

fn paint(Color([red, green, blue, alpha]): Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

fn path(points: &[Vec2]) -> Option<Path> {
    let (first, rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.x, first.y);
    rest.iter().for_each(|point| path.line_to(point.x, point.y));
    path.finish()
}
