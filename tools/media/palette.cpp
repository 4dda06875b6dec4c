#include "tools/media/palette.h"

#include <algorithm>

#include "support/tv_colours.h"

namespace woodgrain::tools {
namespace {

Palette as_palette(const TvColours& colours) {
    Palette palette;
    std::ranges::transform(colours, palette.begin(), [](TvColour colour) {
        return Rgb{colour.red, colour.green, colour.blue};
    });
    return palette;
}

}  // namespace

const Palette& tv_palette(emu::Tv tv) {
    static const Palette ntsc = as_palette(tv_colours(false));
    static const Palette pal = as_palette(tv_colours(true));
    return tv == emu::Tv::ntsc ? ntsc : pal;
}

}  // namespace woodgrain::tools
