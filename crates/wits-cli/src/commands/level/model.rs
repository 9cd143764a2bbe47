//! `wits level` on a 3D model.

use wits::navigate::{MeshSettings, NavMesh};
use wits::{Vec3, ground};
use wits_levels::{Model, Options};
use wits_sandbox::picture::{self, Floor, View};

use super::{Arguments, Layer, PICTURE_SIDE, Shown, USUAL_RADIUS, object_line, section};
use crate::failure::{Outcome, failure};
use crate::inputs::Inputs;

pub(super) fn show(arguments: &Arguments, inputs: &Inputs) -> Outcome<Shown> {
    let file = &arguments.file;
    let model =
        wits_levels::load_model_from(file, &Options::default(), |it| inputs.files().read(it))?;
    let blame = |why: &dyn std::fmt::Display| failure!("{}: {why}", file.display());
    let mesh = model.navmesh(&MeshSettings::new(USUAL_RADIUS)).map_err(|why| blame(&why))?;
    let floor = arguments.floor.of(Some(&mesh), arguments.png.is_some())?;
    let mut picture = None;
    if arguments.png.is_some() {
        let geometry = model.geometry().map_err(|why| blame(&why))?;
        let drawing = picture::model_file(&model, &mesh, geometry.as_ref(), floor);
        let (min, max) = picture::mesh_bounds(&mesh);
        picture = Some((drawing, View::framed(ground(min) - 1.0, ground(max) + 1.0, PICTURE_SIDE)));
    }
    let triangles = model.triangles.len() + model.navmesh_triangles.len();
    let counts = [
        ("triangles", triangles),
        ("floors", Floor::all_of(&mesh).len()),
        ("areas", model.areas.len()),
        ("links", model.links.len()),
        ("objects", model.objects.len()),
    ];
    let which = floor.map(|floor| format!(", floor {}", floor.number)).unwrap_or_default();
    Ok(Shown {
        headline: format!("3D level, {triangles} triangles{which}"),
        lines: describe(&model, &mesh),
        layers: counts.map(|(name, count)| Layer { name: name.into(), count }).into(),
        picture,
        refusal: None,
    })
}

fn spell(Vec3 { x, y, z }: Vec3) -> String {
    format!("{x:.2}, {y:.2}, {z:.2}")
}

fn describe(model: &Model, mesh: &NavMesh) -> Vec<String> {
    let mut lines = Vec::new();
    let floors = Floor::all_of(mesh).into_iter();
    let floors = floors.map(|it| format!("{:>9}  at height {:.1}", it.number, it.height));
    section("floors, for --floor", floors, &mut lines);
    let materials = (0..=u8::MAX).zip(&model.materials).skip(1).filter_map(|(index, material)| {
        let count = model.triangle_materials.iter().filter(|it| **it == index).count();
        (count > 0).then(|| format!("{count:>9} triangles  {}", material.name))
    });
    section("materials", materials, &mut lines);
    let areas = model.areas.iter().map(|area| {
        let corners = area.triangles.as_flattened();
        let middle = corners.iter().sum::<Vec3>() / corners.len().max(1) as f32;
        let solid = if area.material.solid { " (solid)" } else { "" };
        format!("{:>22}  {}{solid}", spell(middle), area.material.name)
    });
    section("areas", areas, &mut lines);
    let links = model.links.iter().map(|link| {
        let way = if link.both_ways { "to and from" } else { "to" };
        format!("{:>22}  {} {way} {}", spell(link.from), link.action, spell(link.to))
    });
    section("links", links, &mut lines);
    let objects = model.objects.iter();
    let objects = objects.map(|it| object_line(&format!("{:>22}", spell(it.place())), it));
    section("objects", objects, &mut lines);
    lines
}
