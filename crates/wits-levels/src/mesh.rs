//! Reads navmeshes from `.mesh` files of versions 2 and 3.

use std::ops::RangeInclusive;
use std::path::Path;

use wits::Vec3;
use wits::navigate::{MeshError, NavMesh};

use crate::{Error, files};

/// Reads a `.mesh` file. Its second coordinate becomes z, and the ground is at height 0.
pub fn load_mesh(path: impl AsRef<Path>) -> Result<NavMesh, Error> {
    let path = path.as_ref();
    parse_mesh(path, &files::lossy_text(path)?)
}

/// Reads the text of a `.mesh` file; `path` names it in errors.
///
/// ```
/// let text = "mesh\n3\n3 1\n0 0\n4 0\n0 4\n1 3  1 2 3  0 0 0\n";
/// assert_eq!(wits_levels::parse_mesh("yard.mesh", text)?.polygons().len(), 1);
/// # Ok::<(), wits_levels::Error>(())
/// ```
pub fn parse_mesh(path: impl AsRef<Path>, text: &str) -> Result<NavMesh, Error> {
    let path = path.as_ref();
    let words = (1..).zip(text.lines()).flat_map(|(line, row)| {
        let row = row.split_once("//").map_or(row, |(row, _)| row);
        let row = row.split_once('#').map_or(row, |(row, _)| row);
        row.split_whitespace().map(move |word| (line, word))
    });
    let mut reader = Reader { path, words, line: 1, version: 0 };
    let [vertex_count, face_count] = reader.header()?;
    let vertices: Vec<_> =
        (0..vertex_count).map(|_| reader.vertex(face_count)).collect::<Result<_, _>>()?;
    let (mut faces, mut corners_left) = (Vec::new(), NavMesh::MAX_CORNERS);
    for _ in 0..face_count {
        faces.push(reader.face(vertex_count, face_count, &mut corners_left)?);
    }
    if let Some((line, word)) = reader.words.next() {
        let counts = format!("{vertex_count} vertices and {face_count} polygons");
        return Err(Error::at(path, line, format!("`{word}` is left over after the {counts}")));
    }
    let walls = walls(path, &faces)?;
    faces.retain(|face| face.is_walkable);
    NavMesh::with_walls(&vertices, faces.iter().map(|face| &face.corners), &walls)
        .map_err(|error| locate_error(path, &faces, &error))
}

struct Face {
    line: usize,
    is_walkable: bool,
    corners: Vec<u32>,
    /// The face that can be entered over the edge that ends at each corner.
    neighbors: Vec<Option<u32>>,
}

impl Face {
    /// The edge that ends at each corner, with its lesser vertex first.
    fn edges(&self) -> impl Iterator<Item = [u32; 2]> + '_ {
        let starts = self.corners.iter().cycle().skip(self.corners.len() - 1);
        starts.zip(&self.corners).map(|(&from, &to)| [from.min(to), from.max(to)])
    }
}

/// Numbers are separated by any white space, so a record may take several lines.
struct Reader<'a, Words> {
    path: &'a Path,
    words: Words,
    /// The line of the last word read.
    line: usize,
    version: i64,
}

