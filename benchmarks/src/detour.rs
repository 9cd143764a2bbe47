//! Recast and Detour on a tile level: a navmesh in a DetourTileCache, with no compression.

use std::ffi::{c_int, c_void};
use std::ptr::{copy_nonoverlapping, null_mut};

use recastnavigation_sys::*;
use wits::{Level, Vec3};

use crate::rooms::RADIUS;

/// Voxels along a cell. With fewer, Recast cannot keep the radius and leave a door of one cell open.
const VOXELS: i32 = 5;
const VOXEL: f32 = 1.0 / VOXELS as f32;
/// The radius, in voxels.
const EROSION: i32 = (RADIUS * VOXELS as f32) as i32;
/// Voxels around a tile that Recast must see.
const BORDER: i32 = EROSION + 3;
/// A walker's height, in voxels.
const HEIGHT: i32 = 9;
/// The most polygons in a path.
const MAX_PATH: usize = 2048;

pub struct Detour {
    cache: *mut dtTileCache,
    mesh: *mut dtNavMesh,
    query: *mut dtNavMeshQuery,
    allocator: *mut dtTileCacheAlloc,
    compressor: *mut dtTileCacheCompressor,
    process: *mut dtTileCacheMeshProcess,
    arena: *mut Arena,
    corridor: Vec<dtPolyRef>,
    corners: Vec<Vec3>,
}

fn check(status: dtStatus) {
    assert!(status & DT_SUCCESS != 0, "Detour failed with status {status:#x}");
}

// SAFETY, for every block below: each pointer comes from the library's own allocator or from a live
// slice, is passed with its true length, and is freed only in `drop`.
impl Detour {
    /// `tile` is the number of voxels along a tile's side.
    pub fn new(level: &Level, tile: i32) -> Self {
        let [across, along] =
            [level.width(), level.depth()].map(|side| (side as i32 * VOXELS + tile - 1) / tile);
        let (tile_count, tile_side) = (across * along, tile as f32 * VOXEL);
        let cache_params = dtTileCacheParams {
            orig: [0.0; 3],
            cs: VOXEL,
            ch: VOXEL,
            width: tile,
            height: tile,
            walkableHeight: HEIGHT as f32 * VOXEL,
            walkableRadius: RADIUS,
            walkableClimb: VOXEL,
            maxSimplificationError: 1.3,
            maxTiles: tile_count,
            // Every update looks at them all.
            maxObstacles: 4,
        };
        let mesh_params = dtNavMeshParams {
            orig: [0.0; 3],
            tileWidth: tile_side,
            tileHeight: tile_side,
            maxTiles: tile_count,
            // Tiles and polygons share 22 bits.
            maxPolys: (1 << 22) / (tile_count as u32).next_power_of_two() as i32,
        };
        let arena = Box::into_raw(Box::new(Arena { words: vec![0; 1 << 16], used: 0 }));
        unsafe {
            let detour = Self {
                cache: dtAllocTileCache(),
                mesh: dtAllocNavMesh(),
                query: dtAllocNavMeshQuery(),
                allocator: CreateForwardedTileCacheAlloc(
                    arena.cast(),
                    Some(reset),
                    Some(allocate),
                    Some(free),
                ),
                compressor: CreateForwardedTileCacheCompressor(
                    null_mut(),
                    Some(same_size),
                    Some(copy),
                    Some(copy),
                ),
                process: CreateForwardedTileCacheMeshProcess(null_mut(), Some(make_walkable)),
                arena,
                corridor: vec![0; MAX_PATH],
                corners: vec![Vec3::ZERO; MAX_PATH],
            };
            let Self { cache, mesh, query, allocator, compressor, process, .. } = detour;
            check((*cache).init(&cache_params, allocator, compressor, process));
            check((*mesh).init(&mesh_params));
            check((*query).init(mesh, 8192));
            for (x, z) in (0..along).flat_map(|z| (0..across).map(move |x| (x, z))) {
                detour.add_tile(level, [x, z], tile);
                check((*cache).buildNavMeshTilesAt(x, z, mesh));
            }
            detour
        }
    }

    /// Has Recast turn the open cells of a tile into layers, and gives those to the cache.
    fn add_tile(&self, level: &Level, [x, z]: [i32; 2], tile: i32) {
        let (low, side) = ([x, z].map(|at| at * tile - BORDER), tile + 2 * BORDER);
        let [min, max] = [(0, 0.0), (side, 4.0)]
            .map(|(more, y)| [(low[0] + more) as f32 * VOXEL, y, (low[1] + more) as f32 * VOXEL]);
        unsafe {
            let (context, voxels) = (CreateContext(false), rcAllocHeightfield());
            let (ground, layers) = (rcAllocCompactHeightfield(), rcAllocHeightfieldLayerSet());
            let (min, max) = (min.as_ptr(), max.as_ptr());
            assert!(rcCreateHeightfield(context, voxels, side, side, min, max, VOXEL, VOXEL));
            for (x, z) in (0..side).flat_map(|z| (0..side).map(move |x| (x, z))) {
                if !level.is_solid((low[0] + x).div_euclid(VOXELS), (low[1] + z).div_euclid(VOXELS))
                {
                    assert!(rcAddSpan(context, voxels, x, z, 0, 1, RC_WALKABLE_AREA, 1));
                }
            }
            assert!(rcBuildCompactHeightfield(context, HEIGHT, 1, voxels, ground));
            assert!(rcErodeWalkableArea(context, EROSION, ground));
            assert!(rcBuildHeightfieldLayers(context, ground, BORDER, HEIGHT, layers));
            for index in 0..(*layers).nlayers {
                let layer = &*(*layers).layers.offset(index as isize);
                let mut header = dtTileCacheLayerHeader {
                    magic: DT_TILECACHE_MAGIC,
                    version: DT_TILECACHE_VERSION,
                    tx: x,
                    ty: z,
                    tlayer: index,
                    bmin: layer.bmin,
                    bmax: layer.bmax,
                    hmin: layer.hmin as u16,
                    hmax: layer.hmax as u16,
                    width: layer.width as u8,
                    height: layer.height as u8,
                    minx: layer.minx as u8,
                    maxx: layer.maxx as u8,
                    miny: layer.miny as u8,
                    maxy: layer.maxy as u8,
                };
                let (mut data, mut size) = (null_mut(), 0);
                check(dtBuildTileCacheLayer(
                    self.compressor,
                    &mut header,
                    layer.heights,
                    layer.areas,
                    layer.cons,
                    &mut data,
                    &mut size,
                ));
                let owned = dtCompressedTileFlags_DT_COMPRESSEDTILE_FREE_DATA as u8;
                check((*self.cache).addTile(data, size, owned, null_mut()));
            }
            rcFreeHeightfieldLayerSet(layers);
            rcFreeCompactHeightfield(ground);
            rcFreeHeightField(voxels);
            DeleteContext(context);
        }
    }

