//! Reads a glTF 2 or GLB file as a level.

mod accessor;
mod file;
mod markers;
mod materials;
mod scene;
mod shapes;
mod tags;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use gltf::json::mesh::Primitive;
use wits::Vec3;
use wits::sense::Geometry;

use self::file::{File, item};
use self::materials::Materials;
use self::scene::{Placed, Role};
use self::shapes::Instances;
use self::tags::Tags;
use crate::files::Fetch;
use crate::limits::{Budget, MAX_OBJECTS};
use crate::{Area, Model, Object, Options};

pub(crate) fn read(
    path: &Path,
    bytes: &[u8],
    options: &Options,
    fetch: Fetch,
) -> Result<Model, String> {
    let file = File::open(path, bytes, fetch)?;
    let nodes = scene::walk(&file.root, &options.agent_classes)?;
    check_size(&file, &nodes)?;
    let mut reader = Reader {
        file: &file,
        nodes: &nodes,
        by_name: nodes.iter().rev().map(|placed| (placed.tags.name, placed)).collect(),
        materials: Materials::new(options),
        of_nodes: Vec::new(),
        of_meshes: vec![None; file.root.meshes.len()],
        of_finishes: vec![None; file.root.materials.len()],
        vertices: HashMap::new(),
        areas: Vec::new(),
        object_budget: Budget::objects(),
        model: Model::default(),
    };
    for placed in &nodes {
        reader.add(placed).map_err(|cause| placed.blame(cause))?;
    }
    let Reader { mut model, materials, areas, .. } = reader;
    if model.triangles.is_empty() && model.navmesh_triangles.is_empty() {
        return Err("its scene has no triangles that could be a floor".into());
    }
    model.materials = materials.of_surfaces();
    let area = |(material, triangles)| Area { material: materials.of_area(material), triangles };
    model.areas = areas.into_iter().map(area).collect();
    Ok(model)
}

fn primitives<'a>(file: &'a File, placed: &Placed) -> Result<&'a [Primitive], String> {
    let is_used = matches!(placed.role, Role::Level | Role::Navmesh | Role::Area);
    let Some(mesh) = placed.node.mesh.filter(|_| is_used) else { return Ok(&[]) };
    Ok(&item(&file.root.meshes, mesh.value(), "mesh")?.primitives)
}

/// A few bytes can ask for billions of copies, so they are counted before any is made.
fn check_size(file: &File, nodes: &[Placed]) -> Result<(), String> {
    const LIMIT: usize = Geometry::MAX_TRIANGLES;
    let mut total = 0usize;
    let mut add = |placed: &Placed| {
        for primitive in primitives(file, placed)? {
            let (each, copies) =
                (shapes::triangle_count(file, primitive)?, Instances::of(file, placed.node)?.count);
            total = total.saturating_add(each.max(1).saturating_mul(copies.max(1)));
            if total > LIMIT {
                return Err(format!(
                    "with its instances, the model is over the limit of {LIMIT} triangles"
                ));
            }
        }
        Ok(())
    };
    nodes.iter().try_for_each(|placed| add(placed).map_err(|cause| placed.blame(cause)))
}

/// The material that a mesh or a glTF material gives by its extras, and by its name.
type Hints = [Option<u8>; 2];

struct Reader<'a> {
    file: &'a File<'a>,
    nodes: &'a [Placed<'a>],
    by_name: BTreeMap<&'a str, &'a Placed<'a>>,
    materials: Materials<'a>,
    /// For each node so far, the material that it hands down to its children.
    of_nodes: Vec<Option<u8>>,
    /// Worked out on first use. A finish is what glTF calls a material: how a surface looks.
    of_meshes: Vec<Option<Hints>>,
    of_finishes: Vec<Option<Hints>>,
    /// Exporters repeat a vertex for each face that it is in. This finds the first copy, by its bits.
    vertices: HashMap<[u32; 3], u32>,
    areas: Vec<(u8, Vec<[Vec3; 3]>)>,
    object_budget: Budget,
    model: Model,
}

