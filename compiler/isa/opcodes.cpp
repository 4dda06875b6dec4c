#include "compiler/isa/opcodes.h"

#include <algorithm>
#include <array>
#include <cstddef>

#include "support/text.h"

namespace woodgrain::isa {
namespace {

struct Cell {
    Mnemonic mnemonic;
    Mode mode;
    std::uint8_t cycles;
    bool page_crossing_adds_cycle = false;
};

constexpr std::array<Cell, 256> opcode_matrix() {
    using enum Mnemonic;
    constexpr Mode imp = Mode::implied;
    constexpr Mode imm = Mode::immediate;
    constexpr Mode zpg = Mode::zero_page;
    constexpr Mode zpx = Mode::zero_page_x;
    constexpr Mode zpy = Mode::zero_page_y;
    constexpr Mode abs = Mode::absolute;
    constexpr Mode abx = Mode::absolute_x;
    constexpr Mode aby = Mode::absolute_y;
    constexpr Mode ind = Mode::indirect;
    constexpr Mode izx = Mode::indirect_x;
    constexpr Mode izy = Mode::indirect_y;
    constexpr Mode rel = Mode::relative;
    constexpr bool crossing = true;
    // clang-format off
    return {{
    /* 00 */ {brk, imp, 7},            {ora, izx, 6},            {jam, imp, 2},            {slo, izx, 8},
    /* 04 */ {nop, zpg, 3},            {ora, zpg, 3},            {asl, zpg, 5},            {slo, zpg, 5},
    /* 08 */ {php, imp, 3},            {ora, imm, 2},            {asl, imp, 2},            {anc, imm, 2},
    /* 0C */ {nop, abs, 4},            {ora, abs, 4},            {asl, abs, 6},            {slo, abs, 6},
    /* 10 */ {bpl, rel, 2, crossing},  {ora, izy, 5, crossing},  {jam, imp, 2},            {slo, izy, 8},
    /* 14 */ {nop, zpx, 4},            {ora, zpx, 4},            {asl, zpx, 6},            {slo, zpx, 6},
    /* 18 */ {clc, imp, 2},            {ora, aby, 4, crossing},  {nop, imp, 2},            {slo, aby, 7},
    /* 1C */ {nop, abx, 4, crossing},  {ora, abx, 4, crossing},  {asl, abx, 7},            {slo, abx, 7},
    /* 20 */ {jsr, abs, 6},            {and_, izx, 6},           {jam, imp, 2},            {rla, izx, 8},
    /* 24 */ {bit, zpg, 3},            {and_, zpg, 3},           {rol, zpg, 5},            {rla, zpg, 5},
    /* 28 */ {plp, imp, 4},            {and_, imm, 2},           {rol, imp, 2},            {anc, imm, 2},
    /* 2C */ {bit, abs, 4},            {and_, abs, 4},           {rol, abs, 6},            {rla, abs, 6},
    /* 30 */ {bmi, rel, 2, crossing},  {and_, izy, 5, crossing}, {jam, imp, 2},            {rla, izy, 8},
    /* 34 */ {nop, zpx, 4},            {and_, zpx, 4},           {rol, zpx, 6},            {rla, zpx, 6},
    /* 38 */ {sec, imp, 2},            {and_, aby, 4, crossing}, {nop, imp, 2},            {rla, aby, 7},
    /* 3C */ {nop, abx, 4, crossing},  {and_, abx, 4, crossing}, {rol, abx, 7},            {rla, abx, 7},
    /* 40 */ {rti, imp, 6},            {eor, izx, 6},            {jam, imp, 2},            {sre, izx, 8},
    /* 44 */ {nop, zpg, 3},            {eor, zpg, 3},            {lsr, zpg, 5},            {sre, zpg, 5},
    /* 48 */ {pha, imp, 3},            {eor, imm, 2},            {lsr, imp, 2},            {asr, imm, 2},
    /* 4C */ {jmp, abs, 3},            {eor, abs, 4},            {lsr, abs, 6},            {sre, abs, 6},
    /* 50 */ {bvc, rel, 2, crossing},  {eor, izy, 5, crossing},  {jam, imp, 2},            {sre, izy, 8},
    /* 54 */ {nop, zpx, 4},            {eor, zpx, 4},            {lsr, zpx, 6},            {sre, zpx, 6},
    /* 58 */ {cli, imp, 2},            {eor, aby, 4, crossing},  {nop, imp, 2},            {sre, aby, 7},
    /* 5C */ {nop, abx, 4, crossing},  {eor, abx, 4, crossing},  {lsr, abx, 7},            {sre, abx, 7},
    /* 60 */ {rts, imp, 6},            {adc, izx, 6},            {jam, imp, 2},            {rra, izx, 8},
    /* 64 */ {nop, zpg, 3},            {adc, zpg, 3},            {ror, zpg, 5},            {rra, zpg, 5},
    /* 68 */ {pla, imp, 4},            {adc, imm, 2},            {ror, imp, 2},            {arr, imm, 2},
    /* 6C */ {jmp, ind, 5},            {adc, abs, 4},            {ror, abs, 6},            {rra, abs, 6},
    /* 70 */ {bvs, rel, 2, crossing},  {adc, izy, 5, crossing},  {jam, imp, 2},            {rra, izy, 8},
    /* 74 */ {nop, zpx, 4},            {adc, zpx, 4},            {ror, zpx, 6},            {rra, zpx, 6},
    /* 78 */ {sei, imp, 2},            {adc, aby, 4, crossing},  {nop, imp, 2},            {rra, aby, 7},
    /* 7C */ {nop, abx, 4, crossing},  {adc, abx, 4, crossing},  {ror, abx, 7},            {rra, abx, 7},
    /* 80 */ {nop, imm, 2},            {sta, izx, 6},            {nop, imm, 2},            {sax, izx, 6},
    /* 84 */ {sty, zpg, 3},            {sta, zpg, 3},            {stx, zpg, 3},            {sax, zpg, 3},
    /* 88 */ {dey, imp, 2},            {nop, imm, 2},            {txa, imp, 2},            {ane, imm, 2},
    /* 8C */ {sty, abs, 4},            {sta, abs, 4},            {stx, abs, 4},            {sax, abs, 4},
    /* 90 */ {bcc, rel, 2, crossing},  {sta, izy, 6},            {jam, imp, 2},            {sha, izy, 6},
    /* 94 */ {sty, zpx, 4},            {sta, zpx, 4},            {stx, zpy, 4},            {sax, zpy, 4},
    /* 98 */ {tya, imp, 2},            {sta, aby, 5},            {txs, imp, 2},            {shs, aby, 5},
    /* 9C */ {shy, abx, 5},            {sta, abx, 5},            {shx, aby, 5},            {sha, aby, 5},
    /* A0 */ {ldy, imm, 2},            {lda, izx, 6},            {ldx, imm, 2},            {lax, izx, 6},
    /* A4 */ {ldy, zpg, 3},            {lda, zpg, 3},            {ldx, zpg, 3},            {lax, zpg, 3},
    /* A8 */ {tay, imp, 2},            {lda, imm, 2},            {tax, imp, 2},            {lxa, imm, 2},
    /* AC */ {ldy, abs, 4},            {lda, abs, 4},            {ldx, abs, 4},            {lax, abs, 4},
    /* B0 */ {bcs, rel, 2, crossing},  {lda, izy, 5, crossing},  {jam, imp, 2},            {lax, izy, 5, crossing},
    /* B4 */ {ldy, zpx, 4},            {lda, zpx, 4},            {ldx, zpy, 4},            {lax, zpy, 4},
    /* B8 */ {clv, imp, 2},            {lda, aby, 4, crossing},  {tsx, imp, 2},            {las, aby, 4, crossing},
    /* BC */ {ldy, abx, 4, crossing},  {lda, abx, 4, crossing},  {ldx, aby, 4, crossing},  {lax, aby, 4, crossing},
    /* C0 */ {cpy, imm, 2},            {cmp, izx, 6},            {nop, imm, 2},            {dcp, izx, 8},
    /* C4 */ {cpy, zpg, 3},            {cmp, zpg, 3},            {dec, zpg, 5},            {dcp, zpg, 5},
    /* C8 */ {iny, imp, 2},            {cmp, imm, 2},            {dex, imp, 2},            {sbx, imm, 2},
    /* CC */ {cpy, abs, 4},            {cmp, abs, 4},            {dec, abs, 6},            {dcp, abs, 6},
    /* D0 */ {bne, rel, 2, crossing},  {cmp, izy, 5, crossing},  {jam, imp, 2},            {dcp, izy, 8},
    /* D4 */ {nop, zpx, 4},            {cmp, zpx, 4},            {dec, zpx, 6},            {dcp, zpx, 6},
    /* D8 */ {cld, imp, 2},            {cmp, aby, 4, crossing},  {nop, imp, 2},            {dcp, aby, 7},
    /* DC */ {nop, abx, 4, crossing},  {cmp, abx, 4, crossing},  {dec, abx, 7},            {dcp, abx, 7},
    /* E0 */ {cpx, imm, 2},            {sbc, izx, 6},            {nop, imm, 2},            {isb, izx, 8},
    /* E4 */ {cpx, zpg, 3},            {sbc, zpg, 3},            {inc, zpg, 5},            {isb, zpg, 5},
    /* E8 */ {inx, imp, 2},            {sbc, imm, 2},            {nop, imp, 2},            {sbc, imm, 2},
    /* EC */ {cpx, abs, 4},            {sbc, abs, 4},            {inc, abs, 6},            {isb, abs, 6},
    /* F0 */ {beq, rel, 2, crossing},  {sbc, izy, 5, crossing},  {jam, imp, 2},            {isb, izy, 8},
    /* F4 */ {nop, zpx, 4},            {sbc, zpx, 4},            {inc, zpx, 6},            {isb, zpx, 6},
    /* F8 */ {sed, imp, 2},            {sbc, aby, 4, crossing},  {nop, imp, 2},            {isb, aby, 7},
    /* FC */ {nop, abx, 4, crossing},  {sbc, abx, 4, crossing},  {inc, abx, 7},            {isb, abx, 7},
    }};
    // clang-format on
}

constexpr std::array<Cell, 256> cells = opcode_matrix();

// clang-format off
constexpr std::array<std::string_view, mnemonic_count> names = {
    "adc", "and", "asl", "bcc", "bcs", "beq", "bit", "bmi", "bne", "bpl", "brk", "bvc", "bvs", "clc", "cld", "cli",
    "clv", "cmp", "cpx", "cpy", "dec", "dex", "dey", "eor", "inc", "inx", "iny", "jmp", "jsr", "lda", "ldx", "ldy",
    "lsr", "nop", "ora", "pha", "php", "pla", "plp", "rol", "ror", "rti", "rts", "sbc", "sec", "sed", "sei", "sta",
    "stx", "sty", "tax", "tay", "tsx", "txa", "txs", "tya", "anc", "ane", "arr", "asr", "dcp", "isb", "jam", "las",
    "lax", "lxa", "rla", "rra", "sax", "sbx", "sha", "shs", "shx", "shy", "slo", "sre",
};
// clang-format on

constexpr std::size_t slot_of(Mnemonic mnemonic, Mode mode) {
    return static_cast<std::size_t>(mnemonic) * mode_count + static_cast<std::size_t>(mode);
}

// Of bytes that do the same, the lowest is chosen, except that a plain `nop` is the documented one.
constexpr auto codes = [] {
    std::array<std::optional<std::uint8_t>, std::size_t{mnemonic_count} * mode_count> table{};
    for (std::size_t code = 0; code < cells.size(); ++code) {
        auto& slot = table[slot_of(cells[code].mnemonic, cells[code].mode)];
        if (!slot) slot = static_cast<std::uint8_t>(code);
    }
    table[slot_of(Mnemonic::nop, Mode::implied)] = std::uint8_t{0xEA};
    return table;
}();

}  // namespace

std::optional<Opcode> find_opcode(Mnemonic mnemonic, Mode mode) {
    const std::optional<std::uint8_t> code = codes[slot_of(mnemonic, mode)];
    if (!code) return std::nullopt;
    return decode(*code);
}

Opcode decode(std::uint8_t code) {
    const Cell& cell = cells[code];
    return {cell.mnemonic, cell.mode, code, cell.cycles, cell.page_crossing_adds_cycle};
}

std::string_view name_of(Mnemonic mnemonic) { return names[static_cast<std::size_t>(mnemonic)]; }

std::optional<Mnemonic> find_mnemonic(std::string_view text) {
    if (text.size() != 3) return std::nullopt;
    const std::array letters = {to_lower(text[0]), to_lower(text[1]), to_lower(text[2])};
    const auto index = std::ranges::find(names, std::string_view(letters.data(), letters.size())) - names.begin();
    if (index == mnemonic_count) return std::nullopt;
    return static_cast<Mnemonic>(index);
}

}  // namespace woodgrain::isa
