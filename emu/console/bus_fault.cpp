#include "emu/console/bus_fault.h"

#include <fmt/core.h>

namespace woodgrain::emu {

std::string describe(const BusFault& fault) {
    if (fault.kind == BusFault::Kind::write_port_read) {
        return fmt::format("a read of the write port at ${:04X} spoils cartridge RAM; it is made at", fault.accessed);
    }
    return fmt::format("a stray read of ${:04X} {}; it comes of crossing a page, at", fault.accessed,
                       fault.kind == BusFault::Kind::write_port_dummy_read
                           ? "spoils cartridge RAM through its write port"
                           : "steps a DPC+ fetcher or `rand`");
}

}  // namespace woodgrain::emu
