//! Pictures, checked by decoding them again.

use std::io::Cursor;

use wits::glam::vec2;
use wits::{Level, MaterialId, Vec2};
use wits_sandbox::picture::{Color, Drawing, GifWriter, Pen, View, palette, png};

/// Red, green and blue for each pixel, row by row.
fn pixels(drawing: &Drawing, view: &View) -> Vec<[u8; 3]> {
    let mut reader =
        png::Decoder::new(Cursor::new(png(drawing, view).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; 3 * (view.width() * view.height()) as usize];
    reader.next_frame(&mut bytes).unwrap();
    bytes.as_chunks().0.to_vec()
}

fn rgb(Color([red, green, blue, _]): Color) -> [u8; 3] {
    [red, green, blue]
}

/// What a viewer shows after each stored frame, and for how many hundredths of a second.
fn play(gif: &[u8]) -> Vec<(Vec<[u8; 3]>, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(gif).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![[0; 3]; width * usize::from(decoder.height())];
    let mut shown = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, &[red, green, blue, alpha]) in frame.buffer.as_chunks().0.iter().enumerate() {
            if alpha != 0 {
                screen[(top + at / across) * width + left + at % across] = [red, green, blue];
            }
        }
        shown.push((screen.clone(), frame.delay));
    }
    shown
}

fn room() -> Level {
    let mut level = Level::new(12, 8).unwrap();
    level.set(5, 2, MaterialId::WALL).unwrap();
    level.set(8, 5, MaterialId::BUSH).unwrap();
    level
}

fn guard_at(x: f32, level: &Level) -> Drawing {
    let (mut drawing, at) = (Drawing::new(), vec2(x, 4.5));
    drawing.level(level);
    drawing.polygon([at, at + vec2(3.0, -1.5), at + vec2(3.0, 1.5)], palette::YELLOW.alpha(0.16));
    drawing.body(at, 0.4, Vec2::X, palette::BLUE);
    drawing.label(at - 0.4 * Vec2::Y, "ann", palette::TEXT);
    drawing
}

#[test]
fn a_view_centers_the_world_and_keeps_its_shape() {
    let view = View::fit(vec2(10.0, 10.0), vec2(30.0, 20.0), 400, 400);
    assert_eq!(view.to_pixel(vec2(10.0, 10.0)), vec2(0.0, 100.0));
    assert_eq!(view.to_world(vec2(400.0, 300.0)), vec2(30.0, 20.0));
}

#[test]
fn cells_and_shapes_are_where_the_view_says() {
    let view = View::of_level(&room(), 480);
    let pixels = pixels(&guard_at(2.5, &room()), &view);
    for (point, color) in [
        (vec2(5.5, 2.5), palette::WALL),
        (vec2(2.5, 4.5), palette::BLUE),
        (vec2(10.5, 0.5), palette::GROUND),
        (vec2(5.0, -0.3), palette::BACKGROUND),
    ] {
        let at = view.to_pixel(point);
        assert_eq!(pixels[at.y as usize * view.width() as usize + at.x as usize], rgb(color));
    }
}

#[test]
fn a_wall_thinner_than_a_pixel_still_shows() {
    for wall in 200..204 {
        let mut level = Level::new(400, 4).unwrap();
        (0..4).for_each(|z| level.set(wall, z, MaterialId::WALL).unwrap());
        let mut drawing = Drawing::new();
        drawing.level(&level);
        let row = pixels(&drawing, &View::fit(Vec2::ZERO, vec2(400.0, 4.0), 100, 1));
        assert_eq!(row.iter().position(|&pixel| pixel != rgb(palette::GROUND)), Some(50));
    }
}

#[test]
fn a_dashed_line_has_gaps_however_far_it_runs() {
    let mut drawing = Drawing::new();
    drawing.line(vec2(-1e6, 5.0), vec2(1e6, 5.0), Pen::dashed(palette::RED, 2.0));
    let pixels = pixels(&drawing, &View::fit(Vec2::ZERO, vec2(90.0, 10.0), 90, 10));
    let inked = pixels[5 * 90..][..90].iter().filter(|&&pixel| pixel == rgb(palette::RED)).count();
    assert!((35..=55).contains(&inked), "{inked}");
}

