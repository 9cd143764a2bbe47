/* Levels, navmeshes, links, and paths that the game finds. */

#include "api.h"

static const char *const walker =
    "{ wits: 1, brain: walker, memory: { why: name }, actions: { knock: {} }, body: { speed: 6 },"
    "  behavior: { sequence: [ { move_to: { to: [4.5, 0.5], range: 0.05, reason: why } },"
    "                          { action: knock } ] } }";

static int failed_with(const WitsWorld *world, WitsEntityId id, const char *reason) {
    WitsValue why;
    OK(wits_world_get(world, id, "why", &why));
    return why.name == wits_name(reason);
}

/* Runs the walker to its goal, and gives the farthest that it went along z. */
static float detour(WitsWorld *world, WitsEntityId id) {
    float farthest = 0;
    for (int tick = 0; tick < 60 && run(world, 1).request_count == 0; tick++) {
        if (position_of(world, id).z > farthest) farthest = position_of(world, id).z;
    }
    CHECK(is_near(position_of(world, id), 4.5f, 0.5f));
    return farthest;
}

static WitsWorld *walled_world(void) {
    const uint8_t cells[] = {0, 0, 1, 0, 0, /**/ 0, 0, 1, 0, 0, /**/ 0, 0, 0, 0, 0};
    WitsWorld *world = new_world((WitsSettings){.tick_rate = 20}, walker);
    WitsLevel *level;
    OK(wits_level_new(5, 3, &level));
    REFUSED(wits_level_set_cells(level, cells, 14), ARGUMENT, "5 x 3");
    REFUSED(wits_level_set_cells(level, (uint8_t[15]){[14] = 3}, 15), ARGUMENT, "cells[14]");
    REFUSED(wits_level_set(level, 5, 0, WITS_MATERIAL_WALL), ARGUMENT, "outside");
    OK(wits_level_set_cells(level, cells, 15));
    const WitsMaterial door = {.size = sizeof door, .name = "door", .is_solid = 1};
    OK(wits_level_define(level, &door, NULL));
    OK(wits_world_set_level(world, level));
    wits_level_free(level);
    return world;
}

static void agents_walk_round_walls_on_the_grid_and_on_its_mesh(void) {
    WitsWorld *world = walled_world();
    CHECK(detour(world, add_agent(world, "walker", at(0.5f, 0.5f))) > 2);
    wits_world_free(world);
    world = walled_world();
    OK(wits_world_build_navmesh(world, 0.3f));
    CHECK(detour(world, add_agent(world, "walker", at(0.5f, 0.5f))) > 2);
    wits_world_free(world);
}

static void wits_moves_bodies_for_a_game_without_physics(void) {
    WitsWorld *world = walled_world();
    const WitsEntityId id = add_agent(world, "walker", at(0.5f, 2.5f));
    for (int tick = 0; tick < 25; tick++) {
        OK(wits_world_step(world));
        OK(wits_world_move_bodies(world, 1.0f / 20));
    }
    CHECK(is_near(position_of(world, id), 4.5f, 0.5f));
    OK(wits_world_move_body(world, id, at(-3, 0), at(0, 0)));
    CHECK(is_near(position_of(world, id), 3.3f, 0.5f));
    REFUSED(wits_world_move_bodies(world, -1), ARGUMENT, "0 or more");
    wits_world_free(world);
}

static void a_search_waits_for_its_budget(void) {
    WitsWorld *world = walled_world();
    const WitsEntityId id = add_agent(world, "walker", at(0.5f, 0.5f));
    WitsSteering steering;
    OK(wits_world_set_path_budget(world, 1));
    run(world, 1);
    OK(wits_world_steering_of(world, id, &steering));
    CHECK(steering.agent == id && is_near(steering.velocity, 0, 0));
    OK(wits_world_set_path_budget(world, 1000));
    run(world, 1);
    OK(wits_world_steering_of(world, id, &steering));
    CHECK(!is_near(steering.velocity, 0, 0));
    wits_world_free(world);
}

