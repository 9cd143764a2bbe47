//! Navmeshes: from the game's polygons, from its triangles, or from the world's level. Also the
//! triangles that stop sight.

use wits::ground;
use wits::navigate::{MeshSettings, NavMesh};
use wits::sense::Geometry;

use crate::defaults::{amount, replace};
use crate::level::WitsMaterial;
use crate::pointers::{Out, array, borrow, create, free};
use crate::sized::{self, SizeTagged};
use crate::status::{Outcome, Refusal, WitsStatus, guarded};
use crate::values::{WitsBool, WitsVec3, points};
use crate::world::{WitsWorld, change};

/// Walkable ground as convex polygons, for walkers of one radius. It never changes, so any number
/// of threads and worlds may share it.
pub struct WitsNavMesh(NavMesh);

/// The walker that wits_navmesh_from_triangles builds for. A field left 0 takes the default that it
/// names, which suits a person in a level measured in meters.
#[repr(C)]
pub struct WitsMeshSettings {
    /// sizeof(WitsMeshSettings).
    pub size: u32,
    /// The distance kept from walls and drops; 0.
    pub radius: f32,
    /// The headroom needed; 1.8.
    pub height: f32,
    /// The highest step; 0.4.
    pub climb: f32,
    /// The steepest ramp in degrees; 45.
    pub slope: f32,
    /// The width of a voxel; half the radius, but from 0.1 to 0.2.
    pub cell: f32,
}

unsafe impl SizeTagged for WitsMeshSettings {
    const LAST_REQUIRED: usize = std::mem::offset_of!(Self, cell);
}

fn triangles(indices: &[u32]) -> Outcome<&[[u32; 3]]> {
    match indices.as_chunks() {
        (triangles, []) => Ok(triangles),
        _ => Err(Refusal::argument("`index_count` must be a multiple of 3 for triangles")),
    }
}

fn polygons<'a>(mut indices: &'a [u32], corner_counts: &[u32]) -> Outcome<Vec<&'a [u32]>> {
    let all = corner_counts.iter().map(|count| indices.split_off(..*count as usize));
    let all = all.collect::<Option<_>>().filter(|_| indices.is_empty());
    all.ok_or_else(|| Refusal::argument("`corner_counts` must add up to `index_count`"))
}

/// A mesh of convex polygons, in either winding, such as an engine's own navmesh. Each polygon takes
/// the next so many of `indices` as `corner_counts` says, or 3 if `polygon_count` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_navmesh_new(
    vertices: *const WitsVec3,
    vertex_count: usize,
    indices: *const u32,
    index_count: usize,
    corner_counts: *const u32,
    polygon_count: usize,
    mesh: *mut *mut WitsNavMesh,
) -> WitsStatus {
    let new = || {
        let vertices = points(vertices, vertex_count, "vertices")?;
        let indices = array(indices, index_count, "indices")?;
        Ok(WitsNavMesh(match array(corner_counts, polygon_count, "corner_counts")? {
            [] => NavMesh::new(vertices, triangles(indices)?)?,
            corner_counts => NavMesh::new(vertices, polygons(indices, corner_counts)?)?,
        }))
    };
    guarded(|| create(mesh, "mesh", new))
}

/// The ground that a walker can stand on among a level's solid triangles. Floors run
/// counterclockwise seen from above: (0, 0, 0), (0, 0, 1), (1, 0, 0) is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_navmesh_from_triangles(
    vertices: *const WitsVec3,
    vertex_count: usize,
    indices: *const u32,
    index_count: usize,
    settings: *const WitsMeshSettings,
    mesh: *mut *mut WitsNavMesh,
) -> WitsStatus {
    let build = || {
        let given = sized::read(settings, "settings")?;
        let mut settings = MeshSettings::new(amount(given.radius).unwrap_or(0.0));
        replace(&mut settings.height, amount(given.height));
        replace(&mut settings.climb, amount(given.climb));
        replace(&mut settings.slope, amount(given.slope));
        settings.cell = amount(given.cell);
        let vertices = points(vertices, vertex_count, "vertices")?;
        let triangles = triangles(array(indices, index_count, "indices")?)?;
        Ok(WitsNavMesh(NavMesh::from_triangles(vertices, triangles, &settings)?))
    };
    guarded(|| create(mesh, "mesh", build))
}

/// A copy of a mesh with an area of a material. The area lies within `outline`, seen from above, on the
/// floors from the height `lowest` to `highest`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_navmesh_mark(
    mesh: *const WitsNavMesh,
    outline: *const WitsVec3,
    corner_count: usize,
    lowest: f32,
    highest: f32,
    material: *const WitsMaterial,
    marked: *mut *mut WitsNavMesh,
) -> WitsStatus {
    let mark = || {
        let mut mesh = borrow(mesh, "mesh")?.0.clone();
        let outline = points(outline, corner_count, "outline")?.iter().copied().map(ground);
        let id = mesh.define(sized::read(material, "material")?.read()?)?;
        mesh.mark(&Vec::from_iter(outline), lowest..=highest, id)?;
        Ok(WitsNavMesh(mesh))
    };
    guarded(|| create(marked, "marked", mark))
}

/// Frees a mesh. A world keeps its own copy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_navmesh_free(mesh: *mut WitsNavMesh) {
    free(mesh);
}

/// The height of the floor nearest to a point, above or below it. Off the mesh it is the point's y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_navmesh_height_at(
    mesh: *const WitsNavMesh,
    point: WitsVec3,
    height: *mut f32,
    is_on_mesh: *mut WitsBool,
) -> WitsStatus {
    guarded(|| {
        let (height, is_on_mesh) =
            (Out::new(height, "height")?, Out::new(is_on_mesh, "is_on_mesh")?);
        let found = borrow(mesh, "mesh")?.0.height_at(point.into());
        height.give(found.unwrap_or(point.y))?;
        is_on_mesh.give(found.is_some())
    })
}

/// Finds paths on a copy of a mesh that was built for walkers of `radius`. Its rim is then the wall
/// for all movement.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_navmesh(
    world: *mut WitsWorld,
    mesh: *const WitsNavMesh,
    radius: f32,
) -> WitsStatus {
    change(world, |world| Ok(world.set_navmesh(borrow(mesh, "mesh")?.0.clone(), radius)?))
}

/// Finds paths on a mesh that is built from the world's level for walkers of `radius`, and built
/// again when the level changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_build_navmesh(
    world: *mut WitsWorld,
    radius: f32,
) -> WitsStatus {
    change(world, |world| Ok(world.build_navmesh(radius)?))
}

/// Goes back to finding paths on the level's grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_remove_navmesh(world: *mut WitsWorld) -> WitsStatus {
    change(world, |world| {
        world.remove_navmesh();
        Ok(())
    })
}

/// Gives the world a copy of a 3D level's floors and walls, which stop sight and muffle sound. With no
/// indices, it takes them away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_geometry(
    world: *mut WitsWorld,
    vertices: *const WitsVec3,
    vertex_count: usize,
    indices: *const u32,
    index_count: usize,
) -> WitsStatus {
    change(world, |world| {
        let vertices = points(vertices, vertex_count, "vertices")?;
        let triangles = triangles(array(indices, index_count, "indices")?)?;
        let geometry = (!triangles.is_empty()).then(|| Geometry::new(vertices, triangles));
        let geometry = geometry.transpose().map_err(|why| Refusal::argument(why.to_string()))?;
        world.set_geometry(geometry.map(Into::into));
        Ok(())
    })
}
