// The NMOS 6502's instruction set, undocumented opcodes included, under the names that DASM gives them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace woodgrain::isa {

// clang-format off
enum class Mnemonic : std::uint8_t {
    adc, and_, asl, bcc, bcs, beq, bit, bmi, bne, bpl, brk, bvc, bvs, clc, cld, cli, clv, cmp, cpx,
    cpy, dec, dex, dey, eor, inc, inx, iny, jmp, jsr, lda, ldx, ldy, lsr, nop, ora, pha, php, pla,
    plp, rol, ror, rti, rts, sbc, sec, sed, sei, sta, stx, sty, tax, tay, tsx, txa, txs, tya,
    // Undocumented.
    anc, ane, arr, asr, dcp, isb, jam, las, lax, lxa, rla, rra, sax, sbx, sha, shs, shx, shy, slo, sre,
};
// clang-format on
constexpr int mnemonic_count = static_cast<int>(Mnemonic::sre) + 1;

// Shifts of the accumulator are `implied`.
enum class Mode : std::uint8_t {
    implied,
    immediate,
    zero_page,
    zero_page_x,
    zero_page_y,
    absolute,
    absolute_x,
    absolute_y,
    indirect,
    indirect_x,
    indirect_y,
    relative,
};
constexpr int mode_count = static_cast<int>(Mode::relative) + 1;

struct Opcode {
    Mnemonic mnemonic = Mnemonic::brk;
    Mode mode = Mode::implied;
    std::uint8_t code = 0;
    std::uint8_t cycles = 0;                // a branch: when not taken; taken, it costs one more
    bool page_crossing_adds_cycle = false;  // a branch: when taken

    bool operator==(const Opcode&) const = default;
};

// Where several bytes do the same, the one that DASM emits.
std::optional<Opcode> find_opcode(Mnemonic mnemonic, Mode mode);

// Every byte is an opcode.
Opcode decode(std::uint8_t code);

// In bytes, the opcode included.
constexpr int size_of(Mode mode) {
    switch (mode) {
        case Mode::implied: return 1;
        case Mode::absolute:
        case Mode::absolute_x:
        case Mode::absolute_y:
        case Mode::indirect: return 3;
        default: return 2;
    }
}

constexpr bool is_documented(Mnemonic mnemonic) { return mnemonic <= Mnemonic::tya; }

// In lower case.
std::string_view name_of(Mnemonic mnemonic);

// In any case.
std::optional<Mnemonic> find_mnemonic(std::string_view text);

}  // namespace woodgrain::isa
