// Includes run one way across the whole source, and only the apps meet the terminal, the disk and SDL.
#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "support/disk.h"
#include "support/text.h"

namespace woodgrain {
namespace {

using testing::IsEmpty;

// A file belongs to the longest of these that its path starts with, and may include only from there or from one before.
// clang-format off
const std::vector<std::string> layers = {
    "support/",
    "compiler/isa/", "compiler/assembler/", "compiler/syntax/", "compiler/assets/", "compiler/targets/", "compiler/ir/",
    "compiler/memory/", "compiler/sema/", "compiler/codegen/",
    "compiler/targets/standard/", "compiler/targets/multisprite/", "compiler/targets/dpcplus/",
    "compiler/features/", "compiler/optimise/", "compiler/lower/",
    "compiler/banks/", "compiler/link/", "compiler/driver/",
    "emu/cpu/", "emu/tia/", "emu/riot/", "emu/arm/", "emu/cart/", "emu/controllers/", "emu/console/",
    "tools/input/", "tools/media/", "tools/regress/", "tools/profile/", "tools/session/",
    "tools/explore/", "tools/debug/", "tools/protocol/", "tools/dap/",
    "apps/cli/", "apps/window/"};
// clang-format on

// Each file's text, by its path from the project's root.
std::map<std::string, std::string> sources_in(std::initializer_list<const char*> folders) {
    const std::filesystem::path root = WOODGRAIN_SOURCE_DIR;
    std::map<std::string, std::string> sources;
    for (const char* folder : folders) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(root / folder)) {
            if (entry.path().extension() != ".cpp" && entry.path().extension() != ".h") continue;
            sources[entry.path().lexically_relative(root).generic_string()] = read_file(entry.path().string());
        }
    }
    EXPECT_FALSE(sources.empty());
    return sources;
}

std::string layer_of(const std::string& path) {
    std::string longest;
    for (const std::string& layer : layers) {
        if (path.starts_with(layer) && layer.size() > longest.size()) longest = layer;
    }
    return longest;
}

bool may_include(const std::string& path, const std::string& header) {
    // The emulator is an independent witness of what the compiler makes.
    if (path.starts_with("emu/") && header.starts_with("compiler/")) return false;
    return std::ranges::find(layers, layer_of(header)) <= std::ranges::find(layers, layer_of(path));
}

// The files whose code, comments apart, has one of the words.
std::vector<std::string> files_with(const std::map<std::string, std::string>& sources,
                                    std::initializer_list<std::string_view> words) {
    std::vector<std::string> found;
    for (const auto& [path, text] : sources) {
        for (const std::string_view word : words) {
            for (auto at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
                const std::size_t line = text.rfind('\n', at) + 1;
                const bool starts_word = at == 0 || !is_word_character(text[at - 1]);
                if (starts_word && text.find("//", line) > at) found.push_back(path);
            }
        }
    }
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

TEST(Layers, IncludesRunOneWay) {
    constexpr std::string_view directive = "#include \"";
    for (const auto& [path, text] : sources_in({"support", "compiler", "emu", "tools", "apps"})) {
        EXPECT_NE(layer_of(path), "") << path << " is in a folder that the table of layers lacks";
        for (const std::string_view line : split_lines(text)) {
            if (!line.starts_with(directive)) continue;
            const std::string header(
                line.substr(directive.size(), line.find('"', directive.size()) - directive.size()));
            EXPECT_TRUE(may_include(path, header)) << path << " includes " << header;
        }
    }
}

TEST(Layers, TheRuleTellsRightFromWrong) {
    EXPECT_TRUE(may_include("tools/session/game.h", "compiler/driver/compiler.h"));
    EXPECT_TRUE(may_include("compiler/targets/dpcplus/kernel.h", "compiler/codegen/generator.h"));
    EXPECT_FALSE(may_include("compiler/targets/cartridges/board.h", "compiler/codegen/generator.h"));
    EXPECT_FALSE(may_include("compiler/driver/compiler.h", "emu/cpu/cycles.h"));
    EXPECT_FALSE(may_include("emu/console/console.h", "compiler/isa/opcodes.h"));
    EXPECT_FALSE(may_include("tools/session/game.h", "tests/tools/counter_rom.h"));
}

TEST(Layers, OnlyTheAppsPrint) {
    EXPECT_THAT(files_with(sources_in({"support", "compiler", "emu", "tools"}),
                           {"fmt::print(", "printf(", "puts(", "<iostream>", "stdout)", "stderr)"}),
                IsEmpty());
}

TEST(Layers, TheCoresAndToolsReadOnlyThroughAFileReader) {
    EXPECT_THAT(files_with(sources_in({"compiler", "emu", "tools"}),
                           {"<filesystem>", "<fstream>", "fopen(", "getenv(", "read_file_if_present",
                            "read_file_in_any_case", "write_file(", "write_files("}),
                IsEmpty());
}

TEST(Layers, OnlyTheWindowHasSdl) {
    EXPECT_THAT(files_with(sources_in({"support", "compiler", "emu", "tools", "apps/cli"}), {"<SDL"}), IsEmpty());
}

TEST(Layers, TheAppsWriteAndPrintInOnePlaceEach) {
    const auto apps = sources_in({"apps"});
    EXPECT_THAT(files_with(apps, {"write_file(", "write_files(", "<fstream>", "fopen("}),
                testing::ElementsAre("apps/cli/outputs.cpp"));
    EXPECT_THAT(files_with(apps, {"fmt::print(", "printf(", "puts(", "fputs(", "<iostream>"}),
                testing::ElementsAre("apps/cli/progress.cpp", "apps/cli/terminal.cpp"));
}

}  // namespace
}  // namespace woodgrain
