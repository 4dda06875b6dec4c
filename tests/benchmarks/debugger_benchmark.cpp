// A step either way after ten minutes of play, beside finding that place again from power-on.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>

#include "tools/debug/debugger.h"

namespace woodgrain::tools {
namespace {

constexpr FrameNumber ten_minutes = 36'000;
constexpr int steps = 600;  // through several saved states

constexpr const char* busy_game = R"( var hp[8]
 player0:
 %11111111
 %10000001
end
main
 gosub move
 drawscreen
 goto main
move
 for i = 0 to 7 : hp[i] = hp[i] + rand : next
 player0x = hp[0] & 127 : player0y = 40 : score = score + 1
 return
)";

DebugBuild build_busy_game() {
    Diagnostics diagnostics;
    const auto read = [](const std::string& path) {
        return path == "busy.bas" ? std::optional<std::string>(busy_game) : std::nullopt;
    };
    return build_for_debugging({"busy.bas", {.read_file = read}}, diagnostics).value_or(DebugBuild{});
}

void finish_motion(Debugger& debugger, Motion motion) {
    for (debugger.start(motion); debugger.is_moving();) debugger.advance({});
}

void debugger_step(benchmark::State& state, Motion motion) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point began = Clock::now();
    Debugger debugger(build_busy_game());
    debugger.set_breakpoints("busy.bas", {{.line = 7, .terms = {.hit_count = "= " + std::to_string(ten_minutes)}}});
    finish_motion(debugger, Motion::run);
    state.counters["play_s"] = std::chrono::duration<double>(Clock::now() - began).count();

    Clock::duration slowest{};
    while (state.KeepRunning()) {
        const Clock::time_point start = Clock::now();
        finish_motion(debugger, motion);
        slowest = std::max(slowest, Clock::now() - start);
    }
    state.counters["slowest_ms"] = std::chrono::duration<double, std::milli>(slowest).count();
    state.counters["states"] = static_cast<double>(debugger.history().state_count());
}
BENCHMARK_CAPTURE(debugger_step, over, Motion::step_over)->Iterations(steps)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(debugger_step, back, Motion::step_back)->Iterations(steps)->Unit(benchmark::kMillisecond);

void debugger_peer_replay(benchmark::State& state) {
    const Play play = build_busy_game().play;
    while (state.KeepRunning()) {
        for (emu::Console console = play.power_on(); console.frame_number() < ten_minutes;) play.run_frame(console);
    }
}
BENCHMARK(debugger_peer_replay)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace woodgrain::tools
