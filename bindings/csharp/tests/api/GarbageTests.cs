// A busy frame allocates nothing on the collected heap.

using System;
using System.Collections.Generic;
using Wits;
using static Harness;

static class GarbageTests
{
    public static void ASteadyFrameMakesNoGarbage()
    {
        using (World world = NewWorld(new Settings { Rays = Answerer.Game, Paths = Answerer.Game }))
        using (Key health = world.Key("guard", "health"))
        using (var snapshot = new Snapshot())
        {
            var guards = new EntityId[8];
            for (int i = 0; i < guards.Length; i++)
                guards[i] = world.AddGuard();
            EntityId player = world.AddPlayer(At(2, 0));
            var poses = new EntityPose[guards.Length];
            var corners = new Vec3[1];
            var contacts = new List<Contact>();
            var activities = new List<Activity>();
            int attacks = 0, cancels = 0, rays = 0, paths = 0, cues = 0, damage = 0;

            Action<int> frame = number =>
            {
                world.Advance(1f / 60);
                Output output = world.Output;
                foreach (Cancel cancel in output.Cancels)
                    cancels += cancel.Ticket.Agent == EntityId.None ? 0 : 1;
                foreach (Request request in output.Requests)
                {
                    if (request.Arg("target") == player)
                        attacks++;
                    else
                        world.Complete(request.Ticket);
                }
                for (int i = 0; i < output.Rays.Count; i++, rays++)
                    world.AnswerRay(i, number % 60 < 5 ? 0 : 1);
                foreach (PathRequest request in output.PathRequests)
                {
                    corners[0] = request.To;
                    paths += world.AnswerPath(request.Ticket, corners) ? 1 : 0;
                }
                cues += output.Cues.Count;
                damage += output.Damage.Count;
                for (int i = 0; i < guards.Length; i++)
                {
                    Steering steering = output.Steering[i];
                    Vec3 position = number % 60 == 0 ? Vec3.Zero : world.Body(guards[i]).Position;
                    poses[i] = new EntityPose(guards[i], position + steering.Velocity * (1f / 60), At(1, 0));
                    world.Set(guards[i], health, world.Get(guards[i], "health"));
                    world.Perception(guards[i], contacts);
                    if (number % 60 == 50)
                        world.Send(guards[i], "stand_down");
                }
                world.SetPoses(poses, poses.Length);
                world.Activities(activities);
                world.Noise(player, At(2, 0), 1);
                world.AddEffect(player, "poison", 5, 1, 0.5f);
                world.SnapshotInto(snapshot);
            };

            for (int number = 0; number < 120; number++)
                frame(number);
            attacks = cancels = rays = paths = cues = damage = 0;
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int number = 120; number < 420; number++)
                frame(number);
            Equal(0L, GC.GetAllocatedBytesForCurrentThread() - before);

            Check(attacks > 0 && cancels > 0 && rays > 0 && paths > 0 && cues > 0 && damage > 0);
            // The meter does notice one small object.
            before = GC.GetAllocatedBytesForCurrentThread();
            world.Label(guards[0]);
            Check(GC.GetAllocatedBytesForCurrentThread() > before);
        }
    }
}
