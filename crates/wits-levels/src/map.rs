//! The result of loading a level file: cells and objects.

use wits::{Level, Vec2, Vec3, lift};

/// A loaded level file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Map {
    /// The cells.
    pub level: Level,
    /// Spawn points, routes, props and areas, in the order of the file.
    pub objects: Vec<Object>,
    /// The editor's tile coordinates of the level's corner. Zero, except for an infinite Tiled map
    /// that reaches left of or above its own origin.
    pub origin: Vec2,
}

impl Map {
    /// The first object with this name.
    pub fn object(&self, name: &str) -> Option<&Object> {
        self.objects.iter().find(|object| object.name == name)
    }

    /// Every object of a class, in any letter case.
    pub fn objects_of<'a>(&'a self, class: &str) -> impl Iterator<Item = &'a Object> + use<'a> {
        let class = class.to_lowercase();
        self.objects.iter().filter(move |object| object.class.to_lowercase() == class)
    }
}

/// Something placed on a level. Lengths are in tiles, and positions are on the ground plane.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// Its own name; may be empty.
    pub name: String,
    /// What kind of thing it is, such as `guard` or `route`; may be empty.
    pub class: String,
    /// Its center, or the first point of a route.
    pub position: Vec2,
    /// The `y` of that point in a 3D model, and 0 elsewhere.
    pub height: f32,
    /// Its extent along x and z before any rotation; zero for a point or a route.
    pub size: Vec2,
    /// The points of its route or outline, as positions on the level; none for a point.
    pub points: Vec<Vec2>,
    /// The `y` of each of those in a 3D model, and empty elsewhere.
    pub point_heights: Vec<f32>,
    /// Whether the last of `points` joins the first.
    pub closed: bool,
    /// The designer's values, in the order of the file.
    pub properties: Vec<(String, Property)>,
}

impl Object {
    /// The property with this name.
    pub fn property(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }

    /// Its position, with its height.
    pub fn place(&self) -> Vec3 {
        lift(self.position, self.height)
    }

    /// Its points, with their heights.
    pub fn places(&self) -> impl Iterator<Item = Vec3> {
        let heights = self.point_heights.iter().copied().chain(std::iter::repeat(0.0));
        self.points.iter().zip(heights).map(|(point, height)| lift(*point, height))
    }

    /// About how many bytes a copy takes.
    pub(crate) fn memory_size(&self) -> u64 {
        let own = size_of::<Self>() + self.name.len() + self.class.len();
        (own + size_of_val(&self.points[..])) as u64 + Property::memory_size_of(&self.properties)
    }
}

/// A value that a designer put on an object.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// True or false.
    Bool(bool),
    /// A finite number, whole or not.
    Number(f64),
    /// Text, a color, a file's path or a choice from a list.
    Text(String),
    /// A position on the level.
    Point(Vec2),
    /// Another object, by its index in [`Map::objects`].
    Object(usize),
    /// Several values.
    List(Vec<Property>),
}

impl Property {
    /// Its value as a flag. Editors make a new property text unless told otherwise, so `true`,
    /// `yes` and `1` count in any type and letter case, as do their opposites.
    #[doc(hidden)]
    pub fn flag(&self) -> Option<bool> {
        match self {
            Self::Bool(flag) => Some(*flag),
            Self::Number(0.0) => Some(false),
            Self::Number(1.0) => Some(true),
            Self::Text(text) => match text.trim().to_ascii_lowercase().as_str() {
                "true" | "yes" | "1" => Some(true),
                "false" | "no" | "0" => Some(false),
                _ => None,
            },
            _ => None,
        }
    }

    /// About how many bytes a copy of these properties takes.
    pub(crate) fn memory_size_of(properties: &[(String, Self)]) -> u64 {
        properties.iter().map(|(key, value)| (key.len() + value.memory_size()) as u64).sum()
    }

    fn memory_size(&self) -> usize {
        let held = match self {
            Self::Text(text) => text.len(),
            Self::List(items) => items.iter().map(Self::memory_size).sum(),
            _ => 0,
        };
        size_of::<(String, Self)>() + held
    }
}
