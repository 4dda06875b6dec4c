// Code that serves whichever of several sprites is in X, counted from the lowest of them.
//
// Every kernel keeps its sprites' bytes in rows but for some of player0's, so that is the only sprite that code must
// ask about.
#pragma once

#include <functional>
#include <set>
#include <string_view>

#include "compiler/isa/operand.h"

namespace woodgrain::compiler {

struct Context;

using Sprites = std::set<int>;

class SpriteCode {
public:
    enum class Carry { may_change, is_kept };
    using Writer = std::function<void(const Sprites&)>;

    SpriteCode(Context& context, Sprites sprites) : context_(context), sprites_(std::move(sprites)) {}

    const Sprites& sprites() const { return sprites_; }
    bool needs_index() const { return sprites_.size() > 1; }
    int index_of(int sprite) const { return sprite - *sprites_.begin(); }

    // A pattern is a variable's name with {} for the sprite's number.
    Operand address(std::string_view pattern, int sprite) const;
    Argument place(std::string_view pattern, const Sprites& among) const;
    bool lies_in_a_row(std::string_view pattern, const Sprites& among) const;
    // Writes the code twice if player0 differs from the others. Keeps A.
    void for_each_kind(const Sprites& among, bool differ, const Writer& write, Carry carry = Carry::may_change) const;

private:
    Context& context_;
    Sprites sprites_;
};

// A picture that is chosen as the game runs, for a kernel to point a sprite at. Its code keeps X and Y.
struct ChosenPicture {
    enum class Part { shape_low, shape_high, colour_low, colour_high };

    std::function<void(Part)> load;                                 // into A
    std::function<void(const std::function<void()>&)> if_coloured;  // wraps code that needs the picture's colours
    SpriteCode::Writer reflect;
};

}  // namespace woodgrain::compiler
