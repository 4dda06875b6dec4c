// ROMs that show a program's animations by themselves. Only the declarations are used, so no game loop is needed.
#pragma once

#include "compiler/driver/compiler.h"

namespace woodgrain::compiler {

struct PreviewRom {
    std::string animation;
    std::vector<std::uint8_t> rom;
    std::string cartridge;
    int frames = 0;  // enough to see it all
};

struct Preview {
    std::vector<Diagnostic> diagnostics;
    std::vector<PreviewRom> roms;  // none after an error
    bool is_pal = false;
};

// For the animation of that name, or for each one if the name is empty.
Preview compile_preview(const std::string& path, const std::string& animation, const Options& options);

}  // namespace woodgrain::compiler
