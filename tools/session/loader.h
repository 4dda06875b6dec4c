// Makes games and plays out of files, all of which come through one FileReader. It writes nothing.
//
//     Loader loader({.read_file = read_file_if_present});
//     if (std::optional<Play> play = loader.load_play({.game = "walk.bas"})) Session(*play).advance({});
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/driver/compiler.h"
#include "tools/regress/test_file.h"
#include "tools/session/play.h"

namespace woodgrain::tools {

struct PlayRequest {
    std::string game;   // a program, a ROM, or a .wgtest file, which stands for its game and its input
    std::string input;  // an input script or a .wgtest file, if any
    emu::ConsoleOptions console{.charge_arm_time = true};  // what is set here overrides a test's settings
};

// Whether a file that starts so is the assembly that a build writes beside its ROM.
bool is_generated_assembly(std::string_view start);

// Throws InputError for a .asm file, which is for the assembler alone.
void refuse_assembly(const std::string& path);

class Loader {
public:
    explicit Loader(compiler::Options options);
    Loader(const Loader&) = delete;  // the reader in `options_` points here
    Loader& operator=(const Loader&) = delete;

    // These give nothing if there were errors, and never throw InputError.
    std::optional<Play> load_play(PlayRequest request);
    std::optional<Play> load_test_play(const TestFile& test, PlayRequest overrides = {});

    // Throws InputError.
    SourceFile read_text(const std::string& path) const;
    // For calling the compiler directly. Its reader keeps the two lists below, and passes over generated assembly,
    // which would otherwise replace a kernel file in a program called startup.bas.
    const compiler::Options& compiler_options() const { return options_; }

    Diagnostics& diagnostics() { return diagnostics_; }
    const std::vector<std::string>& files_read() const { return files_read_; }
    // Whether they were found or not: what to watch for changes.
    const std::vector<std::string>& files_sought() const { return files_sought_; }

private:
    std::string read(const std::string& path) const;
    Game read_rom(const std::string& path) const;
    std::optional<Game> build_game(const std::string& path, const compiler::Options& options);
    std::optional<Play> load_game(const PlayRequest& request, const compiler::Options& options);
    std::optional<Play> play_of_request(PlayRequest request);
    std::optional<Play> play_of_test(const TestFile& test, PlayRequest request);
    template <typename Load>
    std::optional<Play> attempt(Load load);

    compiler::Options options_;
    Diagnostics diagnostics_;
    std::vector<std::string> files_read_;
    std::vector<std::string> files_sought_;
};

}  // namespace woodgrain::tools
