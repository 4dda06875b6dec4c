// DASM's listing. No pass knows that it is the last, so each takes cheap notes, and only the last one's become text.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "compiler/assembler/limits.h"
#include "compiler/assembler/segments.h"

namespace woodgrain::assembler {

class Listing {
public:
    explicit Listing(Budget& budget) : budget_(budget) {}

    void reserve(std::size_t lines) { entries_.reserve(lines); }
    void start_pass();

    // These describe the next line. It keeps the previous one's origin unless it is given another.
    void show_origin(const Segment& segment) {
        next_.origin = static_cast<std::uint32_t>(segment.origin.number);
        next_.is_origin_known = segment.origin.is_known();
        next_.is_uninitialised = segment.is_uninitialised;
    }
    void show_bytes(std::span<const std::uint8_t> bytes);
    void show_constant(std::int64_t number);

    void add_line(const Statement& statement, std::size_t number, bool is_skipped);
    void drop_line() { next_.byte_count = 0; }
    void add_text(std::string text);

    std::string format() const;

private:
    struct Entry {
        const Statement* statement = nullptr;  // null for a text, which `number` then indexes
        std::uint32_t number = 0;
        std::uint32_t origin = 0;
        std::array<std::uint8_t, 4> bytes{};
        std::uint8_t byte_count = 0;  // one more than fits, if there are more
        bool is_origin_known = false;
        bool is_uninitialised = false;
        bool is_skipped = false;
    };

    static char* put_columns(char* out, const Entry& entry);

    Budget& budget_;
    std::vector<Entry> entries_;
    std::vector<std::string> texts_;
    Entry next_;
    std::size_t size_ = 0;          // of this pass's text, roughly
    std::size_t charged_size_ = 0;  // the most that any pass has paid for
};

}  // namespace woodgrain::assembler
