#include "compiler/features/animation/engine/workbench.h"

#include <fmt/core.h>

#include <algorithm>

namespace woodgrain::compiler::animation {

namespace {

// Beside the first `animate`, which then needs no bank switch; but a kernel may all but fill bank 1.
Bank choose_engine_bank(const Plan& plan, const Target& target) {
    const Bank bank = plan.usage.first_animate_bank.value_or(Bank{1});
    return target.kernel->facts.fills_its_bank && !target.has_automatic_banks && bank == Bank{1} ? Bank{2} : bank;
}

// A step table that would crowd the engine out goes where the program has least. Reading it there is slower.
void spill_steps(PackedTable& steps, const Usage& usage, const Cartridge& cartridge, Bank engine_bank) {
    constexpr int most_in_a_bank = bank_size * 3 / 4;
    if (steps.size() <= most_in_a_bank) return;
    const auto statements_in = [&](Bank bank) {
        return usage.statement_counts.contains(bank) ? usage.statement_counts.at(bank) : 0;
    };
    std::vector<Bank> banks;
    for (const BankLayout& layout : cartridge.banks) {
        // One that might yet fit beside the engine takes no room from the program's other code.
        const bool is_free = statements_in(layout.bank) <= 1 || steps.size() > bank_size;
        if (is_free && layout.holds_code && layout.bank != engine_bank && layout.bank != cartridge.kernel_bank)
            banks.push_back(layout.bank);
    }
    std::ranges::stable_sort(banks, {}, statements_in);
    steps.spill_into(banks, most_in_a_bank);
}

// Then a member's index is its sprite's too.
bool has_sprites_in_order(const Actor& actor) {
    const auto is_gap = [](int sprite, int next) { return next != sprite + 1; };
    return std::ssize(actor.sprites) == actor.count &&
           std::ranges::adjacent_find(actor.sprites, is_gap) == actor.sprites.end();
}

}  // namespace

Temporaries::Temporaries(const Context& context)
    : flags(context.address("temp2")),
      look_page(context.address("temp4")),
      flags_before_entry(context.address("temp6")),
      sprite(context.address("temp1")),
      step_page(context.address("temp3")),
      count(context.address("temp5")),
      origin_y(sprite),
      origin_x(step_page),
      look(count),
      member(flags_before_entry) {}

Workbench::Workbench(Context& shared_context, const Plan& chosen_plan, const Looks& its_looks)
    : context(shared_context),
      out(context.out),
      plan(chosen_plan),
      queries(plan),
      rules(plan.rules),
      bank(choose_engine_bank(plan, context.target)),
      temps(context),
      looks(its_looks),
      tables(make_tables(plan, looks, temps.step_page, temps.look_page)) {
    spill_steps(tables.steps, plan.usage, context.target.cartridge, bank);
    const ActorState& first = plan.states[plan.cast[0]];
    if (plan.leader().is_array) {
        if (first.has(Field::which)) temps.member = first[Field::which];
        if (has_sprites_in_order(plan.leader())) temps.sprite = temps.member;
    } else if (plan.cast.size() == 1) {
        copies_flags = !first.has(Field::flags) || (plan.flags_are_flip() && plan.usage.flips_by_variable);
        if (!copies_flags) temps.flags = first[Field::flags];
    }
}

Member Workbench::in_hand(std::size_t actor) const {
    return plan.leader().is_array ? Member{actor, Value::load(temps.member)} : Member{actor};
}

ir::BlockId Workbench::routine(const std::string& name, const std::function<void()>& write) const {
    const Bank caller = out.bank();
    out.enter_bank(bank);
    const ir::BlockId entry = out.routine(name, write);
    out.enter_bank(caller);
    return entry;
}

FamilyState::FamilyState(const Plan& plan, Emitter& out, std::size_t actor)
    : plan_(plan), out_(out), actors_(plan.family_of(actor)), first_(plan.states[actors_[0]]) {}

void FamilyState::select(const Member& member, ValueCode& values) const {
    if (is_shared()) values.load_x(plan_.leader().is_array ? member.index : Value::constant(offset_of(member.actor)));
}

std::string FamilyState::routine_name(std::string_view job) const {
    if (plan_.families.size() == 1) return plan_.name_for(job);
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
