// The session layer, on files that exist only in memory.
#include "tools/session/session.h"

#include <gmock/gmock.h>

#include "tools/session/capture.h"
#include "tools/session/loader.h"
#include "tools/session/test_job.h"

namespace woodgrain::tools {
namespace {

class InMemory : public testing::Test {
protected:
    compiler::Options options() {
        return {.read_file = [this](const std::string& path) {
            return files.contains(path) ? std::optional(files[path]) : std::nullopt;
        }};
    }

    Play load(const PlayRequest& request) { return Loader(options()).load_play(request).value_or(Play{}); }

    static int steps(const Session& session) {
        return session.console().peek(static_cast<emu::Address>(session.game().symbols.at("steps").value));
    }

    static constexpr emu::Controls right{.joysticks = {{{.right = true}}}};
    Files files{{"g/walk.bas",
                 " dim steps = a\nmain\n if joy0right then steps = steps + 1\nstuck\n if steps = 9 then goto stuck\n"
                 " drawscreen\n goto main\n"}};
};

TEST_F(InMemory, ASessionStepsBothWaysAndItsRecordingPasses) {
    Session session(load({.game = "g/walk.bas"}));
    for (int frame = 0; frame < 5; ++frame) ASSERT_TRUE(session.advance(right));
    const int before = steps(session);
    session.rewind(2);
    EXPECT_EQ(steps(session), before - 2);

    files.merge(capture(session.played(), session.frame(), {.test = "g/t.wgtest", .test_setting = {.game = "walk.bas"}},
                        [](const emu::Console&) {}));
    const TestReport report = run_test_file("g/t.wgtest", options(), Snapshots::compare);
    EXPECT_EQ(report.verdict, TestRecord::Verdict::passed);
    EXPECT_EQ(report.frames, 3);
}

TEST_F(InMemory, ACrashHasItsLineAndIsUndoneByRewinding) {
    files["t.wgtest"] = "game g/walk.bas\n3 set steps = 9\n";
    Session session(load({.game = "t.wgtest"}));
    while (session.frame() < 9 && session.advance({})) continue;
    EXPECT_EQ(session.crash().value_or(Diagnostic{}).line, 5);
    session.rewind(1);
    EXPECT_FALSE(session.crash());
}

TEST_F(InMemory, TestsAndScriptsAreReadInAnyEncoding) {
    const std::string test = "game g/walk.bas\r\n2 joy0right # \xE9\r\n4 expect steps = 3\r\n";
    std::string utf16 = "\xFF\xFE";
    for (const char c : test) utf16 += {c, '\0'};
    for (const std::string& saved : {test, "\xEF\xBB\xBF" + test, utf16}) {
        files["t.wgtest"] = saved;
        EXPECT_EQ(run_test_file("t.wgtest", options(), Snapshots::compare).verdict, TestRecord::Verdict::passed);
    }
    files["in"] = std::string(
        "\xFE\xFF\0"
        "7\0 \0-",
        8);
    EXPECT_EQ(load({.game = "g/walk.bas", .input = "in"}).script.last_frame(), 7);
}

TEST_F(InMemory, AMissingFileIsAMessageAndIsWorthWatching) {
    Loader loader(options());
    EXPECT_FALSE(loader.load_play({.game = "g/walk.bas", .input = "gone"}));
    EXPECT_EQ(headline(loader.diagnostics().all().back()), "gone: error: there is no such file");
    EXPECT_THAT(loader.files_sought(), testing::Contains("gone"));
    EXPECT_THAT(loader.files_read(), testing::ElementsAre("g/walk.bas"));
}

}  // namespace
}  // namespace woodgrain::tools
