// How one kernel stores maps, shows them and tests their blocks. Its steps are called in the order of a Feature's.
#pragma once

#include <memory>
#include <span>

#include "compiler/features/maps/map.h"
#include "compiler/features/maps/place.h"
#include "compiler/features/maps/spare_banks.h"
#include "compiler/syntax/map_ast.h"

namespace woodgrain::compiler::maps {

// A checked `playfield NAME`.
struct Window {
    std::optional<Place> corner;
    std::optional<Value> last_row;  // of `rows N`
};

class Display {
public:
    Display() = default;
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;
    virtual ~Display() = default;

    virtual void allocate(Analysis& /*analysis*/) {}
    // Notes how the map is used. Throws InputError at what the kernel can't do.
    virtual void check(const ast::ShowMap& written, const Window& window, Map& map) = 0;
    // Packs a map that is scrolled or tested, and gives its size in bytes.
    virtual int store(const Map& map, const Target& target, SpareBanks& banks) = 0;

    virtual void show(const Writer& emit, const Map& map, const Window& window) const = 0;
    // Leaves 1 in A if the block is lit, or else 0.
    virtual void test(const Writer& emit, const Map& map, const Place& place) const = 0;
    virtual void before_frame(const Writer& /*emit*/) const {}
};

std::unique_ptr<Display> make_standard_display(const Analysis& analysis);
std::unique_ptr<Display> make_multisprite_display();
std::unique_ptr<Display> make_dpc_plus_display();

// The block that has that part of the map.
bound::Playfield playfield_block(const Map& map, int left, int top, int columns, int rows);

}  // namespace woodgrain::compiler::maps
