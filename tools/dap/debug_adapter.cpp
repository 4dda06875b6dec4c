#include "tools/dap/debug_adapter.h"

#include "tools/dap/session.h"

namespace woodgrain::tools {

DebugAdapter::DebugAdapter(DebugHost host) : session_(std::make_unique<DapSession>(std::move(host))) {}
DebugAdapter::~DebugAdapter() = default;

void DebugAdapter::receive(std::string_view message) { session_->receive(message); }
void DebugAdapter::refuse(const std::string& mistake) { session_->refuse(0, "", mistake); }
std::vector<std::string> DebugAdapter::take_messages() { return session_->take_messages(); }

bool DebugAdapter::is_running() const { return debugger() != nullptr && debugger()->is_moving(); }
void DebugAdapter::advance(const emu::Controls& held) { session_->advance(held); }
void DebugAdapter::pause_or_resume() { session_->pause_or_resume(); }
void DebugAdapter::end_game() { session_->end_game(0); }

const Debugger* DebugAdapter::debugger() const { return session_->debugger(); }
bool DebugAdapter::is_disconnected() const { return session_->is_disconnected(); }

}  // namespace woodgrain::tools
