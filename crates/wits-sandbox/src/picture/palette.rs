//! The colors of every picture: a dark, muted level under bright characters. A GIF shows these and
//! their translucent tints best.
#![allow(missing_docs)]

use wits::Material;

use super::Color;

/// Around the level, and behind text.
pub const BACKGROUND: Color = Color::hex(0x12161d);
pub const GROUND: Color = Color::hex(0x252c37);
pub const WALL: Color = Color::hex(0x66738a);
pub const BUSH: Color = Color::hex(0x3a7350);
pub const MUD: Color = Color::hex(0x4d4032);
pub const WATER: Color = Color::hex(0x244d73);
/// Ground that costs less than 1.
pub const ROAD: Color = Color::hex(0x3d4350);
/// A wall that has a height, and that a flyer may pass over.
pub const LOW_WALL: Color = Color::hex(0x454f60);
pub const LADDER: Color = Color::hex(0x8a7248);
pub const PLATFORM: Color = Color::hex(0x7d8a66);

pub const TEXT: Color = Color::hex(0xeef2f7);
pub const GRAY: Color = Color::hex(0x9aa6b8);
pub const BLUE: Color = Color::hex(0x5aa9ff);
pub const CYAN: Color = Color::hex(0x4fdcdc);
pub const GREEN: Color = Color::hex(0x7bdc78);
pub const YELLOW: Color = Color::hex(0xffdc5e);
pub const ORANGE: Color = Color::hex(0xff9d42);
pub const RED: Color = Color::hex(0xff5f5f);
pub const PINK: Color = Color::hex(0xff8fc8);
pub const PURPLE: Color = Color::hex(0xb493ff);

/// Colors that are easy to tell apart, neighbors most of all.
pub const SERIES: [Color; 8] = [BLUE, YELLOW, RED, PURPLE, GREEN, ORANGE, CYAN, PINK];

/// The color of the `index`th state, faction or class; they repeat after [`SERIES`].
pub fn series(index: usize) -> Color {
    SERIES[index % SERIES.len()]
}

/// The color of a material's cells, which follows from what the material does.
pub fn material(material: &Material) -> Color {
    match material {
        Material { solid: true, height: Some(height), .. } if *height > 0.0 => LOW_WALL,
        Material { solid: false, name, .. } if name == "ladder" => LADDER,
        Material { solid: false, name, .. } if name == "platform" => PLATFORM,
        Material { solid: true, sight, .. } if *sight < 0.5 => WALL,
        Material { solid: true, .. } => WATER,
        Material { sight, .. } if *sight < 1.0 => BUSH,
        Material { cost, .. } if *cost > 1.0 => MUD,
        Material { cost, .. } if *cost < 1.0 => ROAD,
        _ => GROUND,
    }
}
