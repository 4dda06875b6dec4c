#include "emu/arm/flash.h"

#include <algorithm>

namespace woodgrain::emu {

Flash::Flash(Bytes bytes) {
    std::ranges::copy(bytes, bytes_.begin());
    for (ArmAddress address = harmony::driver_size; address < harmony::flash_size; address += 2) {
        instructions_[address / 2] = decode_thumb(read_little_endian<std::uint16_t>(&bytes_[address]), address);
    }
}

}  // namespace woodgrain::emu
