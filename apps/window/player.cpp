#include "apps/window/player.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "apps/cli/interrupts.h"
#include "apps/cli/progress.h"
#include "apps/cli/terminal.h"
#include "apps/window/file_watch.h"
#include "apps/window/savekey_file.h"
#include "apps/window/window.h"
#include "support/text.h"
#include "tools/session/session.h"
#include "tools/session/trace.h"

namespace woodgrain::cli {
namespace {

using PlayClock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr Seconds idle_tick{1.0 / 60};
constexpr Seconds longest_tick{0.25};
constexpr std::chrono::milliseconds most_catching_up{200};
constexpr int fast_forward_speed = 5;
constexpr int rewind_speed = 2;

void report_saved(const std::string& path) { report({.severity = Severity::note, .message = "saved", .file = path}); }

class Player {
public:
    explicit Player(const RunOptions& options)
        : options_(options), game_path_(options.play.request.game), is_sharp_(options.capture.is_sharp) {}

    ExitStatus run() {
        check_play_files(options_.play.request);
        outputs_ = capture_outputs(options_);
        load();
        if (!session_ && !options_.watch) return ExitStatus::failure;
        const HeldInterrupts until_saved(HeldInterrupts::Afterwards::forget);
        window_ = open_window();
        plug_in_controllers();
        play_until_closed();
        window_.reset();
        if (!session_) return ExitStatus::failure;
        const bool is_savekey_kept = flush_savekey();
        save_captures();
        return session_->crash() || !is_savekey_kept ? ExitStatus::failure : ExitStatus::success;
    }

private:
    // On an error, whatever was running goes on.
    void load() {
        std::vector<Diagnostic> messages;
        watch_.add({game_path_});
        try {
            tools::Loader loader(compiler_options(options_.play.build));
            const std::optional<tools::Play> play = loader.load_play(options_.play.request);
            watch_.add(loader.files_sought());
            messages = loader.diagnostics().all();
            if (play) start(*play, loader.files_read());
        } catch (const InputError& error) {
            messages.push_back(error.diagnostic());
        }
        report_all(messages);
        const auto error = std::ranges::find(messages, Severity::error, &Diagnostic::severity);
        load_error_ = error == messages.end() ? "" : headline(*error);
    }

    void start(tools::Play play, const std::vector<std::string>& files_read) {
        std::optional<SaveKeyFile> savekey = plug_in_for_player(play);
        // What would stop the play from being saved is refused before it begins.
        Outputs outputs = outputs_;
        outputs.protect(files_read);
        tools::CaptureRequest request = options_.capture;
        describe_game_for_test(play, request);

        auto session = std::make_unique<tools::Session>(play);
        if (!options_.trace.empty()) {
            const tools::Trace trace(options_.trace, play.game.symbols, session->console().tv());
            print_line(trace.heading());
            trace_ = trace;
        }
        session_ = std::move(session);
        savekey_ = std::move(savekey);
        is_paused_ = false;
    }

    // A test runs as it does anywhere else, and a recording as its test will, so those never have the file.
    std::optional<SaveKeyFile> plug_in_for_player(tools::Play& play) {
        if (play.test_frames) return std::nullopt;
        emu::ControllerChoices& ports = play.console.ports;
        if (!options_.savekey_file.empty() && !ports[1]) ports[1] = emu::Controller::savekey;
        play.plug_in_for_player();
        const bool has_savekey = ports[0] == emu::Controller::savekey || ports[1] == emu::Controller::savekey;
        if (!has_savekey || !options_.capture.test.empty()) return std::nullopt;
        if (savekey_) savekey_->flush();
        SaveKeyFile file(options_.savekey_file);
        play.console.savekey_contents = file.contents();
        return file;
    }

    // The game goes on if the file can't be written, and the next save, restart or quit tries again.
    void keep_savekey() {
        try {
            if (savekey_) savekey_->keep(session_->console().savekey_contents());
        } catch (const InputError& error) {
            report(error.diagnostic());
        }
    }

    bool flush_savekey() {
        try {
            if (savekey_) savekey_->flush();
            return true;
        } catch (const InputError& error) {
            report(error.diagnostic());
            return false;
        }
    }

    void restart() {
        load();
        plug_in_controllers();
        const char* result = load_error_.empty() ? "restarted"
                             : session_          ? "the last good ROM is still running"
                                                 : "waiting for a fix";
        report({.severity = Severity::note, .message = result, .file = game_path_});
    }

