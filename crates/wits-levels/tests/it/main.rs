//! The level readers' integration tests, in one binary because linking is slow.

mod collision;
mod corpus;
mod damaged;
mod gltf;
mod in_memory;
mod ladders;
mod ldtk;
mod mesh;
mod mesh_paths;
mod obj;
mod text_maps;
mod tiled;
