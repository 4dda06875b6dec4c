#include "compiler/assembler/image.h"

#include <fmt/core.h>

namespace woodgrain::assembler {

void Image::start_pass() {
    bytes_.clear();
    follow_on_origin_ = nowhere;
    checksum_ = 0;
    has_overlap_ = false;
}

std::int64_t Image::write_elsewhere(std::int64_t origin, std::span<const std::uint8_t> bytes) {
    if (format_ == OutputFormat::hunks) {
        write_hunks(origin, bytes);
        return 0;
    }
    if (bytes_.empty()) {
        if (format_ == OutputFormat::origin_first) append_word(origin);
        next_origin_ = origin;
    }
    const std::int64_t gap = origin - std::exchange(next_origin_, origin);
    has_overlap_ = has_overlap_ || gap < 0;
    if (has_overlap_) {
        follow_on_origin_ = nowhere;
        next_origin_ += std::ssize(bytes);
        return gap < 0 ? -gap : 0;
    }
    bytes_.insert(bytes_.end(), static_cast<std::size_t>(gap), gap_fill_);
    append(bytes);
    return 0;
}

void Image::append_word(std::int64_t word) {
    bytes_.push_back(static_cast<std::uint8_t>(word));
    bytes_.push_back(static_cast<std::uint8_t>(word >> 8));
}

// A hunk is its origin, its length and its bytes.
void Image::write_hunks(std::int64_t origin, std::span<const std::uint8_t> bytes) {
    constexpr std::size_t longest_hunk = 0xFFFF;
    for (const std::uint8_t byte : bytes) {
        if (bytes_.empty() || origin != next_origin_ || bytes_.size() - hunk_start_ == longest_hunk) {
            append_word(origin);
            append_word(0);
            hunk_start_ = bytes_.size();
        }
        bytes_.push_back(byte);
        checksum_ += byte;
        next_origin_ = ++origin;
        const std::size_t length = bytes_.size() - hunk_start_;
        bytes_[hunk_start_ - 2] = static_cast<std::uint8_t>(length);
        bytes_[hunk_start_ - 1] = static_cast<std::uint8_t>(length >> 8);
    }
    if (std::ssize(bytes_) > largest_size_) {
        throw LimitExceeded(fmt::format("the output is larger than the limit of {}K", largest_size_ >> 10));
    }
}

}  // namespace woodgrain::assembler
