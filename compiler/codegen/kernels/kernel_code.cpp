#include "compiler/codegen/kernels/kernel_code.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "compiler/codegen/context.h"
#include "support/text.h"

namespace woodgrain::compiler {

std::vector<Operand> KernelCode::bytes_of(const ast::Picture& picture) {
    constexpr std::size_t most_rows = 256;
    if (picture.rows.size() > most_rows)
        throw InputError(picture.header.span, fmt::format("a block can have at most {} rows", most_rows));
    std::vector<Operand> bytes;
    bytes.reserve(picture.rows.size());
    for (const Expr& row : picture.rows) bytes.push_back(context_.checked.symbols.evaluate_byte(row));
    return bytes;
}

Operand KernelCode::add_picture(const std::string& name, std::vector<Operand> bytes, int least_low_byte) {
    return context_.out.add_table({.name = name,
                                   .bytes = std::move(bytes),
                                   .bank = context_.target.cartridge.picture_bank,
                                   .use = ir::Table::Use::picture,
                                   .placement = ir::Table::Placement::one_page,
                                   .least_low_byte = least_low_byte});
}

void KernelCode::store(const Operand& address, Operand constant) {
    context_.out.emit(isa::Mnemonic::lda, immediate(std::move(constant)));
    context_.out.emit(isa::Mnemonic::sta, at(address));
}

void KernelCode::store_pointer(const Operand& pointer, const Operand& address) {
    store(pointer, address.low_byte());
    store(pointer.plus(1), address.high_byte());
}

// The count shares a byte with the pointer: the console ignores an address's top three bits.
void KernelCode::set_life_icon(const ast::Picture& picture) {
    const Operand icon = context_.out.add_table({.name = "lives",
                                                 .bytes = bytes_of(picture),
                                                 .bank = context_.target.cartridge.kernel_bank,
                                                 .use = ir::Table::Use::picture,
                                                 .placement = ir::Table::Placement::one_page});
    const Operand pointer = context_.address("lifepointer");
    store(pointer, icon.low_byte());
    context_.out.emit(isa::Mnemonic::lda, at(pointer.plus(1)));
    context_.out.emit(isa::Mnemonic::and_, immediate(Operand::hex(0xE0)));
    context_.out.emit(isa::Mnemonic::ora, immediate(Operand::formula("&", {icon.high_byte(), Operand::hex(0x1F)})));
    context_.out.emit(isa::Mnemonic::sta, at(pointer.plus(1)));
}

void KernelCode::check_players(const ast::Picture& picture) {
    const Kernel& kernel = *context_.target.kernel;
    if (picture.last_player < kernel.player_count) return;
    throw InputError(picture.header.span,
                     fmt::format("the {} kernel has no player{}", kernel.name, picture.last_player),
                     fmt::format("its players are 0 to {}", kernel.player_count - 1));
}

void KernelCode::refuse(const Word& statement) const {
    constexpr std::array<std::string_view, 5> dpc_only{"bkcolors", "scorecolors", "push", "pull", "stack"};
    const std::string name = to_lower(statement.text);
    const char* const hint = std::ranges::count(dpc_only, name) > 0 ? "it needs `set kernel DPC+`"
                             : name == "pfheights"                  ? "only the standard kernel has it"
                                                                    : "the standard and DPC+ kernels have it";
    throw InputError(statement.span,
                     fmt::format("the {} kernel has no `{}`", context_.target.kernel->name, statement.text), hint);
}

Operand playfield_byte(const TextLine& row, std::size_t first, bool is_mirrored) {
    int byte = 0;
    for (std::size_t i = 0; i < 8 && first + i < row.text.size(); ++i) {
        if (row.text[first + i] == 'X') byte |= is_mirrored ? 1 << i : 0x80 >> i;
    }
    return Operand::bits(byte);
}

}  // namespace woodgrain::compiler
