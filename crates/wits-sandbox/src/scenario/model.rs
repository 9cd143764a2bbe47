//! Reads a scenario's 3D level, and its navmesh file.

use std::path::Path;
use std::sync::Arc;

use wits::format::decode_text_lossy;
use wits::navigate::{MeshSettings, NavMesh};
use wits::node::Spec;
use wits::sense::Geometry;
use wits_levels::{Link, Model, Object, Options};

use super::level::restate;
use crate::Files;

/// What a model gives beside its navmesh.
#[derive(Clone, Default)]
pub(crate) struct Contents {
    pub geometry: Option<Arc<Geometry>>,
    pub objects: Vec<Object>,
    /// As the scenario's own `links` are written.
    pub links: Vec<Spec>,
}

/// `materials` are the scenario's, as written. The navmesh is built only for a `radius`.
pub(super) fn load(
    path: &Path,
    files: Files,
    (options, materials): (&Options, &Spec),
    radius: Option<f32>,
) -> Result<(Option<NavMesh>, Contents), String> {
    let blame = |why: &dyn std::fmt::Display| format!("{}: {why}", path.display());
    if !wits_levels::is_model(path) {
        let bytes = files.read(path).map_err(|why| format!("cannot read {}", blame(&why)))?;
        let text = decode_text_lossy(&bytes).map_err(|why| blame(&why))?;
        let mesh = wits_levels::parse_mesh(path, &text).map_err(|why| why.to_string())?;
        return Ok((Some(mesh), Contents::default()));
    }
    let model = wits_levels::load_model_from(path, options, |path| files.read(path));
    let mut model = model.map_err(|why| why.to_string())?;
    let Model { materials: of_surfaces, areas, .. } = &mut model;
    for material in of_surfaces.iter_mut().chain(areas.iter_mut().map(|it| &mut it.material)) {
        restate(material, &materials[material.name.clone().as_str()]);
    }
    let mesh = radius.map(|radius| model.navmesh(&MeshSettings::new(radius)));
    let mesh = mesh.transpose().map_err(|why| blame(&why))?;
    let geometry = model.geometry().map_err(|why| blame(&why))?.map(Arc::new);
    let links = model.links.iter().map(written).collect();
    Ok((mesh, Contents { geometry, objects: model.objects, links }))
}

fn written(link: &Link) -> Spec {
    let [from, to] = [link.from, link.to].map(|end| Spec::list(end.to_array()));
    let spec = Spec::map().with("action", link.action.as_str()).with("both_ways", link.both_ways);
    let spec = spec.with("locked", link.locked);
    let numbers = [("cost", link.cost.map(f64::from)), ("capacity", link.capacity.map(f64::from))];
    let given = numbers.into_iter().filter_map(|(key, number)| Some((key, number?)));
    given.fold(spec.with("from", from).with("to", to), |spec, (key, number)| spec.with(key, number))
}
