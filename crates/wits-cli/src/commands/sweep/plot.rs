//! Draws a sweep: a panel for each metric, with the first varied key along the bottom.

use plotters::coord::Shift;
use plotters::prelude::*;
use wits_sandbox::picture::{self, palette};
use wits_sandbox::trace::printable;

use super::results::{Results, Spread, rounded};
use super::variants;
use crate::failure::{Outcome, failure};

const FONT: &str = "monospace";
const PANEL: (u32, u32) = (320, 250);
const LINE_HEIGHT: u32 = 20;
const MOST_PANELS: usize = 24;
/// With more runs than this, a panel shows only means and spreads.
const MOST_DOTS: usize = 2000;

type Drawn<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

pub fn svg(results: &Results) -> Outcome<Vec<u8>> {
    let (plot, mut text) = (Plot::new(results)?, String::new());
    plot.draw(SVGBackend::with_string(&mut text, plot.size())).map_err(cannot_draw)?;
    Ok(text.into_bytes())
}

pub fn png(results: &Results) -> Outcome<Vec<u8>> {
    let plot = Plot::new(results)?;
    let (width, height) = plot.size();
    let (mut pixels, mut file) = (vec![0; (width * height * 3) as usize], Vec::new());
    plot.draw(BitMapBackend::with_buffer(&mut pixels, (width, height))).map_err(cannot_draw)?;
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().map_err(cannot_draw)?;
    writer.write_image_data(&pixels).and_then(|()| writer.finish()).map_err(cannot_draw)?;
    Ok(file)
}

fn cannot_draw(cause: impl std::fmt::Display) -> crate::failure::Failure {
    failure!("cannot draw the plot: {cause}")
}

struct Plot<'a> {
    results: &'a Results<'a>,
    /// The label of each place along the bottom: the first key's values, or with no key the seeds.
    places: Vec<String>,
    /// How many lines a panel has: one for each combination of the other keys.
    lines: usize,
    legend: Vec<String>,
    panels: usize,
    columns: usize,
}

impl<'a> Plot<'a> {
    fn new(results: &'a Results) -> Outcome<Self> {
        plotters::style::register_font(FONT, FontStyle::Normal, epaint_default_fonts::HACK_REGULAR)
            .map_err(|_| cannot_draw("its font is damaged"))?;
        let (places, lines) = match results.vary.first() {
            Some(first) => (first.values.clone(), results.variants.len() / first.values.len()),
            None => (results.seeds.iter().map(u64::to_string).collect(), 1),
        };
        let named = results.variants[..lines].iter().filter(|variant| variant.len() > 1);
        let legend = named.map(|variant| variants::describe(&results.vary[1..], &variant[1..]));
        let legend: Vec<_> = legend.take(palette::SERIES.len()).collect();
        if lines > palette::SERIES.len() {
            eprintln!("warning: the plot shows the first {} of {lines} lines", legend.len());
        }
        let panels = results.metrics.len().min(MOST_PANELS);
        if panels < results.metrics.len() {
            eprintln!(
                "warning: the plot shows the first {panels} metrics; choose with `--metrics`"
            );
        }
        let columns =
            if panels > 9 { 4 } else { panels.div_ceil(panels.div_ceil(3).max(1)).max(1) };
        Ok(Self { results, places, lines, legend, panels, columns })
    }

    fn header_height(&self) -> u32 {
        LINE_HEIGHT * (self.legend.len() as u32 + 2) + 10
    }

    fn size(&self) -> (u32, u32) {
        let rows = self.panels.div_ceil(self.columns).max(1) as u32;
        (PANEL.0 * self.columns.max(2) as u32, self.header_height() + PANEL.1 * rows)
    }

