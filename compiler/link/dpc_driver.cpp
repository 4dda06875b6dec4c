#include "compiler/link/dpc_driver.h"

#include <fmt/core.h>

#include "support/diagnostics.h"

namespace woodgrain::compiler::link {

void write_dpc_driver(AssemblyWriter& out, const std::optional<std::string>& driver) {
    constexpr std::string_view signature = "DPC+";
    constexpr std::size_t bytes_per_line = 32;
    out.enter(Content::kernel, Bank{0}, "DPC+ driver");
    out.heading(driver ? "The cartridge's driver" : "Filler in place of the cartridge's driver");
    out.line(fmt::format("    org ${:04X}", dpc_driver_origin));
    if (!driver) {
        out.line(fmt::format("    .byte \"{0}\",0,\"{0}\",0", signature));
        out.line(fmt::format("    ds {}, 0", 0x20 - 2 * (signature.size() + 1)));
        out.line("    hex 1EABAD10 ; Gopher2600 looks for these too");
        return out.line(fmt::format("    ds {}, 0", dpc_driver_bytes - 0x24));
    }
    if (driver->size() != dpc_driver_bytes || driver->find(signature) == driver->rfind(signature)) {
        throw InputError(
            {.message = fmt::format("that is not a DPC+ driver, which has {} bytes and the text `DPC+` twice",
                                    dpc_driver_bytes),
             .hint = "batari Basic's is includes/DPCplus.arm"});
    }
    for (std::size_t start = 0; start < driver->size(); start += bytes_per_line) {
        std::string line = "    hex ";
        for (const char byte : driver->substr(start, bytes_per_line))
            line += fmt::format("{:02X}", static_cast<unsigned char>(byte));
        out.line(line);
    }
}

}  // namespace woodgrain::compiler::link
