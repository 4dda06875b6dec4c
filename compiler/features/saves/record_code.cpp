#include "compiler/features/saves/record_code.h"

namespace woodgrain::compiler::saves {

using enum isa::Mnemonic;

namespace {

Value masked(Value byte, int mask) {
    return Value::arithmetic(Operator::bit_and, std::move(byte), Value::constant(Operand::hex(mask)));
}

Value flipped(Value byte, Value bits) { return Value::arithmetic(Operator::bit_xor, std::move(byte), std::move(bits)); }

// How many whole bytes lie in a row in RAM, from this cell up to `end`, as far as an index reaches.
int bytes_in_a_row(const std::vector<Cell>& cells, std::size_t first, std::size_t end) {
    int count = 0;
    for (std::size_t at = first; at < end && cells[at].mask == 0xFF && count < 0xFF; ++at, ++count) {
        if (cells[at].address != cells[first].address.plus(count)) break;
    }
    return count;
}

}  // namespace

ir::BlockId write_probe(Context& context, const Operand& is_present) {
    Emitter& out = context.out;
    return out.routine("savekey.probe", [&] {
        constexpr int time_for_a_byte = 128 + 16;
        const ir::BlockId absent = out.new_block();
        const ir::BlockId done = out.new_block();
        Bus bus(context);
        bus.open();
        // A joystick that is pushed left would seem to answer. So would Stella's SaveKey, until the port is written.
        out.emit(lda, at(context.address("SWCHA")));
        out.emit(and_, immediate(data_pin));
        out.branch(beq, done);
        out.emit(lda, immediate(time_for_a_byte));
        out.emit(sta, at(context.address("TIM64T")));
        bus.start(false);
        out.branch(bcs, absent);
        context.values.assign(Value::load(is_present), Value::constant(1));
        out.place(absent);
        bus.stop();
        out.place(done);
        out.leave();
    });
}

RecordCode::RecordCode(Context& context, const Record& record)
    : context_(context),
      out_(context.out),
      record_(record),
      bus_(context),
      saved_(Value::load(context.address("temp3"))),
      copies_(Value::load(context.address("temp4"))),
      count_(Value::load(context.address("temp5"))),
      spare_(Value::load(context.address("temp6"))) {}

ir::BlockId RecordCode::open() {
    return out_.routine("savekey.open", [&] {
        const ir::BlockId first_is_whole = out_.new_block();
        const ir::BlockId first_counts = out_.new_block();
        const ir::BlockId done = out_.new_block();
        bus_.open();
        read_header(0);
        out_.branch(beq, first_is_whole);
        read_header(1);
        out_.branch(beq, done);
        for (const Value& bits : {saved_, copies_}) context_.values.assign(bits, Value::constant(0));
        context_.values.assign(count_, Value::constant(0xFF));
        out_.jump(done);

        out_.place(first_is_whole);
        context_.values.assign(spare_, count_);
        read_header(1);
        out_.branch(bne, first_counts);
        // The counts wrap round, but are only ever one apart.
        context_.values.compare(count_, spare_);
        out_.branch(bpl, done);
        out_.place(first_counts);
        read_header(0);
        out_.place(done);
        out_.leave();
    });
}

// Leaves Z set if it is whole.
void RecordCode::read_header(int number) {
    out_.emit(lda, immediate(number));
    out_.call(out_.routine("savekey.read_header", [&] {
        const ir::BlockId foreign = out_.new_block();
        out_.emit(sta, at(count_.operand));
        seek(count_, record_.headers());
        bus_.start(true);
        bus_.receive(false);
        out_.emit(cmp, immediate(Operand::hex(record_.mark())));
        out_.branch(bne, foreign);
        for (const Value& bits : {saved_, copies_}) {
            bus_.receive(false);
            out_.emit(sta, at(bits.operand));
        }
        bus_.receive(false);
        context_.values.assign(
            count_, flipped(flipped(flipped(bus_.received(), saved_), copies_), Value::constant(record_.key())));
        bus_.receive(true);
        out_.emit(eor, at(count_.operand));
        out_.leave(true);
        out_.place(foreign);
        bus_.receive(true);
        out_.emit(lda, immediate(1));
        out_.leave(true);
    }));
}

// The count goes last: until it has, the header is either broken or still the earlier of the two.
void RecordCode::write_header() {
    out_.jump(out_.routine("savekey.write_header", [&] {
        context_.values.step(count_, true);
        seek(masked(count_, 1), record_.headers());
        const Value check = flipped(flipped(flipped(count_, saved_), copies_), Value::constant(record_.key()));
        for (const Value& byte : {Value::constant(record_.mark()), saved_, copies_, check, count_}) bus_.send(byte);
        await_write();
        bus_.close();
    }));
}

// The chip answers again once it has written. One that has been pulled out is given up on after 14 ms.
void RecordCode::await_write() {
    out_.call(out_.routine("savekey.await_write", [&] {
        constexpr int most_tries = 40;
        const ir::BlockId again = out_.new_block();
        const ir::BlockId done = out_.new_block();
        bus_.stop();
        context_.values.assign(spare_, Value::constant(most_tries));
        out_.place(again);
        bus_.start(false);
        out_.branch(bcc, done);
        out_.emit(dec, at(spare_.operand));
        out_.branch(bne, again);
        out_.place(done);
        out_.leave();
    }));
}

void RecordCode::seek(const Value& which, const std::array<int, 2>& addresses) {
    bus_.start(false);
    for (const int shift : {8, 0}) {
        const Value first = Value::constant(Operand::hex(addresses[0] >> shift & 0xFF));
        const Value second = Value::constant(Operand::hex(addresses[1] >> shift & 0xFF));
        bus_.send(first == second ? first : Value::choice(which, second, first));
    }
}

ir::BlockId RecordCode::routine_for(const Transfer& transfer, const std::string& name) {
    const std::vector<Stretch> stretches = record_.stretches_of(transfer);
    return out_.routine(name, [&] { transfer.is_save ? save(stretches) : load(stretches); });
}

void RecordCode::save(const std::vector<Stretch>& stretches) {
    int groups = 0;
    for (const Stretch& stretch : stretches) groups |= stretch.group_bit;
    context_.values.assign(saved_, Value::arithmetic(Operator::bit_or, saved_, Value::constant(groups)));
    context_.values.assign(copies_, flipped(copies_, Value::constant(groups)));
    for (const Stretch& stretch : stretches) {
        seek(masked(copies_, stretch.group_bit), stretch.copies);
        move_cells(stretch.cells, true);
        await_write();
    }
    write_header();
}

void RecordCode::load(const std::vector<Stretch>& stretches) {
    for (const Stretch& stretch : stretches) {
        const ir::BlockId is_saved = out_.new_block();
        const ir::BlockId next = out_.new_block();
        context_.values.branch(masked(saved_, stretch.group_bit), is_saved, next);
        out_.place(is_saved);
        seek(masked(copies_, stretch.group_bit), stretch.copies);
        bus_.start(true);
        move_cells(stretch.cells, false);
        out_.place(next);
    }
    bus_.close();
}

void RecordCode::move_cells(const std::vector<Cell>& cells, bool is_save) {
    constexpr int shortest_loop = 5;
    // The last byte that is read is answered differently.
    const std::size_t loop_end = cells.size() - (is_save ? 0 : 1);
    for (std::size_t at = 0; at < cells.size();) {
        const Cell& cell = cells[at];
        if (const int count = bytes_in_a_row(cells, at, loop_end); count >= shortest_loop) {
            move_in_loop(cell.address, count, is_save);
            at += static_cast<std::size_t>(count);
            continue;
        }
        ++at;
        if (is_save) {
            bus_.send(masked(Value::load(cell.address), cell.mask));
        } else {
            bus_.receive(at == cells.size());
            load_cell(cell);
        }
    }
}

void RecordCode::move_in_loop(const Operand& first, int count, bool is_save) {
    // By number, since the row may run on past the array that it starts in.
    const Value element = Value::indexed(Operand::hex(first.value.value_or(0)), spare_);
    const ir::BlockId next = out_.new_block();
    context_.values.assign(spare_, Value::constant(0));
    out_.place(next);
    if (is_save) {
        bus_.send(element);
    } else {
        bus_.receive(false);
        context_.values.assign(element, bus_.received());
    }
    context_.values.step(spare_, true);
    context_.values.compare(spare_, Value::constant(count));
    out_.branch(bne, next);
}

void RecordCode::load_cell(const Cell& cell) {
    const Value place = Value::load(cell.address);
    if (cell.mask == 0xFF) return context_.values.assign(place, bus_.received());
    Value bits =
        cell.is_lone_bit ? Value::choice(bus_.received(), Value::constant(0xFF), Value::constant(0)) : bus_.received();
    context_.values.assign(place, flipped(masked(flipped(std::move(bits), place), cell.mask), place));
}

}  // namespace woodgrain::compiler::saves
