#include <gmock/gmock.h>

#include <set>

#include "tests/compiler/optimise/compile_text.h"

namespace woodgrain {
namespace {

using testing::Contains;
using testing::ElementsAre;

// For each run of code, the lines that it stands for.
std::vector<std::set<int>> lines_of_ranges(const compiler::Result& result) {
    std::vector<std::set<int>> all;
    for (const compiler::RomRange& range : result.ranges) {
        std::set<int>& lines = all.emplace_back();
        for (const std::uint32_t origin : range.origins)
            lines.insert(result.lines[result.statements[origin].line].number);
    }
    return all;
}

TEST(Origins, ASharedTailListsBothLines) {
    const compiler::Result result = compile_text(
        "main\n drawscreen\n if a then goto other\n b = c : d = e + f : i = d : goto main\nother\n g = h : d = e + f : "
        "i = d : goto "
        "main\n");
    EXPECT_THAT(lines_of_ranges(result), Contains(ElementsAre(4, 6)));
}

TEST(Origins, AnOutlinedSequenceListsEveryUse) {
    const std::string line = " COLUBK = INTIM : COLUPF = SWCHA : COLUP0 = SWCHB\n";
    const compiler::Result result =
        compile_text(line + " AUDV0 = 1\n" + line + " AUDV1 = 7\n" + line + "main\n drawscreen\n goto main\n");
    EXPECT_THAT(lines_of_ranges(result), Contains(ElementsAre(1, 3, 5)));
}

TEST(Origins, WithoutTheOptimiserEachStatementStartsARange) {
    const compiler::Result result = compile_text(
        "main\n a = 1 : b = 2\n if a then c = 3 else d = 4\n for e = 1 to 2 : next\n drawscreen : goto main\n",
        {.optimises = false});
    std::string starts;
    std::set<std::uint32_t> seen;
    for (const compiler::RomRange& range : result.ranges) {
        EXPECT_FALSE(range.is_shared);
        if (range.origins.empty() || !seen.insert(range.origins[0]).second) continue;
        const compiler::CodeStatement& statement = result.statements[range.origins[0]];
        starts += result.lines[statement.line].text[statement.offset];
    }
    EXPECT_EQ(starts, "abacdfndg");
}

}  // namespace
}  // namespace woodgrain
