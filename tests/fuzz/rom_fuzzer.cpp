// Any file, loaded as any type of cartridge, is refused or runs; it never crashes or hangs the emulator, and gives the
// same frames with and without the short cuts.
// An input's first byte chooses the type, its second the size and the options, and the rest is the ROM.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>
#include <vector>

#include "emu/cart/load_cartridge.h"
#include "emu/console/console.h"
#include "support/diagnostics.h"

namespace woodgrain::emu {
namespace {

constexpr int frames_to_run = 3;

struct OutOfPatience {};

// Most inputs never draw a frame, and waiting ten console seconds for each would leave little time to fuzz.
class Patience final : public InstructionObserver {
public:
    void executed(const ExecutedInstruction& /*instruction*/) override {
        if (--instructions_left_ == 0) throw OutOfPatience{};
    }

private:
    int instructions_left_ = 20'000;
};

// What a frame left behind, or why there was none.
struct FrameEnd {
    std::string error;
    Cycles cycles;
    std::vector<std::uint8_t> ram;
    std::vector<std::uint8_t> pixels;

    bool operator==(const FrameEnd&) const = default;
};

FrameEnd run_frame(Console& console) {
    try {
        console.run_frame();
    } catch (const EmulationError& error) {
        return {error.what()};
    }
    return {.cycles = console.cycles(),
            .ram = {console.ram().begin(), console.ram().end()},
            .pixels = {console.pixels().begin(), console.pixels().end()}};
}

// An observed console takes no short cuts, so it is the oracle for one that does.
void run_both_ways(std::span<const std::uint8_t> rom, ConsoleOptions options, TiaModel oracle_tia) {
    Console quick(rom, options);
    options.tia = oracle_tia;
    Console oracle(rom, options);
    Patience patience;
    oracle.observe(&patience);
    for (int frame = 0; frame < frames_to_run; ++frame) {
        const FrameEnd expected = run_frame(oracle);
        if (run_frame(quick) != expected) std::abort();
        if (!expected.error.empty()) return;
        quick.restore(quick.save());
    }
}

// Random 6502 code seldom gets as far as calling the ARM.
void call_arm_directly(std::span<const std::uint8_t> rom) {
    constexpr Address call_function = 0x105A;
    load_cartridge(rom, "DPC+")->write(call_function, 255, {});
}

// A short input is repeated to fill a chip, which puts its bytes in every bank and vector.
std::vector<std::uint8_t> stretched(std::span<const std::uint8_t> bytes, std::size_t size_choice) {
    constexpr std::array<std::size_t, 8> kilobytes{0, 2, 4, 8, 12, 16, 32, 64};
    const std::size_t size = kilobytes[size_choice % kilobytes.size()] * 1024;
    std::vector<std::uint8_t> rom(bytes.begin(), bytes.end());
    if (size == 0 || bytes.empty()) return rom;
    rom.resize(size);
    for (std::size_t filled = bytes.size(); filled < size; filled *= 2) {
        std::copy_n(rom.data(), std::min(filled, size - filled), rom.data() + filled);
    }
    return rom;
}

void try_rom(std::span<const std::uint8_t> input) {
    const std::vector<std::string_view> names = cartridge_names();
    const std::size_t type = input[0] % (names.size() + 1);
    const std::uint8_t choices = input[1];
    const std::vector<std::uint8_t> rom = stretched(input.subspan(2), choices);
    ConsoleOptions options{.tv = (choices & 0x08) != 0 ? Tv::pal : Tv::ntsc, .sound = (choices & 0x10) != 0};
    if (type < names.size()) options.cartridge = names[type];
    if ((choices & 0x20) != 0) options.seed = choices;
    try {
        if (options.cartridge == "DPC+" && (choices & 0x40) != 0) call_arm_directly(rom);
        run_both_ways(rom, options, (choices & 0x80) != 0 ? TiaModel::reference : TiaModel::fast);
    } catch (const InputError&) {
    } catch (const CartridgeFault&) {
    } catch (const OutOfPatience&) {
    }
}

}  // namespace
}  // namespace woodgrain::emu

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size >= 2) woodgrain::emu::try_rom({data, size});
    return 0;
}
