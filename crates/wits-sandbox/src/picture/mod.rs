//! Pictures of the ground plane: one [`Drawing`] serves PNG files, GIF files and the window.
//!
//! ```
//! use wits::{Level, Vec2};
//! use wits_sandbox::picture::{Drawing, View, palette, png};
//!
//! let level = Level::new(30, 20)?;
//! let mut drawing = Drawing::new();
//! drawing.level(&level);
//! drawing.circle(Vec2::new(4.5, 3.5), 0.4, palette::BLUE);
//! drawing.label(Vec2::new(4.5, 3.0), "ann", palette::TEXT);
//! let bytes = png(&drawing, &View::of_level(&level, 960))?;
//! assert!(bytes.starts_with(b"\x89PNG"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod animation;
mod canvas;
mod color;
mod color_key;
mod drawing;
mod floors;
mod frame;
mod groups;
mod influence;
mod lettering;
mod level_file;
mod look;
mod navigation;
mod overlays;
mod painter;
pub mod palette;
mod picks;
mod quantize;
mod shapes;
mod terrain;
mod view;

pub use animation::GifWriter;
pub use canvas::{level_pixels, png};
pub use color::Color;
pub use color_key::ColorKey;
pub use drawing::{Drawing, Pen};
pub use floors::Floor;
pub use frame::{backdrop, body, everyone, frame, overlays, world};
pub use level_file::{level_file, model_file};
pub use look::{Look, Overlays, Scope};
pub use navigation::{mesh_bounds, navmesh, walls};
pub use overlays::{Role, Style, path};
pub use painter::{LETTER_WIDTH, Painter};
pub use view::View;
