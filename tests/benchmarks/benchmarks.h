// Each benchmark of a quick path has a twin on the plain path that it replaces, so that one run gives their ratio.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace woodgrain::emu {

// Adds whole-frame benchmarks for a ROM, as the console normally runs it and with the reference TIA.
void register_frame_benchmarks(const std::string& name, const std::vector<std::uint8_t>& rom);

// The same for a built-in game.
void register_built_in_frame_benchmarks();

}  // namespace woodgrain::emu