#[test]
fn labels_on_one_spot_stack_up() {
    let view = View::fit(Vec2::ZERO, Vec2::splat(100.0), 100, 100);
    let ink = |count| {
        let mut drawing = Drawing::new();
        (0..count).for_each(|_| drawing.label(vec2(50.0, 80.0), "guard", palette::TEXT));
        pixels(&drawing, &view).iter().filter(|pixel| pixel[0] > 128).count()
    };
    assert!(ink(1) > 30);
    assert_eq!(ink(2), 2 * ink(1));
}

#[test]
fn a_label_moves_off_what_is_kept_clear() {
    let view = View::fit(Vec2::ZERO, Vec2::splat(100.0), 100, 100);
    let mut drawing = Drawing::new();
    drawing.label(vec2(50.0, 80.0), "guard", palette::TEXT);
    let lowest_ink = |drawing: &Drawing| {
        pixels(drawing, &view).iter().rposition(|pixel| pixel[0] > 128).unwrap() / 100
    };
    assert!(lowest_ink(&drawing) > 65);
    drawing.keep_clear(vec2(45.0, 65.0), vec2(55.0, 75.0));
    assert!(lowest_ink(&drawing) < 65);
}

#[test]
fn shapes_that_are_not_finite_are_left_out() {
    let view = View::fit(Vec2::ZERO, Vec2::splat(10.0), 50, 50);
    let (mut drawing, pen) = (Drawing::new(), Pen::dashed(palette::RED, 1.0));
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        let at = vec2(bad, 1.0);
        drawing.polygon([Vec2::ONE, vec2(5.0, 9.0), at], palette::RED);
        drawing.rectangle(Vec2::ZERO, at, palette::RED);
        drawing.circle(Vec2::ONE, bad, palette::RED);
        drawing.body(at, 1.0, at, palette::RED);
        drawing.ring(at, 1.0, pen);
        drawing.arrow(Vec2::ONE, at, pen);
        drawing.bar(at, 1.0, bad, palette::RED);
        drawing.label(at, "lost", palette::RED);
    }
    assert!(pixels(&drawing, &view).iter().all(|&pixel| pixel == rgb(palette::GROUND)));
}

#[test]
fn each_gif_frame_looks_like_its_png_even_when_the_level_changes() {
    let mut shut = room();
    shut.set(5, 3, MaterialId::WALL).unwrap();
    let drawings = [guard_at(1.5, &room()), guard_at(6.2, &room()), guard_at(6.2, &shut)];
    let view = View::of_level(&shut, 480);
    let mut gif = GifWriter::new(Vec::new(), view, 10.0).unwrap();
    drawings.iter().for_each(|drawing| gif.frame(drawing).unwrap());
    let shown = play(&gif.finish().unwrap());
    assert_eq!(shown.len(), 3);
    for ((screen, _), drawing) in shown.iter().zip(&drawings) {
        let exact = pixels(drawing, &view);
        let parts = screen.as_flattened().iter().zip(exact.as_flattened());
        let errors: Vec<u8> = parts.map(|(shown, exact)| shown.abs_diff(*exact)).collect();
        assert!(errors.iter().all(|&error| error <= 40));
        assert!(errors.iter().filter(|&&error| error > 4).count() < errors.len() / 200);
    }
}

#[test]
fn still_frames_take_no_bytes_and_keep_their_time() {
    let write = |frames| {
        let mut gif = GifWriter::new(Vec::new(), View::of_level(&room(), 120), 30.0).unwrap();
        (0..frames).for_each(|_| gif.frame(&guard_at(2.0, &room())).unwrap());
        gif.finish().unwrap()
    };
    assert_eq!(write(60).len(), write(1).len());
    assert_eq!(play(&write(60))[0].1, 200);
}

#[test]
fn words_get_colors_of_their_own_and_keep_them_from_frame_to_frame() {
    let words: Vec<_> = (0..25).map(|number| format!("state{number}")).collect();
    let mut drawing = Drawing::new();
    let first = drawing.color_key(["state3"]).color("state3");
    drawing.clear();
    let key = drawing.color_key(words.iter().map(String::as_str));
    assert_eq!((key.color("state3"), drawing.color_of("state3")), (first, Some(first)));
    let colors = std::collections::BTreeSet::from_iter(words.iter().map(|word| key.color(word).0));
    assert_eq!(colors.len(), 25);
    assert_eq!((key.color("state24"), drawing.color_of("state24")), (palette::GRAY, None));
}
