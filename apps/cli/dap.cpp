// `woodgrain dap`: carries the Debug Adapter Protocol between an editor and the debugger.
//
// Only a `launch` tells whether a window is wanted, and woodgrain may then have to hand over to woodgrain-window. That
// program is given what has been read so far, and goes through it again without repeating the answers.
#include <cstdlib>
#include <memory>

#include "apps/cli/client_input.h"
#include "apps/cli/commands.h"
#include "apps/cli/debug_window.h"
#include "apps/cli/options.h"
#include "apps/cli/paths.h"
#include "apps/cli/platform.h"
#include "apps/cli/terminal.h"
#include "support/text.h"
#include "tools/protocol/framing.h"

namespace woodgrain::cli {
namespace {

using DapClock = std::chrono::steady_clock;

// The number of messages sent, a space, and the bytes read.
constexpr const char* handover_variable = "WOODGRAIN_DAP_SO_FAR";
constexpr std::size_t longest_handover = 30'000;  // Windows allows little more

class DapServer {
public:
    DapServer(const BuildFlags& flags, const DebugWindowOpener& open_window)
        : open_window_(open_window), adapter_({compiler_options(flags), real_path, [this](bool wants_window) {
                                                   return prepare_launch(wants_window);
                                               }}) {}

    ExitStatus run() {
        use_binary_streams();
        take_over();
        while (is_heard_ && !adapter_.is_disconnected()) {
            const std::optional<std::string> bytes = read(work());
            if (!bytes) break;
            receive(*bytes);
        }
        return ExitStatus::success;
    }

private:
    void take_over() {
        const char* value = std::getenv(handover_variable);
        if (value == nullptr) return;
        const std::string so_far = value;
        const std::size_t space = so_far.find(' ');
        sent_before_handover_ = parse_decimal(std::string_view(so_far).substr(0, space)).value_or(0);
        receive(so_far.substr(space + 1));
    }

    // Gives the time at which there is more to do.
    DapClock::time_point work() {
        DapClock::time_point due = DapClock::now() + std::chrono::hours(1);
        if (adapter_.debugger() == nullptr) window_.reset();
        if (window_) {
            due = window_->serve(adapter_);
        } else if (adapter_.is_running()) {
            adapter_.advance({});
            due = {};
        }
        send_messages();
        return due;
    }

    // Until the launch, nothing may be read that could not be handed over.
    std::optional<std::string> read(DapClock::time_point deadline) {
        if (input_) return input_->take(deadline);
        const std::string bytes = read_standard_input();
        return bytes.empty() ? std::nullopt : std::optional(bytes);
    }

    void receive(const std::string& bytes) {
        if (!input_ && read_so_far_.size() <= longest_handover) read_so_far_ += bytes;
        reader_.add(bytes);
        while (!adapter_.is_disconnected()) {
            const std::optional<tools::MessageReader::Message> message = reader_.take();
            if (!message) return;
            message->mistake.empty() ? adapter_.receive(message->body) : adapter_.refuse(message->mistake);
            send_messages();
        }
    }

    void send_messages() {
        for (const std::string& message : adapter_.take_messages()) {
            if (++sent_ > sent_before_handover_) is_heard_ = is_heard_ && send_bytes(tools::frame_message(message));
        }
    }

    bool prepare_launch(bool wants_window) {
        std::optional<InputError> refusal;
        try {
            if (wants_window && !window_) open_window();
        } catch (const InputError& error) {
            refusal = error;
        }
        if (!input_) input_.emplace();
        if (refusal) throw InputError(*refusal);
        return wants_window;
    }

    void open_window() {
        if (!may_have_display()) throw InputError({.message = "there is no display to open a window on"});
        const bool has_taken_over = sent_before_handover_ >= 0;
        const bool can_hand_over =
            !input_ && read_so_far_.size() <= longest_handover && read_so_far_.find('\0') == std::string::npos;
        if (!has_taken_over && !can_hand_over)
            throw InputError({.message = "a window can be opened only as a session begins"});
        set_environment(handover_variable, std::to_string(sent_) + " " + read_so_far_);
        window_ = open_window_();
    }

    const DebugWindowOpener& open_window_;
    tools::DebugAdapter adapter_;
    tools::MessageReader reader_;
    std::optional<ClientInput> input_;  // from the launch on
    std::unique_ptr<DebugWindow> window_;
    std::string read_so_far_;
    std::int64_t sent_ = 0;
    int sent_before_handover_ = -1;
    bool is_heard_ = true;
};

}  // namespace

Action define_dap(CLI::App& command, const DebugWindowOpener& open_window) {
    const auto flags = std::make_shared<BuildFlags>();
    command.description("Debug a game from an editor, over the Debug Adapter Protocol on stdin and stdout");
    add_build_flags(command, *flags);
    command.remove_option(command.get_option("-O"));  // The debugger chooses its build.
    command.footer(R"(An editor starts this. Its `launch` request takes:
  program       a .bas program, or a .wgtest file, which stops at its first failed check
  stopOnEntry   true to stop at the first line
  window        false to run with no display, and flat out
  optimise      true to debug the ROM that `build` makes, whose cycles are true
  include       a list of folders, as for -I
  define        a list of NAME=VALUE, as for -D)");
    return [flags, open_window] { return DapServer(*flags, open_window).run(); };
}

}  // namespace woodgrain::cli
