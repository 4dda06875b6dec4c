#include "compiler/targets/standard/playfield_blocks.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "compiler/targets/standard/standard_playfield.h"

namespace woodgrain::compiler {

using enum isa::Mnemonic;

namespace {

// Costs are in cycles. Many games run a block on every frame, so its time counts as well as its size.
constexpr int cycles_worth_a_byte = 32;
constexpr int call_cycles = 14;
constexpr std::size_t most_runs = 0x100;  // that Y can count

// The offsets that hold each value.
std::map<int, std::vector<int>> places_of_values(const PlayfieldBlocks::Bytes& bytes) {
    std::map<int, std::vector<int>> places;
    for (std::size_t offset = 0; offset < bytes.size(); ++offset)
        places[bytes[offset]].push_back(static_cast<int>(offset));
    return places;
}

int commonest_value(const std::map<int, std::vector<int>>& places) {
    return std::ranges::max_element(places, {}, [](const auto& entry) { return entry.second.size(); })->first;
}

// A call would overwrite them. A constant such as the colour $F6 marks its byte as used too, but is no variable.
bool keeps_variables_in_stack(const CheckedProgram& checked) {
    return std::ranges::any_of(checked.memory.bytes(), [&](const auto& entry) {
        const MemoryModel::Byte& byte = entry.second;
        if (byte.role != MemoryModel::Role::stack || !byte.is_used) return false;
        return byte.dimmed_at.file != nullptr || std::ranges::none_of(checked.symbols.all(), [&](const Symbol& symbol) {
                   return symbol.kind == SymbolKind::constant && symbol.operand.value == entry.first;
               });
    });
}

}  // namespace

PlayfieldBlocks::PlayfieldBlocks(Context& context, const PlayfieldShape& shape)
    : context_(context),
      row_size_(shape.bytes_in_row),
      most_bytes_(shape.size()),
      write_port_(playfield_write_port(context)) {
    if (keeps_variables_in_stack(context.checked)) return;
    Bank bank{1};
    for_each_statement(context.checked.statements, [&](const bound::Statement& statement) {
        if (const auto* start = statement.as<bound::StartBank>()) bank = start->bank;
        const auto* playfield = statement.as<bound::Playfield>();
        if (playfield != nullptr && !playfield->rows.empty()) ++plans_[bank][bytes_of(*playfield)].uses;
    });
    for (auto& [each_bank, plans] : plans_) choose_forms(plans);
}

PlayfieldBlocks::Bytes PlayfieldBlocks::bytes_of(const bound::Playfield& playfield) const {
    Bytes bytes;
    for (const TextLine& row : playfield.rows) {
        for (int byte = 0; byte < row_size_ && std::ssize(bytes) < most_bytes_; ++byte)
            bytes.push_back(playfield_byte(row, static_cast<std::size_t>(byte) * 8, byte % 2 == 1).value.value_or(0));
    }
    return bytes;
}

PlayfieldBlocks::Runs PlayfieldBlocks::runs_of(const Bytes& bytes) const {
    Runs runs;
    for (int offset = static_cast<int>(bytes.size()) - row_size_; offset >= 0; offset -= row_size_) {
        Bytes row(bytes.begin() + offset, bytes.begin() + offset + row_size_);
        if (runs.empty() || runs.back().row != row) runs.push_back({std::move(row)});
        runs.back().top = offset;
    }
    return runs;
}

// The figures are those of the instructions that each form emits below.
int PlayfieldBlocks::cost(Form form, const Bytes& bytes, int uses) const {
    const int size = static_cast<int>(bytes.size());
    const int rows = size / row_size_;
    const int store_size = context_.target.cartridge.has_superchip ? 3 : 2;
    const auto total = [uses](int table_bytes, int code_bytes, int cycles) {
        return (table_bytes + uses * code_bytes) * cycles_worth_a_byte + uses * cycles;
    };
    if (form == Form::copy) return total(size, 8 + store_size, 13 * size);
    if (form == Form::runs) {
        const int runs = static_cast<int>(runs_of(bytes).size());
        return total(runs * (row_size_ + 1), 7, call_cycles + rows * (8 * row_size_ + 11) + 6 * runs);
    }
    const auto places = places_of_values(bytes);
    const int loads = static_cast<int>(places.size());
    const int stores = size - static_cast<int>(places.at(commonest_value(places)).size());
    return total(0, 3 + 2 * loads + store_size * stores, call_cycles + 4 * size + 5 * rows + 2 * loads + 3 * stores);
}

int PlayfieldBlocks::choose_among(const std::vector<Form>& forms, Plans& plans) const {
    int total = 0;
    std::set<std::size_t> filled_sizes;
    bool has_runs = false;
    for (auto& entry : plans) {
        const auto cost_of = [&](Form form) { return cost(form, entry.first, entry.second.uses); };
        const Form form = entry.second.form = std::ranges::min(forms, {}, cost_of);
        total += cost_of(form);
        if (form == Form::fill) filled_sizes.insert(entry.first.size());
        has_runs = has_runs || form == Form::runs;
    }
    const int routine_bytes =
        static_cast<int>(filled_sizes.size()) * (2 * row_size_ + 6) + (has_runs ? 5 * row_size_ + 13 : 0);
    return total + routine_bytes * cycles_worth_a_byte;
}

void PlayfieldBlocks::choose_forms(Plans& plans) {
    using Forms = std::vector<Form>;
    const std::array choices{Forms{Form::copy}, Forms{Form::copy, Form::fill}, Forms{Form::copy, Form::runs},
                             Forms{Form::copy, Form::fill, Form::runs}};
    choose_among(std::ranges::min(choices, {}, [&](const Forms& forms) { return choose_among(forms, plans); }), plans);

    run_lists_.emplace_back();
    for (auto& [bytes, plan] : plans) {
        if (plan.form != Form::runs) continue;
        const Runs runs = runs_of(bytes);
        if (run_lists_.back().size() + runs.size() > most_runs) run_lists_.emplace_back();
        Runs& list = run_lists_.back();
        plan.run_list = run_lists_.size() - 1;
        plan.first_run = static_cast<int>(list.size());
        list.insert(list.end(), runs.begin(), runs.end());
    }
}

void PlayfieldBlocks::define(const bound::Playfield& playfield) {
    const Bytes bytes = bytes_of(playfield);
    if (bytes.empty()) return;
    Emitter& out = context_.out;
    const Plan& plan = plans_[out.bank()][bytes];
    if (plan.form == Form::copy) return copy(bytes);
    if (plan.form == Form::fill) return fill(bytes);
    out.emit(ldy, immediate(plan.first_run));
    out.emit(ldx, immediate(static_cast<int>(bytes.size()) - row_size_));
    out.call(out.routine(fmt::format("wg_set_rows{}", plan.run_list + 1),
                         [&] { write_run_routine(run_lists_[plan.run_list]); }));
}

void PlayfieldBlocks::copy(const Bytes& bytes) {
    Emitter& out = context_.out;
    const Operand table = add_table("wg_playfield", bytes);
    out.emit(ldx, immediate(static_cast<int>(bytes.size()) - 1));
    const ir::BlockId next_byte = out.new_block();
    out.place(next_byte);
    out.emit(lda, at_x(table));
    out.emit(sta, at_x(write_port_));
    out.emit(dex);
    out.branch(bpl, next_byte);
}

void PlayfieldBlocks::fill(const Bytes& bytes) {
    Emitter& out = context_.out;
    const int rows = static_cast<int>(bytes.size()) / row_size_;
    auto places = places_of_values(bytes);
    const int background = commonest_value(places);
    out.emit(lda, immediate(Operand::bits(background)));
    out.call(out.routine(fmt::format("wg_fill_{}_rows", rows), [&] { write_fill_routine(rows); }));
    places.erase(background);
    for (const auto& [value, offsets] : places) {
        out.emit(lda, immediate(Operand::bits(value)));
        for (const int offset : offsets) out.emit(sta, at(write_port_.plus(offset)));
    }
}

// Stores A in as many stretches at once as a row has bytes.
void PlayfieldBlocks::write_fill_routine(int rows) {
    Emitter& out = context_.out;
    out.emit(ldx, immediate(rows - 1));
    const ir::BlockId next_bytes = out.new_block();
    out.place(next_bytes);
    for (int stretch = 0; stretch < row_size_; ++stretch) out.emit(sta, at_x(write_port_.plus(stretch * rows)));
    out.emit(dex);
    out.branch(bpl, next_bytes);
    out.leave();
}

// Takes the bottom row's offset in X, and its run in Y. Columns that are alike in every run share a table, as in a
// mirrored picture, and one that never changes needs none.
void PlayfieldBlocks::write_run_routine(const Runs& runs) {
    std::map<Bytes, std::vector<int>> columns_by_bytes;
    for (int column = 0; column < row_size_; ++column) {
        Bytes bytes;
        for (const Run& run : runs) bytes.push_back(run.row[static_cast<std::size_t>(column)]);
        columns_by_bytes[bytes].push_back(column);
    }
    Bytes tops;
    for (const Run& run : runs) tops.push_back(run.top);

    Emitter& out = context_.out;
    const ir::BlockId next_row = out.new_block();
    out.place(next_row);
    for (const auto& [bytes, columns] : columns_by_bytes) {
        const bool is_constant = std::ranges::count(bytes, bytes.front()) == std::ssize(bytes);
        out.emit(lda,
                 is_constant ? immediate(Operand::bits(bytes.front())) : at_y(add_table("wg_playfield_column", bytes)));
        for (const int column : columns) out.emit(sta, at_x(write_port_.plus(column)));
    }
    out.emit(txa);
    out.emit(sbx, immediate(row_size_));  // leaves A at the row that was just set
    out.emit(cmp, at_y(add_table("wg_playfield_tops", tops)));
    out.branch(bne, next_row);
    out.emit(iny);
    out.emit(txa);
    out.branch(bpl, next_row);
    out.leave();
}

Operand PlayfieldBlocks::add_table(const std::string& name, const Bytes& bytes) {
    std::vector<Operand> operands;
    operands.reserve(bytes.size());
    for (const int byte : bytes) operands.push_back(Operand::bits(byte));
    return context_.out.add_table({.name = name,
                                   .bytes = std::move(operands),
                                   .bank = context_.out.bank(),
                                   .use = ir::Table::Use::picture,
                                   .placement = ir::Table::Placement::anywhere});
}

}  // namespace woodgrain::compiler
