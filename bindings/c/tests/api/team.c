/* Groups, the clock, lists, claims and influence. */

#include <math.h>

#include "api.h"

static WitsEntityId add_group(WitsWorld *world, const char *name, const char *brain) {
    const WitsSpawn spawn = {.size = sizeof spawn, .sort = WITS_SPAWN_GROUP, .label = name, .brain = brain};
    WitsEntityId id;
    OK(wits_world_spawn(world, &spawn, &id));
    return id;
}

static void members_join_take_roles_share_keys_and_leave(WitsWorld *world) {
    const WitsEntityId pack = add_group(world, "pack", NULL);
    const WitsEntityId ann = add_agent(world, "scout", at(0, 0)), bo = add_player(world, at(3, 0));
    WitsEntityId ids[4], found;
    size_t count;
    REFUSED(wits_world_set_role(world, ann, "leader"), STATE, "in no group");
    REFUSED(wits_world_join(world, ann, bo), ARGUMENT, "not a group");
    REFUSED(wits_world_members(world, bo, ids, 4, &count), ARGUMENT, "not a group");
    REFUSED(wits_world_join(world, pack, pack), STATE, "cannot join itself");
    const WitsSpawn twin = {.size = sizeof twin, .sort = WITS_SPAWN_GROUP, .label = "pack"};
    REFUSED(wits_world_spawn(world, &twin, NULL), STATE, "a group named `pack`");

    OK(wits_world_join(world, ann, pack));
    OK(wits_world_join(world, bo, pack));
    OK(wits_world_members(world, pack, ids, 4, &count));
    CHECK(count == 2 && ids[0] == ann && ids[1] == bo);
    OK(wits_world_leader(world, pack, &found));
    CHECK(found == ann);
    WitsName role;
    OK(wits_world_set_role(world, bo, "leader"));
    OK(wits_world_role(world, bo, &role));
    OK(wits_world_leader(world, pack, &found));
    CHECK(role == wits_name("leader") && found == bo);
    OK(wits_world_set_role(world, bo, NULL));
    OK(wits_world_role(world, bo, &role));
    CHECK(role == 0);

    WitsValue ammo;
    OK(wits_world_get(world, pack, "ammo", &ammo));
    CHECK(ammo.number == 30);
    OK(wits_world_set(world, pack, "ammo", wits_value_number(7)));
    OK(wits_world_get(world, pack, "ammo", &ammo));
    run(world, 2);
    OK(wits_world_shared_list(world, pack, "met", ids, 4, &count));
    CHECK(ammo.number == 7 && count == 1 && ids[0] == ann);

    WitsBool was_member;
    OK(wits_world_leave(world, ann, &was_member));
    OK(wits_world_group_of(world, ann, &found));
    CHECK(was_member && found == 0);
    OK(wits_world_groups(world, ids, 4, &count));
    CHECK(count == 1 && ids[0] == pack);
    OK(wits_world_entities(world, ids, 4, &count));
    CHECK(count == 2);
}

static void a_groups_brain_makes_a_request_that_outlasts_a_save(WitsWorld *world) {
    const WitsEntityId squad = add_group(world, "squad", "captain"), ann = add_agent(world, "scout", at(0, 0));
    const WitsNamedValue where = {"at", wits_value_position(at(4, 5))};
    OK(wits_world_join(world, ann, squad));
    OK(wits_world_send(world, squad, "alarm", &where, 1));
    const WitsRequest signal = next_request(world);
    CHECK(signal.ticket.agent == squad && wits_request_arg(&signal, "to").entity == ann);

    WitsBuffer save;
    WitsEntityId named, own;
    WitsBool was_open;
    OK(wits_world_save(world, NULL, 0, &save));
    OK(wits_world_despawn(world, squad));
    OK(wits_world_find_group(world, "squad", &named));
    CHECK(named == 0);
    OK(wits_world_load(world, save.data, save.length, NULL));
    OK(wits_world_find_group(world, "squad", &named));
    OK(wits_world_group_of(world, ann, &own));
    OK(wits_world_complete(world, signal.ticket, 1, &was_open));
    CHECK(named == squad && own == squad && was_open);
    wits_buffer_free(&save);
}

