// The batari Basic compiler. Link to woodgrain::compiler.
//
//     using namespace woodgrain;
//     const compiler::Result result = compiler::compile("game.bas", {.read_file = read_file_if_present});
//     for (const Diagnostic& diagnostic : result.diagnostics) std::fputs(render(diagnostic).c_str(), stderr);
//     if (result.succeeded) write_file("game.bin", as_text(result.rom));
//
// It prints nothing and reads files only through `read_file`, so a program may as well come from an editor's buffer.
// Calls share nothing, and may run on several threads.
#pragma once

#include "compiler/driver/compiler.h"  // compile(), Options, Result
#include "support/diagnostics.h"       // Diagnostic, render()
#include "support/disk.h"              // read_file_if_present(), write_file()
