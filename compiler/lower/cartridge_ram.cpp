#include "compiler/lower/cartridge_ram.h"

#include <fmt/core.h>

#include <functional>
#include <utility>

#include "compiler/lower/code.h"
#include "compiler/lower/live_registers.h"

namespace woodgrain::compiler::lower {

using enum isa::Mnemonic;

namespace {

constexpr Registers sign_flags = Registers::zero_and_sign;
constexpr Registers sum_flags = Registers::carry | Registers::overflow;

Argument fetcher_register(const CheckedProgram& checked, std::string_view part) {
    const int fetcher = checked.memory.cartridge_ram().fetcher.value_or(0);
    return at(checked.symbols.get(fmt::format("DF{}{}", fetcher, part), {}).operand);
}

// By BlockId: whether it can be entered after a `sed`.
std::vector<bool> find_decimal_blocks(const ir::Program& program) {
    std::vector<bool> is_decimal(program.blocks.size());
    for (std::vector<ir::BlockId> pending = program.order; !pending.empty();) {
        const ir::Block& block = program[pending.back()];
        bool decimal = is_decimal[index_of(pending.back())];
        pending.pop_back();
        for (const ir::Instruction& instruction : block.code)
            decimal = is_machine(instruction, sed) || (decimal && !is_machine(instruction, cld));
        ir::for_each_successor(block.exit, [&](ir::BlockId next) {
            if (!decimal || is_decimal[index_of(next)]) return;
            is_decimal[index_of(next)] = true;
            pending.push_back(next);
        });
    }
    return is_decimal;
}

// Runs `body`, which spoils the registers in `spoiled`, so that those in `live` last. Flags count as one.
void keeping(Registers live, Registers spoiled, const CodeWriter& emit, const std::function<void()>& body) {
    const bool keeps_a = overlap(live & spoiled, Registers::a);
    const bool keeps_y = overlap(live & spoiled, Registers::y);
    const bool keeps_flags = overlap(live & spoiled, Registers::flags);
    const bool parks_in_y = keeps_a && !overlap(live | spoiled, Registers::y);
    if (keeps_flags) emit(php);
    if (keeps_a) emit(parks_in_y ? tay : pha);
    if (keeps_y) {
        emit(tya);
        emit(pha);
    }
    body();
    if (keeps_y) {
        emit(pla);
        emit(tay);
    }
    if (keeps_a) emit(parks_in_y ? tya : pla);
    if (keeps_flags) emit(plp);
}

// Restoring a register would spoil the flags that `body` leaves, so they go into a place left for them on the stack.
void keeping_all_but_flags(const CodeWriter& emit, const std::function<void()>& body) {
    constexpr int depth_of_flags = 4;
    for (const isa::Mnemonic step : {pha, pha, tya, pha}) emit(step);
    body();
    for (const isa::Mnemonic step : {php, pla, tay, txa, pha, tsx, tya}) emit(step);
    emit(sta, at_x(Operand::number(depth_of_flags)));
    for (const isa::Mnemonic step : {pla, tax, pla, tay, pla, plp}) emit(step);
}

class PortLowering {
public:
    using Filter = std::function<bool(const ir::Instruction&)>;

    PortLowering(ir::Program& program, const CheckedProgram& checked, Filter is_in_cartridge)
        : program_(program),
          checked_(checked),
          is_in_cartridge_(std::move(is_in_cartridge)),
          live_(program, checked.target) {}

    void lower() {
        const std::vector<bool> starts_decimal = find_decimal_blocks(program_);
        for (const ir::BlockId id : program_.order) {
            if (std::ranges::none_of(program_[id].code, is_in_cartridge_)) continue;
            block_ = id;
            old_ = std::exchange(program_[id].code, {});
            is_decimal_.assign(1, starts_decimal[index_of(id)]);
            for (const ir::Instruction& step : old_)
                is_decimal_.push_back(is_machine(step, sed) || (is_decimal_.back() && !is_machine(step, cld)));
            lower_block();
        }
    }

private:
    bool has_fetcher() const { return !checked_.target.cartridge.has_superchip; }
    Registers live(std::size_t index) const { return live_.before(block_, index); }
    CodeWriter writer(std::size_t index) { return {program_[block_].code, old_[index].source}; }

