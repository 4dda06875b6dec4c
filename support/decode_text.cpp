// A saved file's bytes become UTF-8 by utfcpp, and then lose what editors and web pages add unseen.
#include <utf8.h>

#include <algorithm>
#include <iterator>

#include "support/text.h"

namespace woodgrain {
namespace {

// Bytes that are not UTF-8 are Windows-1252, so a file that was edited in both encodings is read too.
std::string from_utf8(std::string_view bytes) {
    constexpr std::u32string_view from_80 = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
    std::string text;
    for (std::size_t at = 0; (at = utf8::find_invalid(bytes)) != std::string_view::npos; bytes.remove_prefix(at + 1)) {
        const char32_t stray = static_cast<unsigned char>(bytes[at]);
        utf8::append(stray < 0xA0 ? from_80[stray - 0x80] : stray, text.append(bytes.substr(0, at)));
    }
    return text.append(bytes);
}

std::string from_utf16(std::string_view saved, bool is_big_endian) {
    std::u16string units;
    for (std::string_view bytes = saved; bytes.size() >= 2; bytes.remove_prefix(2)) {
        const auto high = static_cast<unsigned char>(bytes[is_big_endian ? 0 : 1]);
        const auto low = static_cast<unsigned char>(bytes[is_big_endian ? 1 : 0]);
        units += static_cast<char16_t>(high << 8 | low);
    }
    try {
        return utf8::utf16to8(units);
    } catch (const utf8::invalid_utf16&) {
        return from_utf8(saved);  // It is not text after all, as looks_binary() will say.
    }
}

std::string with_plain_spacing(std::string_view utf8) {
    std::string text;
    text.reserve(utf8.size());
    char32_t previous = 0;
    for (const char* at = utf8.data(); at != utf8.data() + utf8.size();) {
        const char32_t c = utf8::unchecked::next(at);
        if (c == U'\r' || c == 0x85 || c == 0x2028 || c == 0x2029) {
            text += '\n';
        } else if (c == 0xA0 || (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x3000 || c == U'\f' ||
                   c == U'\v') {
            text += ' ';
        } else if (const bool is_invisible = c == 0xFEFF || (c >= 0x200B && c <= 0x200F) || c == 0x2060 || c == 0xAD;
                   !is_invisible && !(c == U'\n' && previous == U'\r')) {
            utf8::unchecked::append(c, std::back_inserter(text));
        }
        previous = c;
    }
    return text;
}

// Control characters, the marks that reorder a line, and the two code points that XML forbids.
bool is_unprintable(char32_t c) {
    return c < U' ' || (c >= 0x7F && c < 0xA0) || (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069) ||
           c == 0xFFFE || c == 0xFFFF;
}

}  // namespace

std::string decode_text(std::string_view bytes) {
    // Our kinds of file open with ASCII, whose high bytes show UTF-16 as well as a mark does.
    const auto has_high_bytes_at = [&](std::size_t at) {
        return bytes.size() >= 4 && bytes[at] == 0 && bytes[at + 2] == 0 && bytes[1 - at] != 0;
    };
    const bool is_big_endian = bytes.starts_with("\xFE\xFF") || has_high_bytes_at(0);
    const bool is_utf16 = is_big_endian || bytes.starts_with("\xFF\xFE") || has_high_bytes_at(1);
    std::string text = with_plain_spacing(is_utf16 ? from_utf16(bytes, is_big_endian) : from_utf8(bytes));
    // DOS ends a file with Ctrl-Z, and some transfers pad it.
    const std::size_t last = text.find_last_not_of(std::string_view("\x1a\0\n", 3));
    text.resize(std::min(text.find_first_of(std::string_view("\x1a\0", 2), last + 1), text.size()));
    return text;
}

bool looks_binary(std::string_view text) {
    const std::string_view start = text.substr(0, 4096);
    const auto controls = std::count_if(start.begin(), start.end(), [](char c) {
        return static_cast<unsigned char>(c) < 0x20 && c != '\n' && c != '\t';
    });
    return controls > 2 && static_cast<std::size_t>(controls) * 50 > start.size();
}

std::string printable(std::string_view bytes, std::string_view allowed) {
    std::string text;
    for (const char32_t c : utf8::utf8to32(from_utf8(bytes))) {
        const bool is_allowed = c < U' ' && allowed.find(static_cast<char>(c)) != std::string_view::npos;
        utf8::append(is_unprintable(c) && !is_allowed ? U'?' : c, text);
    }
    return text;
}

}  // namespace woodgrain
