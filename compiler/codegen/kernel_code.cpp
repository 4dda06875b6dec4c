#include "compiler/codegen/kernel_code.h"

namespace woodgrain::compiler {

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
void KernelCode::set_life_icon(const bound::Picture& picture) {
    const Operand icon = context_.out.add_table({.name = "lives",
                                                 .bytes = picture.rows,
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

void KernelCode::copy(const ChosenPicture& picture, ChosenPicture::Part part, const Argument& to) {
    picture.load(part);
    context_.out.emit(isa::Mnemonic::sta, to);
}

Operand playfield_byte(const TextLine& row, std::size_t first, bool is_mirrored) {
    int byte = 0;
    for (std::size_t i = 0; i < 8 && first + i < row.text.size(); ++i) {
        if (row.text[first + i] == 'X') byte |= is_mirrored ? 1 << i : 0x80 >> i;
    }
    return Operand::bits(byte);
}

}  // namespace woodgrain::compiler
