using System;
using Wits;

static class Guard
{
    static void Main()
    {
        using (var world = new World())
        {
            using (Brain brain = Brain.Load("guard.yaml"))
                world.AddBrain(brain);
            EntityId guard = world.Spawn(Spawn.Agent("guard"));
            Vec3 position = Vec3.Zero;

            const float frameTime = 1f / 60;
            for (int frame = 1; frame <= 120; frame++)
            {
                world.Advance(frameTime);
                foreach (Request request in world.Output.Requests)
                    world.Complete(request.Ticket); // Now, or when the animation ends.
                Steering steering = world.SteeringOf(guard);
                position += steering.Velocity * frameTime;
                world.SetPose(guard, position, steering.Facing);
                if (frame % 60 == 0)
                    Console.WriteLine($"x = {position.X:0}");
            }
        }
    }
}
