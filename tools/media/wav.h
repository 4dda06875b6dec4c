// Sound as a WAV file in memory: mono, 16 bits.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace woodgrain::tools {

std::string encode_wav(std::span<const std::int16_t> samples, int samples_per_second);

}  // namespace woodgrain::tools
