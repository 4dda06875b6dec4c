// It goes right, down a screen, left, down and so on. DPC+ shows the most rows, so it serves every kernel's maps.
#include "compiler/features/maps/tour.h"

#include <fmt/core.h>

#include <algorithm>

namespace woodgrain::compiler::maps {

Tour plan_tour(const Map& map, bool is_pal) {
    constexpr int frames_at_rest = 30;
    constexpr int most_frames_when_slow = 600;
    const int rows = map.height() <= 12 ? 11 : map.height() <= 22 ? 22 : 44;
    const int last_x = std::max(map.width() - 32, 0);
    const int last_y = std::max(map.height() - rows, 0);
    const int moves = ((last_y + rows - 1) / rows + 1) * last_x + last_y;
    const int frames_a_move = std::clamp(most_frames_when_slow / (moves + 1), 1, 4);
    // b counts frames, c is set on the way back, and d has the rows still to go down.
    return {
        fmt::format(R"( set tv {tv}
 set kernel DPC+
 const noscore = 1
 map level
 X
end
 pfcolors:
 $0E
end
 DF0FRACINC = {step} : DF1FRACINC = {step} : DF2FRACINC = {step} : DF3FRACINC = {step} : DF4FRACINC = {colour_step}
main
 playfield level at x, y rows {rows} + 1
 drawscreen
 b = b + 1
 if b < {frames_a_move} then goto main
 b = 0
 if d > 0 then d = d - 1 : y = y + 1 : goto main
 if c = 0 && x < {last_x} then x = x + 1 : goto main
 if c = 1 && x > 0 then x = x - 1 : goto main
 if y = {last_y} then goto main
 c = 1 - c : d = {last_y} - y
 if d > {rows} then d = {rows}
 d = d - 1 : y = y + 1
 goto main
)",
                    fmt::arg("tv", is_pal ? "pal" : "ntsc"), fmt::arg("step", rows * 16 / 11),
                    fmt::arg("colour_step", map.colours.empty() ? 0 : rows * 32 / 11), fmt::arg("rows", rows),
                    fmt::arg("frames_a_move", frames_a_move), fmt::arg("last_x", last_x), fmt::arg("last_y", last_y)),
        moves * frames_a_move + frames_at_rest};
}

}  // namespace woodgrain::compiler::maps
