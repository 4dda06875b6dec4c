#include "compiler/features/animation/engine/contacts.h"

#include <algorithm>

#include "compiler/codegen/context.h"
#include "compiler/features/animation/engine/state_queries.h"
#include "compiler/features/animation/sprite_places.h"
#include "compiler/features/animation/tables/footprints.h"
#include "compiler/features/animation/tables/packed_table.h"

namespace woodgrain::compiler::animation {

using enum isa::Mnemonic;

namespace {

constexpr std::size_t most_footprints = 255;

struct ContactBytes {
    // The first actor's rectangle, by axis.
    std::array<Operand, 2> least;
    std::array<Operand, 2> size;
    Operand second_member;
    Operand footprint;  // the number of the one in hand

    // The last byte of the rectangle to be written.
    const Operand& first_member() const { return size[1]; }
};

// One actor's body or box, as values.
class Party {
public:
    Party(const Plan& plan, std::size_t actor, bool is_box, const Operand& index, Span where)
        : plan_(plan),
          actor_(plan.library.actors[actor]),
          member_(actor_.is_array ? Member{actor, Value::load(index)} : Member{actor}),
          name_(fmt::format("{}_of_{}", is_box ? "box" : "body", actor_.name.text)) {
        StateQueries queries(plan);
        Value number = is_box ? find_box(queries) : find_body(queries);
        number_ = Value::choice(queries.is_hidden(member_), Value::constant(0), std::move(number));
        if (footprints_.size() <= most_footprints) return;
        throw InputError(where, fmt::format("`{}` has over {} {} of different sizes or places", actor_.name.text,
                                            most_footprints, is_box ? "boxes" : "bodies"));
    }

    const std::string& name() const { return name_; }
    bool is_array() const { return actor_.is_array; }
    bool has_footprints() const { return !footprints_.empty(); }
    // Of its footprint, from 1. It is 0 while it has none.
    const Value& number() const { return number_; }

    Value least(Axis axis, const Operand& number) const {
        const Value offset = Value::arithmetic(Operator::subtract, column(axis, &Extent::least, number),
                                               screen_bias(plan_, member_, axis));
        return Value::arithmetic(Operator::add, offset, place_of(plan_, member_, axis));
    }
    Value size(Axis axis, const Operand& number) const { return column(axis, &Extent::size, number); }

private:
    int number_of(std::size_t animation, const std::optional<Footprint>& footprint) {
        if (!footprint || !plan_.usage.actors[member_.actor].animations.contains(animation)) return 0;
        const auto [entry, is_new] = numbers_.try_emplace(*footprint, static_cast<int>(footprints_.size()) + 1);
        if (is_new) footprints_.push_back(*footprint);
        return entry->second;
    }

    Value find_body(StateQueries& queries) {
        std::map<std::pair<std::size_t, int>, int> known;
        return queries.look_up_picture(member_, "body", [&](std::size_t animation, int picture) {
            const auto [entry, is_new] = known.try_emplace({animation, picture});
            if (is_new)
                entry->second =
                    number_of(animation, body_of(plan_, actor_, plan_.library.animations[animation], picture));
            return entry->second;
        });
    }

    Value find_box(StateQueries& queries) {
        Value number = queries.look_up(member_, "box", [&](const StoredStep& step) {
            return number_of(step.animation, box_of(plan_, plan_.animation_of(step), plan_[step]));
        });
        return Value::choice(queries.is_holding(member_), Value::constant(0), std::move(number));
    }

    Value column(Axis axis, int Extent::*measure, const Operand& number) const {
        std::array<std::vector<int>, 2> values;  // by the flip
        for (const Footprint& footprint : footprints_) {
            for (const std::size_t flip : {0U, 1U})
                values[flip].push_back((axis == Axis::x ? footprint.across : footprint.down)[flip].*measure);
        }
        const auto read = [&](const std::vector<int>& entries) {
            if (std::ranges::count(entries, entries[0]) == std::ssize(entries)) return Value::constant(entries[0]);
            const char* label = measure == &Extent::least ? (axis == Axis::x ? "x" : "y")
                                : axis == Axis::x         ? "width"
                                                          : "height";
            return Value::look_up({fmt::format("wg_animation_{}_{}", name_, label), as_operands(entries), -1},
                                  Value::load(number));
        };
        if (values[0] == values[1]) return read(values[0]);
        const Value is_flipped = StateQueries(plan_).is_flipped(member_, axis == Axis::x ? flag::flip_x : flag::flip_y);
        return Value::choice(is_flipped, read(values[1]), read(values[0]));
    }