static void a_shut_door_leaves_only_a_link(void) {
    WitsWorld *world = walled_world();
    WitsLevel *level;
    WitsMaterialId door;
    OK(wits_world_level(world, &level));
    OK(wits_level_find(level, "door", &door));
    wits_level_free(level);
    REFUSED(wits_world_set_cell(world, 2, 2, door + 1), ARGUMENT, "no material 4");
    OK(wits_world_set_cell(world, 2, 2, door));
    const WitsEntityId id = add_agent(world, "walker", at(0.5f, 0.5f));
    run(world, 3);
    CHECK(failed_with(world, id, "unreachable"));

    OK(wits_world_add_link(world, 7, "vault", at(1.5f, 0.5f), at(3.5f, 0.5f), 1));
    WitsBool is_there;
    OK(wits_world_set_link_capacity(world, 7, 1, &is_there));
    CHECK(is_there);
    OK(wits_world_set_link_locked(world, 7, 1, NULL));
    CHECK(run(world, 10).request_count == 0 && failed_with(world, id, "unreachable"));
    OK(wits_world_set_link_locked(world, 7, 0, NULL));
    run(world, 2);
    WitsWaypoint path[8];
    size_t count, links = 0;
    OK(wits_world_path(world, id, path, 8, &count));
    for (size_t i = 0; i < count; i++) links += path[i].has_link && path[i].link == 7;
    CHECK(links == 1);
    const WitsRequest request = next_request(world);
    CHECK(request.action == wits_name("vault") && is_near(wits_request_arg(&request, "to").position, 3.5f, 0.5f));
    WitsBool was_there;
    OK(wits_world_remove_link(world, 7, &was_there));
    CHECK(was_there);
    wits_world_free(world);
}

static void the_game_answers_paths(void) {
    WitsWorld *world = new_world((WitsSettings){.tick_rate = 20, .paths = WITS_ANSWERER_GAME}, walker);
    const WitsEntityId id = add_agent(world, "walker", at(0.5f, 0.5f));
    WitsBool was_wanted;
    WitsOutput out = run(world, 1);
    CHECK(out.path_request_count == 1);
    const WitsPathRequest first = out.path_requests[0];
    CHECK(first.ticket.agent == id && is_near(first.to, 4.5f, 0.5f) && first.radius == 0.3f);
    CHECK(first.range == 0.05f);
    OK(wits_world_refuse_path(world, first.ticket, WITS_PATH_GOAL_BLOCKED, &was_wanted));
    out = run(world, 1);
    CHECK(was_wanted && failed_with(world, id, "goal_blocked"));

    if (out.path_request_count == 0) out = run(world, 1);
    CHECK(out.path_request_count == 1);
    const WitsVec3 corners[] = {first.from, {2.5f, 0, 4}, first.to};
    OK(wits_world_answer_path(world, first.ticket, corners, 3, &was_wanted));
    CHECK(!was_wanted);
    OK(wits_world_answer_path(world, out.path_requests[0].ticket, corners, 3, &was_wanted));
    CHECK(was_wanted && detour(world, id) > 3);
    wits_world_free(world);
}

static void agents_keep_to_the_games_mesh(void) {
    /* A U that opens toward -z. */
    const WitsVec3 vertices[] = {{0, 0, 0}, {1, 0, 0}, {1, 0, 2}, {0, 0, 3},
                                 {4, 0, 2}, {5, 0, 3}, {5, 0, 0}, {4, 0, 0}};
    const uint32_t indices[] = {0, 1, 2, 3, /**/ 3, 2, 4, 5, /**/ 5, 4, 7, 6};
    WitsNavMesh *mesh;
    REFUSED(wits_navmesh_new(vertices, 8, indices, 12, (uint32_t[]){4, 4}, 2, &mesh), ARGUMENT, "add up");
    REFUSED(wits_navmesh_new(vertices, 8, indices, 12, (uint32_t[]){4, 9}, 2, &mesh), ARGUMENT, "add up");
    REFUSED(wits_navmesh_new(vertices, 8, indices, 4, NULL, 0, &mesh), ARGUMENT, "multiple of 3");
    REFUSED(wits_navmesh_new(vertices, 2, indices, 3, NULL, 0, &mesh), ARGUMENT, "vertex 2");
    OK(wits_navmesh_new(vertices, 8, indices, 12, (uint32_t[]){4, 4, 4}, 3, &mesh));
    WitsWorld *world = new_world((WitsSettings){.tick_rate = 20}, walker);
    OK(wits_world_set_navmesh(world, mesh, 0.3f));
    wits_navmesh_free(mesh);
    CHECK(detour(world, add_agent(world, "walker", at(0.5f, 0.5f))) > 1.9f);
    OK(wits_world_remove_navmesh(world));
    CHECK(detour(world, add_agent(world, "walker", at(0.5f, 0.5f))) < 1);
    wits_world_free(world);
}

