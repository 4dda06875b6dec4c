// From one saved moment, pushes the joystick each way for ten frames, and says which bytes of RAM that changes.
#include <woodgrain/emulator.h>

#include <cstdio>
#include <exception>
#include <vector>

namespace {

using namespace woodgrain;

std::vector<std::uint8_t> ram_after(emu::Console& console, const emu::SavedState& start, emu::Joystick joystick) {
    console.restore(start);
    emu::Controls controls;
    controls.joysticks[0] = joystick;
    console.set_controls(controls);
    for (int frame = 0; frame < 10; ++frame) console.run_frame();
    return {console.ram().begin(), console.ram().end()};
}

void explore(const std::string& path) {
    emu::Console console(as_bytes(read_file(path)));
    console.run_frame();
    const emu::SavedState start = console.save();
    const std::vector<std::uint8_t> untouched = ram_after(console, start, {});

    const std::pair<const char*, emu::Joystick> ways[] = {
        {"up", {.up = true}}, {"down", {.down = true}}, {"left", {.left = true}}, {"right", {.right = true}}};
    for (const auto& [name, joystick] : ways) {
        const std::vector<std::uint8_t> ram = ram_after(console, start, joystick);
        std::printf("%s:", name);
        for (std::size_t at = 0; at < ram.size(); ++at) {
            if (ram[at] != untouched[at]) std::printf(" $%02zX %+d", 0x80 + at, ram[at] - untouched[at]);
        }
        std::printf("\n");
    }
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::fputs("usage: try_each_way GAME.bin\n", stderr);
        return 2;
    }
    try {
        explore(argv[1]);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
    return 0;
}
