#include <stdio.h>
#include <stdlib.h>
#include <wits.h>

static void check(WitsStatus status) {
    if (status != WITS_OK) { fprintf(stderr, "%s\n", wits_last_error()); exit(1); }
}

int main(void) {
    WitsBrain *brain;
    WitsWorld *world;
    check(wits_brain_load("guard.yaml", &brain));
    check(wits_world_new(NULL, &world));
    check(wits_world_add_brain(world, brain));
    wits_brain_free(brain);
    WitsSpawn spawn = {.size = sizeof spawn, .brain = "guard"};
    WitsPose guard = {0};
    check(wits_world_spawn(world, &spawn, &guard.id));

    for (int frame = 1; frame <= 120; frame++) {
        WitsOutput out = {.size = sizeof out};
        check(wits_world_advance(world, 1.0f / 60, NULL));
        check(wits_world_output(world, &out));
        for (size_t i = 0; i < out.request_count; i++) /* Now, or when the animation ends. */
            check(wits_world_complete(world, out.requests[i].ticket, 1, NULL));
        guard.position.x += out.steering[0].velocity.x / 60;
        guard.position.z += out.steering[0].velocity.z / 60;
        guard.facing = out.steering[0].facing;
        check(wits_world_set_poses(world, &guard, 1));
        if (frame % 60 == 0) printf("x = %.0f\n", guard.position.x);
    }
    wits_world_free(world);
}