static void a_marked_area_is_walked_round(void) {
    const WitsVec3 vertices[] = {{0, 0, 0}, {5, 0, 0}, {5, 0, 4}, {0, 0, 4}};
    const WitsVec3 outline[] = {{2, 0, -1}, {3, 0, -1}, {3, 0, 2}, {2, 0, 2}};
    const WitsMaterial mud = {.size = sizeof mud, .name = "mud", .cost = 9};
    WitsNavMesh *mesh, *marked;
    OK(wits_navmesh_new(vertices, 4, (uint32_t[]){0, 1, 2, 3}, 4, (uint32_t[]){4}, 1, &mesh));
    OK(wits_navmesh_mark(mesh, outline, 4, -1, 1, &mud, &marked));
    WitsWorld *world = new_world((WitsSettings){.tick_rate = 20}, walker);
    OK(wits_world_set_navmesh(world, marked, 0.3f));
    wits_navmesh_free(mesh);
    wits_navmesh_free(marked);
    CHECK(detour(world, add_agent(world, "walker", at(0.5f, 0.5f))) > 1.9f);
    wits_world_free(world);
}

static void triangles_stop_sight(void) {
    const char *const lookout = "{ wits: 1, brain: lookout, actions: { wave: {} },"
                                "  behavior: { sequence: [ { condition: count(visible.all) > 0 }, { action: wave } ] } }";
    const WitsVec3 wall[] = {{2, -1, -9}, {2, 9, 0}, {2, -1, 9}};
    WitsWorld *world = new_world((WitsSettings){.tick_rate = 20}, lookout);
    REFUSED(wits_world_set_geometry(world, wall, 2, (uint32_t[]){0, 1, 2}, 3), ARGUMENT, "triangle 0");
    OK(wits_world_set_geometry(world, wall, 3, (uint32_t[]){0, 1, 2}, 3));
    add_agent(world, "lookout", at(0, 0));
    add_agent(world, "lookout", at(4, 0));
    CHECK(run(world, 1).request_count == 0);
    OK(wits_world_set_geometry(world, NULL, 0, NULL, 0));
    CHECK(run(world, 1).request_count == 2);
    wits_world_free(world);
}

static void a_mesh_is_built_from_triangles(void) {
    const WitsVec3 vertices[] = {{0, 2, 0}, {0, 2, 4}, {4, 2, 0}, {4, 2, 4}};
    const WitsMeshSettings settings = {.size = sizeof settings, .radius = 0.4f};
    WitsNavMesh *mesh;
    WitsBool is_on_mesh;
    float height;
    OK(wits_navmesh_from_triangles(vertices, 4, (uint32_t[]){0, 1, 2, 2, 1, 3}, 6, &settings, &mesh));
    OK(wits_navmesh_height_at(mesh, at(2, 2), &height, &is_on_mesh));
    CHECK(is_on_mesh && height > 1.8f && height < 2.3f);
    OK(wits_navmesh_height_at(mesh, at(0.1f, 2), &height, &is_on_mesh));
    CHECK(!is_on_mesh);
    wits_navmesh_free(mesh);
}

static WitsObject object_named(const WitsLevel *level, const char *name) {
    WitsObject object = {.size = sizeof object};
    size_t index = 0;
    do OK(wits_level_object(level, index++, &object));
    while (strcmp(object.name, name) != 0);
    return object;
}

