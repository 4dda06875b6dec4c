#include "tools/session/check_watcher.h"

#include <fmt/core.h>

#include <algorithm>

namespace woodgrain::tools {
namespace {

int subject_of(const compiler::RunTimeCheck& check, const emu::Console& console) {
    using enum compiler::RunTimeCheck::Subject;
    switch (check.subject) {
        case a: return console.registers().a;
        case x: return console.registers().x;
        case y: return console.registers().y;
        case stack: return 0xFF - console.registers().s;
        case byte: break;
    }
    return console.peek(check.byte_address);
}

}  // namespace

std::optional<std::string> describe_failure(const compiler::RunTimeCheck& check, const emu::Console& console) {
    const int value = (subject_of(check, console) + check.bias) & 0xFF;
    if (value <= check.most) return std::nullopt;
    return fmt::format(fmt::runtime(check.message), value);
}

CheckWatcher::CheckWatcher(const Game& game, const emu::Console& console)
    : game_(game), console_(console), statements_(game.code) {
    for (const compiler::RunTimeCheck& check : game.checks)
        checks_.emplace(CodePlace(check.bank - 1, check.address).index(), &check);
    for (const auto& [place, check] : checks_) {
        has_check_.resize(std::max(has_check_.size(), place + 1));
        has_check_[place] = true;
    }
}

void CheckWatcher::watch_streams(const emu::ExecutedInstruction& instruction) {
    const compiler::StreamTable* table = streams_.follow(instruction, console_);
    if (table == nullptr || !line_ || failures_.size() == Diagnostics::most_errors) return;
    if (!failed_lines_.insert(*line_).second) return;
    failures_.push_back(game_.error_at_line(
        *line_, fmt::format("frame {}: `sread` has passed the end of `{}`", console_.frame_number() + 1, table->name),
        "end the table with a value to test for, and run its `sdata` line again to start over"));
}

void CheckWatcher::executed(const emu::ExecutedInstruction& instruction) {
    if (!game_.streams.empty()) watch_streams(instruction);
    const CodePlace next(console_.bank(), console_.registers().pc);
    if (const auto origins = game_.code.origins_at(next))
        line_ = game_.code.statements[statements_.follow(*origins, instruction.stack_pointer)].line;
    if (!line_ || next.index() >= has_check_.size() || !has_check_[next.index()]) return;
    for (auto [entry, end] = checks_.equal_range(next.index()); entry != end; ++entry) {
        const compiler::RunTimeCheck& check = *entry->second;
        const std::optional<std::string> what = describe_failure(check, console_);
        if (!what || failures_.size() == Diagnostics::most_errors) continue;
        if (!failed_lines_.insert(*line_).second) continue;
        failures_.push_back(
            game_.error_at_line(*line_, fmt::format("frame {}: {}", console_.frame_number() + 1, *what), check.hint));
    }
}

}  // namespace woodgrain::tools
