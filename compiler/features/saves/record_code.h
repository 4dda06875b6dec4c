// The routines that find the SaveKey, and read and write a Record. They take and give nothing in registers, so any bank
// can call them.
#pragma once

#include "compiler/features/saves/bus.h"
#include "compiler/features/saves/record.h"

namespace woodgrain::compiler::saves {

// Makes `is_present` 1 if the chip answers. It is for start-up, and sets the timer.
ir::BlockId write_probe(Context& context, const Operand& is_present);

class RecordCode {
public:
    RecordCode(Context& context, const Record& record);

    // Reads the header that counts into the temps. A transfer's routine must follow at once.
    ir::BlockId open();
    ir::BlockId routine_for(const Transfer& transfer, const std::string& name);

private:
    void save(const std::vector<Stretch>& stretches);
    void load(const std::vector<Stretch>& stretches);
    void move_cells(const std::vector<Cell>& cells, bool is_save);
    void move_in_loop(const Operand& first, int count, bool is_save);
    void load_cell(const Cell& cell);
    // To the second address if `which` is not 0.
    void seek(const Value& which, const std::array<int, 2>& addresses);
    void read_header(int number);
    void write_header();
    void await_write();

    Context& context_;
    Emitter& out_;
    const Record& record_;
    Bus bus_;
    // A header is the mark, `saved_`, `copies_`, a check, and `count_`, whose low bit is the header's number.
    const Value saved_;   // a bit for each group
    const Value copies_;  // likewise
    const Value count_;   // of saves
    const Value spare_;
};

}  // namespace woodgrain::compiler::saves
