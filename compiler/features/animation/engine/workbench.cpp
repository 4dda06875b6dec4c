#include "compiler/features/animation/engine/workbench.h"

#include <fmt/core.h>

namespace woodgrain::compiler::animation {

Temporaries::Temporaries(const Context& context)
    : flags(context.address("temp2")),
      look_page(context.address("temp4")),
      flags_before_entry(context.address("temp6")),
      sprite(context.address("temp1")),
      step_page(context.address("temp3")),
      distance(context.address("temp5")),
      origin_y(sprite),
      origin_x(step_page),
      look(distance) {}

Workbench::Workbench(Context& shared_context, const Plan& chosen_plan)
    : context(shared_context),
      out(context.out),
      plan(chosen_plan),
      queries(plan),
      rules(context.target.kernel->sprite_rules(context.checked)),
      temps(context),
      looks(plan, rules, context),
      tables(make_tables(plan, looks, temps.step_page, temps.look_page)) {
    if (plan.families.size() > 1 || plan.families[0].size() > 1) return;
    const ActorState& only = plan.states[plan.families[0][0]];
    copies_flags = !only.has(Field::flags) || (plan.flags_are_flip() && plan.usage.flips_by_variable);
    if (!copies_flags) temps.flags = only[Field::flags];
}

FamilyState::FamilyState(const Plan& plan, Emitter& out, std::size_t member)
    : plan_(plan), out_(out), actors_(plan.family_of(member)), first_(plan.states[actors_[0]]) {}

void FamilyState::select(std::size_t actor) const {
    if (is_shared()) out_.emit(isa::Mnemonic::ldx, immediate(offset_of(actor)));
}

std::string FamilyState::routine_name(std::string_view job) const {
    if (plan_.families.size() == 1) return fmt::format("wg_animation_{}", job);
    return fmt::format("wg_animation_{}_like_{}", job, plan_.library.actors[actors_[0]].name.text);
}

void FamilyState::change_flags(isa::Mnemonic operation, int bits) const {
    out_.emit(isa::Mnemonic::lda, (*this)[Field::flags]);
    out_.emit(operation, immediate(Operand::hex(bits & 0xFF)));
    out_.emit(isa::Mnemonic::sta, (*this)[Field::flags]);
}

void FamilyState::test_flags(int bits) const {
    out_.emit(isa::Mnemonic::lda, (*this)[Field::flags]);
    out_.emit(isa::Mnemonic::and_, immediate(Operand::hex(bits)));
}

void FamilyState::store_flags(int kept_bits) const {
    if (kept_bits != 0) {
        out_.emit(isa::Mnemonic::eor, (*this)[Field::flags]);
        out_.emit(isa::Mnemonic::and_, immediate(Operand::hex(~kept_bits & 0xFF)));
        out_.emit(isa::Mnemonic::eor, (*this)[Field::flags]);
    }
    out_.emit(isa::Mnemonic::sta, (*this)[Field::flags]);
}

void FamilyState::load_step(const Operand& page) const {
    if (plan_.is_paged()) {
        out_.emit(isa::Mnemonic::lda, (*this)[Field::page]);
        out_.emit(isa::Mnemonic::sta, at(page));
    }
    out_.emit(isa::Mnemonic::ldy, (*this)[Field::step]);
}

}  // namespace woodgrain::compiler::animation
