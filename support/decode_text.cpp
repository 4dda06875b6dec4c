// Guesses a file's encoding, then rewrites it one character at a time.
#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "support/text.h"

namespace woodgrain {
namespace {

constexpr auto is_plain = [] {
    std::array<bool, 256> table{};
    for (std::size_t c = 0; c < 0x80; ++c) table[c] = c >= ' ' || c == '\t' || c == '\n';
    return table;
}();

class TextBuilder {
public:
    explicit TextBuilder(std::size_t size) { text_.reserve(size); }

    void add(char32_t c) {
        const bool follows_return = std::exchange(after_return_, c == U'\r');
        if (c == U'\n' && follows_return) return;
        if (c == 0xFEFF || (c >= 0x200B && c <= 0x200F) || c == 0x2060 || c == 0xAD) return;  // invisible
        if (c == U'\r' || c == 0x85 || c == 0x2028 || c == 0x2029) c = U'\n';
        if (c == 0xA0 || (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x3000 || c == U'\f' || c == U'\v')
            c = U' ';
        if (c < 0x80) return put(c);
        const int tail = c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
        put((0xFF80U >> tail & 0xFF) | c >> (6 * tail));
        for (int i = tail - 1; i >= 0; --i) put(0x80 | (c >> (6 * i) & 0x3F));
    }

    // Adds the printable ASCII, tabs and line feeds that `bytes` starts with, and counts them.
    std::size_t add_plain(std::string_view bytes) {
        if (after_return_) return 0;
        const auto count = static_cast<std::size_t>(
            std::ranges::find_if_not(bytes, [](char c) { return is_plain[static_cast<unsigned char>(c)]; }) -
            bytes.begin());
        text_.append(bytes.data(), count);
        return count;
    }

    std::string finish() {
        const std::size_t last = text_.find_last_not_of(std::string_view("\x1a\0\n", 3));
        const std::size_t padding = text_.find_first_of(std::string_view("\x1a\0", 2), last + 1);
        if (padding != std::string::npos) text_.resize(padding);
        return std::move(text_);
    }

private:
    void put(char32_t byte) { text_ += static_cast<char>(byte); }

    std::string text_;
    bool after_return_ = false;
};

char32_t byte_at(std::string_view bytes, std::size_t i) { return static_cast<unsigned char>(bytes[i]); }

enum class ByteOrder { little, big };

// Without a mark, UTF-16 shows as a zero in one half of most characters.
std::optional<ByteOrder> utf16_order(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE")) return ByteOrder::little;
    if (bytes.starts_with("\xFE\xFF")) return ByteOrder::big;
    const std::size_t pairs = std::min<std::size_t>(bytes.size(), 512) / 2;
    std::array<std::size_t, 2> zeros{};
    for (std::size_t i = 0; i < pairs * 2; ++i) zeros[i % 2] += bytes[i] == 0 ? 1U : 0U;
    if (zeros[1] * 2 > pairs && zeros[0] * 8 < pairs) return ByteOrder::little;
    if (zeros[0] * 2 > pairs && zeros[1] * 8 < pairs) return ByteOrder::big;
    return std::nullopt;
}

void add_utf16(TextBuilder& text, std::string_view bytes, ByteOrder order) {
    const std::size_t high = order == ByteOrder::big ? 0 : 1;
    const auto unit = [&](std::size_t i) -> char32_t {
        return byte_at(bytes, i + high) << 8 | byte_at(bytes, i + 1 - high);
    };
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
        const char32_t c = unit(i);
        if ((c & 0xFC00) == 0xD800 && i + 3 < bytes.size() && (unit(i + 2) & 0xFC00) == 0xDC00) {
            text.add(0x10000 + ((c & 0x3FF) << 10 | (unit(i + 2) & 0x3FF)));
            i += 2;
        } else {
            text.add((c & 0xF800) == 0xD800 ? U'\uFFFD' : c);
        }
    }
}

// Reads one well-formed multi-byte UTF-8 character at `i`, and steps past it.
std::optional<char32_t> take_utf8(std::string_view bytes, std::size_t& i) {
    const char32_t lead = byte_at(bytes, i);
    if (lead < 0xC2 || lead > 0xF4) return std::nullopt;
    const std::size_t tail = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    char32_t c = lead & (0x3FU >> tail);
    for (std::size_t k = 1; k <= tail; ++k) {
        if (i + k >= bytes.size() || !is_utf8_continuation(bytes[i + k])) return std::nullopt;
        c = c << 6 | (byte_at(bytes, i + k) & 0x3F);
    }
    constexpr std::array<char32_t, 4> smallest{0, 0x80, 0x800, 0x10000};
    if (c < smallest[tail] || c > 0x10FFFF || (c >= 0xD800 && c <= 0xDFFF)) return std::nullopt;
    i += tail + 1;
    return c;
}

char32_t from_windows_1252(char32_t byte) {
    constexpr std::u32string_view upper_controls = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
    return byte >= 0x80 && byte < 0xA0 ? upper_controls[byte - 0x80] : byte;
}

}  // namespace

std::string decode_text(std::string_view bytes) {
    TextBuilder text(bytes.size());
    if (const auto order = utf16_order(bytes)) {
        add_utf16(text, bytes, *order);
        return text.finish();
    }
    // Deciding for each character also reads a file that was edited in both encodings.
    for (std::size_t i = 0; (i += text.add_plain(bytes.substr(i))) < bytes.size();) {
        const auto c = take_utf8(bytes, i);
        text.add(c ? *c : from_windows_1252(byte_at(bytes, i++)));
    }
    return text.finish();
}

bool looks_binary(std::string_view text) {
    const std::string_view start = text.substr(0, 4096);
    const auto controls = std::count_if(start.begin(), start.end(), [](char c) {
        return static_cast<unsigned char>(c) < 0x20 && c != '\n' && c != '\t';
    });
    return controls > 2 && static_cast<std::size_t>(controls) * 50 > start.size();
}

}  // namespace woodgrain
