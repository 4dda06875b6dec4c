#include "tools/session/preview.h"

#include "tools/media/gif.h"
#include "tools/media/phosphor.h"
#include "tools/media/wav.h"
#include "tools/session/play.h"

namespace woodgrain::tools {
namespace {

Play play_of(const compiler::PreviewRom& shown, const compiler::Preview& preview) {
    return {.game = {.path = shown.animation,
                     .rom = shown.rom,
                     .tv = preview.is_pal ? emu::Tv::pal : emu::Tv::ntsc,
                     .cartridge = shown.cartridge}};
}

}  // namespace

std::string film_preview(const compiler::Preview& preview, bool is_sharp) {
    GifWriter gif;
    for (const compiler::PreviewRom& shown : preview.roms) {
        const Play play = play_of(shown, preview);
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

std::string record_preview(const compiler::Preview& preview) {
    std::vector<std::int16_t> samples;
    for (const compiler::PreviewRom& heard : preview.roms) {
        const Play play = play_of(heard, preview);
        emu::Console console = play.power_on(true);
        for (int frame = 0; frame < heard.frames; ++frame) {
            play.run_frame(console);
            samples.insert(samples.end(), console.audio().begin(), console.audio().end());
        }
    }
    return encode_wav(samples, emu::samples_per_second(preview.is_pal ? emu::Tv::pal : emu::Tv::ntsc));
}

}  // namespace woodgrain::tools
