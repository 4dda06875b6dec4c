// What the writers of the engine's code share.
#pragma once

#include "compiler/codegen/context.h"
#include "compiler/features/animation/engine/state_queries.h"
#include "compiler/features/animation/tables/tables.h"

namespace woodgrain::compiler::animation {

// What the engine keeps in temp1-temp6 during one actor's tick.
struct Temporaries {
    explicit Temporaries(const Context& context);

    // The actor's, for code whose X is a sprite. Where they are all flipx, they are $FF or 0 here.
    Operand flags;
    Operand look_page;
    Operand flags_before_entry;  // for the handlers; bit 7 is clear if no step was entered
    // Until a sprite is drawn.
    Operand sprite;
    Operand step_page;
    Operand count;
    // From then on, in the same bytes.
    Operand origin_y;
    Operand origin_x;
    Operand look;
    // Which of an array is in hand. With handlers it has a byte of its own, as they may spoil the temps.
    Operand member;
};

struct Workbench {
    Workbench(Context& context, const Plan& plan, const Looks& looks);

    // The actor whose tick is being written.
    Member in_hand(std::size_t actor) const;
    // One of the engine's routines, which are all in one bank.
    ir::BlockId routine(const std::string& name, const std::function<void()>& write) const;

    Context& context;
    Emitter& out;
    const Plan& plan;
    StateQueries queries;
    const SpriteRules& rules;
    const Bank bank;
    Temporaries temps;
    const Looks& looks;
    Tables tables;
    bool copies_flags = true;  // or temps.flags is the only actor's own byte
};

// The state of whichever of a family's actors, or of an array's members, X selects. A lone actor's needs no X.
class FamilyState {
public:
    FamilyState(const Plan& plan, Emitter& out, std::size_t actor);

    const std::vector<std::size_t>& actors() const { return actors_; }
    bool is_shared() const { return actors_.size() > 1 || plan_.leader().is_array; }
    bool has(Field field) const { return first_.has(field); }
    Argument operator[](Field field) const { return is_shared() ? at_x(first_[field]) : at(first_[field]); }

    int offset_of(std::size_t actor) const { return plan_.states[actor].address() - first_.address(); }
    // Keeps A if the index is plain.
    void select(const Member& member, ValueCode& values) const;
    // A name for this family's copy of a routine.
    std::string routine_name(std::string_view job) const;

    // These spoil A.
    void change_flags(isa::Mnemonic operation, int bits) const;
    void test_flags(int bits) const;
    // Makes A the flags, but for the bits to keep.
    void store_flags(int kept_bits) const;
    // Puts the step in Y, and its page where tables look for it. Z tells that the actor has never played.
    void load_step(const Operand& page) const;

private:
    const Plan& plan_;
    Emitter& out_;
    const std::vector<std::size_t>& actors_;
    const ActorState& first_;
};

}  // namespace woodgrain::compiler::animation
