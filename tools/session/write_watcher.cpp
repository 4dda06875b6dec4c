#include "tools/session/write_watcher.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace woodgrain::tools {
namespace {

FrameNumber running_frame(const emu::Console& console) {
    return console.is_past_start_up() ? console.frame_number() + 1 : 0;
}

}  // namespace

std::optional<int> cell_at(emu::Address address, bool has_superchip) {
    if ((address & 0x1080) == 0) return address & 0x3F;
    if ((address & 0x1280) == 0x0080) return address & 0xFF;
    if (has_superchip && (address & 0x1F00) == 0x1000) return address & 0x107F;
    return std::nullopt;
}

std::optional<std::uint32_t> authors_line(const Write& write, const Game& game) {
    return write.line && game.code.is_sound_player(game.code.lines[*write.line]) ? std::nullopt : write.line;
}

std::string writer_name(const Write& write, const Game& game) {
    if (const std::optional<std::uint32_t> line = authors_line(write, game))
        return fmt::format("{}:{}", game.code.lines[*line].file, game.code.lines[*line].number);
    if (write.line) return "the sound player";
    if (!write.instruction) return "the test";
    return game.is_basic() && write.frame == 0 ? "the start-up code" : fmt::format("${:04X}", *write.instruction);
}

WriteWatcher::WriteWatcher(const Game& game, const emu::Console& console, const std::vector<NamedProbe>& variables,
                           std::function<void(const Write&)> on_write)
    : console_(console),
      lines_(game.code),
      on_write_(std::move(on_write)),
      has_superchip_(console.cartridge_name().ends_with("SC")),
      frame_(running_frame(console)) {
    for (const auto& [name, probe] : variables) watched_.push_back({probe, probe.bytes(console), probe.read(console)});
}

void WriteWatcher::executed(const emu::ExecutedInstruction& instruction) {
    const std::optional<std::uint32_t> line = lines_.follow(instruction);
    const FrameNumber frame = std::exchange(frame_, running_frame(console_));
    const bool is_first = std::exchange(is_starting_frame_, frame != frame_);
    for (std::size_t variable = 0; variable < watched_.size(); ++variable) {
        Watched& watched = watched_[variable];
        if (watched.unfinished && (watched.unfinished->line != line || is_starting_frame_)) finish(watched);
        if (!instruction.written && !is_first) continue;
        // A change shows writes that the address does not: a `gosub`'s first push, and those that DPC+ passes on.
        const double value = watched.probe.read(console_);
        const bool is_hit = instruction.written && is_written(watched, *instruction.written);
        if (!is_hit && value == watched.value) continue;
        const bool is_from_outside = is_first && !is_hit;
        note(watched, is_from_outside ? Write{variable, frame, watched.value, value}
                                      : Write{variable, frame, watched.value, value, line, instruction.address});
    }
}

bool WriteWatcher::is_written(const Watched& watched, emu::Address address) const {
    // An instruction that writes a byte for one bit or field's sake must not be blamed for the others.
    if (watched.probe.kind == Probe::Kind::bit || watched.probe.kind == Probe::Kind::readout) return false;
    const std::optional<int> cell = cell_at(address, has_superchip_);
    return cell &&
           std::ranges::any_of(watched.bytes, [&](emu::Address byte) { return cell_at(byte, has_superchip_) == cell; });
}

void WriteWatcher::note(Watched& watched, Write write) {
    watched.value = write.after;
    if (watched.unfinished) write.before = watched.unfinished->before;
    watched.unfinished = write;
    if (watched.bytes.size() == 1 || !write.line) finish(watched);
}

void WriteWatcher::finish(Watched& watched) {
    if (const std::optional<Write> write = std::exchange(watched.unfinished, std::nullopt)) on_write_(*write);
}

}  // namespace woodgrain::tools
