// What the writers of the engine's code share.
#pragma once

#include "compiler/animation/tables/tables.h"
#include "compiler/codegen/context.h"

namespace woodgrain::compiler::animation {

// What the engine keeps in temp1-temp6 during one actor's tick. A mask is $FF for true, and 0 for false.
struct Temporaries {
    explicit Temporaries(const Context& context);

    Operand sprite;
    Operand mirror_mask;
    Operand step_page;
    Operand look_page;
    // Until the first sprite is drawn.
    Operand upside_down_mask;
    Operand backwards_mask;
    // From then on, in the same bytes as those that are no longer needed.
    Operand look;
    Operand origin_x;
    Operand origin_y;
};

struct Workbench {
    Workbench(Context& context, const Plan& plan);

    Context& context;
    Emitter& out;
    const Plan& plan;
    SpriteRules rules;
    Temporaries temps;
    Looks looks;
    Tables tables;
    bool mirror_mask_is_a_copy = true;

    // Negates A if the mask is set.
    void negate_by(const Operand& mask) const;
};

// The state of whichever of a family's actors X selects. A lone actor's needs no X.
class FamilyState {
public:
    FamilyState(const Plan& plan, Emitter& out, std::size_t member);

    const std::vector<std::size_t>& actors() const { return actors_; }
    bool is_shared() const { return actors_.size() > 1; }
    bool has(Field field) const { return first_.has(field); }
    Argument operator[](Field field) const { return is_shared() ? at_x(first_[field]) : at(first_[field]); }

    int offset_of(std::size_t actor) const { return plan_.states[actor].address() - first_.address(); }
    void select(std::size_t actor) const;
    // A name for this family's copy of a routine.
    std::string routine_name(std::string_view job) const;

    // These spoil A.
    void change_flags(isa::Mnemonic operation, int bits) const;
    void test_flags(int bits) const;

private:
    const Plan& plan_;
    Emitter& out_;
    const std::vector<std::size_t>& actors_;
    const ActorState& first_;
};

}  // namespace woodgrain::compiler::animation