    void lower_block() {
        fetcher_at_.reset();
        std::size_t copied = 0;
        const auto copy_up_to = [&](std::size_t end) {
            for (; copied < end; ++copied) {
                if (old_[copied].kind != ir::Instruction::Kind::machine) fetcher_at_.reset();
                program_[block_].code.push_back(old_[copied]);
            }
        };
        for (std::size_t i = 0; i < old_.size(); ++i) {
            if (!is_in_cartridge_(old_[i])) continue;
            if (has_fetcher()) {
                const std::size_t place = place_to_aim(copied, i);
                copy_up_to(place);
                is_direct(old_[i].argument) ? aim(i, place) : aim_with_index(i, place);
            }
            copy_up_to(i);
            access(i);
            ++copied;
        }
        copy_up_to(old_.size());
    }

    // Aiming needs A and the flags, which are often idle a little earlier in the statement.
    std::size_t place_to_aim(std::size_t earliest, std::size_t access) const {
        const Registers index = opt::Op{.mode = old_[access].argument.mode}.index_register();
        const Registers flags = index == Registers::none ? sign_flags : Registers::flags;
        const auto cost = [&](std::size_t place) {
            return (overlap(live(place), flags) ? 2 : 0) + (overlap(live(place), Registers::a) ? 1 : 0) +
                   (is_decimal_[place] ? 1 : 0);
        };
        std::size_t best = access;
        for (std::size_t place = access; place-- > earliest && cost(best) > 0;) {
            const ir::Instruction& passed = old_[place];
            if (passed.kind != ir::Instruction::Kind::machine || passed.source != old_[access].source ||
                overlap(behaviour_of(passed).writes, index))
                break;
            if (cost(place) < cost(best)) best = place;
        }
        return best;
    }

    void aim(std::size_t access, std::size_t place) {
        const Operand& address = old_[access].argument.operand;
        if (fetcher_at_ == address.value) return;
        const CodeWriter emit = writer(access);
        const auto idle =
            std::ranges::find_if(opt::each_register, [&](Registers r) { return !overlap(live(place), r); });
        const Registers worker = idle != opt::each_register.end() ? *idle : Registers::a;
        const opt::RegisterMnemonics with = opt::mnemonics_for(worker);
        keeping(live(place), worker | sign_flags, emit, [&] {
            emit(with.load, immediate(address.low_byte()));
            emit(with.store, fetcher_register(checked_, "LOW"));
            if (fetcher_at_ && *fetcher_at_ >> 8 == address.high_byte().value) return;
            emit(with.load, immediate(address.high_byte()));
            emit(with.store, fetcher_register(checked_, "HI"));
        });
        fetcher_at_ = address.value;
    }

    void aim_with_index(std::size_t access, std::size_t place) {
        const Argument& element = old_[access].argument;
        const CodeWriter emit = writer(access);
        std::vector<ir::Limit> limits = ir::limits_of_index(program_, element);
        const bool stays_in_page =
            !limits.empty() && element.operand.low_byte().value.value_or(0) + limits[0].most - limits[0].bias <= 0xFF;
        if (is_decimal_[place]) emit(cld);
        keeping(live(place), Registers::a | Registers::flags, emit, [&] {
            emit(element.mode == isa::Mode::absolute_x ? txa : tya);
            emit(clc);
            emit(adc, immediate(element.operand.low_byte()));
            for (ir::Limit& limit : limits) {
                limit.subject = ir::Limit::Subject::a;
                emit.code.back().source.check = program_.checks.add(adc, isa::Mode::immediate, std::move(limit));
            }
            emit(sta, fetcher_register(checked_, "LOW"));
            emit(lda, immediate(element.operand.high_byte()));
            if (!stays_in_page) emit(adc, immediate(0));
            emit(sta, fetcher_register(checked_, "HI"));
        });
        if (is_decimal_[place]) emit(sed);
        fetcher_at_.reset();
    }