    const Plan& plan_;
    const Actor& actor_;
    Member member_;
    std::string name_;
    std::vector<Footprint> footprints_;
    std::map<Footprint, int> numbers_;
    Value number_;
};

void find_footprint(Context& context, const Party& party, const ContactBytes& bytes, ir::BlockId has_none) {
    context.values.load_a(party.number());
    context.out.emit(sta, at(bytes.footprint));
    context.out.emit(cmp, immediate(0));
    context.out.branch(beq, has_none);
}

// Leaves 0 in A just if there is no rectangle.
void write_note(Context& context, const Party& party, const ContactBytes& bytes) {
    const ir::BlockId end = context.out.new_block();
    find_footprint(context, party, bytes, end);
    for (const Axis axis : {Axis::x, Axis::y}) {
        const auto side = static_cast<std::size_t>(axis);
        context.values.assign(Value::load(bytes.least[side]), party.least(axis, bytes.footprint));
        context.values.load_a(party.size(axis, bytes.footprint));
        context.out.emit(sta, at(bytes.size[side]));
    }
    context.out.place(end);
    context.out.leave(true);
}

// Two extents overlap if either starts within the other. Distances wrap round at 256, as places do.
void write_meet(Context& context, const Party& party, const ContactBytes& bytes) {
    Emitter& out = context.out;
    const ir::BlockId misses = out.new_block();
    find_footprint(context, party, bytes, misses);
    for (const Axis axis : {Axis::x, Axis::y}) {
        const auto side = static_cast<std::size_t>(axis);
        const ir::BlockId overlaps = out.new_block();
        context.values.load_a(party.least(axis, bytes.footprint));
        out.emit(sec);
        out.emit(sbc, at(bytes.least[side]));
        out.emit(cmp, at(bytes.size[side]));
        out.branch(bcc, overlaps);
        // Adding the size to a negative distance passes 256 if it reaches the first actor's edge.
        out.emit(sta, at(bytes.least[side]));
        context.values.load_a(party.size(axis, bytes.footprint));
        out.emit(clc);
        out.emit(adc, at(bytes.least[side]));
        out.branch(bcc, misses);
        out.branch(beq, misses);
        out.place(overlaps);
    }
    out.emit(lda, immediate(1));
    out.leave(true);
    out.place(misses);
    out.emit(lda, immediate(0));
    out.leave(true);
}

// The members' indexes come in A and then Y, for those that are of arrays.
void write_contact(Context& context, const Party& first, const Party& second, const ContactBytes& bytes) {
    Emitter& out = context.out;
    const ir::BlockId end = out.new_block();
    if (first.is_array()) out.emit(sta, at(bytes.first_member()));
    if (second.is_array()) out.emit(first.is_array() ? sty : sta, at(bytes.second_member));
    out.call(out.routine("wg_animation_note_" + first.name(), [&] { write_note(context, first, bytes); }));
    out.emit(cmp, immediate(0));
    out.branch(beq, end);
    out.jump(out.routine("wg_animation_meet_" + second.name(), [&] { write_meet(context, second, bytes); }));
    out.place(end);
    out.leave(true);
}

}  // namespace

Value test_contact(const std::vector<Plan>& plans, const Contact& contact, std::span<const Operand> work) {
    const ContactBytes bytes{{work[0], work[1]}, {work[2], work[3]}, work[4], work[5]};
    const auto party = [&](const Member& member, bool is_box, const Operand& index) {
        return Party(plan_of(plans, member.actor), member.actor, is_box, index, contact.where);
    };
    const Party first = party(contact.first, contact.uses_box, bytes.first_member());
    const Party second = party(contact.second, false, bytes.second_member);
    if (!first.has_footprints() || !second.has_footprints()) return Value::constant(0);

    Helper routine{.name = fmt::format("wg_animation_{}_meets_{}", first.name(), second.name()),
                   .write_routine = [=](Context& context) { write_contact(context, first, second, bytes); }};
    Value result{.kind = Value::Kind::routine, .helper = std::make_shared<const Helper>(std::move(routine))};
    if (first.is_array()) result.parts.push_back(contact.first.index);
    if (second.is_array()) result.parts.push_back(contact.second.index);
    return result;
}

}  // namespace woodgrain::compiler::animation
