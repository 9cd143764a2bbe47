// A small game that owns its geometry: Wits has no level here, and asks the game about each line of
// sight. A player waits behind a crate, steps out, is chased and struck, and gets away.
// Run it in bindings/, or give it the path of guard.yaml.

#include <wits.h>

#include <algorithm>
#include <array>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

constexpr float frame_time = 1.0f / 60;

void must(WitsStatus status) {
    if (status != WITS_OK) throw std::runtime_error(wits_last_error());
}

// A zeroed struct with its size set, as every struct that may grow must start.
template <class T>
T sized() {
    T value{};
    value.size = sizeof value;
    return value;
}

using World = std::unique_ptr<WitsWorld, decltype(&wits_world_free)>;
using Brain = std::unique_ptr<WitsBrain, decltype(&wits_brain_free)>;

// An upright box, by its corners on the ground.
struct Box {
    WitsVec3 low, high;

    bool blocks(const WitsRay& ray) const {
        float enters = 0, leaves = 1;
        for (auto axis : {&WitsVec3::x, &WitsVec3::z}) {
            const float start = ray.from.*axis, length = ray.to.*axis - start;
            if (length == 0) {
                if (start < low.*axis || start > high.*axis) return false;
                continue;
            }
            const float a = (low.*axis - start) / length, b = (high.*axis - start) / length;
            enters = std::max(enters, std::min(a, b));
            leaves = std::min(leaves, std::max(a, b));
        }
        return enters <= leaves;
    }
};

// An action that the game is carrying out.
struct Animation {
    WitsTicket ticket;
    std::string name;
    int frames_left;
};

class Game {
public:
    explicit Game(const char* brain_path) : world(make_world(brain_path)) {
        auto spawn = sized<WitsSpawn>();
        spawn.brain = "guard";
        spawn.faction = "watch";
        must(wits_world_spawn(world.get(), &spawn, &poses[guard].id));

        spawn = sized<WitsSpawn>();
        spawn.sort = WITS_SPAWN_CHARACTER;
        spawn.faction = "thieves";
        spawn.position = poses[player].position = hiding_place;
        must(wits_world_spawn(world.get(), &spawn, &poses[player].id));
    }

    void play() {
        for (int frame = 0; frame < 480; frame++) {
            if (frame == 300) move_player({5, 0, 0}, "the player steps out");
            if (frame == 440) move_player(hiding_place, "the player hides");
            must(wits_world_set_poses(world.get(), poses.data(), poses.size()));
            must(wits_world_advance(world.get(), frame_time, nullptr));

            auto output = sized<WitsOutput>();
            must(wits_world_output(world.get(), &output));
            answer_rays(output);
            act(output);
            steer(output);
            report_state();
        }
        std::cout << blocked_rays << " rays were blocked\n";
    }

private:
    enum { guard, player };
    static constexpr WitsVec3 hiding_place{7, 0, 4};
    static constexpr std::array<Box, 1> crates{{{{2, 0, 2}, {9, 2, 3}}}};

    World world;
    std::array<WitsPose, 2> poses{};
    std::vector<Animation> animations;
    std::vector<float> clarities;
    std::string state;
    int blocked_rays = 0;

    static World make_world(const char* brain_path) {
        auto settings = sized<WitsSettings>();
        settings.rays = WITS_ANSWERER_GAME;
        settings.threads = 1;
        WitsWorld* new_world = nullptr;
        must(wits_world_new(&settings, &new_world));
        World made(new_world, wits_world_free);

        WitsBrain* new_brain = nullptr;
        must(wits_brain_load(brain_path, &new_brain));
        const Brain brain(new_brain, wits_brain_free);
        must(wits_world_add_brain(made.get(), brain.get()));
        return made;
    }

    void move_player(WitsVec3 to, const char* news) {
        std::cout << news << '\n';
        poses[player].position = to;
    }

    void answer_rays(const WitsOutput& output) {
        clarities.clear();
        for (size_t i = 0; i < output.ray_count; i++) {
            const auto blocks = [&](const Box& crate) { return crate.blocks(output.rays[i]); };
            const bool is_blocked = std::any_of(crates.begin(), crates.end(), blocks);
            clarities.push_back(is_blocked ? 0.0f : 1.0f);
            blocked_rays += is_blocked;
        }
        must(wits_world_answer_rays(world.get(), clarities.data(), clarities.size()));
    }

    void act(const WitsOutput& output) {
        for (size_t i = 0; i < output.cancel_count; i++) {
            const WitsTicket ticket = output.cancels[i].ticket;
            for (Animation& animation : animations) {
                if (animation.ticket.agent == ticket.agent && animation.ticket.number == ticket.number) {
                    std::cout << "cancelled " << animation.name << '\n';
                    animation.frames_left = 0;
                }
            }
        }
        for (size_t i = 0; i < output.request_count; i++) {
            std::array<char, 64> name{};
            must(wits_world_word(world.get(), output.requests[i].action, name.data(), name.size(), nullptr));
            animations.push_back({output.requests[i].ticket, name.data(), 45});
        }
        for (Animation& animation : animations) {
            if (--animation.frames_left == 0) {
                std::cout << "completed " << animation.name << '\n';
                must(wits_world_complete(world.get(), animation.ticket, true, nullptr));
            }
        }
        const auto has_ended = [](const Animation& animation) { return animation.frames_left <= 0; };
        animations.erase(std::remove_if(animations.begin(), animations.end(), has_ended), animations.end());
    }

    void steer(const WitsOutput& output) {
        for (size_t i = 0; i < output.steering_count; i++) {
            const WitsSteering& steering = output.steering[i];
            for (WitsPose& pose : poses) {
                if (pose.id != steering.agent) continue;
                pose.position.x += steering.velocity.x * frame_time;
                pose.position.z += steering.velocity.z * frame_time;
                pose.facing = steering.facing;
            }
        }
    }

    void report_state() {
        std::array<char, 64> name{};
        must(wits_world_activity_name(world.get(), poses[guard].id, name.data(), name.size(), nullptr));
        if (state != name.data()) {
            state = name.data();
            std::cout << "guard: " << state << '\n';
        }
    }
};

}  // namespace

int main(int argc, char** argv) {
    try {
        Game(argc > 1 ? argv[1] : "guard.yaml").play();
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
