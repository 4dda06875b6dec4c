#include "support/diagnostics.h"

#include <gtest/gtest.h>

namespace woodgrain {
namespace {

TEST(Diagnostic, ShowsThePlaceTheLineAndACaret) {
    const SourceFile file("game.bas", "main\n goto titel\n");
    const auto error =
        Diagnostic::at({&file, 11, 5}, Severity::error, "there is no label `titel`", did_you_mean("title"));
    EXPECT_EQ(render(error),
              "game.bas:2:7: error: there is no label `titel`\n"
              "    2 |  goto titel\n"
              "      |       ^~~~~ did you mean `title`?\n");
}

TEST(Diagnostic, CutsALongLineAroundTheCaret) {
    const SourceFile file("game.bas", std::string(5000, 'a') + "?" + std::string(5000, 'b'));
    const std::string text = render(Diagnostic::at({&file, 5000, 1}, Severity::error, "odd"));
    EXPECT_LT(text.size(), 400U);
    EXPECT_NE(text.find("a?b"), std::string::npos);
}

TEST(Diagnostics, ReportAnUnknownNameOnceUnlessItIsExcused) {
    const SourceFile file("game.bas", "one one two");
    Diagnostics diagnostics;
    diagnostics.excuse_name("two");
    for (const std::uint32_t offset : {0U, 4U, 8U}) {
        const Span where{&file, offset, 3};
        diagnostics.add(InputError::unknown_name(std::string(where.text()), where, "unknown").diagnostic());
    }
    ASSERT_EQ(diagnostics.all().size(), 1U);
    EXPECT_EQ(diagnostics.all()[0].column, 1);
}

}  // namespace
}  // namespace woodgrain
