#include "compiler/features/saves/bus.h"

namespace woodgrain::compiler::saves {

using enum isa::Mnemonic;

namespace {

constexpr int timer_out = 128;    // the kernels take a count below this for the end of their time
constexpr int ticks_a_byte = 11;  // with room for the code between two
constexpr int sync_lines = 3;
constexpr int long_part_lines = 106;
constexpr int long_parts = 2;

// Counted from cycle 11 of the first line, this runs out near the middle of the last.
int timer_for(int lines) { return timer_out + (lines * 76 - 26) / 64; }

}  // namespace

void Bus::open() {
    out_.emit(lda, immediate(0));
    out_.emit(sta, parts_left());
    out_.emit(lda, at(context_.address("SWCHA")));
    out_.emit(and_, immediate(Operand::hex(0xF0)));
    out_.emit(sta, at(context_.address("SWCHA")));
}

// The chip ignores pulses with no start before them, so idle bytes pass the time.
void Bus::close() {
    out_.jump(out_.routine("savekey.close", [&] {
        stop();
        for (const isa::Mnemonic repeats : {beq, bne}) {
            const ir::BlockId idle = out_.new_block();
            out_.place(idle);
            receive(true);
            out_.emit(lda, parts_left());
            out_.branch(repeats, idle);
        }
        stop();
        out_.leave();
    }));
}

void Bus::set_lines(isa::Mnemonic change, int pins) {
    out_.emit(change, immediate(Operand::hex(pins & 0xFF)));
    out_.emit(sta, at(context_.address("SWACNT")));
}

void Bus::start(bool reads) {
    out_.emit(ldy, immediate(Operand::hex(reads ? 0xA1 : 0xA0)));
    out_.call(out_.routine("savekey.start", [&] {
        out_.emit(lda, at(context_.address("SWACNT")));
        set_lines(and_, ~data_pin);
        set_lines(and_, ~clock_pin);
        set_lines(ora, data_pin);
        set_lines(ora, clock_pin);
        out_.emit(tya);
        out_.jump(send_routine());
    }));
}

void Bus::stop() {
    out_.call(out_.routine("savekey.stop", [&] {
        out_.emit(lda, at(context_.address("SWACNT")));
        set_lines(ora, data_pin | clock_pin);
        set_lines(eor, clock_pin);
        set_lines(eor, data_pin);
        out_.leave();
    }));
}

void Bus::send(const Value& byte) {
    context_.values.load_a(byte);
    out_.call(send_routine());
}

void Bus::receive(bool is_last) {
    if (is_last) return send(Value::constant(Operand::hex(0xFF)));
    out_.call(out_.routine("savekey.receive", [&] {
        out_.emit(lda, immediate(Operand::hex(0xFF)));
        out_.emit(ldx, immediate(0));
        out_.jump(exchange());
    }));
}

ir::BlockId Bus::send_routine() {
    return out_.routine("savekey.send", [&] {
        out_.emit(ldx, immediate(1));
        out_.jump(exchange());
    });
}

ir::BlockId Bus::exchange() {
    return out_.routine("savekey.exchange", [&] {
        const Argument byte = at(received().operand);
        const Argument directions = at(context_.address("SWACNT"));
        out_.emit(sta, byte);
        keep_time();
        // The byte and the carry are a ring of nine bits: one goes out at the top as each comes in at the bottom.
        out_.emit(cpx, immediate(1));
        out_.emit(ldx, immediate(9));
        out_.emit(ldy, directions);
        const ir::BlockId next_bit = out_.new_block();
        const ir::BlockId pulse = out_.new_block();
        out_.place(next_bit);
        out_.emit(rol, byte);
        out_.emit(tya);
        out_.emit(ora, immediate(Operand::hex(data_pin | clock_pin)));
        out_.branch(bcc, pulse);
        out_.emit(eor, immediate(Operand::hex(data_pin)));
        out_.place(pulse);
        out_.emit(sta, directions);
        out_.emit(tay);
        set_lines(eor, clock_pin);
        out_.emit(lda, at(context_.address("SWCHA")));
        out_.emit(sty, directions);
        out_.emit(and_, immediate(Operand::hex(data_pin)));
        out_.emit(cmp, immediate(1));
        out_.emit(dex);
        out_.branch(bne, next_bit);
        out_.emit(lda, byte);
        out_.leave(true);
    });
}

// Keeps X. All is chosen before the wait, since the kernel's timer leaves only a few cycles to reach WSYNC.
void Bus::keep_time() {
    const Argument timer = at(context_.address("INTIM"));
    const ir::BlockId last_part = out_.new_block();
    const ir::BlockId wait = out_.new_block();
    const ir::BlockId next_line = out_.new_block();
    const ir::BlockId done = out_.new_block();
    out_.emit(lda, timer);
    out_.emit(cmp, immediate(timer_out + ticks_a_byte));
    out_.branch(bcs, done);
    out_.emit(lda, immediate(0));
    out_.emit(ldy, immediate(timer_for(long_part_lines)));
    out_.emit(dec, parts_left());
    out_.branch(beq, last_part);
    out_.branch(bpl, wait);
    out_.emit(lda, immediate(long_parts));
    out_.emit(sta, parts_left());
    out_.emit(lda, immediate(Operand::bits(0b1110)));  // shifted into VSYNC: three lines on, then off
    out_.jump(wait);
    out_.place(last_part);
    out_.emit(ldy, immediate(timer_for(context_.target.scanlines - sync_lines - long_parts * long_part_lines)));
    out_.place(wait);
    out_.emit(bit, timer);
    out_.branch(bmi, wait);
    out_.place(next_line);
    out_.emit(sta, at(context_.address("WSYNC")));
    out_.emit(sta, at(context_.address("VSYNC")));
    out_.emit(lsr);
    out_.branch(bne, next_line);
    out_.emit(sty, at(context_.address("TIM64T")));
    out_.place(done);
}

}  // namespace woodgrain::compiler::saves