    // An array's index is checked by its name, so its other port gets a name too.
    Argument superchip_port(Argument argument, bool writes) {
        const Operand& address = argument.operand;
        const bool is_read_port = (address.value.value_or(0) & superchip_size) != 0;
        if (is_read_port != writes) return argument;
        const int distance = writes ? -superchip_size : superchip_size;
        const Operand base = address.plus(-address.offset());
        const auto limit = program_.checks.indexes.find(base.name());
        if (limit == program_.checks.indexes.end()) return {argument.mode, address.plus(distance)};
        const Operand port = Operand::hex(base.value.value_or(0) + distance);
        const std::string name = fmt::format("wg_{}_{}", writes ? "write" : "read", base.name());
        if (program_.checks.indexes.emplace(name, limit->second).second) program_.equates.push_back({name, port});
        return {argument.mode, port.named(name).plus(address.offset())};
    }

    void access(std::size_t index) {
        ir::Instruction instruction = old_[index];
        const opt::Behaviour does = behaviour_of(instruction);
        const auto port = [&](bool writes) {
            if (!has_fetcher()) return superchip_port(old_[index].argument, writes);
            // After a read, PUSH steps back to the same byte.
            return fetcher_register(checked_, !writes ? "DATA" : does.loads ? "PUSH" : "WRITE");
        };
        if (does.loads && does.stores) return modify(index, port(false), port(true));
        if (fetcher_at_) ++*fetcher_at_;
        instruction.argument = port(does.stores);
        const CodeWriter emit = writer(index);
        if (isa::find_opcode(instruction.mnemonic, instruction.argument.mode)) return emit.code.push_back(instruction);
        // Outside the zero page, only `sta` takes an index.
        keeping(live(index), Registers::a | sign_flags, emit, [&] {
            emit(instruction.mnemonic == stx ? txa : tya);
            emit(sta, instruction.argument);
        });
    }

    // A read-modify-write instruction would read the write port, which stores rubbish.
    void modify(std::size_t index, const Argument& from, const Argument& to) {
        const isa::Mnemonic mnemonic = old_[index].mnemonic;
        const CodeWriter emit = writer(index);
        const Registers needed = live(index + 1);
        const bool steps = mnemonic == inc || mnemonic == dec;
        for (const Registers worker : {Registers::y, Registers::x}) {
            if (!steps || !is_direct(to) || overlap(needed, worker)) continue;
            emit(opt::mnemonics_for(worker).load, from);
            emit(worker == Registers::y ? (mnemonic == inc ? iny : dey) : (mnemonic == inc ? inx : dex));
            return emit(opt::mnemonics_for(worker).store, to);
        }
        const bool steps_in_y = steps && (overlap(needed, sum_flags) || is_decimal_[index]);
        const auto body = [&] {
            emit(steps_in_y ? ldy : lda, from);
            if (steps_in_y) {
                emit(mnemonic == inc ? iny : dey);
                emit(tya);
            } else if (steps) {
                emit(mnemonic == inc ? clc : sec);
                emit(mnemonic == inc ? adc : sbc, immediate(1));
            } else {
                emit(mnemonic);
            }
            emit(sta, to);
        };
        const Registers spoiled = steps_in_y ? Registers::a | Registers::y : Registers::a;
        if (overlap(needed, spoiled) && overlap(needed, sign_flags)) return keeping_all_but_flags(emit, body);
        keeping(needed, spoiled, emit, body);
    }

