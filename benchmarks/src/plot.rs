//! Measures the step of `town` at several populations, and draws that as an SVG.

use std::error::Error;
use std::path::Path;

use plotters::prelude::*;

use crate::town::{mean_step, town};

pub const POPULATIONS: [usize; 7] = [1_000, 2_000, 5_000, 10_000, 20_000, 50_000, 100_000];
const ROUNDS: usize = 5;
const INK: RGBColor = RGBColor(0x1f, 0x5f, 0xa8);

/// Prints each point too, as a large town takes a while.
pub fn run(file: &Path, populations: &[usize], is_json: bool) -> Result<(), Box<dyn Error>> {
    let cannot_write = |error| format!("cannot write {}: {error}", file.display());
    std::fs::File::options().append(true).create(true).open(file).map_err(cannot_write)?;
    let measure = |&agents: &usize| {
        let mut run = town(agents, 1);
        let best = (0..ROUNDS).map(|_| mean_step(&mut run)).fold(f64::INFINITY, f64::min);
        if is_json {
            println!(r#"{{"agents":{agents},"unit":"ms","wits":{best}}}"#);
        } else {
            println!("{agents:>8} agents{best:>10.3} ms");
        }
        (agents as f64, best)
    };
    let mut points: Vec<_> = populations.iter().map(measure).collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(std::fs::write(file, draw(&points)?).map_err(cannot_write)?)
}

/// Both axes are logarithmic, so a cost that keeps in step with the population is a straight line.
fn draw(points: &[(f64, f64)]) -> Result<String, Box<dyn Error>> {
    let axis = |read: fn(&(f64, f64)) -> f64| {
        let ends = |pick: fn(f64, f64) -> f64| points.iter().map(read).fold(f64::NAN, pick);
        let range = ends(f64::min) / 1.5..ends(f64::max) * 1.8;
        let marks = (-3..7).flat_map(|power| [1.0, 2.0, 5.0].map(|lead| lead * 10f64.powi(power)));
        let marks = marks.filter(|mark| range.contains(mark)).collect();
        range.log_scale().with_key_points(marks)
    };
    let (mut svg, font) = (String::new(), |size: u32| ("sans-serif", size).into_font());
    {
        let area = SVGBackend::with_string(&mut svg, (640, 360)).into_drawing_area();
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .caption("A mean step of town, on one thread", font(20))
            .margin(12)
            .x_label_area_size(44)
            .y_label_area_size(52)
            .build_cartesian_2d(axis(|point| point.0), axis(|point| point.1))?;
        let plain = |value: &f64| ((value * 1e3).round() / 1e3).to_string();
        chart
            .configure_mesh()
            .bold_line_style(RGBColor(0xdd, 0xdd, 0xdd))
            .label_style(font(15))
            .x_desc("agents")
            .y_desc("milliseconds")
            .x_label_formatter(&plain)
            .y_label_formatter(&plain)
            .draw()?;
        chart.draw_series(LineSeries::new(points.iter().copied(), INK.stroke_width(2)))?;
        chart.draw_series(points.iter().map(|&point| {
            let label = format!("{:.*}", if point.1 < 10.0 { 2 } else { 1 }, point.1);
            EmptyElement::at(point)
                + Circle::new((0, 0), 4, INK.filled())
                + Text::new(label, (-28, -20), font(15).color(&INK))
        }))?;
        area.present()?;
    }
    Ok(svg)
}
