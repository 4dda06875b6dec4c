#include "compiler/animation/engine/workbench.h"

#include <fmt/core.h>

namespace woodgrain::compiler::animation {

Temporaries::Temporaries(const Context& context)
    : sprite(context.address("temp1")),
      mirror_mask(context.address("temp2")),
      step_page(context.address("temp3")),
      look_page(context.address("temp4")),
      upside_down_mask(context.address("temp5")),
      backwards_mask(context.address("temp6")),
      look(upside_down_mask),
      origin_x(step_page),
      origin_y(backwards_mask) {}

Workbench::Workbench(Context& shared_context, const Plan& chosen_plan)
    : context(shared_context),
      out(context.out),
      plan(chosen_plan),
      rules(SpriteRules::of(context.checked)),
      temps(context),
      looks(plan, rules, context.target.cartridge.picture_bank, out),
      tables(make_tables(plan, looks, temps.step_page, temps.look_page)) {
    // A lone actor's flip byte is a mask already, if only constants are put in it.
    const bool is_alone = plan.families.size() == 1 && plan.families[0].size() == 1;
    if (is_alone && plan.usage.flips_x && plan.flags_are_flip() && !plan.usage.flips_by_variable) {
        temps.mirror_mask = plan.states[plan.families[0][0]][Field::flags];
        mirror_mask_is_a_copy = false;
    }
}

void Workbench::negate_by(const Operand& mask) const {
    out.emit(isa::Mnemonic::eor, at(mask));
    out.emit(isa::Mnemonic::sec);
    out.emit(isa::Mnemonic::sbc, at(mask));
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

}  // namespace woodgrain::compiler::animation
