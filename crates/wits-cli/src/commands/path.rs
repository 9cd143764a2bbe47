//! `wits path`: finds paths on a level, and prints or draws them.

use std::path::PathBuf;
use std::process::ExitCode;

use miette::{IntoDiagnostic, miette};
use serde::Serialize;
use wits::navigate::{Grid, GridSearch, Path, PathError, PathQuery};
use wits::{Level, Vec2, ground, lift};
use wits_sandbox::picture::{self, Drawing, Pen, View, palette};

use crate::output::{self, Output};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("question").required(true).args(["queries", "from"]))]
pub struct Arguments {
    /// The level file.
    level: PathBuf,
    /// Answers every row of a Moving AI `.scen` file.
    #[arg(long, value_name = "FILE.scen", conflicts_with = "to")]
    queries: Option<PathBuf>,
    /// Where one path starts. Cell (x, z) is centered on x + 0.5, z + 0.5.
    #[arg(long, value_name = "X,Z", value_parser = parse_point, allow_hyphen_values = true, requires = "to")]
    from: Option<Vec2>,
    /// Where it ends.
    #[arg(long, value_name = "X,Z", value_parser = parse_point, allow_hyphen_values = true, requires = "from")]
    to: Option<Vec2>,
    /// The walker's radius, in cells.
    #[arg(long, value_name = "R", default_value = "0", value_parser = parse_radius, allow_negative_numbers = true)]
    radius: f32,
    /// Prints one JSON object for each query.
    #[arg(long)]
    json: bool,
    /// Draws the level and the paths; `-` is standard output.
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
}

/// What the command needs of a kind of ground.
trait Finder {
    fn find(&mut self, query: PathQuery, path: &mut Path) -> Result<(), PathError>;
    /// The point that a `.scen` file's coordinates stand for.
    fn locate(&self, written: Vec2) -> Vec2;
    /// Draws the ground, and gives a view of all of it.
    fn draw(&self, drawing: &mut Drawing) -> View;
}

struct GridFinder {
    level: Level,
    grid: Grid,
    search: GridSearch,
}

impl Finder for GridFinder {
    fn find(&mut self, query: PathQuery, path: &mut Path) -> Result<(), PathError> {
        self.search.find(&self.grid, query, path)
    }

    fn locate(&self, written: Vec2) -> Vec2 {
        written.floor() + 0.5
    }

    fn draw(&self, drawing: &mut Drawing) -> View {
        drawing.level(&self.level);
        View::of_level(&self.level, PICTURE_SIDE)
    }
}

/// In pixels.
const PICTURE_SIDE: u32 = 1024;

pub fn run(arguments: Arguments) -> miette::Result<ExitCode> {
    let png_is_stdout = arguments.png.as_deref().is_some_and(output::is_stdout);
    if png_is_stdout && arguments.json {
        return Err(miette!(
            "`--png -` and `--json` both need standard output: give `--png` a file"
        ));
    }
    let mut finder = open(&arguments)?;
    let ends = ends(&arguments, &*finder)?;
    let png = arguments.png.as_deref().map(Output::create).transpose()?;

    let (mut out, mut drawing, mut path) = (Output::stdout(), Drawing::new(), Path::default());
    let mut found = 0;
    for (index, &(from, to)) in ends.iter().enumerate() {
        let query = PathQuery::new(lift(from, 0.0), lift(to, 0.0)).with_radius(arguments.radius);
        let answer = finder.find(query, &mut path).map(|()| &path);
        found += usize::from(answer.is_ok());
        if arguments.json {
            out.line(json(answer)?)?;
        } else if !png_is_stdout {
            out.line(sentence(from, to, answer, arguments.queries.is_none()))?;
        }
        if png.is_some() {
            draw(&mut drawing, index, query, answer);
        }
    }

    if let Some(mut png) = png {
        let view = finder.draw(&mut drawing);
        drawing.caption(format!("paths found: {found} of {}", ends.len()));
        png.bytes(&picture::png(&drawing, &view).into_diagnostic()?)?;
        png.finish()?;
    }
    out.finish()?;
    Ok(ExitCode::SUCCESS)
}

fn open(arguments: &Arguments) -> miette::Result<Box<dyn Finder>> {
    let level = wits_levels::load(&arguments.level).into_diagnostic()?.level;
    if arguments.radius > Grid::MAX_RADIUS {
        return Err(miette!("on a grid, `--radius` can be at most {}", Grid::MAX_RADIUS));
    }
    Ok(Box::new(GridFinder { grid: Grid::new(&level), level, search: GridSearch::default() }))
}

/// The start and the goal of each query.
fn ends(arguments: &Arguments, finder: &dyn Finder) -> miette::Result<Vec<(Vec2, Vec2)>> {
    let Some(file) = &arguments.queries else {
        return Ok(arguments.from.zip(arguments.to).into_iter().collect());
    };
    let queries = wits_levels::load_queries(file).into_diagnostic()?;
    if queries.is_empty() {
        return Err(miette!("{file:?} holds no queries"));
    }
    Ok(queries
        .iter()
        .map(|query| (finder.locate(query.start), finder.locate(query.goal)))
        .collect())
}

fn points(path: &Path) -> impl Iterator<Item = Vec2> {
    path.waypoints.iter().map(|waypoint| ground(waypoint.position))
}

fn json(answer: Result<&Path, PathError>) -> miette::Result<String> {
    #[derive(Serialize)]
    struct Found {
        status: &'static str,
        length: f64,
        points: Vec<Vec2>,
    }
    match answer {
        Ok(path) => serde_json::to_string(&Found {
            status: "found",
            length: path.cost,
            points: points(path).collect(),
        }),
        Err(status) => serde_json::to_string(&serde_json::json!({ "status": status })),
    }
    .into_diagnostic()
}

fn sentence(from: Vec2, to: Vec2, answer: Result<&Path, PathError>, list_points: bool) -> String {
    let spell = |point: Vec2| format!("{},{}", point.x, point.y);
    let mut text = format!("{} to {}: ", spell(from), spell(to));
    match answer {
        Err(error) => text += &error.to_string(),
        Ok(path) => {
            text += &format!("length {:.4}, {} points", path.cost, path.waypoints.len());
            if list_points {
                text.extend(points(path).map(|point| format!("\n  {}", spell(point))));
            }
        }
    }
    text
}

fn draw(drawing: &mut Drawing, index: usize, query: PathQuery, answer: Result<&Path, PathError>) {
    let (from, to) = (ground(query.from), ground(query.to));
    match answer {
        Ok(path) => drawing.polyline(points(path), Pen::solid(palette::series(index), 2.0)),
        Err(_) => {
            drawing.line(from, to, Pen::dashed(palette::GRAY, 1.0));
            drawing.legend("no path", palette::GRAY);
        }
    }
    for (name, point, color) in [("start", from, palette::GREEN), ("goal", to, palette::RED)] {
        drawing.circle(point, query.radius.max(0.2), color);
        drawing.legend(name, color);
    }
}

fn parse_number(text: &str) -> Option<f32> {
    text.trim().parse().ok().filter(|number: &f32| number.is_finite())
}

fn parse_point(text: &str) -> Result<Vec2, &'static str> {
    let point =
        text.split_once(',').and_then(|(x, z)| Some(Vec2::new(parse_number(x)?, parse_number(z)?)));
    point.ok_or("write two finite numbers with a comma between them, such as 3.5,8.5")
}

fn parse_radius(text: &str) -> Result<f32, &'static str> {
    parse_number(text)
        .filter(|radius| *radius >= 0.0)
        .ok_or("a radius is a finite number, 0 or more")
}