static void levels_and_their_objects_come_from_editors_and_from_memory(void) {
    const WitsMaterialRule reeds = {"reeds", "bush"};
    const WitsLevelOptions options = {.size = sizeof options, .classes = &reeds, .class_count = 1};
    WitsLevel *level;
    WitsMaterialId material;
    uint32_t width, depth;
    OK(wits_level_load("../crates/wits-levels/tests/it/samples/keep.tmx", &options, &level));
    OK(wits_level_size(level, &width, &depth));
    OK(wits_level_get(level, 2, 2, &material));
    CHECK(width == 6 && depth == 4 && material == WITS_MATERIAL_BUSH);
    WitsObject object = object_named(level, "ann");
    CHECK(strcmp(object.class_name, "guard") == 0 && is_near(object.position, 1.5f, 2.5f));
    CHECK(strcmp(object.properties[0].name, "vision") == 0 && object.properties[0].value.number == 0.9);
    CHECK(strcmp(object.properties[object.property_count - 1].text, "say \"halt\"") == 0);
    object = object_named(level, "beat");
    CHECK(object.point_count == 3 && is_near(object.points[2], 2.5f, 2.5f) && !object.is_closed);
    REFUSED(wits_level_object(level, 99, &object), ARGUMENT, "`index` is 99");
    wits_level_free(level);

    OK(wits_level_load("../crates/wits-levels/tests/it/samples/camp.ldtk", NULL, &level));
    object = object_named(level, "bo");
    CHECK(is_near(object.properties[object.property_count - 2].value.position, 1, 1));
    CHECK(is_near(object.properties[object.property_count - 1].value.position, 3, 1));
    wits_level_free(level);

    const char *text = "###\n#P#\n###\nlegend:\nP = object player";
    const WitsFile file = {"cell.txt", text, strlen(text)};
    size_t count;
    REFUSED(wits_level_load_from("hall.txt", NULL, &file, 1, &level), FILE, "hall.txt");
    OK(wits_level_load_from("cell.txt", NULL, &file, 1, &level));
    OK(wits_level_object_count(level, &count));
    CHECK(count == 1);
    wits_level_free(level);
}

/* Whether a guard sees through a cell of this material, which the options put into the file. */
static int is_seen_through(WitsMaterial tar) {
    const WitsValueRule rule = {.value = 2, .material = "tar"};
    WitsLevelOptions options = {.size = sizeof options, .values = &rule, .value_count = 1};
    WitsWorld *world = new_world(DEFAULTS, NULL);
    WitsLevel *level;
    WitsActivity activity;
    char state[16];
    tar.size = sizeof tar;
    tar.name = "tar";
    options.materials = &tar;
    options.material_count = 1;
    OK(wits_level_load("../crates/wits-levels/tests/it/samples/camp.ldtk", &options, &level));
    OK(wits_world_set_level(world, level));
    tar.reserved = 1;
    REFUSED(wits_level_define(level, &tar, NULL), ARGUMENT, "`reserved`");
    wits_level_free(level);
    const WitsEntityId id = add_agent(world, "guard", at(0.5f, 1.5f));
    add_player(world, at(3.5f, 1.5f));
    run(world, 3);
    OK(wits_world_activity(world, id, &activity));
    OK(wits_world_word(world, activity.name, state, sizeof state, NULL));
    wits_world_free(world);
    return strcmp(state, "alert") == 0;
}

static void a_material_is_clear_unless_it_asks_for_zero(void) {
    CHECK(is_seen_through((WitsMaterial){.cost = 3}));
    CHECK(!is_seen_through((WitsMaterial){.sight = WITS_ZERO}));
}

void test_movement(void) {
    a_material_is_clear_unless_it_asks_for_zero();
    agents_walk_round_walls_on_the_grid_and_on_its_mesh();
    wits_moves_bodies_for_a_game_without_physics();
    a_search_waits_for_its_budget();
    a_shut_door_leaves_only_a_link();
    the_game_answers_paths();
    agents_keep_to_the_games_mesh();
    a_marked_area_is_walked_round();
    triangles_stop_sight();
    a_mesh_is_built_from_triangles();
    levels_and_their_objects_come_from_editors_and_from_memory();
}
