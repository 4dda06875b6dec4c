// One number for a whole run's pictures: XXH3's 64-bit hash of every frame's pixels, end to end.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

struct XXH3_state_s;

namespace woodgrain::tools {

class FrameHash {
public:
    FrameHash();

    void add(std::span<const std::uint8_t> pixels);
    std::uint64_t value() const;

private:
    std::unique_ptr<XXH3_state_s, void (*)(XXH3_state_s*)> state_;
};

}  // namespace woodgrain::tools
