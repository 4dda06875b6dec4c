#include "compiler/features/animation/engine/painter.h"

#include <algorithm>
#include <array>
#include <bit>

namespace woodgrain::compiler::animation {

using enum isa::Mnemonic;

namespace {

Sprites sprites_of_parts(const Workbench& bench) {
    Sprites sprites;
    for (std::size_t actor = 0; actor < bench.plan.library.actors.size(); ++actor) {
        const std::vector<int>& own = bench.plan.library.actors[actor].sprites;
        if (bench.plan.plays(actor) && bench.looks.has_parts()) sprites.insert(own.begin() + 1, own.end());
    }
    return sprites;
}

Sprites drawn_sprites(const Workbench& bench) {
    Sprites sprites = sprites_of_parts(bench);
    for (std::size_t actor = 0; actor < bench.plan.library.actors.size(); ++actor) {
        if (bench.plan.plays(actor)) sprites.insert(bench.plan.library.actors[actor].sprites[0]);
    }
    return sprites;
}

}  // namespace

Painter::Painter(Workbench& bench)
    : SpriteCode(bench.context, drawn_sprites(bench)),
      bench_(bench),
      out_(bench.out),
      looks_(bench.tables.looks()),
      part_sprites_(sprites_of_parts(bench)) {}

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
    if (!bench_.rules.has_virtual_sprites || among.contains(0)) return out_.emit(sta, place("REFP{}", among));
    const Argument nusiz = place("NUSIZ{}", among);
    const ir::BlockId is_right = out_.new_block();
    out_.emit(eor, nusiz);
    out_.emit(and_, immediate(8));
    out_.branch(beq, is_right);  // as it nearly always is
    out_.emit(eor, nusiz);
    out_.emit(sta, nusiz);
    out_.place(is_right);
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

void Painter::draw() {
    if (draw_block_) return out_.jump(*draw_block_);
    draw_block_ = out_.new_block();
    out_.place(*draw_block_);
    if (bench_.looks.has_parts()) out_.emit(sty, at(bench_.temps.look));
    copy(Column::height, place("player{}height", sprites()));
    constexpr std::array columns{Column::shape_low, Column::shape_high, Column::colour_low, Column::colour_high};
    bench_.context.kernel->point_sprite(
        *this,
        {.load = [&](ChosenPicture::Part part) { looks_.load(out_, columns.at(static_cast<std::size_t>(part))); },
         .if_coloured = [&](const std::function<void()>& write) { if_coloured(write); },
         .reflect = [&](const Sprites& among) { reflect(among); }});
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
