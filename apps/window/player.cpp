#include "apps/window/player.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "apps/cli/terminal.h"
#include "apps/cli/trace.h"
#include "apps/window/file_watch.h"
#include "apps/window/window.h"
#include "support/disk.h"
#include "tools/input/timeline.h"

namespace woodgrain::cli {
namespace {

using PlayClock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr Seconds idle_tick{1.0 / 60};
constexpr Seconds longest_tick{0.25};
constexpr std::chrono::milliseconds most_catching_up{200};
constexpr int fast_forward_speed = 5;
constexpr int rewind_speed = 2;

// A game from power-on. A restart replaces it.
struct Running {
    Play play;
    tools::Timeline timeline;
    std::optional<Trace> trace;
    bool has_crashed = false;
    // A game that waits without drawing does not end its frame until the controls change.
    std::optional<emu::Controls> stuck_with;

    void carry_on() {
        has_crashed = false;
        stuck_with.reset();
    }
};

class Player {
public:
    Player(const PlayOptions& play, const WindowOptions& window, const CaptureOptions& capture)
        : play_options_(play), window_options_(window), capture_(capture), is_sharp_(capture.sharp) {}

    ExitStatus run() {
        load();
        if (!running_ && !(window_options_.watch && path_exists(play_options_.game.path))) return ExitStatus::failure;
        window_ = open_window();
        plug_in_paddle();
        play_until_closed();
        window_.reset();
        if (!running_) return ExitStatus::failure;
        save_captures(*running_);
        return running_->has_crashed ? ExitStatus::failure : ExitStatus::success;
    }

private:
    // On an error, whatever was running goes on.
    void load() {
        LoadLog log;
        watch_.add({play_options_.game.path});
        try {
            if (const std::optional<Play> play = prepare_play(play_options_, log)) {
                capture_.check_against(*play, log);
                start(*play);
            }
        } catch (const InputError& error) {
            log.diagnostics.add(error.diagnostic());
        }
        watch_.add(log.files);
        report_all(log.diagnostics.all());
        const auto& messages = log.diagnostics.all();
        const auto error = std::ranges::find(messages, Severity::error, &Diagnostic::severity);
        load_error_ = error == messages.end() ? "" : headline(*error);
    }

    void start(const Play& play) {
        emu::ConsoleOptions options = play.console;
        options.sound = true;
        auto running = std::make_unique<Running>(Running{play, {power_on(play.game, options), play.script}});
        if (!capture_.trace.empty())
            running->trace.emplace(capture_.trace, play.game.symbols, running->timeline.console().tv());
        running_ = std::move(running);
        phosphor_ = {};
        is_paused_ = false;
    }

    void restart() {
        load();
        plug_in_paddle();
        const char* result = load_error_.empty() ? "restarted"
                             : running_          ? "the last good ROM is still running"
                                                 : "waiting for a fix";
        report({.severity = Severity::note, .message = result, .file = play_options_.game.path});
    }

    void plug_in_paddle() {
        if (window_options_.paddle) {
            window_->plug_in_paddle(static_cast<int>(*window_options_.paddle));
        } else if (running_ && running_->play.game.symbols.contains("readpaddle")) {
            window_->plug_in_paddle(0);
        }
    }

    void play_until_closed() {
        for (PlayClock::time_point due = PlayClock::now();; std::this_thread::sleep_until(due)) {
            const Requests requests = window_->poll();
            for (const Requests::Action action : requests.actions) {
                if (action == Requests::Action::quit) return;
                obey(action);
            }
            if (window_options_.watch && watch_.has_changed()) restart();
            // A slow display loses pictures rather than speed; after a long stall the game just goes on.
            const PlayClock::time_point now = PlayClock::now();
            if (now - due > most_catching_up) due = now;
            do {
                due += std::chrono::duration_cast<PlayClock::duration>(tick(requests));
            } while (due < now);
            window_->set_title(title());
            window_->show(picture());
        }
    }

    void obey(Requests::Action action) {
        using enum Requests::Action;
        switch (action) {
            case pause: is_paused_ = !is_paused_; break;
            case step:
                is_paused_ = true;
                advance();
                break;
            case step_back:
                is_paused_ = true;
                go_back(1);
                break;
            case screenshot: save_screenshot(); break;
            case phosphor: is_sharp_ = !is_sharp_; break;
            case Requests::Action::restart: this->restart(); break;
            case quit: break;
        }
    }

