// What each of the 256 opcodes does, in the words of cpu.h, which includes this file.
#pragma once

#include "emu/cpu/cpu.h"

namespace woodgrain::emu {

template <class Bus>
template <int known_opcode>
WOODGRAIN_INLINE bool Cpu<Bus>::execute_common(std::uint8_t opcode) {
    // clang-format off
    switch (known_opcode < 0 ? opcode : known_opcode) {
        // Loads
        case 0xA9: a = test(immediate()); break;
        case 0xA5: a = test(load(zero_page())); break;
        case 0xB5: a = test(load(zero_page(x))); break;
        case 0xAD: a = test(load_absolute()); break;
        case 0xBD: a = test(load(absolute(x, Use::read))); break;
        case 0xB9: a = test(load(absolute(y, Use::read))); break;
        case 0xB1: a = test(load(indirect_y(Use::read))); break;
        case 0xA2: x = test(immediate()); break;
        case 0xA6: x = test(load(zero_page())); break;
        case 0xB6: x = test(load(zero_page(y))); break;
        case 0xAE: x = test(load_absolute()); break;
        case 0xBE: x = test(load(absolute(y, Use::read))); break;
        case 0xA0: y = test(immediate()); break;
        case 0xA4: y = test(load(zero_page())); break;
        case 0xB4: y = test(load(zero_page(x))); break;
        case 0xAC: y = test(load_absolute()); break;
        case 0xBC: y = test(load(absolute(x, Use::read))); break;

        // Stores
        case 0x85: store(zero_page(), a); break;
        case 0x95: store(zero_page(x), a); break;
        case 0x8D: store(absolute(), a); break;
        case 0x9D: store(absolute(x, Use::write), a); break;
        case 0x99: store(absolute(y, Use::write), a); break;
        case 0x91: store(indirect_y(Use::write), a); break;
        case 0x86: store(zero_page(), x); break;
        case 0x96: store(zero_page(y), x); break;
        case 0x8E: store(absolute(), x); break;
        case 0x84: store(zero_page(), y); break;
        case 0x94: store(zero_page(x), y); break;
        case 0x8C: store(absolute(), y); break;

        // Logic and arithmetic
        case 0x09: ora(immediate()); break;
        case 0x05: ora(load(zero_page())); break;
        case 0x15: ora(load(zero_page(x))); break;
        case 0x0D: ora(load(absolute())); break;
        case 0x1D: ora(load(absolute(x, Use::read))); break;
        case 0x19: ora(load(absolute(y, Use::read))); break;
        case 0x11: ora(load(indirect_y(Use::read))); break;
        case 0x29: and_a(immediate()); break;
        case 0x25: and_a(load(zero_page())); break;
        case 0x35: and_a(load(zero_page(x))); break;
        case 0x2D: and_a(load(absolute())); break;
        case 0x3D: and_a(load(absolute(x, Use::read))); break;
        case 0x39: and_a(load(absolute(y, Use::read))); break;
        case 0x31: and_a(load(indirect_y(Use::read))); break;
        case 0x49: eor(immediate()); break;
        case 0x45: eor(load(zero_page())); break;
        case 0x55: eor(load(zero_page(x))); break;
        case 0x4D: eor(load(absolute())); break;
        case 0x5D: eor(load(absolute(x, Use::read))); break;
        case 0x59: eor(load(absolute(y, Use::read))); break;
        case 0x51: eor(load(indirect_y(Use::read))); break;
        case 0x69: adc(immediate()); break;
        case 0x65: adc(load(zero_page())); break;
        case 0x75: adc(load(zero_page(x))); break;
        case 0x6D: adc(load(absolute())); break;
        case 0x7D: adc(load(absolute(x, Use::read))); break;
        case 0x79: adc(load(absolute(y, Use::read))); break;
        case 0x71: adc(load(indirect_y(Use::read))); break;
        case 0xE9: case 0xEB: sbc(immediate()); break;
        case 0xE5: sbc(load(zero_page())); break;
        case 0xF5: sbc(load(zero_page(x))); break;
        case 0xED: sbc(load(absolute())); break;
        case 0xFD: sbc(load(absolute(x, Use::read))); break;
        case 0xF9: sbc(load(absolute(y, Use::read))); break;
        case 0xF1: sbc(load(indirect_y(Use::read))); break;

        // Comparisons
        case 0xC9: compare(a, immediate()); break;
        case 0xC5: compare(a, load(zero_page())); break;
        case 0xD5: compare(a, load(zero_page(x))); break;
        case 0xCD: compare(a, load(absolute())); break;
        case 0xDD: compare(a, load(absolute(x, Use::read))); break;
        case 0xD9: compare(a, load(absolute(y, Use::read))); break;
        case 0xD1: compare(a, load(indirect_y(Use::read))); break;
        case 0xE0: compare(x, immediate()); break;
        case 0xE4: compare(x, load(zero_page())); break;
        case 0xEC: compare(x, load(absolute())); break;
        case 0xC0: compare(y, immediate()); break;
        case 0xC4: compare(y, load(zero_page())); break;
        case 0xCC: compare(y, load(absolute())); break;
        case 0x24: bit(load(zero_page())); break;
        case 0x2C: bit(load_absolute()); break;

        // Shifts, increments and decrements
        case 0x0A: implied(); a = asl(a); break;
        case 0x06: modify<&Alu::asl>(zero_page()); break;
        case 0x16: modify<&Alu::asl>(zero_page(x)); break;
        case 0x0E: modify<&Alu::asl>(absolute()); break;
        case 0x1E: modify<&Alu::asl>(absolute(x, Use::write)); break;
        case 0x2A: implied(); a = rol(a); break;
        case 0x26: modify<&Alu::rol>(zero_page()); break;
        case 0x36: modify<&Alu::rol>(zero_page(x)); break;
        case 0x2E: modify<&Alu::rol>(absolute()); break;
        case 0x3E: modify<&Alu::rol>(absolute(x, Use::write)); break;
        case 0x4A: implied(); a = lsr(a); break;
        case 0x46: modify<&Alu::lsr>(zero_page()); break;
        case 0x56: modify<&Alu::lsr>(zero_page(x)); break;
        case 0x4E: modify<&Alu::lsr>(absolute()); break;
        case 0x5E: modify<&Alu::lsr>(absolute(x, Use::write)); break;
        case 0x6A: implied(); a = ror(a); break;
        case 0x66: modify<&Alu::ror>(zero_page()); break;
        case 0x76: modify<&Alu::ror>(zero_page(x)); break;
        case 0x6E: modify<&Alu::ror>(absolute()); break;
        case 0x7E: modify<&Alu::ror>(absolute(x, Use::write)); break;
        case 0xC6: modify<&Alu::dec>(zero_page()); break;
        case 0xD6: modify<&Alu::dec>(zero_page(x)); break;
        case 0xCE: modify<&Alu::dec>(absolute()); break;
        case 0xDE: modify<&Alu::dec>(absolute(x, Use::write)); break;
        case 0xE6: modify<&Alu::inc>(zero_page()); break;
        case 0xF6: modify<&Alu::inc>(zero_page(x)); break;
        case 0xEE: modify<&Alu::inc>(absolute()); break;
        case 0xFE: modify<&Alu::inc>(absolute(x, Use::write)); break;
        case 0xCA: implied(); x = dec(x); break;
        case 0x88: implied(); y = dec(y); break;
        case 0xE8: implied(); x = inc(x); break;
        case 0xC8: implied(); y = inc(y); break;

        // Transfers and flags
        case 0xAA: implied(); x = test(a); break;
        case 0xA8: implied(); y = test(a); break;
        case 0x8A: implied(); a = test(x); break;
        case 0x98: implied(); a = test(y); break;
        case 0xBA: implied(); x = test(s); break;
        case 0x9A: implied(); s = x; break;
        case 0x18: implied(); carry = false; break;
        case 0x38: implied(); carry = true; break;
        case 0x58: implied(); interrupts_off = false; break;
        case 0x78: implied(); interrupts_off = true; break;
        case 0xD8: implied(); decimal = false; break;
        case 0xF8: implied(); decimal = true; break;
        case 0xB8: implied(); overflow = false; break;

        // The stack
        case 0x48: push_register(a); break;
        case 0x08: push_register(status() | break_flag); break;
        case 0x68: begin_pull(); a = test(pull()); break;
        case 0x28: begin_pull(); set_status(pull()); break;

        // Branches and jumps
        case 0x10: branch(!negative()); break;
        case 0x30: branch(negative()); break;
        case 0x50: branch(!overflow); break;
        case 0x70: branch(overflow); break;
        case 0x90: branch(!carry); break;
        case 0xB0: branch(carry); break;
        case 0xD0: branch(!zero()); break;
        case 0xF0: branch(zero()); break;
        case 0x4C: pc = absolute(); break;
        case 0x6C: pc = pointer_at(absolute()); break;
        case 0x20: jsr(); break;
        case 0x60: rts(); break;

        // NOP, and its undocumented forms
        case 0xEA: case 0x1A: case 0x3A: case 0x5A: case 0x7A: case 0xDA: case 0xFA: implied(); break;
        case 0x80: case 0x82: case 0x89: case 0xC2: case 0xE2: immediate(); break;
        case 0x04: case 0x44: case 0x64: bus_.touch(zero_page()); break;
        case 0x14: case 0x34: case 0x54: case 0x74: case 0xD4: case 0xF4: bus_.touch(zero_page(x)); break;
        case 0x0C: load(absolute()); break;  // often aimed at a hotspot or a register
        case 0x1C: case 0x3C: case 0x5C: case 0x7C: case 0xDC: case 0xFC: load(absolute(x, Use::read)); break;

        // Undocumented: DCP and ISB in zero page
        case 0xC7: compare(a, modify<&Alu::dec>(zero_page())); break;
        case 0xE7: sbc(modify<&Alu::inc>(zero_page())); break;

        // Undocumented: LAX and SAX
        case 0xA7: a = x = test(load(zero_page())); break;
        case 0xB7: a = x = test(load(zero_page(y))); break;
        case 0xAF: a = x = test(load(absolute())); break;
        case 0xBF: a = x = test(load(absolute(y, Use::read))); break;
        case 0xB3: a = x = test(load(indirect_y(Use::read))); break;
        case 0x87: store(zero_page(), a & x); break;
        case 0x97: store(zero_page(y), a & x); break;
        case 0x8F: store(absolute(), a & x); break;

        // Undocumented: ANC, ASR, SBX and LXA
        case 0x0B: case 0x2B: and_a(immediate()); carry = negative(); break;
        case 0x4B: a = lsr(a & immediate()); break;
        case 0xCB: x = compare(a & x, immediate()); break;
        case 0xAB: a = x = test((a | unstable_bits) & immediate()); break;

        default: return false;
    }
    // clang-format on
    return true;
}

template <class Bus>
WOODGRAIN_INLINE void Cpu<Bus>::execute_rare(std::uint8_t opcode) {
    // clang-format off
    switch (opcode) {
        // Indexed indirect
        case 0xA1: a = test(load(indirect_x())); break;
        case 0x81: store(indirect_x(), a); break;
        case 0x01: ora(load(indirect_x())); break;
        case 0x21: and_a(load(indirect_x())); break;
        case 0x41: eor(load(indirect_x())); break;
        case 0x61: adc(load(indirect_x())); break;
        case 0xE1: sbc(load(indirect_x())); break;
        case 0xC1: compare(a, load(indirect_x())); break;
        case 0xA3: a = x = test(load(indirect_x())); break;
        case 0x83: store(indirect_x(), a & x); break;

        // BRK and RTI, and the undocumented ARR, ANE and LAS
        case 0x00: brk(); break;
        case 0x40: begin_pull(); set_status(pull()); pull_pc(); break;
        case 0x6B: arr(immediate()); break;
        case 0x8B: a = test((a | unstable_bits) & x & immediate()); break;
        case 0xBB: a = x = s = test(s & load(absolute(y, Use::read))); break;

        // Undocumented: SLO, RLA, SRE, RRA, DCP and ISB each modify memory, then use the result
        case 0x07: ora(modify<&Alu::asl>(zero_page())); break;
        case 0x17: ora(modify<&Alu::asl>(zero_page(x))); break;
        case 0x0F: ora(modify<&Alu::asl>(absolute())); break;
        case 0x1F: ora(modify<&Alu::asl>(absolute(x, Use::write))); break;
        case 0x1B: ora(modify<&Alu::asl>(absolute(y, Use::write))); break;
        case 0x03: ora(modify<&Alu::asl>(indirect_x())); break;
        case 0x13: ora(modify<&Alu::asl>(indirect_y(Use::write))); break;
        case 0x27: and_a(modify<&Alu::rol>(zero_page())); break;
        case 0x37: and_a(modify<&Alu::rol>(zero_page(x))); break;
        case 0x2F: and_a(modify<&Alu::rol>(absolute())); break;
        case 0x3F: and_a(modify<&Alu::rol>(absolute(x, Use::write))); break;
        case 0x3B: and_a(modify<&Alu::rol>(absolute(y, Use::write))); break;
        case 0x23: and_a(modify<&Alu::rol>(indirect_x())); break;
        case 0x33: and_a(modify<&Alu::rol>(indirect_y(Use::write))); break;
        case 0x47: eor(modify<&Alu::lsr>(zero_page())); break;
        case 0x57: eor(modify<&Alu::lsr>(zero_page(x))); break;
        case 0x4F: eor(modify<&Alu::lsr>(absolute())); break;
        case 0x5F: eor(modify<&Alu::lsr>(absolute(x, Use::write))); break;
        case 0x5B: eor(modify<&Alu::lsr>(absolute(y, Use::write))); break;
        case 0x43: eor(modify<&Alu::lsr>(indirect_x())); break;
        case 0x53: eor(modify<&Alu::lsr>(indirect_y(Use::write))); break;
        case 0x67: adc(modify<&Alu::ror>(zero_page())); break;
        case 0x77: adc(modify<&Alu::ror>(zero_page(x))); break;
        case 0x6F: adc(modify<&Alu::ror>(absolute())); break;
        case 0x7F: adc(modify<&Alu::ror>(absolute(x, Use::write))); break;
        case 0x7B: adc(modify<&Alu::ror>(absolute(y, Use::write))); break;
        case 0x63: adc(modify<&Alu::ror>(indirect_x())); break;
        case 0x73: adc(modify<&Alu::ror>(indirect_y(Use::write))); break;
        case 0xD7: compare(a, modify<&Alu::dec>(zero_page(x))); break;
        case 0xCF: compare(a, modify<&Alu::dec>(absolute())); break;
        case 0xDF: compare(a, modify<&Alu::dec>(absolute(x, Use::write))); break;
        case 0xDB: compare(a, modify<&Alu::dec>(absolute(y, Use::write))); break;
        case 0xC3: compare(a, modify<&Alu::dec>(indirect_x())); break;
        case 0xD3: compare(a, modify<&Alu::dec>(indirect_y(Use::write))); break;
        case 0xF7: sbc(modify<&Alu::inc>(zero_page(x))); break;
        case 0xEF: sbc(modify<&Alu::inc>(absolute())); break;
        case 0xFF: sbc(modify<&Alu::inc>(absolute(x, Use::write))); break;
        case 0xFB: sbc(modify<&Alu::inc>(absolute(y, Use::write))); break;
        case 0xE3: sbc(modify<&Alu::inc>(indirect_x())); break;
        case 0xF3: sbc(modify<&Alu::inc>(indirect_y(Use::write))); break;

        // Undocumented: SHA, SHX, SHY and TAS
        case 0x93: store_and_high(zero_page_pointer_at(zero_page()), y, a & x); break;
        case 0x9F: store_and_high(absolute(), y, a & x); break;
        case 0x9E: store_and_high(absolute(), y, x); break;
        case 0x9C: store_and_high(absolute(), x, y); break;
        case 0x9B: s = a & x; store_and_high(absolute(), y, s); break;

        // The other twelve jam. PC stays on the opcode, for the error message.
        default: --pc; bus_.jam(); break;
    }
    // clang-format on
}

}  // namespace woodgrain::emu