impl Reader<'_> {
    fn add(&mut self, placed: &Placed) -> Result<(), String> {
        let (tags, inherited) = (&placed.tags, placed.parent.and_then(|it| self.of_nodes[it]));
        let own = match placed.role {
            Role::Area if tags.is("area") => {
                let name = tags.text("material").unwrap_or(tags.value_of("area"));
                Some(self.materials.state(name, tags)?)
            }
            Role::Level => self.materials.of_extras(tags)?,
            _ => None,
        };
        self.of_nodes.push(own.or(inherited));
        match placed.role {
            Role::Level | Role::Navmesh => self.add_surfaces(placed, own, inherited),
            Role::Area => self.add_areas(placed, own.or(inherited).unwrap_or_default()),
            Role::Object => (Instances::of(self.file, placed.node)?.transforms(placed.transform))
                .try_for_each(|transform| {
                    // Each instance reads all the extras, also those that give no property.
                    self.object_budget
                        .spend(placed.node.extras.as_ref().map_or(0, |it| it.get().len() as u64))?;
                    self.add_object(markers::object(placed, &transform)?)
                }),
            Role::Route => self.add_object(markers::route(placed, self.nodes)?),
            Role::Link => {
                self.model.links.push(markers::link(placed, self.nodes, &self.by_name)?);
                Ok(())
            }
            Role::Part | Role::Ignored => Ok(()),
        }
    }

    fn add_object(&mut self, object: Object) -> Result<(), String> {
        self.object_budget.spend(object.memory_size())?;
        if self.model.objects.len() == MAX_OBJECTS {
            return Err(format!("the model is over the limit of {MAX_OBJECTS} objects"));
        }
        self.model.objects.push(object);
        Ok(())
    }

    fn add_areas(&mut self, placed: &Placed, material: u8) -> Result<(), String> {
        let is_drawn = |child: &usize| self.nodes[*child].node.mesh.is_some();
        if placed.node.mesh.is_none() && placed.children.iter().any(is_drawn) {
            return Ok(());
        }
        for transform in Instances::of(self.file, placed.node)?.transforms(placed.transform) {
            if self.areas.len() == Area::MAX {
                return Err(format!("the model is over the limit of {} areas", Area::MAX));
            }
            let mut triangles =
                if placed.node.mesh.is_none() { shapes::cube(&transform)? } else { Vec::new() };
            for primitive in primitives(self.file, placed)? {
                let add = |triangle| triangles.push(triangle);
                shapes::triangles(self.file, primitive, [transform].into_iter(), add)?;
            }
            self.areas.push((material, triangles));
        }
        Ok(())
    }

    /// Extras outrank names, which are only guessed at.
    fn add_surfaces(
        &mut self,
        placed: &Placed,
        own: Option<u8>,
        inherited: Option<u8>,
    ) -> Result<(), String> {
        let Self { file, materials, of_meshes, of_finishes, vertices, model, .. } = self;
        let (Some(mesh), root) = (placed.node.mesh, &file.root) else { return Ok(()) };
        let by_name = materials.of_name(&placed.tags)?;
        let mut hints = |known: &mut Option<Hints>, name, extras| -> Result<Hints, String> {
            if known.is_none() {
                let tags = Tags::new(name, extras);
                *known = Some([materials.of_extras(&tags)?, materials.of_name(&tags)?]);
            }
            Ok(known.unwrap_or_default())
        };
        let json = item(&root.meshes, mesh.value(), "mesh")?;
        let of_mesh = hints(&mut of_meshes[mesh.value()], &json.name, &json.extras)?;
        let instances = Instances::of(file, placed.node)?;
        for primitive in &json.primitives {
            let mut of_finish = Hints::default();
            if let Some(index) = primitive.material.map(|index| index.value()) {
                let json = item(&root.materials, index, "material")?;
                of_finish = hints(&mut of_finishes[index], &json.name, &json.extras)?;
            }
            let stated = own.or(of_mesh[0]).or(of_finish[0]).or(inherited);
            let material = stated.or(of_finish[1]).or(by_name).or(of_mesh[1]).unwrap_or_default();
            shapes::triangles(
                file,
                primitive,
                instances.transforms(placed.transform),
                |corners| {
                    let corners = corners.map(|corner| {
                        *vertices.entry(corner.to_array().map(f32::to_bits)).or_insert_with(|| {
                            model.vertices.push(corner);
                            model.vertices.len() as u32 - 1
                        })
                    });
                    if placed.role == Role::Navmesh {
                        model.navmesh_triangles.push(corners);
                    } else {
                        model.triangles.push(corners);
                        model.triangle_materials.push(material);
                    }
                },
            )?;
        }
        Ok(())
    }
}
