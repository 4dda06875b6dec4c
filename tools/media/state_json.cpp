#include "tools/media/state_json.h"

#include <nlohmann/json.hpp>
#include <vector>

namespace woodgrain::tools {

std::string state_json(const emu::Console& console) {
    const emu::CpuRegisters cpu = console.registers();
    const auto ram = console.ram();
    nlohmann::json state;
    state["frame"] = console.frame_number();
    state["scanlines"] = console.scanlines();
    state["cycles"] = console.cycles().count;
    state["tv"] = emu::name_of(console.tv());
    state["cartridge"] = console.cartridge_name();
    state["bank"] = console.bank();
    state["cpu"] = {{"pc", cpu.pc}, {"a", cpu.a}, {"x", cpu.x}, {"y", cpu.y}, {"s", cpu.s}, {"p", cpu.p}};
    state["ram"] = std::vector<int>(ram.begin(), ram.end());
    return state.dump() + '\n';
}

}  // namespace woodgrain::tools
