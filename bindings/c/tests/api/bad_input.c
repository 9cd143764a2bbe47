/* What a careless caller passes gives an error that names it, and changes nothing. */

#include <math.h>

#include "api.h"

static void null_pointers_and_bad_text_are_refused(WitsWorld *world, WitsEntityId ann) {
    WitsValue value;
    WitsBrain *brain = (WitsBrain *)world;
    WitsBuffer buffer = {"stale", 5};
    REFUSED(wits_world_step(NULL), ARGUMENT, "`world` is null");
    REFUSED(wits_world_new(NULL, NULL), ARGUMENT, "`world` is null");
    REFUSED(wits_world_get(world, ann, NULL, &value), ARGUMENT, "`key` is null");
    REFUSED(wits_world_get(world, ann, "health", NULL), ARGUMENT, "`value` is null");
    REFUSED(wits_world_get(world, ann, "\xff", &value), ARGUMENT, "`key` is not UTF-8");
    REFUSED(wits_world_add_brain(world, NULL), ARGUMENT, "`brain` is null");
    REFUSED(wits_world_set_poses(world, NULL, 2), ARGUMENT, "`poses` is null");
    REFUSED(wits_world_set_route(world, "round", &value.position, SIZE_MAX), ARGUMENT, "cannot have");
    OK(wits_world_set_poses(world, NULL, 0));
    REFUSED(wits_brain_load(NULL, &brain), ARGUMENT, "`path` is null");
    CHECK(brain == NULL);
    REFUSED(wits_world_why(NULL, ann, &buffer), ARGUMENT, "`world` is null");
    CHECK(buffer.data == NULL && buffer.length == 0);
    CHECK(wits_name(NULL) == 0 && wits_name("") == 0 && wits_name("\xff") == 0);
    CHECK(wits_request_arg(NULL, "target").kind == WITS_VALUE_NONE);
    wits_buffer_free(&buffer);
    wits_buffer_free(NULL);
    wits_world_free(NULL);
}

static void wrong_numbers_and_names_are_refused(WitsWorld *world, WitsEntityId ann) {
    const WitsValue odd = {.kind = 99};
    const WitsPathTicket ticket = {ann, 0};
    WitsWorld *other;
    REFUSED(wits_world_set(world, ann, "health", odd), ARGUMENT, "99 is not a WITS_VALUE_");
    REFUSED(wits_world_set_relation(world, "a", "b", 4), ARGUMENT, "WITS_RELATION_");
    REFUSED(wits_world_refuse_path(world, ticket, 3, NULL), ARGUMENT, "WITS_PATH_");
    WitsSettings settings = {.size = sizeof settings, .rays = 2};
    REFUSED(wits_world_new(&settings, &other), ARGUMENT, "WITS_ANSWERER_");
    settings = (WitsSettings){.size = sizeof settings, .tick_rate = 65536};
    REFUSED(wits_world_new(&settings, &other), ARGUMENT, "`tick_rate`");
    settings = (WitsSettings){.size = sizeof settings, .avoidance_range = NAN};
    REFUSED(wits_world_new(&settings, &other), ARGUMENT, "`avoidance_range`");
    settings = (WitsSettings){.size = sizeof settings, .ray_budget = -1};
    REFUSED(wits_world_new(&settings, &other), ARGUMENT, "`ray_budget` cannot be -1");
    WitsSpawn spawn = {.size = sizeof spawn, .sort = 4};
    REFUSED(wits_world_spawn(world, &spawn, NULL), ARGUMENT, "WITS_SPAWN_");
    spawn = (WitsSpawn){.size = sizeof spawn, .sort = WITS_SPAWN_PROP, .brain = "guard"};
    REFUSED(wits_world_spawn(world, &spawn, NULL), ARGUMENT, "only an agent");
    spawn = (WitsSpawn){.size = sizeof spawn, .brain = "cook"};
    REFUSED(wits_world_spawn(world, &spawn, NULL), UNKNOWN, "`cook`");
    REFUSED(wits_world_teleport(world, ann, at(NAN, 0)), ARGUMENT, "finite");
    REFUSED(wits_world_advance(world, INFINITY, NULL), ARGUMENT, "finite");
    REFUSED(wits_world_set(world, ann, "helth", wits_value_number(1)), UNKNOWN, "`health`");
    REFUSED(wits_world_set(world, ann, "health", wits_value_bool(1)), WRONG_TYPE, "a number");
    REFUSED(wits_world_set_cell(world, 0, 0, WITS_MATERIAL_WALL), STATE, "no tile level");
}

