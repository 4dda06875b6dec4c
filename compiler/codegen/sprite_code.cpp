#include "compiler/codegen/sprite_code.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/codegen/context.h"

namespace woodgrain::compiler {

Operand SpriteCode::address(std::string_view pattern, int sprite) const {
    const std::string name = fmt::format(fmt::runtime(pattern), sprite);
    // NUSIZ1 is the TIA's own.
    const bool is_virtual =
        name == "NUSIZ1" && context_.target.kernel->sprite_rules(context_.checked).has_virtual_sprites;
    return context_.address(is_virtual ? "_NUSIZ1" : name);
}

Argument SpriteCode::place(std::string_view pattern, const Sprites& among) const {
    const int first = *among.begin();
    return among.size() == 1 ? at(address(pattern, first)) : at_x(address(pattern, first).plus(-index_of(first)));
}

bool SpriteCode::lies_in_a_row(std::string_view pattern, const Sprites& among) const {
    const Operand first = address(pattern, *among.begin());
    return std::ranges::all_of(
        among, [&](int sprite) { return address(pattern, sprite) == first.plus(sprite - *among.begin()); });
}

void SpriteCode::for_each_kind(const Sprites& among, bool differ, const Writer& write, Carry carry) const {
    using enum isa::Mnemonic;
    if (!differ || among.size() == 1 || !among.contains(0)) return write(among);
    Emitter& out = context_.out;
    const ir::BlockId others = out.new_block();
    const ir::BlockId end = out.new_block();
    if (carry == Carry::is_kept) {
        out.emit(inx);
        out.emit(dex);
    } else {
        out.emit(cpx, immediate(0));
    }
    out.branch(bne, others);
    write({0});
    out.jump(end);
    out.place(others);
    write({std::next(among.begin()), among.end()});
    out.place(end);
}

}  // namespace woodgrain::compiler
