//! The shop's rules: what each action does. All the deciding is in the brain files.

use wits::{Error, Request, World};

pub struct Shop {
    pub world: World,
    /// The coins in the till.
    pub coins: u32,
}

impl Shop {
    /// Plays for some seconds, a frame at a time.
    pub fn play(&mut self, seconds: u32) -> Result<(), Error> {
        let frame = 1.0 / 60.0;
        for _ in 0..seconds * 60 {
            self.world.advance(frame)?;
            for wish in self.world.steering().collect::<Vec<_>>() {
                let Some(body) = self.world.body(wish.agent) else { continue };
                let position = body.position + wish.velocity * frame;
                self.world.set_pose(wish.agent, position, wish.facing)?;
            }
            // A copy, as answering changes the world.
            let output = self.world.output().clone();
            for cue in output.cues().iter().filter_map(|cue| self.world.word(cue.name)) {
                println!("{:4.1}s  cue: {cue}", self.world.time());
            }
            for request in output.requests() {
                let succeeded = self.carry_out(request)?;
                self.world.complete(request.ticket, succeeded);
            }
        }
        Ok(())
    }

    /// Does what an agent asked for, prints it, and says whether it could be done.
    fn carry_out(&mut self, request: Request) -> Result<bool, Error> {
        let (world, agent) = (&mut self.world, request.ticket.agent());
        let name = world.label(agent).unwrap_or("someone").to_owned();
        let deed = match world.word(request.action) {
            Some("pay") => {
                self.coins += request.args.get("coins").number().unwrap_or(0.0) as u32;
                "pays"
            }
            Some("leave") => {
                world.despawn(agent)?;
                "leaves"
            }
            Some("steal") => {
                world.set(agent, "loot", std::mem::take(&mut self.coins))?;
                "robs the till"
            }
            Some("grab") => {
                let thief = request.args.get("target").entity().unwrap_or_default();
                // He may have left on this very tick.
                let Ok(loot) = world.get(thief, "loot") else { return Ok(false) };
                self.coins += loot.number().unwrap_or(0.0) as u32;
                world.despawn(thief)?;
                "throws the thief out"
            }
            _ => return Ok(false),
        };
        println!("{:4.1}s  {name} {deed} (till: {})", world.time(), self.coins);
        Ok(true)
    }
}
