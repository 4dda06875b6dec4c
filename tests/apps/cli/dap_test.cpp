// `woodgrain dap` as a process: its streams, its window and its end.
#include <fmt/core.h>

#include "tests/apps/cli/workshop.h"
#include "tools/protocol/framing.h"

namespace woodgrain::cli {
namespace {

class DapProcess : public Workshop {
protected:
    // The client is lost as soon as it has sent these.
    Outcome launch(const std::string& environment, const std::string& more_arguments) const {
        const auto request = [](const char* command, const std::string& arguments) {
            return tools::frame_message(
                fmt::format(R"({{"seq":1,"type":"request","command":"{}","arguments":{{{}}}}})", command, arguments));
        };
        save("walk.bas", walk_game);
        save("requests", request("initialize", "") + "nonsense\r\n\r\n" +
                             request("launch", R"("program":"walk.bas")" + more_arguments) + request("next", "") +
                             request("stackTrace", "") + request("continue", ""));
        return shell(environment + " \"$woodgrain\" dap <requests");
    }
};

TEST_F(DapProcess, ALostClientEndsARunningGame) {
    const Outcome outcome = launch("", R"(,"window":false)");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("no Content-Length"), HasSubstr("/work/walk.bas"),
                                   HasSubstr(R"("command":"continue")")));
}

TEST_F(DapProcess, WithNoDisplayTheGameRunsUnseen) {
    EXPECT_THAT(launch("SDL_VIDEODRIVER=x11", "").out,
                AllOf(HasSubstr("runs unseen"), HasSubstr(R"("reason":"step")")));
}

#if WOODGRAIN_HAS_WINDOW
TEST_F(DapProcess, TheHandoverToTheWindowCannotBeSeen) {
    EXPECT_EQ(launch("SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy", "").out, launch("", R"(,"window":false)").out);
}
#endif

}  // namespace
}  // namespace woodgrain::cli
