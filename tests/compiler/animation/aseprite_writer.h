// Writes the parts of an .aseprite file.
#pragma once

#include <zlib.h>

#include <string>
#include <vector>

namespace woodgrain::compiler::assets::writer {

// Little-endian numbers of `size` bytes each.
inline std::string fields(int size, const std::vector<int>& values) {
    std::string bytes;
    for (const int value : values) {
        for (int byte = 0; byte < size; ++byte) bytes += static_cast<char>(value >> (8 * byte));
    }
    return bytes;
}

inline std::string compressed(const std::string& bytes) {
    uLongf size = compressBound(static_cast<uLong>(bytes.size()));
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
             static_cast<uLong>(bytes.size()));
    return packed.substr(0, size);
}

inline std::string chunk(int type, const std::string& data) {
    return fields(4, {static_cast<int>(data.size()) + 6}) + fields(2, {type}) + data;
}

struct LayerOptions {
    int flags = 1;
    int type = 0;
    int depth = 0;
    int blend = 0;
    int opacity = 255;
};

inline std::string layer(LayerOptions options) {
    return chunk(0x2004, fields(2, {options.flags, options.type, options.depth, 0, 0, options.blend, options.opacity, 0,
                                    0, 0, 0}));
}

struct CelOptions {
    int x = 0;
    int opacity = 255;
    int z_index = 0;
    bool is_raw = false;
};

inline std::string cel_chunk(int layer_number, int type, CelOptions options, const std::string& data) {
    return chunk(0x2005, fields(2, {layer_number, options.x, 0}) + fields(1, {options.opacity}) +
                             fields(2, {type, options.z_index}) + std::string(5, '\0') + data);
}

inline std::string cel(int layer_number, int width, int height, const std::string& pixels, CelOptions options = {}) {
    return cel_chunk(layer_number, options.is_raw ? 0 : 2, options,
                     fields(2, {width, height}) + (options.is_raw ? pixels : compressed(pixels)));
}

inline std::string linked_cel(int layer_number, int frame, CelOptions options) {
    return cel_chunk(layer_number, 1, options, fields(2, {frame}));
}

struct Header {
    int width = 4;
    int height = 1;
    int bits = 32;
    int flags = 1;
    int clear_index = 0;
};

using Frames = std::vector<std::vector<std::string>>;  // of chunks

// The frames last 100 ms, 200 ms and so on.
inline std::string file(Header header, const Frames& frames) {
    std::string bytes = fields(2, {0, 0, 0xA5E0, static_cast<int>(frames.size()), header.width, header.height,
                                   header.bits, header.flags, 0, 0, 0, 0, 0, 0, header.clear_index});
    bytes.resize(128);
    int milliseconds = 0;
    for (const std::vector<std::string>& chunks : frames) {
        std::string data = fields(2, {static_cast<int>(chunks.size()), milliseconds += 100, 0, 0, 0});
        for (const std::string& each : chunks) data += each;
        bytes += chunk(0xF1FA, data);
    }
    return bytes;
}

}  // namespace woodgrain::compiler::assets::writer
