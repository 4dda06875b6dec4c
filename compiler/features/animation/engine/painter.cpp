#include "compiler/features/animation/engine/painter.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "compiler/codegen/kernels/dpcplus_chip.h"

namespace woodgrain::compiler::animation {

using enum isa::Mnemonic;

Painter::Painter(Workbench& bench) : bench_(bench), out_(bench.out), looks_(bench.tables.looks()) {
    for (std::size_t actor = 0; actor < bench.plan.library.actors.size(); ++actor) {
        if (!bench.plan.plays(actor)) continue;
        const std::vector<int>& sprites = bench.plan.library.actors[actor].sprites;
        sprites_.insert(sprites[0]);
        if (bench.looks.has_parts()) part_sprites_.insert(sprites.begin() + 1, sprites.end());
    }
    sprites_.insert(part_sprites_.begin(), part_sprites_.end());
}

Operand Painter::address(std::string_view pattern, int sprite) const {
    const std::string name = fmt::format(fmt::runtime(pattern), sprite);
    // NUSIZ1 is the TIA's own.
    return bench_.context.address(name == "NUSIZ1" ? "_NUSIZ1" : name);
}

Argument Painter::place(std::string_view pattern, const Sprites& among) const {
    const int first = *among.begin();
    return among.size() == 1 ? at(address(pattern, first)) : at_x(address(pattern, first).plus(-index_of(first)));
}

bool Painter::lies_in_a_row(std::string_view pattern, const Sprites& among) const {
    const Operand first = address(pattern, *among.begin());
    return std::ranges::all_of(
        among, [&](int sprite) { return address(pattern, sprite) == first.plus(sprite - *among.begin()); });
}

void Painter::for_each_kind(const Sprites& among, bool differ, const Writer& write, Carry carry) {
    if (!differ || among.size() == 1 || !among.contains(0)) return write(among);
    const ir::BlockId others = out_.new_block();
    const ir::BlockId end = out_.new_block();
    if (carry == Carry::is_kept) {
        out_.emit(inx);
        out_.emit(dex);
    } else {
        out_.emit(cpx, immediate(0));
    }
    out_.branch(bne, others);
    write({0});
    out_.jump(end);
    out_.place(others);
    write({std::next(among.begin()), among.end()});
    out_.place(end);
}

void Painter::copy(Column column, const Argument& to) {
    looks_.load(out_, column);
    out_.emit(sta, to);
}

// Leaves in A and the carry what `adc` must add: the column's value, negated once for each of those flags that is set.
void Painter::load_distance(const PackedTable& table, Column column, int negating_flags) {
    const Temporaries& temps = bench_.temps;
    table.load(out_, column);
    if (negating_flags == 0) return out_.emit(clc);
    if (bench_.plan.flags_are_flip()) {
        out_.emit(eor, at(temps.flags));
        // Shifting the carry out of a copy leaves the bit that reflection needs, but not enough for parts.
        if (bench_.copies_flags && !bench_.looks.has_parts()) return out_.emit(asl, at(temps.flags));
        out_.emit(sec);
        out_.emit(sbc, at(temps.flags));
        return out_.emit(clc);
    }
    out_.emit(sta, at(temps.distance));
    out_.emit(lda, at(temps.flags));
    const auto higher_flag = static_cast<int>(std::bit_floor(static_cast<unsigned>(negating_flags)));
    if (higher_flag != negating_flags) {
        // The lower flag, if set, carries into the higher and turns it over.
        out_.emit(clc);
        out_.emit(adc, immediate(negating_flags - higher_flag));
    }
    const ir::BlockId has_sign = out_.new_block();
    out_.emit(and_, immediate(higher_flag));
    out_.emit(clc);
    out_.branch(beq, has_sign);
    out_.emit(lda, immediate(Operand::hex(0xFF)));
    out_.emit(sec);
    out_.place(has_sign);
    out_.emit(eor, at(temps.distance));
}

void Painter::add_move(Column column, std::string_view pattern, const Sprites& movers, int flip) {
    if (!bench_.tables.steps.has(column)) return;
    const Plan& plan = bench_.plan;
    load_distance(bench_.tables.steps, column,
                  (plan.flip_flags() & flip) | (plan.usage.runs_backwards ? flag::backwards : 0));
    const auto add = [&](const Sprites& among) {
        out_.emit(adc, place(pattern, among));
        out_.emit(sta, place(pattern, among));
    };
    for_each_kind(movers, !lies_in_a_row(pattern, movers), add, Carry::is_kept);
}

void Painter::move(const Sprites& movers) {
    add_move(Column::dx, "player{}x", movers, flag::flip_x);
    add_move(Column::dy, "player{}y", movers, flag::flip_y);
}

// Only bit 3 counts, both in REFPn and in a virtual sprite's NUSIZ.
void Painter::reflect(const Sprites& among) {
    const bool actors_flip = bench_.plan.usage.flips_x;
    if (looks_.has(Column::mirror)) {
        looks_.load(out_, Column::mirror);
        if (actors_flip) out_.emit(eor, at(bench_.temps.flags));
    } else if (actors_flip) {
        out_.emit(lda, at(bench_.temps.flags));
    } else {
        return;
    }
    if (bench_.rules.kernel == KernelKind::standard || among.contains(0)) return out_.emit(sta, place("REFP{}", among));
    const Argument nusiz = place("NUSIZ{}", among);
    out_.emit(eor, nusiz);
    out_.emit(and_, immediate(8));
    out_.emit(eor, nusiz);
    out_.emit(sta, nusiz);
}

void Painter::if_coloured(const std::function<void()>& write) {
    if (!looks_.has(Column::colour_high)) return;
    if (!looks_.varies(Column::colour_high)) return write();
    const ir::BlockId end = out_.new_block();
    looks_.load(out_, Column::colour_high);
    out_.branch(beq, end);
    write();
    out_.place(end);
}

void Painter::point_standard() {
    if_coloured([&] {
        for_each_kind(sprites_, true, [&](const Sprites& one) {
            if (!bench_.rules.coloured.contains(*one.begin())) return;
            const Operand pointer = address("player{}color", *one.begin());
            copy(Column::colour_low, at(pointer));
            copy(Column::colour_high, at(pointer.plus(1)));
        });
    });
    reflect(sprites_);
    const Operand pointer = address("player{}pointerlo", *sprites_.begin());
    if (needs_index()) {
        for (const isa::Mnemonic doubling : {txa, asl, tax}) out_.emit(doubling);
    }
    copy(Column::shape_low, needs_index() ? at_x(pointer) : at(pointer));
    copy(Column::shape_high, needs_index() ? at_x(pointer.plus(1)) : at(pointer.plus(1)));
}

void Painter::point_multisprite(const Sprites& among) {
    copy(Column::shape_low, place("player{}pointerlo", among));
    // Back to the blank row, which is in the same page.
    if (among.contains(0)) out_.emit(dec, place("player{}pointerlo", among));
    copy(Column::shape_high, place("player{}pointerhi", among));
    reflect(among);
}

void Painter::write_to_display_ram(const Operand& player1_slot, const Sprites& among, Column low, Column high,
                                   bool sets_page) {
    const auto slot_of = [&](int sprite) { return player1_slot.plus(2 * (sprite - 1)); };
    const Operand base = slot_of(among.size() == 1 ? *among.begin() : *sprites_.begin());
    if (among.size() == 1) {
        out_.emit(lda, immediate(base.low_byte()));
    } else {
        out_.emit(txa);
        out_.emit(asl);  // which clears the carry
        out_.emit(adc, immediate(base.low_byte()));
    }
    out_.emit(sta, at(bench_.context.address("DF0LOW")));
    if (sets_page) {
        out_.emit(lda, immediate(base.high_byte()));
        if (slot_of(*among.rbegin()).high_byte() != base.high_byte()) out_.emit(adc, immediate(0));
        out_.emit(sta, at(bench_.context.address("DF0HI")));
    }
    for (const Column column : {low, high}) {
        looks_.load(out_, column);
        write_through_fetcher(bench_.context);
    }
}

void Painter::point_dpc_plus(const Sprites& among) {
    if (among.contains(0)) {
        copy(Column::shape_low, place("player{}pointerlo", among));
        copy(Column::shape_high, place("player{}pointerhi", among));
        if_coloured([&] {
            copy(Column::colour_low, at(address("player{}color", 0)));
            copy(Column::colour_high, at(address("player{}color", 0).plus(1)));
        });
    } else {
        const Operand shapes = dpc_shape_pointer(bench_.context, 1);
        const Operand colours = dpc_colour_pointer(bench_.context, 1);
        const bool crosses_page = dpc_colour_pointer(bench_.context, *among.rbegin()).high_byte() != shapes.high_byte();
        write_to_display_ram(shapes, among, Column::shape_low, Column::shape_high, true);
        if_coloured(
            [&] { write_to_display_ram(colours, among, Column::colour_low, Column::colour_high, crosses_page); });
    }
    reflect(among);
}

void Painter::draw() {
    if (draw_block_) return out_.jump(*draw_block_);
    draw_block_ = out_.new_block();
    out_.place(*draw_block_);
    if (bench_.looks.has_parts()) out_.emit(sty, at(bench_.temps.look));
    copy(Column::height, place("player{}height", sprites_));
    if (bench_.rules.kernel == KernelKind::standard) return point_standard();
    for_each_kind(sprites_, true, [&](const Sprites& among) {
        bench_.rules.kernel == KernelKind::multisprite ? point_multisprite(among) : point_dpc_plus(among);
    });
}

void Painter::hide(const Sprites& among) {
    const SpriteRules& rules = bench_.rules;
    for_each_kind(among, rules.hidden_player0_y != rules.hidden_y, [&](const Sprites& kind) {
        out_.emit(lda, immediate(kind.contains(0) ? rules.hidden_player0_y : rules.hidden_y));
        out_.emit(sta, place("player{}y", kind));
    });
    if (!rules.wraps_round) return;
    out_.emit(lda, immediate(1));
    out_.emit(sta, place("player{}height", among));
}

// The origin is where a virtual sprite would have to be to cover the actor's first sprite.
void Painter::write_next_part() {
    const auto place_part = [&](Column column, std::string_view pattern, const Operand& origin, int virtual_offset) {
        load_distance(looks_, column, column == Column::part_x ? bench_.plan.flip_flags() & flag::flip_x : 0);
        out_.emit(adc, at(origin));
        for_each_kind(part_sprites_, virtual_offset != 0 || !lies_in_a_row(pattern, part_sprites_),
                      [&](const Sprites& among) {
                          if (among.contains(0) && virtual_offset != 0) {
                              out_.emit(clc);
                              out_.emit(adc, immediate(-virtual_offset));
                          }
                          out_.emit(sta, place(pattern, among));
                      });
    };
    const ir::BlockId is_spare = out_.new_block();
    out_.emit(ldy, at(bench_.temps.look));
    looks_.load(out_, Column::has_more);
    out_.branch(beq, is_spare);
    for (int row = 0; row < bench_.looks.variants(); ++row) out_.emit(iny);
    place_part(Column::part_x, "player{}x", bench_.temps.origin_x, bench_.rules.virtual_x);
    place_part(Column::part_y, "player{}y", bench_.temps.origin_y, bench_.rules.virtual_y);
    draw();
    out_.place(is_spare);
    hide(part_sprites_);
    out_.leave();
}

void Painter::arrange_parts(const Actor& actor) {
    const std::span others = std::span(actor.sprites).subspan(1);
    if (!bench_.looks.has_parts() || others.empty()) {
        for (const int sprite : others) hide({sprite});
        return;
    }
    const int first = actor.sprites[0];
    const auto note_origin = [&](std::string_view pattern, const Operand& origin, int virtual_offset) {
        const Value place = Value::load(address(pattern, first));
        bench_.context.values.assign(
            Value::load(origin),
            Value::arithmetic(Operator::add, place, Value::constant(first == 0 ? virtual_offset : 0)));
    };
    note_origin("player{}x", bench_.temps.origin_x, bench_.rules.virtual_x);
    note_origin("player{}y", bench_.temps.origin_y, bench_.rules.virtual_y);
    for (const int sprite : others) {
        out_.emit(ldx, immediate(index_of(sprite)));
        out_.call(out_.routine("wg_animation_next_part", [&] { write_next_part(); }));
    }
}

}  // namespace woodgrain::compiler::animation