    fn draw<B: DrawingBackend>(&self, backend: B) -> Drawn<B> {
        let whole = backend.into_drawing_area();
        whole.fill(&color(palette::BACKGROUND))?;
        let (header, body) = whole.split_vertically(self.header_height());
        let key = "a dot for each run; the mean, and one standard deviation each way";
        let top = [(self.results.title.as_str(), palette::TEXT), (key, palette::GRAY)];
        let legend = self.legend.iter().map(String::as_str).zip(palette::SERIES);
        for (row, (line, shade)) in (0..).zip(top.into_iter().chain(legend)) {
            header.draw_text(line, &text(15, shade), (12, 10 + row * LINE_HEIGHT as i32))?;
        }
        let areas = body.split_evenly((self.panels.div_ceil(self.columns).max(1), self.columns));
        for (area, (name, values)) in areas.iter().zip(&self.results.metrics[..self.panels]) {
            self.panel(area, name, values)?;
        }
        whole.present()
    }

    fn panel<B: DrawingBackend>(
        &self,
        area: &DrawingArea<B, Shift>,
        name: &str,
        values: &[f64],
    ) -> Drawn<B> {
        let spreads = values.chunks(self.results.seeds.len()).filter_map(Spread::of);
        let (low, high) = spreads.fold((0f64, 0f64), |(low, high), one| {
            (low.min(one.least), high.max(one.most).max(one.mean + one.deviation))
        });
        let high = if high > low { high + (high - low) * 0.05 } else { 1.0 };
        let mut chart = ChartBuilder::on(area)
            .caption(shortened(name, 32), text(16, palette::TEXT))
            .margin(10)
            .x_label_area_size(40)
            .y_label_area_size(48)
            .build_cartesian_2d(-0.5..self.places.len() as f64 - 0.5, low..high)?;
        let place = |x: &f64| {
            let place =
                self.places.get(x.round() as usize).filter(|_| (x - x.round()).abs() < 0.01);
            place.map_or(String::new(), |place| shortened(place, 32 / self.places.len().min(8)))
        };
        let key = self.results.vary.first().map_or("seed", |first| &first.key);
        chart
            .configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .bold_line_style(color(palette::GROUND))
            .axis_style(color(palette::WALL))
            .set_all_tick_mark_size(4)
            .label_style(text(13, palette::GRAY))
            .x_labels(self.places.len().min(8) + 1)
            .y_labels(6)
            .x_label_formatter(&place)
            .y_label_formatter(&|y| rounded(*y))
            .x_desc(shortened(key, 36))
            .draw()?;
        for (line, shade) in (0..self.lines).zip(palette::SERIES) {
            let (dot, pen) = (color(shade.mix(palette::BACKGROUND, 0.5)), color(shade));
            let shown = self.lines.min(palette::SERIES.len()) as f64;
            let nudge = (line as f64 - (shown - 1.0) / 2.0) * 0.06;
            let mut means = Vec::new();
            for place in 0..self.places.len() {
                let (all, runs) = match self.results.vary {
                    [] => (values, &values[place..=place]),
                    _ => [self.results.samples(values, place * self.lines + line); 2].into(),
                };
                let x = place as f64 + nudge;
                let runs = runs.iter().filter(|y| y.is_finite() && values.len() <= MOST_DOTS);
                chart.draw_series(runs.map(|y| Circle::new((x, *y), 2, dot.filled())))?;
                // With no key, one spread covers all the seeds, and stands at the ends of its line.
                let is_end = place == 0 || place + 1 == self.places.len();
                let spread = (is_end || !self.results.vary.is_empty()).then(|| Spread::of(all));
                let Some(Spread { mean, deviation, .. }) = spread.flatten() else { continue };
                let (under, over) = ((mean - deviation).max(low), mean + deviation);
                chart.draw_series([ErrorBar::new_vertical(
                    x,
                    under,
                    mean,
                    over,
                    pen.filled(),
                    8,
                )])?;
                means.push((x, mean));
            }
            chart.draw_series(LineSeries::new(means, pen))?;
        }
        Ok(())
    }
}

fn color(picture::Color([red, green, blue, _]): picture::Color) -> RGBColor {
    RGBColor(red, green, blue)
}

fn text(size: u32, shade: picture::Color) -> TextStyle<'static> {
    (FONT, size).into_font().color(&color(shade))
}

/// At most `most` letters of the end of a name, which is what tells long keys apart.
fn shortened(name: &str, most: usize) -> String {
    let (name, length) = (printable(name), name.chars().count());
    if length <= most {
        return name;
    }
    std::iter::once('…').chain(name.chars().skip(length + 1 - most)).collect()
}
