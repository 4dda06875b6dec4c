#include <gmock/gmock.h>

#include "support/disk.h"
#include "tests/compiler/optimise/compile_text.h"

namespace woodgrain {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

const char* const stores_twice = "main\n a = 1\n a = 2\n if b then drawscreen\n goto main\n";

TEST(PassManager, PrintsTheGeneratedCodeEvenWithoutTheOptimiser) {
    const std::string printed =
        compile_text("main\n a[b] = 1\n drawscreen\n goto main\n", {.optimises = false, .print_ir_after = {"codegen"}})
            .printed_ir;
    EXPECT_THAT(printed, AllOf(StartsWith("; IR after codegen\nb0: bank 1, entry, game\n"),
                               HasSubstr("    sta a,x                      ; 2\n"
                                         "    call drawscreen              ; 3\n"
                                         "    jump b1                      ; 4\n")));
}

TEST(PassManager, PrintsOnEitherSideOfAPassAndChangesNothing) {
    const compiler::Result result =
        compile_text(stores_twice, {.print_ir_before = {"remove_dead_code"}, .print_ir_after = {"remove_dead_code"}});
    const std::size_t after = result.printed_ir.find("; IR after remove_dead_code");
    ASSERT_NE(after, std::string::npos);
    EXPECT_THAT(result.printed_ir.substr(0, after), HasSubstr("lda #1"));
    EXPECT_THAT(result.printed_ir.substr(after), Not(HasSubstr("lda #1")));
    EXPECT_EQ(result.rom, compile_text(stores_twice).rom);
}

TEST(PassManager, SkipsAPassOrAnIdiom) {
    EXPECT_THAT(compile_text(stores_twice).assembly, Not(HasSubstr("lda #1\n    sta a\n")));
    EXPECT_THAT(compile_text(stores_twice, {.disabled_passes = {"remove_dead_code"}}).assembly,
                HasSubstr("lda #1\n    sta a\n"));
    const std::string halves = "main\n a = (b & 6) / 2\n drawscreen\n goto main\n";
    EXPECT_THAT(compile_text(halves).assembly, HasSubstr("asr #6\n"));
    EXPECT_THAT(compile_text(halves, {.disabled_passes = {"mask_and_shift"}}).assembly, Not(HasSubstr("asr #6\n")));
}

// tests/benchmarks/pass_savings.py takes its names from there.
TEST(PassManager, EveryPassAndIdiomHasARowInTheManual) {
    const std::string manual = read_file(WOODGRAIN_SOURCE_DIR "/docs/optimiser.md");
    for (const auto& names : {compiler::pass_names(), compiler::idiom_names()}) {
        for (const std::string& name : names) EXPECT_NE(manual.find("\n| `" + name + "` |"), std::string::npos) << name;
    }
}

}  // namespace
}  // namespace woodgrain
