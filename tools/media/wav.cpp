#include "tools/media/wav.h"

namespace woodgrain::tools {

std::string encode_wav(std::span<const std::int16_t> samples, int samples_per_second) {
    constexpr std::size_t header_after_size = 36;
    constexpr std::size_t format_size = 16;
    constexpr std::size_t pcm = 1;
    constexpr std::size_t channels = 1;
    constexpr std::size_t sample_size = sizeof(std::int16_t);

    std::string file;
    file.reserve(8 + header_after_size + samples.size_bytes());
    const auto put = [&](std::size_t value, int bytes) {
        for (int byte = 0; byte < bytes; ++byte) file += static_cast<char>(value >> (8 * byte));
    };
    file += "RIFF";
    put(header_after_size + samples.size_bytes(), 4);
    file += "WAVEfmt ";
    put(format_size, 4);
    put(pcm, 2);
    put(channels, 2);
    put(samples_per_second, 4);
    put(samples_per_second * sample_size, 4);
    put(sample_size, 2);
    put(8 * sample_size, 2);
    file += "data";
    put(samples.size_bytes(), 4);
    for (const std::int16_t sample : samples) put(static_cast<std::uint16_t>(sample), 2);
    return file;
}

}  // namespace woodgrain::tools
