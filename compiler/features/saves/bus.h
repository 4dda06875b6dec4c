// The routines that talk I²C through the right port, and keep the TV in step meanwhile.
//
// A byte takes 400 cycles, so even one variable is too much for the time between two pictures. But the bus can wait for
// as long as we like. Before each byte we look at the timer, and if it is nearly out we do what the kernel would have,
// and go on in a dark frame of our own. That has three parts, each short enough for the timer; the last is the
// program's again, and ends as any overscan does.
#pragma once

#include "compiler/codegen/context.h"

namespace woodgrain::compiler::saves {

// These emit calls, which spoil the registers, temp1 and temp2.
class Bus {
public:
    explicit Bus(Context& context) : context_(context), out_(context.out) {}

    // Before anything else, in the program's time. The left port is left as it is.
    void open();
    // Ends the routine, early in an overscan.
    void close();

    // Leaves the carry clear if the chip answers.
    void start(bool reads);
    void stop();
    void send(const Value& byte);
    // Leaves it in A and in received().
    void receive(bool is_last);
    Value received() const { return Value::load(context_.address("temp1")); }

private:
    // Shifts A and then bit 0 of X out, and gives the nine bits that come back in A and the carry.
    ir::BlockId exchange();
    // The same with the last bit high, which lets the chip acknowledge a byte, or tells it that we want no more.
    ir::BlockId send_routine();
    void keep_time();
    void set_lines(isa::Mnemonic change, int pins);
    Argument parts_left() const { return at(context_.address("temp2")); }

    Context& context_;
    Emitter& out_;
};

// In SWCHA and SWACNT. Their outputs stay 0, so a line is pulled low by making it an output.
inline constexpr int data_pin = 0x04;
inline constexpr int clock_pin = 0x08;

}  // namespace woodgrain::compiler::saves
