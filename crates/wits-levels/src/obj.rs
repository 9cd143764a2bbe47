//! Reads the triangles of a Wavefront OBJ file.

use std::path::Path;

use earcut::Earcut;
use wits::Vec3;

use crate::mesh::coordinate;
use crate::{Error, Model, files};

const MAX_FACE_CORNERS: usize = 1024;
const MAX_TRIANGLES: usize = wits::sense::Geometry::MAX_TRIANGLES;

/// Statements of the format that add nothing solid.
const IGNORED: &str = "vt vn vp p l o g s mg usemtl mtllib usemap maplib lod bevel c_interp \
    d_interp shadow_obj trace_obj ctech stech cstype deg bmat step curv curv2 parm trim hole scrv \
    sp end con";

/// Reads an OBJ file. Faces may be concave. Materials, normals and groups are ignored.
pub fn load_obj(path: impl AsRef<Path>) -> Result<Model, Error> {
    let path = path.as_ref();
    parse_obj(path, &files::lossy_text(path)?)
}

/// Reads the text of an OBJ file; `path` names it in errors.
///
/// ```
/// let text = "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nf 1 2 3 4\n";
/// assert_eq!(wits_levels::parse_obj("floor.obj", text)?.triangles.len(), 2);
/// # Ok::<(), wits_levels::Error>(())
/// ```
pub fn parse_obj(path: impl AsRef<Path>, text: &str) -> Result<Model, Error> {
    let path = path.as_ref();
    let mut model = Model::default();
    let mut statement = String::new();
    let mut rows = (1..).zip(text.lines().map(without_comment));
    while let Some((line, row)) = rows.next() {
        statement.clear();
        statement.push_str(row);
        while statement.ends_with('\\') {
            statement.pop();
            statement.extend([" ", rows.next().map_or("", |(_, row)| row)]);
        }
        model.add(&statement).map_err(|why| Error::at(path, line, why))?;
    }
    if model.triangles.is_empty() {
        return Err(Error::new(path, "the file has no faces (lines that start with `f`)"));
    }
    Ok(model)
}

fn without_comment(row: &str) -> &str {
    row.split_once('#').map_or(row, |(row, _)| row).trim()
}

impl Model {
    fn add(&mut self, statement: &str) -> Result<(), String> {
        let mut words = statement.split_whitespace();
        match words.next() {
            Some("v") => {
                // A weight or a color may follow.
                let mut next = || coordinate(words.next().ok_or("a vertex needs x, y and z")?);
                self.vertices.push(Vec3::new(next()?, next()?, next()?));
            }
            Some("f") => {
                let corners = words.take(MAX_FACE_CORNERS + 1).map(|word| self.vertex_index(word));
                self.add_face(&corners.collect::<Result<Vec<_>, _>>()?)?;
            }
            Some("surf") => return Err("curved surfaces are not read; export polygons".into()),
            Some(word) if !IGNORED.split(' ').any(|ignored| ignored == word) => {
                return Err(format!("`{word}` is not an OBJ statement, such as `v` or `f`"));
            }
            _ => {}
        }
        Ok(())
    }

    /// The vertex in `3`, `3/1/2` or `-1//2`.
    fn vertex_index(&self, word: &str) -> Result<u32, String> {
        let count = self.vertices.len() as i64;
        let number = word.split_once('/').map_or(word, |(number, _)| number).parse::<i64>().ok();
        let index = number.map(|number| if number < 0 { count + number } else { number - 1 });
        index.filter(|index| (0..count).contains(index)).map(|index| index as u32).ok_or_else(
            || {
                format!(
                    "`{word}` is not one of the {count} vertices above this line, counted from 1"
                )
            },
        )
    }

    fn add_face(&mut self, corners: &[u32]) -> Result<(), String> {
        match *corners {
            [a, b, c] => self.triangles.push([a, b, c]),
            _ if (4..=MAX_FACE_CORNERS).contains(&corners.len()) => self.add_polygon(corners),
            _ => return Err(format!("a face needs from 3 to {MAX_FACE_CORNERS} vertices")),
        }
        if self.triangles.len() > MAX_TRIANGLES {
            return Err(format!("the model is over the limit of {MAX_TRIANGLES} triangles"));
        }
        Ok(())
    }

    /// Triangulates a face, projected along the largest axis of its normal.
    fn add_polygon(&mut self, corners: &[u32]) {
        let at = |corner: usize| self.vertices[corners[corner] as usize].as_dvec3();
        let normal_of = |a, b, c| (at(b) - at(a)).cross(at(c) - at(a));
        let normal: wits::glam::DVec3 = (2..corners.len()).map(|c| normal_of(0, c - 1, c)).sum();
        let axis = normal.abs().max_position();
        let outline = (0..corners.len()).map(|c| [at(c)[(axis + 1) % 3], at(c)[(axis + 2) % 3]]);
        let mut cut: Vec<usize> = Vec::new();
        Earcut::new().earcut(outline, &[], &mut cut);
        for &[a, b, c] in cut.as_chunks().0 {
            let wound = if normal_of(a, b, c).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] };
            self.triangles.push(wound.map(|corner| corners[corner]));
        }
    }
}