static void the_clock_runs_and_wakes_an_agent(WitsWorld *world) {
    double hours;
    add_agent(world, "scout", at(0, 0));
    REFUSED(wits_world_set_clock(world, -1, 24), ARGUMENT, "clock");
    OK(wits_world_set_clock(world, 21, 24));
    CHECK(next_request(world).action == wits_name("sleep"));
    OK(wits_world_clock(world, &hours));
    CHECK(hours >= 22 && hours < 22.1);
}

static void a_list_is_written_and_read(WitsWorld *world) {
    const WitsEntityId ann = add_agent(world, "scout", at(0, 0)), bo = add_player(world, at(3, 0));
    WitsEntityId ids[] = {bo, ann, bo};
    size_t count;
    REFUSED(wits_world_set_list(world, ann, "stall", ids, 3), WRONG_TYPE, "`list`");
    OK(wits_world_set_list(world, ann, "friends", ids, 3));
    CHECK(next_request(world).action == wits_name("wave"));
    OK(wits_world_list(world, ann, "friends", ids, 3, &count));
    CHECK(count == 2 && ids[0] == ann && ids[1] == bo);
}

static void a_line_forms_for_a_named_slot(WitsWorld *world) {
    const WitsEntityId stall = add_player(world, at(0, 3));
    WitsEntityId scouts[3], ids[3];
    size_t count;
    OK(wits_world_set_slots(world, stall, "tap", 2));
    for (int i = 0; i < 3; i++) {
        scouts[i] = add_agent(world, "scout", at((float)i, 0));
        OK(wits_world_set(world, scouts[i], "stall", wits_value_entity(stall)));
    }
    run(world, 3);
    OK(wits_world_holders(world, stall, ids, 3, &count));
    CHECK(count == 2 && ids[0] == scouts[0] && ids[1] == scouts[1]);
    OK(wits_world_line(world, stall, ids, 3, &count));
    CHECK(count == 1 && ids[0] == scouts[2]);
}

static float danger_at(const WitsWorld *world, float x) {
    float value;
    OK(wits_world_influence(world, "danger", at(x, 0.5f), &value));
    return value;
}

static void stamps_mark_a_layer_once_or_steadily(WitsWorld *world) {
    WitsStamp stamp = {.size = sizeof stamp, .radius = 4};
    REFUSED(wits_world_stamp(world, at(0, 0), &stamp), ARGUMENT, "`layer` is null");
    WitsLayer layer = {.size = sizeof layer, .combine = 2, .half_life = INFINITY};
    REFUSED(wits_world_define_layer(world, "danger", &layer), ARGUMENT, "WITS_COMBINE_");
    layer.combine = WITS_COMBINE_ADD;
    OK(wits_world_define_layer(world, "danger", &layer));
    stamp.layer = "danger";
    OK(wits_world_stamp(world, at(0.5f, 0.5f), &stamp));
    add_agent(world, "scout", at(0.5f, 0.5f));
    CHECK(next_request(world).action == wits_name("flee"));
    run(world, 30);
    CHECK(danger_at(world, 0.5f) == 1 && danger_at(world, 2.5f) == 0.5f);
    OK(wits_world_clear_layer(world, "danger"));
    CHECK(danger_at(world, 0.5f) == 0);

    const WitsEntityId player = add_player(world, at(10.5f, 0.5f));
    stamp.strength = -2, stamp.falloff = WITS_ZERO, stamp.in_sight = 1, stamp.cone = 90;
    OK(wits_world_set_stamps(world, player, &stamp, 1));
    CHECK(danger_at(world, 12.5f) == -2 && danger_at(world, 8.5f) == 0);
    OK(wits_world_set_stamps(world, player, NULL, 0));
    CHECK(danger_at(world, 12.5f) == 0);
}

void test_team(void) {
    void (*const tests[])(WitsWorld *) = {
        members_join_take_roles_share_keys_and_leave, a_groups_brain_makes_a_request_that_outlasts_a_save,
        the_clock_runs_and_wakes_an_agent,            a_list_is_written_and_read,
        a_line_forms_for_a_named_slot,                stamps_mark_a_layer_once_or_steadily};
    WitsBrain *scout, *captain;
    OK(wits_brain_load("c/tests/team/scout.yaml", &scout));
    OK(wits_brain_load("c/tests/team/captain.yaml", &captain));
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        WitsWorld *world = new_world(DEFAULTS, NULL);
        OK(wits_world_add_brain(world, scout));
        OK(wits_world_add_brain(world, captain));
        tests[i](world);
        wits_world_free(world);
    }
    wits_brain_free(scout);
    wits_brain_free(captain);
}
