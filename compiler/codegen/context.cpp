#include "compiler/codegen/context.h"

namespace woodgrain::compiler {

Context::Context(const CheckedProgram& checked, ir::Program& program, Messages& messages)
    : checked(checked),
      target(checked.target),
      messages(messages),
      out(program, target),
      values(*this),
      kernel(target.kernel->make_code(*this)) {}

Operand Context::address(const std::string& name) const {
    Operand operand = checked.symbols.get(name, out.source()).operand;
    operand.is_borrowed = name.starts_with("temp");
    return operand;
}

void Context::prepare_frame() {
    for (const auto& feature : features) feature->before_frame(*this);
}

ir::BlockId Context::label_block(SymbolId label) {
    const auto [entry, is_new] = named_blocks_.try_emplace({label, 0});
    if (!is_new) return entry->second;
    const Symbol& symbol = checked.symbols[label];
    const std::string name = "." + symbol.name;
    const bool is_assembly = symbol.kind == SymbolKind::assembly_label;
    return entry->second = out.program().add(
               {.home = is_assembly ? ir::Block::Home::assembly : ir::Block::Home::program,
                .names = {name},
                .bank = symbol.bank.value_or(out.bank()),
                .is_entry = checked.assembly_words.contains(name) || checked.symbols.find(name) != nullptr,
                .source = symbol.source});
}

ir::BlockId Context::function_block(SymbolId function, bool after_arguments) {
    const Symbol& symbol = checked.symbols[function];
    const bool is_assembly = symbol.kind == SymbolKind::assembly;
    // Assembly may have a copy in each bank under its own conditions, so it is taken to be in the caller's.
    const auto [entry, is_new] =
        named_blocks_.try_emplace({function, is_assembly ? number_of(out.bank()) : static_cast<int>(after_arguments)});
    if (!is_new) return entry->second;
    ir::Block block{.home = is_assembly ? ir::Block::Home::assembly : ir::Block::Home::program,
                    .bank = symbol.bank.value_or(out.bank()),
                    .source = symbol.source};
    if (is_assembly || !after_arguments) {
        block.names = {std::string(symbol.operand.name())};
        block.is_entry = symbol.is_address_taken;
    } else {
        block.argument_count = 0;
    }
    return entry->second = out.program().add(std::move(block));
}

}  // namespace woodgrain::compiler
