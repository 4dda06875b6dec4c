// The output file. It is written from front to back, so origins may only rise, except in a file of hunks.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "compiler/assembler/assembler.h"

namespace woodgrain::assembler {

class Image {
public:
    explicit Image(const Options& options) : format_(options.format), largest_size_(options.limits.output_size) {}

    // The fill of gaps outlives a pass, as in DASM.
    void start_pass();
    void set_gap_fill(std::uint8_t fill) { gap_fill_ = fill; }

    // Returns by how many bytes earlier output has run past `origin`. After such an overlap the image is of no use.
    std::int64_t write(std::int64_t origin, std::span<const std::uint8_t> bytes) {
        if (origin != follow_on_origin_) return write_elsewhere(origin, bytes);
        append(bytes);
        return 0;
    }

    // The sum of the bytes written so far, without the gaps.
    std::int64_t checksum() const { return checksum_; }
    std::vector<std::uint8_t> take_bytes() { return std::move(bytes_); }

private:
    static constexpr std::int64_t nowhere = -1;

    void append(std::span<const std::uint8_t> bytes) {
        for (const std::uint8_t byte : bytes) {
            bytes_.push_back(byte);
            checksum_ += byte;
        }
        follow_on_origin_ = next_origin_ += std::ssize(bytes);
    }
    std::int64_t write_elsewhere(std::int64_t origin, std::span<const std::uint8_t> bytes);
    void append_word(std::int64_t word);
    void write_hunks(std::int64_t origin, std::span<const std::uint8_t> bytes);

    OutputFormat format_;
    std::int64_t largest_size_;
    std::vector<std::uint8_t> bytes_;
    std::int64_t next_origin_ = 0;
    std::int64_t follow_on_origin_ = nowhere;  // where bytes can simply be appended
    std::int64_t checksum_ = 0;
    std::size_t hunk_start_ = 0;
    std::uint8_t gap_fill_ = 0xFF;
    bool has_overlap_ = false;
};

}  // namespace woodgrain::assembler
