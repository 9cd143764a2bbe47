/* Saves, snapshots, recordings and the inspector's listener. */

#define _POSIX_C_SOURCE 200809L
#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include "api.h"

static long length_of(const char *path) {
    FILE *file = fopen(path, "rb");
    CHECK(file && fseek(file, 0, SEEK_END) == 0);
    const long length = ftell(file);
    fclose(file);
    return length;
}

static void a_save_goes_on_with_its_requests_open(WitsWorld *world, WitsTicket shout) {
    WitsBuffer save, data;
    OK(wits_world_save(world, "a\0b", 3, &save));
    OK(wits_save_game_data(save.data, save.length, &data));
    CHECK(data.length == 3 && memcmp(data.data, "a\0b", 3) == 0);
    OK(wits_save_write(scratch_path("slot.save"), save.data, save.length));
    CHECK(length_of(scratch_path("slot.save")) == (long)save.length);
    REFUSED(wits_save_write(scratch_path("no/slot.save"), save.data, save.length), IO, "no/slot.save");

    WitsWorld *later;
    OK(wits_world_new(NULL, &later));
    REFUSED(wits_world_load(later, save.data, save.length, NULL), SAVE, "the brain `guard`");
    wits_world_free(later);
    later = new_world(DEFAULTS, NULL);
    REFUSED(wits_world_load(later, save.data, save.length - 1, NULL), SAVE, "cut short");
    OK(wits_world_load(later, save.data, save.length, NULL));
    CHECK(hash_of(later) == hash_of(world));
    const WitsRequest *open;
    size_t count;
    WitsBool was_open;
    OK(wits_world_open_requests(later, &open, &count));
    CHECK(count == 1 && open[0].action == wits_name("shout"));
    OK(wits_world_complete(later, shout, 1, &was_open));
    CHECK(was_open);
    wits_world_free(later);
    wits_buffer_free(&save);
    wits_buffer_free(&data);
}

static void a_snapshot_goes_back(WitsWorld *world, WitsTicket shout) {
    WitsSnapshot *snapshot;
    uint64_t ends[2];
    uint32_t tick;
    OK(wits_snapshot_new(&snapshot));
    REFUSED(wits_world_restore(world, snapshot), STATE, "no world was copied");
    OK(wits_world_snapshot_into(world, snapshot));
    for (int i = 0; i < 2; i++) {
        OK(wits_world_complete(world, shout, 1, NULL));
        run(world, 10);
        ends[i] = hash_of(world);
        OK(wits_world_restore(world, snapshot));
    }
    OK(wits_world_tick(world, &tick));
    CHECK(ends[0] == ends[1] && ends[0] != hash_of(world) && tick == 1);
    wits_snapshot_free(snapshot);
}

static void a_recording_grows_until_it_is_stopped(WitsWorld *world) {
    REFUSED(wits_world_record(world, scratch_path("no/run.wits")), IO, "no/run.wits");
    OK(wits_world_record(world, scratch_path("run.wits")));
    const long at_start = length_of(scratch_path("run.wits"));
    run(world, 3);
    OK(wits_world_stop_recording(world));
    const long at_end = length_of(scratch_path("run.wits"));
    run(world, 3);
    CHECK(at_end > at_start && length_of(scratch_path("run.wits")) == at_end);
}

static void the_listener_takes_a_connection(WitsWorld *world) {
    uint16_t port = 0;
    OK(wits_world_listen(world, 0, &port));
    const struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    const int client = socket(AF_INET, SOCK_STREAM, 0);
    CHECK(connect(client, (const struct sockaddr *)&address, sizeof address) == 0);
    close(client);
    WitsWorld *other = new_world(DEFAULTS, NULL);
    REFUSED(wits_world_listen(other, port, NULL), IO, "port");
    wits_world_free(other);
    OK(wits_world_stop_listening(world));
}

void test_saves(void) {
    WitsWorld *world = new_world(DEFAULTS, NULL);
    add_agent(world, "guard", at(0, 0));
    add_player(world, at(4, 0));
    const WitsTicket shout = next_request(world).ticket;
    a_save_goes_on_with_its_requests_open(world, shout);
    a_snapshot_goes_back(world, shout);
    a_recording_grows_until_it_is_stopped(world);
    the_listener_takes_a_connection(world);
    wits_world_free(world);
}
