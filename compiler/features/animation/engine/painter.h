// The half of the engine that deals with sprites: moves, pictures, reflection and parts.
//
// X is the sprite, and Y is the row of the step or the look.
#pragma once

#include "compiler/codegen/sprite_code.h"
#include "compiler/features/animation/engine/workbench.h"

namespace woodgrain::compiler::animation {

class Painter : public SpriteCode {
public:
    explicit Painter(Workbench& bench);

    // Applies the step's move to whichever of `movers` is in X.
    void move(const Sprites& movers);
    // Draws the look. The code is written once, so whatever follows its first use also follows the others.
    void draw();
    // After the actor's first sprite is drawn: places and draws its parts, and hides the sprites left over.
    void arrange_parts(const Actor& actor);

private:
    void copy(Column column, const Argument& to);
    void load_distance(const PackedTable& table, Column column, int negating_flags);
    void add_move(Column column, std::string_view pattern, const Sprites& movers, int flip);
    void reflect(const Sprites& among);
    void if_coloured(const std::function<void()>& write);
    void hide(const Sprites& among);
    void write_next_part();

    Workbench& bench_;
    Emitter& out_;
    const PackedTable& looks_;
    Sprites part_sprites_;
    std::optional<ir::BlockId> draw_block_;
};

}  // namespace woodgrain::compiler::animation
