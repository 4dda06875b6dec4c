// WOODGRAIN_PROOF_FIRST and WOODGRAIN_PROOF_COUNT choose the seeds.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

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
    std::uint32_t too_deep = 0;
    std::uint32_t failed = 0;
    for (std::uint32_t done = 1; done <= count && failed < most_failures; ++done) {
        const std::uint32_t seed = first + done - 1;
        const Program program = random_program(seed);
        const Verdict::Kind kind = compare_builds(program).kind;
        if (kind == Verdict::Kind::agrees) {
            ++agreed;
        } else if (kind == Verdict::Kind::needs_more_stack) {
            ++too_deep;
        } else {
            ++failed;
            const Program small = shrunk(program);
            ADD_FAILURE() << "seed " << seed
                          << (kind == Verdict::Kind::plain_build_differs ? ", -O0: " : ", optimised: ")
                          << compare_builds(small).difference << "\n"
                          << source_text(small);
        }
        if (done % 500 != 0 && done != count) continue;
        fmt::print("seeds {} to {}: {} agree, {} differ, {} need more stack than there is\n", first, seed, agreed,
                   failed, too_deep);
        std::fflush(stdout);
    }
    EXPECT_LE(too_deep, 1 + count / 20);
}

TEST(RandomPrograms, RunRightWhenTheirBanksAreChosenForThem) {
    const std::uint32_t first = setting("WOODGRAIN_PROOF_FIRST", 1);
    const std::uint32_t count = setting("WOODGRAIN_PROOF_COUNT", 100);
    for (std::uint32_t seed = first; seed < first + count; ++seed) {
        Program program = random_program(seed);
        if (program.banks == 1) continue;
        program.banks = std::max(program.banks, 8);
        // The trace holds these idle bytes, so a call across banks must not take them for scratch.
        for (int number = 44; number < 48; ++number)
            program.declarations.push_back(fmt::format("dim hidden{0} = var{0}", number));
        for (int number = 1; number <= 6; ++number)
            program.declarations.push_back(fmt::format("dim status{0} = aux{0}", number));
        Program spread = program;
        spread.has_automatic_banks = true;
        const Verdict verdict = compare_builds(spread);
        if (verdict.kind == Verdict::Kind::agrees) continue;
        EXPECT_EQ(compare_builds(program).kind, verdict.kind) << "seed " << seed << ": " << verdict.difference << "\n"
                                                              << source_text(spread);
    }
}

TEST(RandomPrograms, RunRightWithAnyOnePassSwitchedOff) {
    std::uint32_t seed = setting("WOODGRAIN_PROOF_FIRST", 1);
    for (const std::string& pass : compiler::pass_names()) {
        for (int i = 0; i < 2; ++i, ++seed) {
            const Verdict verdict = compare_builds(random_program(seed), {pass});
            EXPECT_NE(verdict.kind, Verdict::Kind::optimised_build_differs)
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
    Program program = random_program(1);
    Block& start = program.sections[0].body;
    start.insert(start.begin(), {Statement::Kind::assign,
                                 {{Expr::Kind::variable, cell::var0 + 40, "var40"}, {Expr::Kind::number, 5, "6"}}});
    Program small = shrunk(program);
    EXPECT_EQ(removable_statements(small).size(), 1U);
    EXPECT_EQ(compare_builds(small).difference, "at drawscreen 1, var40 is 6, not 5");
}

}  // namespace
}  // namespace woodgrain::proof
