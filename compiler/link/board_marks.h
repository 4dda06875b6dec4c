// A ROM file does not say which board it is for, so Stella guesses from bytes that each board's games tend to have.
// A table or an address can hold them by chance.
#pragma once

#include "compiler/link/linker.h"

namespace woodgrain::compiler::link {

struct MarkPlace {
    Bank bank{1};
    int offset = 0;
    Span source;  // of the author's line that gives one of its bytes, if any does
};

struct FalseMark {
    std::string_view board;
    std::string_view bytes;
    std::vector<MarkPlace> places;  // each that counts
};

// What would make Stella take the ROM for another board than `cartridge`.
std::optional<FalseMark> find_false_mark(const Image& image, const Cartridge& cartridge);

[[noreturn]] void refuse_false_mark(const FalseMark& mark, const Cartridge& cartridge, const std::string& path);

}  // namespace woodgrain::compiler::link
