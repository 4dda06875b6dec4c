// ROMs that show a program's animations, or play its sounds and tunes, by themselves. Only the declarations are used,
// so no game loop is needed.
#pragma once

#include "compiler/driver/compiler.h"

namespace woodgrain::compiler {

struct PreviewRom {
    std::string animation;  // or a sound, or a tune
    std::vector<std::uint8_t> rom;
    std::string cartridge;
    int frames = 0;  // enough to see it all
};

struct Preview {
    std::vector<Diagnostic> diagnostics;
    std::vector<PreviewRom> roms;  // none after an error
    bool is_pal = false;
    bool is_heard = false;  // the ROMs play sounds and tunes, and show nothing
};

enum class PreviewOf { pictures, sounds, either };

// For whatever has that name, or for each one if the name is empty. With `either`, pictures come first.
Preview compile_preview(const std::string& path, const std::string& name, const Options& options,
                        PreviewOf wanted = PreviewOf::pictures);

}  // namespace woodgrain::compiler
