// The half of the engine that deals with sprites: moves, pictures, reflection and parts.
//
// X is the sprite, and Y is the row of the step or the look.
#pragma once

#include "compiler/codegen/sprite_code.h"
#include "compiler/features/animation/engine/workbench.h"
#include "compiler/features/animation/sprite_places.h"

namespace woodgrain::compiler::animation {

class Painter : public SpriteCode {
public:
    explicit Painter(Workbench& bench);

    // Applies the step's move to whichever of `movers` is in X.
    void move(const Sprites& movers);
    // The same for an actor that keeps its own place.
    void move(const Argument& x, const Argument& y);
    // Draws the look. The code is written once, so whatever follows its first use also follows the others.
    void draw();
    // Sets just the reflection and the width, which the kernel forgets.
    void restyle();
    // After the actor's first sprite is drawn: places and draws its parts, and hides the sprites left over.
    void arrange_parts(const Member& member);
    // The index, for X, of the sprite that shows this part.
    Value sprite_index(const Member& member, std::size_t part) const;

private:
    void copy(Column column, const Argument& to);
    void load_distance(const PackedTable& table, Column column, int negating_flags);
    bool load_move(Axis axis);
    void style(const Sprites& among);
    void reflect(const Sprites& among);
    void widen(const Sprites& among);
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
