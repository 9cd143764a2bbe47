//! The option that has a picture show one floor of a 3D level.

use wits::navigate::NavMesh;
use wits_sandbox::picture::Floor;

use crate::failure::{Outcome, bail};

#[derive(Clone, Copy, clap::Args)]
pub struct FloorOption {
    /// Draws only this floor of a 3D level, counted from 1 for the lowest.
    #[arg(long = "floor", value_name = "N")]
    number: Option<usize>,
}

impl FloorOption {
    /// The floor that was asked for, if one was. `is_drawn` says whether there will be a picture.
    pub fn of(self, mesh: Option<&NavMesh>, is_drawn: bool) -> Outcome<Option<Floor>> {
        let Some(number) = self.number else { return Ok(None) };
        if !is_drawn {
            bail!("`--floor` says what a picture shows, and none was asked for; add `--png FILE`");
        }
        let Some(floors) = mesh.map(Floor::all_of) else {
            bail!("`--floor` needs a 3D level, such as a `.glb` or `.obj` file");
        };
        match floors.iter().find(|floor| floor.number == number) {
            Some(floor) => Ok(Some(*floor)),
            None => bail!("there is no floor {number}: the level's run from 1 to {}", floors.len()),
        }
    }
}
