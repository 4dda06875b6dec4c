#include "tests/apps/cli/workshop.h"

namespace woodgrain::cli {
namespace {

class ProfileOfSharedCode : public Workshop {
protected:
    // `a` stays 0, but the compiler can't know that after a drawscreen.
    std::string profile(const std::string& test, const std::string& first, const std::string& second) {
        save("two.bas", "main\n drawscreen\n if " + test + " then goto second\nfirst\n" + first +
                            "\n d = e + f : i = d : goto main\nsecond\n" + second +
                            "\n d = e + f : i = d : goto main\n");
        EXPECT_NE(succeed("build two.bas"), succeed("build two.bas --disable-pass merge_tails"));
        return succeed("profile two.bas --frames 5");
    }
};

TEST_F(ProfileOfSharedCode, ChargesTheWayThatControlCameBy) {
    const std::string own = " b = c";
    for (const auto& [first, second] : {std::pair<std::string, std::string>(own, " g = h"), {own, ""}, {"", own}}) {
        EXPECT_THAT(profile("a = 0", first, second),
                    AllOf(HasSubstr("%  second\n"), HasSubstr("two.bas:9:"), testing::Not(HasSubstr("%  first\n"))));
        EXPECT_THAT(profile("a = 1", first, second),
                    AllOf(HasSubstr("%  first\n"), HasSubstr("two.bas:6:"), testing::Not(HasSubstr("%  second\n"))));
    }
}

}  // namespace
}  // namespace woodgrain::cli
