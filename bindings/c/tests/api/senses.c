/* Sight, hearing, factions and claims. */

#include "api.h"

static WitsContact only_contact(const WitsWorld *world, WitsEntityId id) {
    WitsContact contact;
    size_t count;
    OK(wits_world_perception(world, id, &contact, 1, &count));
    CHECK(count == 1);
    return contact;
}

static void only_a_visible_hostile_alarms_the_guard(void) {
    WitsWorld *world = new_world(DEFAULTS, NULL);
    const WitsEntityId ann = add_agent(world, "guard", at(0, 0)), pat = add_player(world, at(4, 0));
    float range, cone;
    OK(wits_world_sight(world, ann, &range, &cone));
    CHECK(range == 8 && cone == 120);
    OK(wits_world_set_visibility(world, pat, 0));
    OK(wits_world_noise(world, pat, at(5, 1), 1));
    run(world, 1);
    WitsContact contact = only_contact(world, ann);
    CHECK(contact.id == pat && !contact.is_visible && is_near(contact.position, 5, 1));

    OK(wits_world_set_relation(world, "watch", "thieves", WITS_RELATION_FRIENDLY));
    OK(wits_world_set_visibility(world, pat, 1));
    run(world, 2);
    contact = only_contact(world, ann);
    CHECK(contact.is_visible && contact.relation == WITS_RELATION_FRIENDLY && is_in(world, ann, "patrol"));

    OK(wits_world_set_faction(world, pat, "pirates"));
    const WitsOutput out = run(world, 1);
    CHECK(only_contact(world, ann).relation == WITS_RELATION_HOSTILE && is_in(world, ann, "alert"));
    CHECK(out.cue_count == 1 && out.cues[0].agent == ann && out.cues[0].name == wits_name("alarmed"));
    wits_world_free(world);
}

static void the_game_answers_rays(void) {
    WitsWorld *world = new_world((WitsSettings){.rays = WITS_ANSWERER_GAME}, NULL);
    const WitsEntityId ann = add_agent(world, "guard", at(0, 0)), pat = add_player(world, at(4, 1));
    const WitsOutput out = run(world, 1);
    CHECK(out.ray_count == 1 && out.rays[0].observer == ann && out.rays[0].target == pat);
    CHECK(is_near(out.rays[0].from, 0, 0) && is_near(out.rays[0].to, 4, 1));
    REFUSED(wits_world_answer_rays(world, (float[]){1, 1}, 2), ARGUMENT, "1 rays wait");
    REFUSED(wits_world_answer_rays(world, (float[]){2}, 1), ARGUMENT, "clarities[0]");
    REFUSED(wits_world_answer_ray(world, 1, 1), ARGUMENT, "index");
    OK(wits_world_answer_rays(world, (float[]){0}, 1));
    run(world, 1);
    CHECK(is_in(world, ann, "patrol"));
    OK(wits_world_answer_ray(world, 0, 1));
    run(world, 1);
    CHECK(is_in(world, ann, "alert"));
    wits_world_free(world);
}

static void an_object_is_described_found_and_claimed(void) {
    WitsWorld *world = new_world(DEFAULTS,
        "{ wits: 1, brain: diner, behavior: { claim: { target: nearest(visible.objects), do: { wait: 9s } } } }");
    const WitsSpawn spawn = {.size = sizeof spawn, .sort = WITS_SPAWN_PROP, .kind = "table", .label = "t",
                             .position = {3, 0, 0}, .facing = {0, 0, 2}, .radius = 2, .slots = 4};
    WitsEntityId table, found;
    WitsBody body = {.size = sizeof body};
    size_t count;
    OK(wits_world_spawn(world, &spawn, &table));
    OK(wits_world_body(world, table, &body));
    CHECK(body.kind == wits_name("table") && body.radius == 2 && body.slots == 4 && body.facing.z == 1);
    CHECK(body.is_object && body.is_solid && !body.is_agent && body.visibility == 1);
    OK(wits_world_find(world, "t", &found));
    CHECK(found == table);
    const WitsEntityId diner = add_agent(world, "diner", at(0, 0));
    run(world, 2);
    OK(wits_world_holders(world, table, &found, 1, &count));
    CHECK(count == 1 && found == diner);
    wits_world_free(world);
}

void test_senses(void) {
    only_a_visible_hostile_alarms_the_guard();
    the_game_answers_rays();
    an_object_is_described_found_and_claimed();
}
