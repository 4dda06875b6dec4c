#include "tools/debug/lookout.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tools/session/check_watcher.h"
#include "tools/session/write_watcher.h"

namespace woodgrain::tools {

Lookout::Lookout(const History& history, const SourceMap& source, Orders orders, Report report)
    : history_(history),
      console_(history.console()),
      source_(source),
      orders_(orders),
      report_(std::move(report)),
      has_superchip_(console_.cartridge_name().ends_with("SC")) {
    for (Breakpoint& breakpoint : orders_.breakpoints) {
        if (breakpoint.variable() != nullptr) watches_.push_back({&breakpoint});
    }
}

void Lookout::memory_was_set() {
    for (Watch& watch : watches_) {
        const Probe& probe = watch.breakpoint->variable()->value.probe;
        watch.value = probe.read(console_);
        watch.cells.clear();
        // A store for one bit or field's sake is no write to the others, so for these only a change counts.
        if (probe.kind == Probe::Kind::bit || probe.kind == Probe::Kind::readout) continue;
        for (const emu::Address byte : probe.bytes(console_)) {
            if (const std::optional<int> cell = cell_at(byte, has_superchip_)) watch.cells.push_back(*cell);
        }
    }
}

// A write is seen once its statement is over, so that a value of several bytes is whole.
bool Lookout::after_instruction(const emu::ExecutedInstruction& instruction) {
    if (watches_.empty()) return false;
    if (instruction.written) {
        has_written_ = true;
        // The kernel borrows variables and puts them back, which is no write of the program's.
        if (!history_.stack().is_drawing()) note_store(*instruction.written);
    }
    if (history_.stack().next() != CallStack::Start::nothing) finish_writes();
    return report();
}

void Lookout::note_store(emu::Address address) {
    const std::optional<int> cell = cell_at(address, has_superchip_);
    for (Watch& watch : watches_)
        watch.is_stored = watch.is_stored || (cell && std::ranges::count(watch.cells, *cell) > 0);
}

void Lookout::finish_writes() {
    if (!std::exchange(has_written_, false)) return;
    for (Watch& watch : watches_) {
        const auto& [name, variable] = *watch.breakpoint->variable();
        const double value = variable.probe.read(console_);
        const double before = std::exchange(watch.value, value);
        const bool is_written = std::exchange(watch.is_stored, false) || value != before;
        if (!is_written || !is_running(variable.routine) || !watch.breakpoint->is_hit(console_)) continue;
        see(Stop::Reason::write,
            value == before ? fmt::format("{} stayed {}", name, value)
                            : fmt::format("{} was {}, and is now {}", name, before, value),
            watch.breakpoint);
    }
}

// The start-up code is no part of the program, and at other times a local's bytes are another routine's.
bool Lookout::is_running(const std::string& routine) const {
    return std::ranges::any_of(history_.stack().calls(), [&](const CallStack::Call& call) {
        return routine.empty() || source_.routine_of(source_.line_of(call.statement.value_or(0))) == routine;
    });
}

bool Lookout::before_instruction() {
    using Start = CallStack::Start;
    const CallStack& stack = history_.stack();
    if (stack.next() != Start::nothing) {
        const bool ends_step = stack.next() == Start::statement ? stack.depth() <= orders_.goal.statement_depth
                                                                : stack.depth() <= orders_.goal.line_depth;
        if (ends_step) see(Stop::Reason::step);
        if (history_.now().frame == 0 && !std::exchange(has_begun_, true)) see(Stop::Reason::entry);
        if (stack.next() == Start::line) look_at_line(stack.statement().value_or(0));
    }
    if (orders_.faults.broken_limits && !orders_.checks.empty() && stack.statement()) look_at_limits();
    return report();
}

void Lookout::look_at_line(std::uint32_t statement) {
    const CodeMap::Line& line = source_.line_of(statement);
    for (Breakpoint& breakpoint : orders_.breakpoints) {
        const Breakpoint::Line* wanted = breakpoint.line();
        if (wanted != nullptr && wanted->number == line.number && wanted->file == line.file &&
            breakpoint.is_hit(console_))
            see(Stop::Reason::breakpoint, breakpoint.message(console_), &breakpoint);
    }
}

void Lookout::look_at_limits() {
    const CodePlace place(console_.bank(), console_.registers().pc);
    for (auto [entry, end] = orders_.checks.equal_range(place.index()); entry != end; ++entry) {
        if (std::optional<std::string> what = describe_failure(*entry->second, console_))
            return see(Stop::Reason::broken_limit, std::move(*what));
    }
}

// A game that overruns on every frame is stopped at the first, and whenever it gets worse.
std::vector<Sighting> Lookout::end_frame() {
    finish_writes();
    const int standard = console_.tv() == emu::Tv::pal ? 312 : 262;
    const FrameNumber frame = history_.now().frame;
    const int usual = frame > 1 ? std::max(standard, history_.scanlines_of_last_frame()) : standard;
    if (orders_.faults.long_frames && frame > 0 && console_.scanlines() > usual) {
        see(Stop::Reason::long_frame,
            fmt::format("frame {} has {} scanlines, not {}", frame, console_.scanlines(), standard));
    }
    return std::exchange(seen_, {});
}

void Lookout::see(Stop::Reason reason, std::string text, Breakpoint* breakpoint) {
    seen_.push_back({history_.now(), reason, breakpoint, std::move(text)});
}

bool Lookout::report() { return !seen_.empty() && report_(std::exchange(seen_, {})); }

}  // namespace woodgrain::tools
