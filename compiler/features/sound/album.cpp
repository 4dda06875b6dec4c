#include "compiler/features/sound/album.h"

#include <algorithm>
#include <set>
#include <span>

namespace woodgrain::compiler::sound {
namespace {

using Run = NoteTable::Run;

constexpr std::size_t longest_bar = 255;
constexpr std::size_t most_notes_in_pattern = 127;
// A long vibrato becomes several notes, or it would fill the table of frames.
constexpr std::size_t longest_envelope = 32;

struct BarRule {
    std::size_t beats = 0;
    bool follows_sections = true;
};

constexpr auto bar_rules = std::to_array<BarRule>(
    {{255}, {64}, {48}, {32}, {24}, {16}, {12}, {8}, {6}, {4}, {3}, {2}, {1}, {255, false}, {64, false}});

std::vector<std::size_t> cut_into_bars(const Performance& tune, BarRule rule) {
    std::vector<std::size_t> cuts{0};
    std::size_t beats = 1;
    for (std::size_t i = 1; i < tune.beats.size(); ++i, ++beats) {
        const Performance::Beat& beat = tune.beats[i];
        const std::size_t end = i + 1 < tune.beats.size() ? tune.beats[i + 1].frame : tune.length;
        if (beats == rule.beats || (beat.starts_section && rule.follows_sections) || beat.frame == tune.loop_frame ||
            end - cuts.back() > longest_bar) {
            cuts.push_back(beat.frame);
            beats = 0;
        }
    }
    cuts.push_back(tune.length);
    return cuts;
}

// A note that sounds just as the one before it ended needs no run of its own.
std::vector<Run> cut_into_runs(std::span<const Performance::Frame> frames) {
    std::vector<Run> runs;
    for (auto frame = frames.begin(); frame != frames.end(); ++frame) {
        const auto differs = [&](const Performance::Frame& other) { return other.registers != runs.back().back(); };
        const auto next_note = [&] {
            return std::ranges::find(frame + 1, frames.end(), true, &Performance::Frame::starts_note);
        };
        if (runs.empty() || (frame->starts_note && std::any_of(frame, next_note(), differs)) ||
            (runs.back().size() >= longest_envelope && differs(*frame)))
            runs.emplace_back();
        runs.back().push_back(frame->registers);
    }
    return runs;
}

// Gives up once the table is overfull.
void number_runs(std::map<Run, std::size_t>& numbers, NoteTable& table) {
    std::multimap<std::pair<std::size_t, std::size_t>, const Run*, std::greater<>> longest_first;
    for (const auto& [run, number] : numbers)
        longest_first.emplace(std::pair(NoteTable::changing_length(run), run.size()), &run);
    for (const auto& [lengths, run] : longest_first) {
        if (!table.is_overfull()) numbers[*run] = table.number_for(*run);
    }
}

std::vector<std::uint8_t> pattern_of(const std::vector<Run>& runs, const std::map<Run, std::size_t>& numbers) {
    std::vector<std::uint8_t> pattern;
    std::size_t time = 0;
    for (const Run& run : runs) {
        time += run.size();
        pattern.push_back(static_cast<std::uint8_t>(numbers.at(run)));
        pattern.push_back(static_cast<std::uint8_t>(time - 1));
    }
    pattern.back() = Album::before_first_frame;
    return pattern;
}

}  // namespace

std::optional<Album> Album::with(const Performance& tune) const {
    std::optional<Album> best;
    std::set<std::vector<std::size_t>> tried;
    for (const BarRule rule : bar_rules) {
        const auto [cuts, is_new] = tried.insert(cut_into_bars(tune, rule));
        if (!is_new || bars_.size() + cuts->size() - 1 > most_bars) continue;
        Album album = *this;
        if (album.add(tune, *cuts) && (!best || album.size_in_bytes() < best->size_in_bytes())) best = std::move(album);
    }
    return best;
}

bool Album::add(const Performance& tune, const std::vector<std::size_t>& cuts) {
    std::vector<std::array<std::vector<Run>, voice_count>> runs_by_bar(cuts.size() - 1);
    std::map<Run, std::size_t> numbers;
    for (std::size_t bar = 0; bar < runs_by_bar.size(); ++bar) {
        for (std::size_t voice = 0; voice < voice_count; ++voice) {
            if (!tune.uses(voice)) continue;
            std::vector<Run>& runs = runs_by_bar[bar][voice];
            runs = cut_into_runs(std::span(tune.voices[voice]).subspan(cuts[bar], cuts[bar + 1] - cuts[bar]));
            if (runs.size() > most_notes_in_pattern) return false;
            for (const Run& run : runs) numbers.try_emplace(run);
        }
    }
    number_runs(numbers, note_table_);
    if (note_table_.is_overfull()) return false;

    std::size_t loop_bar = 0;
    for (std::size_t bar = 0; bar < runs_by_bar.size(); ++bar) {
        bars_.push_back({.frames = cuts[bar + 1] - cuts[bar], .next = bars_.size() + 2});
        if (cuts[bar] == tune.loop_frame) loop_bar = bars_.size();
        for (std::size_t voice = 0; voice < voice_count; ++voice) {
            if (tune.uses(voice))
                bars_.back().patterns[voice] = place_pattern(pattern_of(runs_by_bar[bar][voice], numbers));
        }
    }
    bars_.back().next = loop_bar;
    return true;
}

// `pattern` lacks its opening byte, and has the next one's.
std::size_t Album::place_pattern(const std::vector<std::uint8_t>& pattern) {
    const auto [start, is_new] = pattern_starts_.try_emplace(pattern, pattern_bytes_.size() - 1);
    if (is_new) pattern_bytes_.insert(pattern_bytes_.end(), pattern.begin(), pattern.end());
    return start->second;
}

int Album::first_place(const Bar& bar, std::size_t voice) const {
    if (!is_short()) return 0;
    const std::optional<std::size_t>& start = bar.patterns[voice];
    return start ? static_cast<int>(*start / 2) : no_note;
}

bool Album::uses(std::size_t voice) const {
    return std::ranges::any_of(bars_, [&](const Bar& bar) { return bar.patterns[voice].has_value(); });
}

bool Album::always_uses(std::size_t voice) const {
    return std::ranges::all_of(bars_, [&](const Bar& bar) { return bar.patterns[voice].has_value(); });
}

std::size_t Album::size_in_bytes() const {
    const std::size_t bar_size = 2U + (is_short() ? 1U : 2U) * (uses(0) && uses(1) ? 2U : 1U);
    return bars_.size() * bar_size + pattern_bytes_.size() + note_table_.size_in_bytes();
}

}  // namespace woodgrain::compiler::sound
