#include "tools/session/preview.h"

#include "tools/media/gif.h"
#include "tools/media/phosphor.h"
#include "tools/session/play.h"

namespace woodgrain::tools {

std::string film_preview(const compiler::Preview& preview, bool is_sharp) {
    GifWriter gif;
    for (const compiler::PreviewRom& shown : preview.roms) {
        const Play play{.game = {.path = shown.animation,
                                 .rom = shown.rom,
                                 .tv = preview.is_pal ? emu::Tv::pal : emu::Tv::ntsc,
                                 .cartridge = shown.cartridge}};
        emu::Console console = play.power_on();
        Phosphor phosphor;
        for (int frame = 0; frame < shown.frames; ++frame) {
            play.run_frame(console);
            phosphor.add(frame_image(console));
            gif.add(is_sharp ? frame_image(console) : phosphor.picture(), seconds_of_frame(console));
        }
    }
    return gif.finish();
}

}  // namespace woodgrain::tools
