// WOODGRAIN_PROOF_FIRST and WOODGRAIN_PROOF_COUNT choose the seeds. WOODGRAIN_PROOF_SHRINK=0 shows a failure whole.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "compiler/driver/compiler.h"
#include "tests/compiler/proof/comparison.h"
#include "tests/compiler/proof/random_program.h"
#include "tests/compiler/proof/source_text.h"

namespace woodgrain::proof {
namespace {

std::uint32_t setting(const char* name, std::uint32_t usual) {
    const char* text = std::getenv(name);
    return text == nullptr ? usual : static_cast<std::uint32_t>(std::stoul(text));
}

TEST(RandomPrograms, RunAsTheInterpreterSaysWithAndWithoutTheOptimiser) {
    constexpr std::uint32_t most_failures = 5;
    const std::uint32_t first = setting("WOODGRAIN_PROOF_FIRST", 1);
    const std::uint32_t count = setting("WOODGRAIN_PROOF_COUNT", 300);
    std::uint32_t agreed = 0;
    std::uint32_t enlarged = 0;
    std::uint32_t failed = 0;
    for (std::uint32_t done = 1; done <= count && failed < most_failures; ++done) {
        const std::uint32_t seed = first + done - 1;
        Program program = random_program(seed);
        Verdict verdict = compare_builds(program);
        if (verdict.kind == Verdict::Kind::lacks_room) {
            ++enlarged;
            program = with_more_room(std::move(program));
            verdict = compare_builds(program);
        }
        if (verdict.kind == Verdict::Kind::agrees) {
            ++agreed;
        } else {
            ++failed;
            if (setting("WOODGRAIN_PROOF_SHRINK", 1) != 0) program = shrunk(std::move(program));
            ADD_FAILURE() << "seed " << seed
                          << (verdict.kind == Verdict::Kind::optimised_build_differs ? ", optimised: " : ", -O0: ")
                          << compare_builds(program).difference << "\n"
                          << source_text(program);
        }
        if (done % 500 != 0 && done != count) continue;
        fmt::print("seeds {} to {}: {} agree and {} differ; {} needed a larger cartridge\n", first, seed, agreed,
                   failed, enlarged);
        std::fflush(stdout);
    }
    // Or else the small cartridges would go untried.
    EXPECT_LE(enlarged, 3 + count / 3);
}

TEST(RandomPrograms, RunRightWithAnyOnePassSwitchedOff) {
    std::uint32_t seed = setting("WOODGRAIN_PROOF_FIRST", 1);
    for (const std::string& pass : compiler::pass_names()) {
        for (int i = 0; i < 2; ++i, ++seed) {
            const Verdict verdict = compare_builds(random_program(seed), {pass});
            EXPECT_TRUE(verdict.kind == Verdict::Kind::agrees || verdict.kind == Verdict::Kind::lacks_room)
                << "seed " << seed << " without " << pass << ": " << verdict.difference;
        }
    }
}

TEST(RandomPrograms, DependOnlyOnTheirSeed) {
    EXPECT_EQ(source_text(random_program(7)), source_text(random_program(7)));
    EXPECT_NE(source_text(random_program(7)), source_text(random_program(8)));
}

// The ROM is made from spellings and the interpreter reads numbers, so a false spelling acts as a compiler's fault.
TEST(RandomPrograms, AWrongValueIsFoundAndShrunkToItsStatement) {
    Program program = with_more_room(random_program(1));
    program.own_cells.push_back(cell::superchip + 15);
    Block& start = program.sections[0].body;
    start.insert(start.begin(), {Statement::Kind::assign,
                                 {{Expr::Kind::variable, cell::superchip + 15, "r079"}, {Expr::Kind::number, 5, "6"}}});
    Program small = shrunk(program);
    EXPECT_EQ(removable_statements(small).size(), 1U);
    EXPECT_EQ(compare_builds(small).difference, "at drawscreen 1, r079 is 6, not 5");
}

}  // namespace
}  // namespace woodgrain::proof
