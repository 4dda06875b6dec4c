// Serves the debugger over the Debug Adapter Protocol: messages in, messages out. The caller carries them, and gives
// the game its time and its controls.
//
//     adapter.receive(message);
//     while (adapter.is_running()) adapter.advance(held);
//     for (const std::string& reply : adapter.take_messages()) send(reply);
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "tools/debug/debugger.h"

namespace woodgrain::tools {

struct DebugHost {
    compiler::Options options;  // every file comes through its reader
    // The same for every path to one file. By default a path is taken as it is.
    std::function<std::string(const std::string&)> real_path = [](const std::string& path) { return path; };
    // Called as a launch begins. Gives whether there is a window; may throw InputError to say why not.
    std::function<bool(bool wants_window)> prepare_launch = [](bool) { return false; };
};

class DapSession;

class DebugAdapter {
public:
    explicit DebugAdapter(DebugHost host);
    ~DebugAdapter();

    // Any bytes. Whatever is not a request that can be met gets an error.
    void receive(std::string_view message);
    // Answers with an error what could not even be read as a message.
    void refuse(const std::string& mistake);
    std::vector<std::string> take_messages();

    bool is_running() const;
    // Runs up to a frame.
    void advance(const emu::Controls& held);
    // These are for the window's own keys, and tell the client.
    void pause_or_resume();
    void end_game();

    // Null until a game is launched, and once it has ended.
    const Debugger* debugger() const;
    bool is_disconnected() const;

private:
    std::unique_ptr<DapSession> session_;
};

}  // namespace woodgrain::tools