    void plug_in_controllers() {
        for (std::size_t port = 0; session_ && port < emu::ControllerChoices{}.size(); ++port)
            window_->plug_in(port, session_->console().controller(port));
        if (options_.paddle) {
            window_->plug_in_paddle(*options_.paddle);
        } else if (session_ && session_->game().symbols.contains("readpaddle")) {
            window_->plug_in_paddle(0);
        }
    }

    void play_until_closed() {
        for (PlayClock::time_point due = PlayClock::now(); !HeldInterrupts::has_arrived();
             std::this_thread::sleep_until(due)) {
            const Requests requests = window_->poll();
            for (const Requests::Action action : requests.actions) {
                if (action == Requests::Action::quit) return;
                obey(action);
            }
            if (options_.watch && watch_.has_changed()) restart();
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
        const emu::Console& console = session_->console();
        const double pace = window_->play_sound(console.audio(), emu::samples_per_second(console.tv()));
        return std::clamp(Seconds(tools::seconds_of_frame(console) * pace), Seconds(0.001), longest_tick);
    }

    bool advance() {
        if (!session_) return false;
        const bool had_crashed = session_->crash().has_value();
        if (!session_->advance(window_->take_controls())) {
            if (const auto& crash = session_->crash(); crash && !had_crashed) report(*crash);
            return false;
        }
        keep_savekey();
        if (trace_ && session_->frame() >= options_.capture.first_frame) {
            print_line(trace_->row(session_->console()));
            std::fflush(stdout);
        }
        return true;
    }

    void go_back(tools::FrameNumber frames) {
        if (session_) session_->rewind(frames);
        if (savekey_) savekey_->pass_over(session_->console().savekey_contents());
    }

    bool has_picture() const { return session_ && session_->frame() > 0; }

    // Stepping is for seeing what each frame holds, so a paused picture is not blended.
    tools::Image picture() const {
        if (!has_picture()) return {.width = 1, .height = 1, .pixels = {0}, .palette = {tools::Rgb{}}};
        return session_->picture(is_sharp_ || is_paused_);
    }

    std::string title() const {
        std::string text = "woodgrain: " + printable(game_path_);
        if (session_ && session_->crash()) {
            text += fmt::format(" (stopped after frame {})", session_->frame());
        } else if (session_ && is_paused_) {
            text += fmt::format(" (paused at frame {})", session_->frame());
        }
        return load_error_.empty() ? text : fmt::format("{} - {}", text, load_error_);
    }

    void save_screenshot() const {
        if (!has_picture()) return;
        try {
            const std::string path = unused_name(replace_extension(game_path_, ".png"));
            Outputs outputs;
            outputs.add(path, OutputKind::source);
            outputs.write(tools::Files{{path, tools::screenshot_png(picture())}});
            report_saved(path);
        } catch (const InputError& error) {
            report(error.diagnostic());
        }
    }

    void save_captures() const {
        RunOptions options = options_;
        tools::CaptureRequest& request = options.capture;
        if ((request.test + request.gif + request.wav + request.screenshot).empty()) return;
        const tools::FrameNumber frames = std::min(session_->frame(), tools::most_frames);
        if (frames == 0) throw InputError({.message = "no frame was played, so there is nothing to save"});

        // A play cannot be had again, so if a file has taken its name meanwhile, both are kept.
        const auto make_way = [&](std::string& path, OutputKind kind) {
            if (!path.empty() && !outputs_.may_write(path, kind)) path = unused_name(path);
        };
        make_way(request.test, OutputKind::source);
        make_way(request.gif, OutputKind::clip);
        make_way(request.wav, OutputKind::sound);
        make_way(request.screenshot, OutputKind::screenshot);

        const tools::Play played = session_->played();
        describe_game_for_test(played, request);
        request.is_sharp = is_sharp_;
        request.first_frame = std::clamp(request.first_frame, frames - tools::CaptureRequest::longest_clip + 1, frames);
        Progress progress(frames, "frames");
        const tools::Files files = tools::capture(
            played, frames, request, [&](const emu::Console& console) { progress.show(console.frame_number()); });
        progress.erase();
        capture_outputs(options).write(files);
        for (const auto& [path, content] : files) report_saved(path);
    }

    const RunOptions& options_;
    const std::string& game_path_;
    Outputs outputs_;
    std::unique_ptr<Window> window_;
    std::unique_ptr<tools::Session> session_;  // a restart replaces it
    std::optional<tools::Trace> trace_;
    std::optional<SaveKeyFile> savekey_;
    FileWatch watch_;
    std::string load_error_;
    bool is_sharp_;
    bool is_paused_ = false;
};

}  // namespace

ExitStatus play_in_window(const RunOptions& options) { return Player(options).run(); }

}  // namespace woodgrain::cli
