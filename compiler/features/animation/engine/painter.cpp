#include "compiler/features/animation/engine/painter.h"

#include <algorithm>
#include <array>
#include <bit>

namespace woodgrain::compiler::animation {

using enum isa::Mnemonic;

namespace {

constexpr int reflection = 0x08;  // in REFPn and in a virtual sprite's NUSIZ
constexpr int copies = 0x07;      // in NUSIZ, which also tell a lone sprite's width
constexpr int double_width = 0x05;
constexpr int quad_width = 0x07;

// Those of the cast's sprites that show a first part, or those that show a later one.
Sprites sprites_of(const Plan& plan, bool are_first) {
    Sprites sprites;
    for (const std::size_t actor : plan.cast) {
        const Actor& declared = plan.library.actors[actor];
        for (std::size_t at = 0; at < declared.sprites.size(); ++at) {
            if ((at % declared.sprites_each() == 0) == are_first) sprites.insert(declared.sprites[at]);
        }
    }
    return sprites;
}

Sprites indexed_sprites(const Workbench& bench) {
    Sprites sprites = sprites_of(bench.plan, true);
    if (bench.looks.has_parts() || bench.plan.leader().is_array) sprites.merge(sprites_of(bench.plan, false));
    return sprites;
}

}  // namespace

Painter::Painter(Workbench& bench)
    : SpriteCode(bench.context, indexed_sprites(bench)),
      bench_(bench),
      out_(bench.out),
      looks_(bench.tables.looks()),
      part_sprites_(sprites_of(bench.plan, false)) {}

void Painter::copy(Column column, const Argument& to) {
    looks_.load(out_, column);
    out_.emit(sta, to);
}

// Leaves in A and the carry what `adc` must add: the column's value, negated once for each of those flags that is set.
void Painter::load_distance(const PackedTable& table, Column column, int negating_flags) {
    const Temporaries& temps = bench_.temps;
    if (negating_flags == 0 || bench_.plan.flags_are_flip()) {
        table.load(out_, column);
        if (negating_flags == 0) return out_.emit(clc);
        out_.emit(eor, at(temps.flags));
        // Shifting the carry out of a copy leaves the bit that reflection needs, but not enough for parts.
        if (bench_.copies_flags && !bench_.looks.has_parts()) return out_.emit(asl, at(temps.flags));
        out_.emit(sec);
        out_.emit(sbc, at(temps.flags));
        return out_.emit(clc);
    }
    const ir::BlockId is_plain = out_.new_block();
    const ir::BlockId is_loaded = out_.new_block();
    out_.emit(lda, at(temps.flags));
    const auto higher_flag = static_cast<int>(std::bit_floor(static_cast<unsigned>(negating_flags)));
    if (higher_flag != negating_flags) {
        // The lower flag, if set, carries into the higher and turns it over.
        out_.emit(clc);
        out_.emit(adc, immediate(negating_flags - higher_flag));
    }
    out_.emit(and_, immediate(higher_flag));
    out_.branch(beq, is_plain);
    table.load(out_, column);
    out_.emit(eor, immediate(Operand::hex(0xFF)));
    out_.emit(sec);
    out_.jump(is_loaded);
    out_.place(is_plain);
    table.load(out_, column);
    out_.emit(clc);
    out_.place(is_loaded);
}

// False if no step moves that way.
bool Painter::load_move(Axis axis) {
    const Plan& plan = bench_.plan;
    const Column column = axis == Axis::x ? Column::dx : Column::dy;
    if (!bench_.tables.steps.has(column)) return false;
    const int flip = plan.flip_flags() & (axis == Axis::x ? flag::flip_x : flag::flip_y);
    load_distance(bench_.tables.steps, column, flip | (plan.usage.runs_backwards ? flag::backwards : 0));
    return true;
}

void Painter::move(const Sprites& movers) {
    for (const Axis axis : {Axis::x, Axis::y}) {
        const std::string_view pattern = axis == Axis::x ? sprite_x : sprite_y;
        const auto add = [&](const Sprites& among) {
            out_.emit(adc, place(pattern, among));
            out_.emit(sta, place(pattern, among));
        };
        if (load_move(axis)) for_each_kind(movers, !lies_in_a_row(pattern, movers), add, Carry::is_kept);
    }
}

void Painter::move(const Argument& x, const Argument& y) {
    for (const Axis axis : {Axis::x, Axis::y}) {
        if (!load_move(axis)) continue;
        out_.emit(adc, axis == Axis::x ? x : y);
        out_.emit(sta, axis == Axis::x ? x : y);
    }
}

void Painter::widen(const Sprites& among) {
    const int width = bench_.plan.leader().scale == 2 ? double_width : quad_width;
    const Argument nusiz = place("NUSIZ{}", among);
    if (bench_.rules.has_virtual_sprites && !among.contains(0)) {
        out_.emit(lda, nusiz);
        out_.emit(and_, immediate(Operand::hex(0xFF & ~copies)));
        out_.emit(ora, immediate(width));
    } else {
        out_.emit(lda, immediate(width));
    }
    out_.emit(sta, nusiz);
}

void Painter::style(const Sprites& among) {
    reflect(among);
    if (bench_.plan.leader().scale > 1) widen(among);
}

void Painter::restyle() {
    if (!bench_.plan.usage.flips_x && bench_.plan.leader().scale == 1) return;
    for_each_kind(sprites(), bench_.rules.has_virtual_sprites, [&](const Sprites& among) { style(among); });
}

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
    out_.emit(and_, immediate(reflection));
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
         .reflect = [&](const Sprites& among) { style(among); }});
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

Value Painter::sprite_index(const Member& member, std::size_t part) const {
    std::vector<int> indexes;
    for (const int sprite : bench_.plan.library.actors[member.actor].sprites_of_part(part))
        indexes.push_back(index_of(sprite));
    return by_member(bench_.plan.name_for("sprites"), indexes, member.index);
}

void Painter::arrange_parts(const Member& member) {
    const Plan& plan = bench_.plan;
    const Actor& actor = plan.library.actors[member.actor];
    ValueCode& values = bench_.context.values;
    if (actor.sprites_each() == 1) return;
    const auto note_origin = [&](Axis axis, const Operand& origin) {
        const Value bias = Value::arithmetic(Operator::subtract, Value::constant(screen_bias(plan.rules, 1, axis)),
                                             screen_bias(plan, member, axis));
        values.assign(Value::load(origin), Value::arithmetic(Operator::add, place_of(plan, member, axis), bias));
    };
    if (bench_.looks.has_parts()) {
        note_origin(Axis::x, bench_.temps.origin_x);
        note_origin(Axis::y, bench_.temps.origin_y);
    }
    for (std::size_t part = 1; part < actor.sprites_each(); ++part) {
        if (bench_.looks.has_parts() || actor.count > 1) values.load_x(sprite_index(member, part));
        if (bench_.looks.has_parts()) {
            out_.call(out_.routine(plan.name_for("next_part"), [&] { write_next_part(); }));
        } else {
            const std::vector<int> spare = actor.sprites_of_part(part);
            hide({spare.begin(), spare.end()});
        }
    }
}

}  // namespace woodgrain::compiler::animation
