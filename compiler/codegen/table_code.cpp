#include "compiler/codegen/table_code.h"

#include "compiler/codegen/context.h"

namespace woodgrain::compiler {
namespace {

void place_in_code(Context& context, const ir::Table& table, bool is_jumped_over) {
    constexpr std::size_t bytes_per_line = 16;
    Emitter& out = context.out;
    AssemblyText lines{{table.name, table.source}};
    for (std::size_t i = 0; i < table.bytes.size(); ++i) {
        if (i % bytes_per_line == 0) lines.push_back({"    .byte ", table.source});
        lines.back().text += (i % bytes_per_line == 0 ? "" : ",") + table.bytes[i].text();
    }
    if (!is_jumped_over) return out.emit_assembly(assembler::summarise(lines));
    const std::string past = "wg_past_" + table.name;
    lines.insert(lines.begin(), {"    jmp " + past, table.source});
    lines.push_back({past, table.source});
    out.emit_assembly(assembler::summarise(lines));
}

// Whether an alignment or a label comes after its last instruction.
bool places_what_follows(const assembler::Summary& assembly) {
    using enum assembler::Operation;
    bool places = true;
    for (const auto& [operation, mnemonic, has_label] : assembly.outlines) {
        if (operation == instruction) places = false;
        if (operation == align || operation == org || operation == rorg || operation == ds || operation == repend)
            places = true;
        if (operation == none && has_label) places = true;
    }
    return places;
}

}  // namespace

void generate_data(Context& context, const bound::Data& data, bool follows_assembly) {
    const Target& target = context.target;
    const Symbol& symbol = context.checked.symbols[data.table];
    ir::Table table{.name = std::string(symbol.operand.name()),
                    .bytes = data.bytes,
                    .bank = context.out.bank(),
                    .source = symbol.source};
    if (data.pointer) {
        const Operand& pointer = *data.pointer;
        context.values.assign(Value::load(pointer), Value::constant(Operand::label(table.name).low_byte()));
        context.values.assign(Value::load(pointer.plus(1)), Value::constant(Operand::label(table.name).high_byte()));
    } else if (follows_assembly && places_what_follows(context.out.program().assembly.back())) {
        return place_in_code(context, table, !target.data_is_out_of_line);
    }
    // A kernel that is pointed at a table loses time where it crosses a page.
    const bool is_pointed_at = !data.pointer && symbol.is_address_taken;
    const bool may_be_drawn = is_pointed_at && table.bank == target.cartridge.picture_bank;
    if ((may_be_drawn && !target.data_is_out_of_line && table.bytes.size() <= 0x100) ||
        (data.pointer && context.streams_fit_pages))
        table.placement = ir::Table::Placement::one_page;
    // batari Basic has a jump between two tables, unless they are out of line.
    table.may_leave_order = !data.pointer && !is_pointed_at && !target.data_is_out_of_line;
    context.out.program().tables.push_back(std::move(table));
}

}  // namespace woodgrain::compiler
