#include "compiler/features/sound/perform_song.h"

#include <algorithm>
#include <map>
#include <utility>

namespace woodgrain::compiler::sound {
namespace {

using Song = assets::TrackerSong;
using RowKind = Song::Row::Kind;

// TIATracker's player reads a frame like this as the end of an envelope, wherever it stands.
constexpr int lowest_bend = -8;
bool ends_instrument(const Song::Frame& frame) { return frame.volume == 0 && frame.pitch == lowest_bend; }
bool ends_drum(const Song::Frame& frame) { return frame.volume == 0 && frame.waveform == 0; }

// Drops the silence at the end of each envelope, as an export does, and closes each with a frame that ends it.
Song with_closed_envelopes(Song song) {
    for (auto& [frames, sustain_start, release_start] : song.instruments) {
        while (frames.size() > release_start + 1 && frames.back().pitch == 0 && frames.back().volume == 0)
            frames.pop_back();
        frames.push_back({.waveform = frames[0].waveform, .pitch = lowest_bend});
    }
    for (Song::Drum& drum : song.drums) {
        while (!drum.frames.empty() && ends_drum(drum.frames.back())) drum.frames.pop_back();
        drum.frames.emplace_back();
    }
    return song;
}

// Everything that decides what a channel plays from now on.
struct ChannelState {
    enum class Sounding { nothing, held_note, released_note, drum };

    std::size_t entry = 0;  // past the last, once the channel has run out
    std::size_t row = 0;    // the next to be read
    Sounding sounding = Sounding::nothing;
    std::size_t number = 0;  // of the instrument or drum
    int pitch = 0;
    std::size_t frame = 0;  // the next of its envelope
    bool has_next_note_begun = false;

    auto operator<=>(const ChannelState&) const = default;  // NOLINT(modernize-use-nullptr): misreads <=>
};

class ChannelPerformer {
public:
    ChannelPerformer(const Song& song, std::size_t channel, std::vector<Performance::Frame>& frames)
        : song_(song), channel_(song.channels[channel]), frames_(frames), state_{.entry = channel_.start} {}

    const ChannelState& state() const { return state_; }
    bool has_run_out() const { return state_.entry == channel_.entries.size(); }
    const Song::Pattern& pattern() const { return song_.patterns[channel_.entries[state_.entry].pattern]; }

    void perform_row(int length) {
        obey(pattern().rows[state_.row]);
        if (++state_.row == pattern().rows.size()) {
            state_.entry = channel_.entries[state_.entry].jump.value_or(state_.entry + 1);
            state_.row = 0;
        }
        for (int frame = 0; frame < length; ++frame) {
            const bool starts_note = std::exchange(starts_note_, false);
            frames_.push_back({next_registers(), starts_note});
        }
    }

private:
    using enum ChannelState::Sounding;

    bool has_note() const { return state_.sounding == held_note || state_.sounding == released_note; }

    void start(ChannelState::Sounding sounding, const Song::Row& row, std::size_t frame) {
        state_ = {state_.entry, state_.row, sounding, row.number, row.value, frame};
        starts_note_ = true;
    }

    void obey(const Song::Row& row) {
        if (std::exchange(state_.has_next_note_begun, false)) return;
        if (row.kind == RowKind::note) start(held_note, row, 0);
        if (row.kind == RowKind::drum) start(drum, row, 0);
        if (row.kind == RowKind::slide && has_note()) {
            state_.pitch = (state_.pitch + row.value) & (2 * pitch_count - 1);
            starts_note_ = true;
        }
        if (row.kind == RowKind::release && has_note()) {
            state_.sounding = released_note;
            state_.frame = song_.instruments[state_.number].release_start;
            starts_note_ = true;
        }
    }

    Registers next_registers() {
        if (state_.sounding == nothing) return {};
        return has_note() ? next_of_note() : next_of_drum();
    }

    Registers next_of_note() {
        const Song::Instrument& instrument = song_.instruments[state_.number];
        const Song::Frame& frame = instrument.frames[state_.frame];
        if (!ends_instrument(frame) && ++state_.frame == instrument.release_start)
            state_.frame = instrument.sustain_start;
        const int pure_tone = state_.pitch < pitch_count ? 4 : 12;
        return {frame.waveform == Song::both_pure_tones ? pure_tone : frame.waveform,
                (state_.pitch + frame.pitch) & (pitch_count - 1), frame.volume};
    }

    Registers next_of_drum() {
        const Song::Drum& struck = song_.drums[state_.number];
        const Song::Frame& frame = struck.frames[state_.frame];
        if (!ends_drum(frame) && ++state_.frame == struck.frames.size() - 1 && struck.is_overlay) begin_next_note();
        return {frame.waveform, frame.pitch, frame.volume};
    }

    // It sounds as if it had begun under the drum, so it has no attack.
    void begin_next_note() {
        if (has_run_out()) return;
        const Song::Row& next = pattern().rows[state_.row];
        if (next.kind != RowKind::note) return;
        start(held_note, next, song_.instruments[next.number].sustain_start);
        state_.has_next_note_begun = true;
    }

    const Song& song_;
    const Song::Channel& channel_;
    std::vector<Performance::Frame>& frames_;
    ChannelState state_;
    bool starts_note_ = false;
};

}  // namespace

std::optional<Performance> perform_song(const Song& song, bool loops) {
    const Song closed = with_closed_envelopes(song);
    Performance performance;
    ChannelPerformer left(closed, 0, performance.voices[0]);
    ChannelPerformer right(closed, 1, performance.voices[1]);
    std::map<std::pair<ChannelState, ChannelState>, std::size_t> frame_of_state;
    while (!left.has_run_out() && !right.has_run_out()) {
        const auto [earlier, is_new] = frame_of_state.try_emplace({left.state(), right.state()}, performance.length);
        if (!is_new) {
            performance.loop_frame = earlier->second;
            return performance;
        }
        performance.beats.push_back({performance.length, left.state().row == 0});
        // The player counts a row before it chooses a speed, so row 0 has the odd one.
        const int length = left.pattern().speeds[(left.state().row + 1) % 2];
        performance.length += static_cast<std::size_t>(length);
        performance.first_pass = performance.length;
        if (performance.length > Performance::longest) return std::nullopt;
        left.perform_row(length);
        right.perform_row(length);
    }
    if (loops) performance.loop_frame = 0;
    return performance;
}

}  // namespace woodgrain::compiler::sound
