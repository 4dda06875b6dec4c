#include "tools/media/frame_hash.h"

#include <xxhash.h>

#include <new>

namespace woodgrain::tools {

FrameHash::FrameHash() : state_(XXH3_createState(), [](XXH3_state_t* state) { XXH3_freeState(state); }) {
    if (!state_) throw std::bad_alloc();
    XXH3_64bits_reset(state_.get());
}

void FrameHash::add(std::span<const std::uint8_t> pixels) {
    XXH3_64bits_update(state_.get(), pixels.data(), pixels.size());
}

std::uint64_t FrameHash::value() const { return XXH3_64bits_digest(state_.get()); }

}  // namespace woodgrain::tools