    ir::Program& program_;
    const CheckedProgram& checked_;
    const Filter is_in_cartridge_;
    const LiveRegisters live_;
    ir::BlockId block_{};
    std::vector<ir::Instruction> old_;
    std::vector<bool> is_decimal_;  // before each of those
    std::optional<int> fetcher_at_;
};

void lower_matches(ir::Program& program, const CheckedProgram& checked, const PortLowering::Filter& matches) {
    const auto has_match = [&](ir::BlockId id) { return std::ranges::any_of(program[id].code, matches); };
    if (std::ranges::any_of(program.order, has_match)) PortLowering(program, checked, matches).lower();
}

bool is_handed_out(const MemoryModel& memory, int address) {
    return memory.cartridge_ram().holds(address) && !memory[address].owner.empty();
}

bool uses_wrong_port(const ir::Instruction& instruction) {
    const int address = address_in(instruction).value_or(0);
    if (!is_superchip_port(address)) return false;
    const opt::Behaviour does = behaviour_of(instruction);
    return (address & superchip_size) != 0 ? does.stores : does.loads;
}

void name_wrong_ports(const ir::Program& program, const MemoryModel& memory, Messages& messages) {
    for (const ir::BlockId id : program.order) {
        for (const ir::Instruction& instruction : program[id].code) {
            const int address = address_in(instruction).value_or(0);
            if (!uses_wrong_port(instruction) || is_handed_out(memory, superchip_read(address))) continue;
            const int number = address % superchip_size;
            if ((address & superchip_size) != 0) {
                messages.differs_from_bb(instruction.source, fmt::format("this writes through `w{:03}`", number),
                                         fmt::format("writing to `r{:03}` does nothing", number));
            } else {
                messages.differs_from_bb(instruction.source, fmt::format("this reads through `r{:03}`", number),
                                         fmt::format("reading `w{:03}` spoils its byte", number));
            }
        }
    }
}

}  // namespace

void lower_cartridge_ram(ir::Program& program, const CheckedProgram& checked, Messages& messages) {
    if (checked.target.cartridge.has_superchip) {
        name_wrong_ports(program, checked.memory, messages);
        return lower_matches(program, checked, uses_wrong_port);
    }
    lower_matches(program, checked, [&](const ir::Instruction& instruction) {
        const std::optional<int> address = address_in(instruction);
        return address && (is_handed_out(checked.memory, *address) ||
                           is_handed_out(checked.memory, *address - instruction.argument.operand.offset()));
    });
}

void lower_cartridge_bytes(ir::Program& program, const CheckedProgram& checked, const std::set<int>& addresses) {
    lower_matches(program, checked, [&](const ir::Instruction& instruction) {
        const int address = address_in(instruction).value_or(0);
        return is_direct(instruction.argument) && addresses.contains(address) && !MemoryModel::is_ram(address);
    });
}

void clear_cartridge_ram(ir::Program& program, const CheckedProgram& checked) {
    const auto restarts = [&](const ir::Block& block) { return block.exit.kind == ir::Exit::Kind::restart; };
    if (!checked.has_assembly && std::ranges::none_of(program.blocks, restarts)) return;
    const CartridgeRam& ram = checked.memory.cartridge_ram();
    const ir::BlockId game = program.order.front();
    // From the top, since each loop goes in before the last.
    for (int end = ram.first + ram.count; end > ram.first; --end) {
        int count = 0;
        while (count < 0x100 && is_handed_out(checked.memory, end - count - 1)) ++count;
        if (count == 0) continue;
        const Operand first = Operand::hex(end - count);
        const Bank bank = program[game].bank;
        const ir::BlockId rest =
            program.add({.bank = bank, .code = std::exchange(program[game].code, {}), .exit = program[game].exit});
        const ir::BlockId loop = program.add({.bank = bank});
        program.order.insert(program.order.begin() + 1, {loop, rest});
        program[game].exit = {.kind = ir::Exit::Kind::jump, .next = loop};
        program[loop].exit = {
            .kind = ir::Exit::Kind::branch, .next = rest, .taken = loop, .condition = ram.fetcher ? bne : bpl};
        const CodeWriter before{program[game].code, {}};
        const CodeWriter again{program[loop].code, {}};
        for (const auto& [part, byte] : {std::pair("LOW", first.low_byte()), std::pair("HI", first.high_byte())}) {
            if (!ram.fetcher) break;
            before(lda, immediate(byte));
            before(sta, fetcher_register(checked, part));
        }
        before(lda, immediate(0));
        before(ldx, immediate(ram.fetcher ? count : count - 1));
        again(sta, ram.fetcher ? fetcher_register(checked, "WRITE") : at_x(first.plus(-superchip_size)));
        again(dex);
        end -= count - 1;
    }
}

}  // namespace woodgrain::compiler::lower
