#include "compiler/assembler/listing.h"

#include <algorithm>
#include <utility>

#include "compiler/assembler/text_columns.h"
#include "support/text.h"

namespace woodgrain::assembler {
namespace {

constexpr std::size_t width_of_fixed_columns = 64;

}  // namespace

void Listing::start_pass() {
    entries_.clear();
    texts_.clear();
    next_ = {};
    size_ = 0;
}

void Listing::show_bytes(std::span<const std::uint8_t> bytes) {
    std::ranges::copy(bytes.first(std::min(bytes.size(), next_.bytes.size())), next_.bytes.begin());
    next_.byte_count = static_cast<std::uint8_t>(std::min(bytes.size(), next_.bytes.size() + 1));
}

// Stella learns the names of constants from these bytes, highest first.
void Listing::show_constant(std::int64_t number) {
    const auto byte = [number](int index) { return static_cast<std::uint8_t>(number >> (8 * index)); };
    const std::array bytes = {byte(3), byte(2), byte(1), byte(0)};
    show_bytes(std::span(bytes).last(number >= 0 && number <= 0xFFFF ? 2 : 4));
}

void Listing::add_line(const Statement& statement, std::size_t number, bool is_skipped) {
    size_ += width_of_fixed_columns + statement.length;
    if (size_ > charged_size_) budget_.spend_memory(size_ - std::exchange(charged_size_, size_));
    next_.statement = &statement;
    next_.number = static_cast<std::uint32_t>(number);
    next_.is_skipped = is_skipped;
    entries_.push_back(next_);
    drop_line();
}

void Listing::add_text(std::string text) {
    budget_.spend_memory(width_of_fixed_columns + text.size());
    size_ += text.size() + 1;
    entries_.push_back({.number = static_cast<std::uint32_t>(texts_.size())});
    texts_.push_back(std::move(text));
}

std::string Listing::format() const {
    std::string out;
    out.reserve(size_);
    for (const Entry& entry : entries_) {
        if (entry.statement != nullptr) {
            append_line(out, entry);
        } else {
            out += texts_[entry.number];
        }
        out += '\n';
    }
    return out;
}

void Listing::append_line(std::string& out, const Entry& entry) {
    append_number(out, entry.number, 10, 7, ' ');
    out += entry.is_uninitialised ? " U" : "  ";
    append_number(out, entry.origin, 16, 4, '0');

    constexpr std::string_view hex_digits = "0123456789abcdef";
    constexpr std::size_t first_byte_column = 18;
    std::array<char, first_byte_column + 12> middle;
    middle.fill(' ');
    if (!entry.is_origin_known) std::fill_n(middle.begin() + 1, 4, '?');
    for (std::size_t i = 0; i < std::min<std::size_t>(entry.byte_count, entry.bytes.size()); ++i) {
        middle[first_byte_column + 3 * i] = hex_digits[entry.bytes[i] >> 4];
        middle[first_byte_column + 3 * i + 1] = hex_digits[entry.bytes[i] & 0xF];
    }
    middle.back() = entry.byte_count > entry.bytes.size() ? '*' : entry.is_skipped ? '-' : ' ';
    out.append(middle.data(), middle.size());

    const Statement& statement = *entry.statement;
    append_padded(out, statement.text(statement.label), 10);
    out += ' ';
    if (!statement.name.empty()) {
        out += statement.text(statement.name);
        out += '\t';
        out += statement.text(statement.operand);
    }
    const std::string_view rest = statement.text().substr(std::max(statement.label.end, statement.operand.end));
    if (const std::size_t comment = rest.find(';'); comment != std::string_view::npos) {
        out += '\t';
        out += rest.substr(comment);
    }
    out.resize(out.find_last_not_of(" \t") + 1);
}

}  // namespace woodgrain::assembler