    // Gives the time until the next tick.
    Seconds tick(const Requests& requests) {
        if (requests.rewind) go_back(rewind_speed);
        if (requests.rewind || is_paused_ || !advance()) return idle_tick;
        for (int extra = 1; requests.fast_forward && extra < fast_forward_speed; ++extra) advance();
        const emu::Console& console = running_->timeline.console();
        const double pace = window_->play_sound(console.audio(), emu::samples_per_second(console.tv()));
        return std::clamp(Seconds(seconds_of_frame(console) * pace), Seconds(0.001), longest_tick);
    }

    bool advance() {
        if (!running_) return false;
        const emu::Controls held = window_->take_controls();
        if (running_->stuck_with ? running_->stuck_with == held : running_->has_crashed) return false;
        tools::Timeline& timeline = running_->timeline;
        try {
            timeline.advance(held);
            running_->carry_on();
        } catch (const emu::EmulationError& error) {
            stop(error, held);
            return false;
        }
        phosphor_.add(tools::frame_image(timeline.console()));
        if (running_->trace && timeline.frame() >= capture_.first_frame) {
            running_->trace->print_row(timeline.console());
            std::fflush(stdout);
        }
        return true;
    }

    void stop(const emu::EmulationError& error, const emu::Controls& held) {
        const bool may_be_waiting = error.kind() == emu::EmulationError::Kind::no_frame;
        running_->stuck_with = may_be_waiting ? std::optional(held) : std::nullopt;
        // Many games draw nothing for as long as reset is held, which is no fault.
        if (running_->has_crashed || (may_be_waiting && tools::is_pressing(held))) return;
        running_->has_crashed = true;
        report(describe_crash(running_->play.game, error, running_->timeline.frame() + 1, held));
    }

    void go_back(tools::FrameNumber frames) {
        if (!running_ || running_->timeline.frame() == 0) return;
        running_->timeline.rewind(frames);
        running_->carry_on();
        phosphor_.add(tools::frame_image(running_->timeline.console()));
    }

    // Stepping is for seeing what each frame holds, so a paused picture is not blended.
    tools::Image picture() const {
        if (phosphor_.is_empty()) return {.width = 1, .height = 1, .pixels = {0}, .palette = {tools::Rgb{}}};
        return is_sharp_ || is_paused_ ? tools::frame_image(running_->timeline.console()) : phosphor_.picture();
    }

    std::string title() const {
        std::string text = "woodgrain: " + play_options_.game.path;
        if (running_ && running_->has_crashed) {
            text += fmt::format(" (stopped after frame {})", running_->timeline.frame());
        } else if (running_ && is_paused_) {
            text += fmt::format(" (paused at frame {})", running_->timeline.frame());
        }
        return load_error_.empty() ? text : fmt::format("{} - {}", text, load_error_);
    }

    void save_screenshot() const {
        if (phosphor_.is_empty()) return;
        std::string path;
        for (int number = 1; path.empty() || path_exists(path); ++number) {
            path = fmt::format("{}-{}.png", replace_extension(play_options_.game.path, ""), number);
        }
        try {
            write_file(path, screenshot_png(picture()));
            report({.severity = Severity::note, .message = "saved", .file = path});
        } catch (const InputError& error) {
            report(error.diagnostic());
        }
    }

    void save_captures(const Running& running) const {
        const tools::FrameNumber frames = std::min(running.timeline.frame(), tools::most_frames);
        if (capture_.files().empty()) return;
        if (frames == 0) throw InputError({.message = "no frame was played, so there is nothing to save"});
        Play played = running.play;
        played.script = running.timeline.played();
        CaptureOptions options = capture_;
        options.trace.clear();
        options.sharp = is_sharp_;
        options.first_frame = std::clamp(options.first_frame, frames - CaptureOptions::longest_clip + 1, frames);
        capture(played, frames, options);
        for (const std::string& path : options.files())
            report({.severity = Severity::note, .message = "saved", .file = path});
    }

    const PlayOptions& play_options_;
    const WindowOptions& window_options_;
    const CaptureOptions& capture_;
    std::unique_ptr<Window> window_;
    std::unique_ptr<Running> running_;
    FileWatch watch_;
    tools::Phosphor phosphor_;
    std::string load_error_;
    bool is_sharp_;
    bool is_paused_ = false;
};

}  // namespace

ExitStatus play_in_window(const PlayOptions& play, const WindowOptions& window, const CaptureOptions& capture) {
    return Player(play, window, capture).run();
}

}  // namespace woodgrain::cli