    /// Puts an obstacle on a cell and builds the tiles under it again.
    pub fn block(&mut self, (x, z): (i32, i32)) -> dtObstacleRef {
        // The cache does not widen obstacles. Half a voxel less keeps it out of the next voxel.
        let reach = Vec3::new(0.5 + RADIUS - VOXEL / 2.0, 1.0, 0.5 + RADIUS - VOXEL / 2.0);
        let center = wits::lift(Level::center(x, z), 0.0);
        let [min, max] = [center - reach, center + reach].map(|corner| corner.to_array());
        let mut obstacle = 0;
        check(unsafe { (*self.cache).addBoxObstacle(min.as_ptr(), max.as_ptr(), &mut obstacle) });
        self.update();
        obstacle
    }

    pub fn unblock(&mut self, obstacle: dtObstacleRef) {
        check(unsafe { (*self.cache).removeObstacle(obstacle) });
        self.update();
    }

    fn update(&mut self) {
        let mut is_done = false;
        while !is_done {
            check(unsafe { (*self.cache).update(0.0, self.mesh, &mut is_done) });
        }
    }

    /// The corners of a path, by `findPath` and `findStraightPath`. It stops short of a goal that it
    /// cannot reach.
    pub fn path(&mut self, from: Vec3, to: Vec3) -> &[Vec3] {
        let [from, to, reach] = [from, to, Vec3::splat(0.5)].map(|point| point.to_array());
        let (mut polygons, mut corners) = (0, 0);
        unsafe {
            let (query, filter) = (&*self.query, dtQueryFilter::new());
            let [start, end] = [from, to].map(|point| {
                let (point, mut polygon) = (point.as_ptr(), 0);
                check(query.findNearestPoly(
                    point,
                    reach.as_ptr(),
                    &filter,
                    &mut polygon,
                    null_mut(),
                ));
                polygon
            });
            let (from, to, corridor) = (from.as_ptr(), to.as_ptr(), self.corridor.as_mut_ptr());
            let most = MAX_PATH as c_int;
            check(query.findPath(start, end, from, to, &filter, corridor, &mut polygons, most));
            check(query.findStraightPath(
                from,
                to,
                corridor,
                polygons,
                self.corners.as_mut_ptr().cast(),
                null_mut(),
                null_mut(),
                &mut corners,
                most,
                0,
            ));
        }
        &self.corners[..corners as usize]
    }
}

impl Drop for Detour {
    fn drop(&mut self) {
        unsafe {
            dtFreeNavMeshQuery(self.query);
            dtFreeNavMesh(self.mesh);
            dtFreeTileCache(self.cache);
            DeleteTileCacheMeshProcess(self.process);
            DeleteTileCacheCompressor(self.compressor);
            DeleteTileCacheAlloc(self.allocator);
            drop(Box::from_raw(self.arena));
        }
    }
}

/// Scratch memory that is freed all at once, which is the fastest kind for the cache.
struct Arena {
    words: Vec<u64>,
    used: usize,
}

unsafe extern "C" fn reset(arena: *mut c_void) {
    unsafe { (*arena.cast::<Arena>()).used = 0 };
}

unsafe extern "C" fn allocate(arena: *mut c_void, size: usize) -> *mut c_void {
    let Arena { words, used } = unsafe { &mut *arena.cast() };
    let first = std::mem::replace(used, *used + size.div_ceil(8));
    if *used > words.len() { null_mut() } else { words.as_mut_ptr().wrapping_add(first).cast() }
}

extern "C" fn free(_: *mut c_void, _: *mut c_void) {}

extern "C" fn same_size(_: *mut c_void, size: c_int) -> c_int {
    size
}

unsafe extern "C" fn copy(
    _: *mut c_void,
    from: *const u8,
    size: c_int,
    to: *mut u8,
    room: c_int,
    written: *mut c_int,
) -> dtStatus {
    unsafe {
        *written = size.min(room);
        copy_nonoverlapping(from, to, *written as usize);
    }
    DT_SUCCESS
}

/// The default filter passes only polygons that have a flag.
unsafe extern "C" fn make_walkable(
    _: *mut c_void,
    params: *mut dtNavMeshCreateParams,
    _: *mut u8,
    flags: *mut u16,
) {
    unsafe { std::slice::from_raw_parts_mut(flags, (*params).polyCount as usize).fill(1) };
}
