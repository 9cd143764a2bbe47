//! Reads files through Godot, so that those packed in an exported game are found.

use std::io;
use std::path::Path;

use godot::classes::file_access::ModeFlags;
use godot::classes::{Engine, FileAccess};
use godot::prelude::*;

/// `res://`, `user://` or nothing. Wits joins paths as the system does, which would spoil a scheme.
pub struct Scheme(String);

/// A path's scheme, and the rest of it.
pub fn split(path: &str) -> (Scheme, String) {
    let path = resolve_uid(path).unwrap_or_else(|| path.into());
    let (scheme, rest) = path.split_at(path.find("://").map_or(0, |at| at + 3));
    (Scheme(scheme.into()), rest.into())
}

/// One spelling for each file, whether it is given by its id, with `..` or with no scheme.
pub fn canonical(path: &str) -> String {
    let path = GString::from(&resolve_uid(path).unwrap_or_else(|| path.into()));
    let scheme = if path.is_relative_path() { "res://" } else { "" };
    GString::from(&format!("{scheme}{path}")).simplify_path().to_string()
}

/// The editor stores a file that is also a resource by its id.
fn resolve_uid(path: &str) -> Option<String> {
    path.strip_prefix("uid://")?;
    let mut ids = Engine::singleton().get_singleton("ResourceUID")?;
    let id = [ids.call("text_to_id", &[path.to_variant()])];
    ids.call("has_id", &id).booleanize().then(|| ids.call("get_id_path", &id).to_string())
}

impl Scheme {
    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let path = path.to_string_lossy().replace('\\', "/");
        let path = match path.split_once(":/") {
            // A file of kinds keeps a scheme of its own, whose slashes a join may have merged.
            Some((own @ ("res" | "user"), rest)) => {
                format!("{own}://{}", rest.trim_start_matches('/'))
            }
            _ => format!("{}{path}", self.0),
        };
        let Some(mut file) = FileAccess::open(&path, ModeFlags::READ) else {
            return Err(io::Error::other(match FileAccess::file_exists(&path) {
                true => format!("cannot open it: {:?}", FileAccess::get_open_error()),
                false => "no such file; an exported game has only those in its filter of \
                    non-resource files"
                    .into(),
            }));
        };
        // One byte past the limit is enough for Wits to refuse it.
        let length = file.get_length().min(wits::format::MAX_FILE_BYTES + 1);
        Ok(file.get_buffer(length as i64).to_vec())
    }
}
