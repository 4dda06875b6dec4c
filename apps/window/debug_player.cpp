#include "apps/window/debug_player.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "apps/window/window.h"
#include "support/text.h"
#include "tools/media/phosphor.h"

namespace woodgrain::cli {
namespace {

class DebugPlayer : public DebugWindow {
public:
    using Clock = std::chrono::steady_clock;

    Clock::time_point serve(tools::DebugAdapter& adapter) override {
        if (!std::exchange(is_plugged_in_, true)) plug_in_controllers(*adapter.debugger());
        const Requests requests = window_->poll();
        for (const Requests::Action action : requests.actions) {
            if (action == Requests::Action::quit) adapter.end_game();
            if (action == Requests::Action::pause) adapter.pause_or_resume();
            if (action == Requests::Action::phosphor) is_sharp_ = !is_sharp_;
        }
        if (adapter.is_running()) is_hurried(*adapter.debugger(), requests) ? hurry(adapter) : play(adapter);
        if (adapter.debugger() != nullptr) show(*adapter.debugger());
        return adapter.is_running() ? due_ : Clock::now() + idle_time;
    }

private:
    static constexpr std::chrono::milliseconds idle_time{16};
    static constexpr std::chrono::milliseconds most_lateness{200};
    static constexpr std::chrono::milliseconds time_between_pictures{30};

    void plug_in_controllers(const tools::Debugger& debugger) {
        for (std::size_t port = 0; port < emu::ControllerChoices{}.size(); ++port)
            window_->plug_in(port, debugger.console().controller(port));
        if (debugger.play().game.symbols.contains("readpaddle")) window_->plug_in_paddle(0);
    }

    // Nobody is playing a test, or the past.
    static bool is_hurried(const tools::Debugger& debugger, const Requests& requests) {
        return requests.fast_forward || debugger.is_going_back() || debugger.play().test_frames;
    }

    void hurry(tools::DebugAdapter& adapter) {
        const emu::Controls held = window_->take_controls();
        for (due_ = Clock::now() + time_between_pictures; adapter.is_running() && Clock::now() < due_;)
            adapter.advance(held);
        phosphor_ = {};
    }

    // A slow display loses pictures rather than speed.
    void play(tools::DebugAdapter& adapter) {
        const Clock::time_point now = Clock::now();
        if (now - due_ > most_lateness) due_ = now;
        while (due_ <= now && adapter.is_running()) {
            adapter.advance(window_->take_controls());
            due_ += adapter.is_running() ? finish_frame(*adapter.debugger()) : Clock::duration();
        }
    }

    // Gives the time until the next.
    Clock::duration finish_frame(const tools::Debugger& debugger) {
        if (debugger.is_waiting_for_controls()) return idle_time;
        const emu::Console& console = debugger.console();
        phosphor_.add(tools::frame_image(console));
        const double pace = window_->play_sound(console.audio(), emu::samples_per_second(console.tv()));
        const std::chrono::duration<double> time(std::clamp(tools::seconds_of_frame(console) * pace, 0.001, 0.25));
        return std::chrono::duration_cast<Clock::duration>(time);
    }

    void show(const tools::Debugger& debugger) {
        std::string title = "woodgrain: " + printable(debugger.play().game.path);
        if (!debugger.is_moving()) {
            title += fmt::format(" (stopped in frame {})", debugger.history().now().frame);
            phosphor_ = {};
        }
        window_->set_title(title);
        window_->show(is_sharp_ || phosphor_.is_empty() ? tools::frame_image(debugger.console()) : phosphor_.picture());
    }

    std::unique_ptr<Window> window_ = open_window();
    tools::Phosphor phosphor_;
    Clock::time_point due_;
    bool is_sharp_ = false;
    bool is_plugged_in_ = false;
};

}  // namespace

std::unique_ptr<DebugWindow> open_debug_window() { return std::make_unique<DebugPlayer>(); }

}  // namespace woodgrain::cli
