// A ROM and nothing else.
#include "compiler/targets/cartridges/cartridge.h"

namespace woodgrain::compiler {

Cartridge plain_cartridge(int kilobytes) {
    return {.name = std::to_string(kilobytes) + "K",
            .banks = {{.origin = 0xF000, .address = 0xF000, .size = kilobytes * 1024}}};
}

}  // namespace woodgrain::compiler
