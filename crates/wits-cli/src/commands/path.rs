//! `wits path`: finds paths on a level, and prints or draws them.

mod mesh;

use std::path::PathBuf;
use std::process::ExitCode;

use serde::Serialize;
use wits::navigate::{Grid, GridSearch, NavMesh, Path, PathError, PathQuery};
use wits::{Level, Vec2, Vec3, ground, lift};
use wits_sandbox::picture::{self, Drawing, Floor, Pen, View, palette};

use crate::failure::{Outcome, failure};
use crate::floor::FloorOption;
use crate::inputs::Inputs;
use crate::output::{self, Output};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("question").required(true).args(["queries", "from"]))]
pub struct Arguments {
    /// The level file: tiles, a `.mesh` navmesh, or a glTF, GLB or OBJ model.
    level: PathBuf,
    /// Answers every row of a Moving AI `.scen` file.
    #[arg(long, value_name = "FILE.scen", conflicts_with = "to")]
    queries: Option<PathBuf>,
    /// Where one path starts. Cell (x, z) is centered on x + 0.5, z + 0.5. With several floors,
    /// write X,Y,Z.
    #[arg(long, value_name = "X,Z", value_parser = parse_point, allow_hyphen_values = true, requires = "to")]
    from: Option<Vec3>,
    /// Where it ends.
    #[arg(long, value_name = "X,Z", value_parser = parse_point, allow_hyphen_values = true, requires = "from")]
    to: Option<Vec3>,
    /// Builds a navmesh from a tile level, and finds paths at any angle on that.
    #[arg(long)]
    mesh: bool,
    /// The walker's radius, in cells.
    #[arg(long, value_name = "R", default_value = "0", value_parser = parse_radius, allow_negative_numbers = true)]
    radius: f32,
    /// Prints one JSON object for each query.
    #[arg(long)]
    json: bool,
    /// Draws the level and the paths; `-` is standard output.
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    #[command(flatten)]
    floor: FloorOption,
}

/// What the command needs of a kind of ground.
trait Finder {
    fn find(&mut self, query: PathQuery, path: &mut Path) -> Result<(), PathError>;
    /// The point that a `.scen` file's coordinates stand for.
    fn locate(&self, written: Vec2) -> Vec2;
    fn mesh(&self) -> Option<&NavMesh> {
        None
    }
    /// Draws the ground, and gives a view of all of it.
    fn draw(&self, floor: Option<Floor>, drawing: &mut Drawing) -> View;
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

    fn draw(&self, _: Option<Floor>, drawing: &mut Drawing) -> View {
        drawing.level(&self.level);
        View::of_level(&self.level, PICTURE_SIDE)
    }
}

/// In pixels.
const PICTURE_SIDE: u32 = 1024;

pub fn run(arguments: Arguments) -> Outcome {
    let png_is_stdout = arguments.png.as_deref().is_some_and(output::is_stdout);
    if png_is_stdout && arguments.json {
        return Err(failure!(
            "`--png -` and `--json` both need standard output: give `--png` a file"
        ));
    }
    let has_height = arguments.from.iter().chain(&arguments.to).any(|point| point.y != 0.0);
    if has_height && !wits_levels::is_model(&arguments.level) {
        return Err(failure!(
            "only a glTF or `.obj` level has heights: write X,Z, such as 3.5,8.5"
        ));
    }
    let inputs = Inputs::default();
    arguments.queries.iter().chain([&arguments.level]).for_each(|file| inputs.add(file));
    let mut finder = open(&arguments, &inputs)?;
    let ends = ends(&arguments, &*finder)?;
    inputs.protect_from(&[("--png", &arguments.png)])?;
    let floor = arguments.floor.of(finder.mesh(), arguments.png.is_some())?;
    let png = arguments.png.as_deref().map(Output::create).transpose()?;

    let (mut out, mut drawing, mut path) = (Output::stdout(), Drawing::new(), Path::default());
    let png = png.map(|png| (png, finder.draw(floor, &mut drawing)));
    let mut found = 0;
    for (index, &(from, to)) in ends.iter().enumerate() {
        let query = PathQuery::new(from, to).with_radius(arguments.radius);
        let answer = finder.find(query, &mut path).map(|()| &path);
        found += usize::from(answer.is_ok());
        if arguments.json {
            out.line(json(answer)?)?;
        } else if !png_is_stdout {
            out.line(sentence(from, to, answer, arguments.queries.is_none()))?;
        }
        if png.is_some() {
            draw(&mut drawing, index, query, answer, floor);
        }
    }

    if let Some((mut png, view)) = png {
        drawing.caption(format!("paths found: {found} of {}", ends.len()));
        png.bytes(&picture::png(&drawing, &view).map_err(crate::failure::Failure::new)?)?;
        png.finish()?;
    }
    out.finish()?;
    Ok(ExitCode::SUCCESS)
}

