// The first 3K of a DPC+ ROM. A Harmony cartridge runs the driver there; emulators only look for the text in it.
#pragma once

#include "compiler/link/assembly_writer.h"

namespace woodgrain::compiler::link {

constexpr std::uint32_t dpc_driver_origin = 0x400;
constexpr std::size_t dpc_driver_bytes = 0xC00;
constexpr int dpc_frequency_bytes = 0x400;

// Without a driver, writes filler. Throws InputError if the driver is not one.
void write_dpc_driver(AssemblyWriter& out, const std::optional<std::string>& driver);

}  // namespace woodgrain::compiler::link