static void short_buffers_say_what_they_need(const WitsWorld *world, WitsEntityId ann) {
    char text[5] = "xxxx";
    size_t size;
    REFUSED(wits_world_label(world, ann, NULL, 0, &size), SHORT_BUFFER, "needs it for 4");
    CHECK(size == 3);
    REFUSED(wits_world_label(world, ann, text, 3, NULL), SHORT_BUFFER, "room for 3");
    CHECK(memcmp(text, "\0xxx", 4) == 0);
    OK(wits_world_label(world, ann, text, 4, NULL));
    CHECK(strcmp(text, "ann") == 0);
    WitsEntityId ids[2] = {0, 77};
    REFUSED(wits_world_entities(world, ids, 1, &size), SHORT_BUFFER, "`ids`");
    CHECK(size == 2 && ids[0] == ann && ids[1] == 77);
    REFUSED(wits_world_entities(world, NULL, 2, &size), ARGUMENT, "`ids` is null");
}

static void a_dead_id_is_refused_and_the_rest_of_a_batch_goes_on(void) {
    WitsWorld *world = new_world(DEFAULTS, NULL);
    const WitsEntityId dead = add_agent(world, "guard", at(0, 0));
    OK(wits_world_despawn(world, dead));
    const WitsEntityId player = add_player(world, at(0, 0));
    WitsBody body = {.size = sizeof body};
    WitsBool exists;
    size_t count;
    OK(wits_world_exists(world, dead, &exists));
    CHECK(!exists && (uint32_t)dead == (uint32_t)player);
    REFUSED(wits_world_despawn(world, dead), DEAD, "despawned");
    REFUSED(wits_world_body(world, UINT64_MAX, &body), DEAD, "does not exist");
    REFUSED(wits_world_path(world, dead, NULL, 0, &count), DEAD, "does not exist");
    REFUSED(wits_world_stun(world, player, 1), NO_BRAIN, "no brain");
    const WitsPose poses[] = {{.id = dead}, {.id = player, .position = {4, 0, 5}}};
    REFUSED(wits_world_set_poses(world, poses, 2), DEAD, "poses[0]");
    CHECK(is_near(position_of(world, player), 4, 5));
    wits_world_free(world);
}

static void newer_structs_work_and_wrong_sizes_do_not(WitsWorld *world, WitsEntityId ann) {
    WitsWorld *other;
    struct { WitsSettings known; uint64_t added; } newer = {{.size = sizeof newer}, 0};
    OK(wits_world_new(&newer.known, &other));
    wits_world_free(other);
    newer.added = 1;
    REFUSED(wits_world_new(&newer.known, &other), ARGUMENT, "newer than this library");
    const uint32_t wrong_sizes[] = {0, 3, sizeof(WitsSettings *), 1u << 30};
    for (int i = 0; i < 4; i++) {
        newer.known.size = wrong_sizes[i];
        REFUSED(wits_world_new(&newer.known, &other), ARGUMENT, "`settings->size`");
    }

    struct { WitsBody known; uint64_t added; } body = {{.size = sizeof body}, 7};
    OK(wits_world_body(world, ann, &body.known));
    CHECK(body.known.size == sizeof body && body.known.is_agent && body.added == 0);
    body.known.size = offsetof(WitsBody, is_object);
    REFUSED(wits_world_body(world, ann, &body.known), ARGUMENT, "`body->size`");

    const WitsLod lods[2] = {{.size = sizeof(WitsLod)}};
    REFUSED(wits_world_set_lod_bands(world, (float[]){5, 9}, lods, 2), ARGUMENT, "`lods[1].size`");
}

void test_bad_input(void) {
    WitsWorld *world = new_world(DEFAULTS, NULL);
    const WitsEntityId ann = add_agent(world, "guard", at(2, 3));
    add_player(world, at(50, 0));
    const uint64_t before = hash_of(world);
    null_pointers_and_bad_text_are_refused(world, ann);
    wrong_numbers_and_names_are_refused(world, ann);
    short_buffers_say_what_they_need(world, ann);
    newer_structs_work_and_wrong_sizes_do_not(world, ann);
    CHECK(hash_of(world) == before);
    wits_world_free(world);
    a_dead_id_is_refused_and_the_rest_of_a_batch_goes_on();
}
