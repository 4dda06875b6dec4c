// Controllers, power cycles and converted builds, in tests and recordings.
#include <gmock/gmock.h>

#include "tools/session/capture.h"
#include "tools/session/loader.h"
#include "tools/session/session.h"
#include "tools/session/test_job.h"

namespace woodgrain::tools {
namespace {

using testing::HasSubstr;

class Devices : public testing::Test {
protected:
    std::string failures_of(const std::string& test) {
        files["game.wgtest"] = test;
        return run_test_file("game.wgtest", options, Snapshots::compare).record().details;
    }

    Files files{{"game.bas",
                 " set savekey $3000\n load a\nmain\n if driving0right then a = a + 1\n"
                 " if driving0fire then save a\n COLUBK = $84\n drawscreen\n goto main\n"}};
    compiler::Options options{.read_file = [this](const std::string& path) {
        return files.contains(path) ? std::optional(files.at(path)) : std::nullopt;
    }};
};

TEST_F(Devices, OnlyANamedSaveKeyOutlastsThePower) {
    const std::string play = "game game.bas\n5 driving0right\n13 -\n16 driving0fire\n17 -\n24 expect a = 2\n25 power\n";
    EXPECT_EQ(failures_of(play + "savekey\nalways scanlines = 262\n30 expect a = 2\n"), "");
    EXPECT_EQ(failures_of(play + "30 expect a = 0\n"), "");
}

TEST_F(Devices, MistakenLinesAreRefused) {
    EXPECT_THAT(failures_of("savekey\n5 keypad1=star\n"), HasSubstr("line 1 has put `savekey`"));
    EXPECT_THAT(failures_of("5 keypad0=12\n"), HasSubstr("a digit, `star` or `hash`"));
    EXPECT_THAT(failures_of("port0 keypda\n"), HasSubstr("`keypad`"));
    EXPECT_THAT(failures_of("0 power\n"), HasSubstr("power-on already"));
}

TEST_F(Devices, TvChoosesTheConsoleAndConvertTheBuild) {
    EXPECT_EQ(failures_of("game game.bas\ntv pal\n5 expect scanlines = 262\n5 expect COLUBK = $84\n"), "");
    EXPECT_EQ(failures_of("game game.bas\nconvert pal\n5 expect scanlines = 312\n5 expect COLUBK <> $84\n"), "");
}

TEST_F(Devices, APlayerGetsWhatTheGameUsesAndRewindUndoesASave) {
    Loader loader(options);
    Play play = loader.load_play({.game = "game.bas"}).value();
    play.plug_in_for_player();
    Session session(play);
    const auto advance = [&](int frames, emu::Joystick held) {
        for (int frame = 0; frame < frames; ++frame) session.advance({.joysticks = {held}});
    };
    advance(8, {.right = true});
    advance(5, {.fire = true});
    EXPECT_NE(session.console().savekey_contents()[0x3000], 0xFF);

    const Play played = session.played();
    const CaptureRequest request{.test = "game.wgtest",
                                 .test_setting = {.game = "game.bas", .console = played.console}};
    files.merge(capture(played, session.frame(), request, [](const emu::Console& /*console*/) {}));
    const std::string recorded = files.at("game.wgtest");
    EXPECT_THAT(recorded, HasSubstr("port0 driving\nport1 savekey\n"));
    EXPECT_EQ(failures_of(recorded), "");

    session.rewind(5);
    EXPECT_EQ(session.console().savekey_contents()[0x3000], 0xFF);
}

}  // namespace
}  // namespace woodgrain::tools
