// The half of the engine that deals with sprites: moves, each kernel's pointers, reflection and parts.
//
// X is the sprite, counted from the lowest that is ever drawn, and Y is the row of the step or the look. Every kernel
// keeps its sprites' bytes in rows but for some of player0's, so that is the only sprite that code must ask about.
#pragma once

#include "compiler/features/animation/engine/workbench.h"

namespace woodgrain::compiler::animation {

class Painter {
public:
    using Sprites = std::set<int>;

    explicit Painter(Workbench& bench);

    const Sprites& sprites() const { return sprites_; }
    bool needs_index() const { return sprites_.size() > 1; }
    int index_of(int sprite) const { return sprite - *sprites_.begin(); }

    // Applies the step's move to whichever of `movers` is in X.
    void move(const Sprites& movers);
    // Draws the look. The code is written once, so whatever follows its first use also follows the others.
    void draw();
    // After the actor's first sprite is drawn: places and draws its parts, and hides the sprites left over.
    void arrange_parts(const Actor& actor);

private:
    enum class Carry { may_change, is_kept };
    using Writer = std::function<void(const Sprites&)>;

    Operand address(std::string_view pattern, int sprite) const;
    Argument place(std::string_view pattern, const Sprites& among) const;
    bool lies_in_a_row(std::string_view pattern, const Sprites& among) const;
    // Writes the code twice if player0 differs from the others. Keeps A.
    void for_each_kind(const Sprites& among, bool differ, const Writer& write, Carry carry = Carry::may_change);
    void copy(Column column, const Argument& to);
    void load_distance(const PackedTable& table, Column column, int negating_flags);
    void add_move(Column column, std::string_view pattern, const Sprites& movers, int flip);
    void reflect(const Sprites& among);
    void if_coloured(const std::function<void()>& write);
    void point_standard();
    void point_multisprite(const Sprites& among);
    void point_dpc_plus(const Sprites& among);
    void write_to_display_ram(const Operand& player1_slot, const Sprites& among, Column low, Column high,
                              bool sets_page);
    void hide(const Sprites& among);
    void write_next_part();

    Workbench& bench_;
    Emitter& out_;
    const PackedTable& looks_;
    Sprites sprites_;
    Sprites part_sprites_;
    std::optional<ir::BlockId> draw_block_;
};

}  // namespace woodgrain::compiler::animation
