#include <stdio.h>
#include <stdlib.h>
#include <wits.h>

static void must(WitsStatus status) {
    if (status != WITS_OK) { fprintf(stderr, "%s\n", wits_last_error()); exit(1); }
}

int main(void) {
    WitsBrain *brain;
    WitsWorld *world;
    must(wits_brain_load("guard.yaml", &brain));
    must(wits_world_new(NULL, &world));
    must(wits_world_add_brain(world, brain));
    wits_brain_free(brain);
    WitsSpawn spawn = {.size = sizeof spawn, .brain = "guard"};
    WitsPose guard = {0};
    must(wits_world_spawn(world, &spawn, &guard.id));

    for (int frame = 1; frame <= 120; frame++) {
        WitsOutput out = {.size = sizeof out};
        must(wits_world_advance(world, 1.0f / 60, NULL));
        must(wits_world_output(world, &out));
        for (size_t i = 0; i < out.request_count; i++) /* Now, or when the animation ends. */
            must(wits_world_complete(world, out.requests[i].ticket, 1, NULL));
        guard.position.x += out.steering[0].velocity.x / 60;
        guard.position.z += out.steering[0].velocity.z / 60;
        guard.facing = out.steering[0].facing;
        must(wits_world_set_poses(world, &guard, 1));
        if (frame % 60 == 0) printf("x = %.0f\n", guard.position.x);
    }
    wits_world_free(world);
}
