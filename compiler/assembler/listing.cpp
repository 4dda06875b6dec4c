#include "compiler/assembler/listing.h"

#include <algorithm>
#include <utility>

#include "compiler/assembler/text_columns.h"
#include "support/text.h"

namespace woodgrain::assembler {
namespace {

constexpr std::size_t width_of_fixed_columns = 72;

char* put_source(char* out, const Statement& statement) {
    constexpr std::size_t label_width = 10;
    const std::string_view label = statement.text(statement.label);
    std::fill_n(out, label_width, ' ');
    out = std::max(put_text(out, label), out + label_width);
    *out++ = ' ';
    if (!statement.name.empty()) {
        out = put_text(out, statement.text(statement.name));
        *out++ = '\t';
        out = put_text(out, statement.text(statement.operand));
    }
    const std::string_view rest = statement.text().substr(std::max(statement.label.end, statement.operand.end));
    const std::size_t comment = rest.find(';');
    if (comment == std::string_view::npos) return out;
    *out++ = '\t';
    return put_text(out, rest.substr(comment));
}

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
    std::vector<char> line;
    for (const Entry& entry : entries_) {
        if (entry.statement == nullptr) {
            out.append(texts_[entry.number]).push_back('\n');
            continue;
        }
        line.resize(std::max(line.size(), width_of_fixed_columns + entry.statement->length));
        char* end = put_source(put_columns(line.data(), entry), *entry.statement);
        while (is_blank(end[-1])) --end;
        *end++ = '\n';
        out.append(line.data(), static_cast<std::size_t>(end - line.data()));
    }
    return out;
}

// The line's number, its origin and its first bytes.
char* Listing::put_columns(char* out, const Entry& entry) {
    constexpr std::size_t first_byte_column = 18;
    constexpr std::size_t width = first_byte_column + 12;
    out = put_number<10>(out, entry.number, 7, ' ');
    out = put_text(out, entry.is_uninitialised ? " U" : "  ");
    out = put_number<16>(out, entry.origin, 4, '0');
    std::fill_n(out, width, ' ');
    if (!entry.is_origin_known) put_text(out, " ????");
    for (std::size_t i = 0; i < std::min<std::size_t>(entry.byte_count, entry.bytes.size()); ++i) {
        put_number<16>(out + first_byte_column + 3 * i, entry.bytes[i], 2, '0');
    }
    out[width - 1] = entry.byte_count > entry.bytes.size() ? '*' : entry.is_skipped ? '-' : ' ';
    return out + width;
}

}  // namespace woodgrain::assembler