impl<'a, Words: Iterator<Item = (usize, &'a str)>> Reader<'a, Words> {
    /// The counts of vertices and polygons.
    fn header(&mut self) -> Result<[i64; 2], Error> {
        if !self.word("the word `mesh`")?.eq_ignore_ascii_case("mesh") {
            return Err(self.error("a navmesh file starts with the word `mesh`"));
        }
        self.version = self.integer("the version", 2..=3)?;
        let most = NavMesh::MAX_CORNERS as i64;
        let vertex_count = self.integer("the number of vertices", 0..=most)?;
        Ok([vertex_count, self.integer("the number of polygons", 0..=most / 3)?])
    }

    fn vertex(&mut self, face_count: i64) -> Result<Vec3, Error> {
        let position = Vec3::new(self.coordinate()?, 0.0, self.coordinate()?);
        if self.version == 2 {
            for _ in 0..self.integer("the number of polygons at a vertex", 0..=2 * face_count)? {
                self.integer("a polygon at a vertex", -1..=face_count - 1)?;
            }
        }
        Ok(position)
    }

    /// `corners_left` is how many more corners the mesh may have.
    fn face(
        &mut self,
        vertex_count: i64,
        face_count: i64,
        corners_left: &mut usize,
    ) -> Result<Face, Error> {
        let is_walkable =
            self.version == 2 || self.integer("a polygon's walkable flag", 0..=1)? == 1;
        let count = self.integer("a polygon's number of corners", 3..=vertex_count.max(3))?;
        let limit = NavMesh::MAX_CORNERS as u64;
        *corners_left = (corners_left.checked_sub(count as usize))
            .ok_or_else(|| self.error(MeshError::TooLarge { what: "polygon corners", limit }))?;
        let mut face = Face { line: self.line, is_walkable, corners: vec![], neighbors: vec![] };
        // Version 3 counts from 1, and negates a neighbor that is behind a wall.
        let (first, least_neighbor) = if self.version == 2 { (0, -1) } else { (1, -face_count) };
        for _ in 0..count {
            let vertex = self.integer("a polygon's vertex", first..=vertex_count - 1 + first)?;
            face.corners.push((vertex - first) as u32);
        }
        for _ in 0..count {
            let range = least_neighbor..=face_count - 1 + first;
            let neighbor = self.integer("a polygon's neighbor", range)?;
            face.neighbors.push(u32::try_from(neighbor - first).ok());
        }
        Ok(face)
    }

    fn word(&mut self, what: &str) -> Result<&'a str, Error> {
        let next = self.words.next();
        let (line, word) =
            next.ok_or_else(|| self.error(format!("the file ends before {what}")))?;
        self.line = line;
        Ok(word)
    }

    fn integer(&mut self, what: &str, range: RangeInclusive<i64>) -> Result<i64, Error> {
        let word = self.word(what)?;
        word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most) = range.into_inner();
            self.error(format!(
                "{what} must be a whole number from {least} to {most}, not `{word}`"
            ))
        })
    }

    fn coordinate(&mut self) -> Result<f32, Error> {
        let word = self.word("a vertex's coordinate")?;
        coordinate(word).map_err(|why| self.error(why))
    }

    fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::at(self.path, self.line, message)
    }
}

/// A number that a navmesh can take as a coordinate.
pub(crate) fn coordinate(word: &str) -> Result<f32, String> {
    let most = NavMesh::MAX_COORDINATE;
    word.parse().ok().filter(|number: &f32| number.abs() <= most).ok_or_else(|| {
        let hint = if word.contains(',') { "; write decimals with a point" } else { "" };
        format!("a coordinate must be a number from -{most} to {most}, not `{word}`{hint}")
    })
}

/// The edges that the file says cannot be crossed. Fails if a listed neighbor lacks the edge.
fn walls(path: &Path, faces: &[Face]) -> Result<Vec<[u32; 2]>, Error> {
    let owned = faces.iter().zip(0u32..).flat_map(|(face, at)| face.edges().map(move |e| (e, at)));
    let mut owners: Vec<_> = owned.collect();
    owners.sort_unstable();
    let mut walls = Vec::new();
    for face in faces.iter().filter(|face| face.is_walkable) {
        for (edge, neighbor) in face.edges().zip(&face.neighbors) {
            match *neighbor {
                None => walls.push(edge),
                Some(neighbor) if owners.binary_search(&(edge, neighbor)).is_ok() => {}
                Some(neighbor) => {
                    let other = faces[neighbor as usize].line;
                    let message = format!(
                        "the polygon on line {other} is listed as a neighbor over an edge that it \
                         does not have; each neighbor lies over the edge that ends at its corner"
                    );
                    return Err(Error::at(path, face.line, message));
                }
            }
        }
    }
    Ok(walls)
}

/// Replaces the polygon indices in an error with lines of the file.
fn locate_error(path: &Path, faces: &[Face], error: &MeshError) -> Error {
    match *error {
        MeshError::NotConvex { polygon } => {
            Error::at(path, faces[polygon].line, "this polygon is not convex")
        }
        MeshError::Overlap { polygon, other } => {
            let message = format!("this polygon overlaps the one on line {}", faces[other].line);
            Error::at(path, faces[polygon].line, message)
        }
        _ => Error::new(path, error),
    }
}