fn load_tiles(file: &std::path::Path, inputs: &Inputs) -> Outcome<Level> {
    Ok(wits_levels::load_from(file, &Default::default(), |it| inputs.files().read(it))?.level)
}

fn open(arguments: &Arguments, inputs: &Inputs) -> Outcome<Box<dyn Finder>> {
    if let Some(finder) = mesh::open(arguments, inputs)? {
        return Ok(Box::new(finder));
    }
    let level = load_tiles(&arguments.level, inputs)?;
    if arguments.radius > Grid::MAX_RADIUS {
        return Err(failure!("on a grid, `--radius` can be at most {}", Grid::MAX_RADIUS));
    }
    Ok(Box::new(GridFinder { grid: Grid::new(&level), level, search: GridSearch::default() }))
}

/// The start and the goal of each query.
fn ends(arguments: &Arguments, finder: &dyn Finder) -> Outcome<Vec<(Vec3, Vec3)>> {
    let Some(file) = &arguments.queries else {
        return Ok(arguments.from.zip(arguments.to).into_iter().collect());
    };
    let queries = wits_levels::load_queries(file)?;
    if queries.is_empty() {
        return Err(failure!("{file:?} holds no queries"));
    }
    let locate = |written| lift(finder.locate(written), 0.0);
    Ok(queries.iter().map(|query| (locate(query.start), locate(query.goal))).collect())
}

fn points(path: &Path) -> impl Iterator<Item = Vec2> {
    path.waypoints.iter().map(|waypoint| ground(waypoint.position))
}

fn is_level(heights: &[f32]) -> bool {
    heights.iter().all(|&height| height == 0.0)
}

fn json(answer: Result<&Path, PathError>) -> Outcome<String> {
    #[derive(Serialize)]
    struct Found {
        status: &'static str,
        length: f64,
        points: Vec<Vec2>,
        #[serde(skip_serializing_if = "is_level")]
        heights: Vec<f32>,
    }
    match answer {
        Ok(path) => serde_json::to_string(&Found {
            status: "found",
            length: path.cost,
            points: points(path).collect(),
            heights: path.waypoints.iter().map(|waypoint| waypoint.position.y).collect(),
        }),
        Err(status) => serde_json::to_string(&serde_json::json!({ "status": status })),
    }
    .map_err(crate::failure::Failure::new)
}

fn sentence(from: Vec3, to: Vec3, answer: Result<&Path, PathError>, list_points: bool) -> String {
    let spell =
        |Vec3 { x, y, z }| if y == 0.0 { format!("{x},{z}") } else { format!("{x},{y},{z}") };
    let mut text = format!("{} to {}: ", spell(from), spell(to));
    match answer {
        Err(error) => text += &error.to_string(),
        Ok(path) => {
            text += &format!("length {:.4}, {} points", path.cost, path.waypoints.len());
            if list_points {
                let points = path.waypoints.iter().map(|waypoint| spell(waypoint.position));
                text.extend(points.map(|point| format!("\n  {point}")));
            }
        }
    }
    text
}

fn draw(
    drawing: &mut Drawing,
    index: usize,
    query: PathQuery,
    answer: Result<&Path, PathError>,
    floor: Option<Floor>,
) {
    let (from, to) = (ground(query.from), ground(query.to));
    match answer {
        Ok(path) => {
            let points = Vec::from_iter(path.waypoints.iter().map(|waypoint| waypoint.position));
            picture::path(&points, floor, Pen::solid(palette::series(index), 2.0), drawing);
        }
        Err(_) => {
            drawing.line(from, to, Pen::dashed(palette::GRAY, 1.0));
            drawing.legend("no path", palette::GRAY);
        }
    }
    for (name, point, color) in
        [("start", query.from, palette::GREEN), ("goal", query.to, palette::RED)]
    {
        let opacity = if floor.is_none_or(|floor| floor.holds(point.y)) { 1.0 } else { 0.25 };
        drawing.circle(ground(point), query.radius.max(0.2), color.alpha(opacity));
        drawing.legend(name, color);
    }
}

fn parse_number(text: &str) -> Option<f32> {
    text.trim().parse().ok().filter(|number: &f32| number.is_finite())
}

fn parse_point(text: &str) -> Result<Vec3, &'static str> {
    match text.split(',').map(parse_number).collect::<Vec<_>>()[..] {
        [Some(x), Some(z)] => Ok(Vec3::new(x, 0.0, z)),
        [Some(x), Some(y), Some(z)] => Ok(Vec3::new(x, y, z)),
        _ => Err("write two finite numbers with a comma between them, such as 3.5,8.5"),
    }
}

fn parse_radius(text: &str) -> Result<f32, &'static str> {
    parse_number(text)
        .filter(|radius| *radius >= 0.0)
        .ok_or("a radius is a finite number, 0 or more")
}
