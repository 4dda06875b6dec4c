#include "compiler/codegen/context.h"

#include <fmt/core.h>

#include "compiler/sema/labels.h"

namespace woodgrain::compiler {
namespace {

std::unique_ptr<KernelCode> make_kernel_code(Context& context) {
    switch (context.target.kernel->kind) {
        case KernelKind::multisprite: return make_multisprite_code(context);
        case KernelKind::dpc_plus: return make_dpc_plus_code(context);
        default: return make_standard_code(context);
    }
}

}  // namespace

Context::Context(CheckedProgram& checked, ir::Program& program, Messages& messages)
    : checked(checked),
      target(checked.target),
      messages(messages),
      resolver(checked, messages),
      out(program, target),
      values(*this),
      kernel(make_kernel_code(*this)) {}

Operand Context::address(const std::string& name) const { return checked.symbols.get(name, out.source()).operand; }

ir::BlockId Context::label_block(const std::string& name) {
    const auto [entry, is_new] = named_blocks_.try_emplace("." + name);
    if (!is_new) return entry->second;
    const LabelInfo& label = checked.labels.at(name);
    return entry->second =
               out.program().add({.home = label.is_in_assembly ? ir::Block::Home::assembly : ir::Block::Home::program,
                                  .names = {entry->first},
                                  .bank = label.bank,
                                  .is_entry = checked.assembly_words.contains(entry->first) ||
                                              checked.symbols.find(entry->first) != nullptr,
                                  .source = label.source});
}

ir::BlockId Context::destination(const ast::Destination& to) {
    const Bank home = find_label(checked, to.label).bank;
    const int bank = number_of(home);
    if (to.bank && *to.bank != bank) {
        throw InputError(
            to.bank_span, fmt::format("`{}` is in bank {}, not bank {}", to.label.text, bank, *to.bank),
            target.cartridge.has_banks() ? fmt::format("write `bank{}`", bank) : "this cartridge has no banks");
    }
    if (!to.bank && home != out.bank()) {
        messages.warn(Warning::missing_bank, to.label.span,
                      fmt::format("`{}` is in bank {}, and this jump names no bank", to.label.text, bank),
                      fmt::format("it works here, but batari Basic needs `bank{}`", bank));
    }
    return label_block(to.label.text);
}

ir::BlockId Context::function_block(const std::string& name, bool after_arguments) {
    const Symbol& function = *checked.symbols.find(name);
    const bool is_assembly = function.kind == SymbolKind::assembly;
    // Assembly may have a copy in each bank under its own conditions, so it is taken to be in the caller's.
    const std::string key = is_assembly       ? fmt::format("{} {}", name, number_of(out.bank()))
                            : after_arguments ? name + " body"
                                              : name;
    const auto [entry, is_new] = named_blocks_.try_emplace(key);
    if (!is_new) return entry->second;
    ir::Block block{.home = is_assembly ? ir::Block::Home::assembly : ir::Block::Home::program,
                    .bank = function.bank.value_or(out.bank()),
                    .source = function.source};
    if (is_assembly || !after_arguments) {
        block.names = {name};
        block.is_entry = checked.assembly_words.contains(name);
    }
    return entry->second = out.program().add(std::move(block));
}

}  // namespace woodgrain::compiler
