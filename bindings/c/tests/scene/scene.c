/* The scripted scene of scene.rs, on the C API. Run it in bindings/. */

#include <inttypes.h>

#include "../check.h"

static const char *word(const WitsWorld *world, WitsName name) {
    static char text[32];
    OK(wits_world_word(world, name, text, sizeof text, NULL));
    return text;
}

int main(void) {
    const WitsVec3 round[] = {{1.5f, 0, 1.5f}, {11.5f, 0, 1.5f}};
    const WitsVec3 cover = {6.5f, 0, 4.5f}, open = {3.5f, 0, 1.5f};
    WitsWorld *world;
    WitsLevel *level;
    WitsBrain *brain;
    OK(wits_world_new(NULL, &world));
    OK(wits_world_set_tracing(world, 1));
    OK(wits_level_load("c/tests/scene/yard.txt", NULL, &level));
    OK(wits_world_set_level(world, level));
    wits_level_free(level);
    OK(wits_brain_load("guard.yaml", &brain));
    OK(wits_world_add_brain(world, brain));
    wits_brain_free(brain);
    OK(wits_world_set_route(world, "round", round, 2));

    const WitsNamedValue route = {"route", wits_value_name(wits_name("round"))};
    const WitsSpawn ann = {.size = sizeof ann, .brain = "guard", .label = "ann", .faction = "watch",
                           .position = round[0], .values = &route, .value_count = 1};
    const WitsSpawn pat = {.size = sizeof pat, .sort = WITS_SPAWN_CHARACTER, .kind = "player",
                           .label = "pat", .faction = "thieves", .position = cover};
    WitsPose pose = {.position = round[0]};
    WitsEntityId player;
    OK(wits_world_spawn(world, &ann, &pose.id));
    OK(wits_world_spawn(world, &pat, &player));
    OK(wits_world_set_param(world, "guard", "pause", wits_value_number(0.25)));

    WitsTicket busy = {0, 0};
    int due = -1;
    for (int tick = 0; tick < 600; tick++) {
        if (tick == 100) OK(wits_world_noise(world, player, cover, 3));
        if (tick == 200) OK(wits_world_set(world, pose.id, "health", wits_value_number(50)));
        if (tick == 300) OK(wits_world_teleport(world, player, open));
        if (tick == 460) OK(wits_world_teleport(world, player, cover));
        if (tick == due) OK(wits_world_complete(world, busy, 1, NULL));
        OK(wits_world_step(world));

        WitsBuffer trace;
        OK(wits_world_trace(world, &trace));
        fputs(trace.data, stdout);
        wits_buffer_free(&trace);
        WitsOutput out = {.size = sizeof out};
        OK(wits_world_output(world, &out));
        for (size_t i = 0; i < out.cancel_count; i++) {
            const WitsTicket ticket = out.cancels[i].ticket;
            const int is_ours = ticket.agent == busy.agent && ticket.number == busy.number;
            printf("stop %s ours=%d\n", word(world, out.cancels[i].action), is_ours);
            due = -1;
        }
        for (size_t i = 0; i < out.request_count; i++) {
            const WitsRequest *request = &out.requests[i];
            printf("start %s at_player=%d damage=%g\n", word(world, request->action),
                   wits_request_arg(request, "target").entity == player,
                   wits_request_arg(request, "damage").number);
            busy = request->ticket;
            due = tick + 30;
        }
        for (size_t i = 0; i < out.cue_count; i++) printf("play %s\n", word(world, out.cues[i].name));
        CHECK(out.steering_count == 1);
        pose.position.x += out.steering[0].velocity.x * (1.0f / 60);
        pose.position.z += out.steering[0].velocity.z * (1.0f / 60);
        pose.facing = out.steering[0].facing;
        OK(wits_world_set_poses(world, &pose, 1));
        if (tick % 60 == 0) {
            printf("tick %d cell %d %d\n", tick, (int)pose.position.x, (int)pose.position.z);
        }
    }
    uint64_t hash;
    OK(wits_world_state_hash(world, &hash));
    printf("hash %016" PRIx64 "\n", hash);
    wits_world_free(world);
    return 0;
}
