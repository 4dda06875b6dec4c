#include "tests/apps/cli/workshop.h"

namespace woodgrain::cli {
namespace {

using Usage = Workshop;

TEST_F(Usage, EachCommandHasItsOwnHelp) {
    const std::string overview = succeed("--help");
    EXPECT_EQ(succeed("help"), overview);
    for (const std::string command : {"new", "build", "asm", "run", "test", "profile", "preview", "palette", "dap"}) {
        EXPECT_THAT(overview, HasSubstr("\n  " + command + " "));
        const std::string help = succeed(command + " --help");
        EXPECT_THAT(help, AllOf(HasSubstr("Usage: woodgrain " + command), testing::Not(HasSubstr("To begin"))));
        EXPECT_EQ(succeed("help " + command), help);
    }
    EXPECT_THAT(succeed("--version"), testing::MatchesRegex("woodgrain [0-9.]+\n"));
}

TEST_F(Usage, AMistakeIsExplainedInTheUsersWords) {
    const std::pair<const char*, const char*> mistakes[] = {
        {"", "Usage: woodgrain"},
        {"bulid a.bas", "did you mean `build`?"},
        {"a.bas", "`woodgrain run a.bas`"},
        {"-x", "no option `-x`"},
        {"build", "GAME.bas is required"},
        {"build --nothing", "`build` has no option `--nothing`"},
        {"build a.bas b.bas", "`b.bas` is one argument too many"},
        {"run a.bas --fames=3", "did you mean `--frames`?"},
        {"run a.bas --frames", "--frames needs a value"},
        {"run a.bas --seed 1 --seed 2", "--seed can be given only once"},
        {"run a.bas --tv secam", "`secam` is not one of ntsc, pal"},
        {"run a.bas --hash", "`woodgrain run --help`"},
    };
    for (const auto& [arguments, message] : mistakes) EXPECT_THAT(fail_with(2, arguments), HasSubstr(message));
}

}  // namespace
}  // namespace woodgrain::cli
