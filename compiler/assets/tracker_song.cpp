#include "compiler/assets/tracker_song.h"

#include <fmt/core.h>

#include <limits>

#include "compiler/assets/json_file.h"

namespace woodgrain::compiler::assets {
namespace {

constexpr int newest_tracker_version = 1;
constexpr int longest_tracker_list = 1000;  // TIATracker's own limits are all lower

void check_tracker_version(const JsonValue& version) {
    const int number = version.whole_number(0, std::numeric_limits<int>::max());
    if (number <= newest_tracker_version) return;
    version.fail(fmt::format("this is version {} of TIATracker's format, and woodgrain reads only version {}", number,
                             newest_tracker_version),
                 "a newer woodgrain may read it");
}

std::vector<JsonValue> filled_list(const JsonValue& value) {
    std::vector<JsonValue> items = value.list();
    if (items.empty() || std::ssize(items) > longest_tracker_list)
        value.fail(fmt::format("`{}` must have from 1 to {} items", value.key(), longest_tracker_list));
    return items;
}

std::size_t index_below(const JsonValue& value, std::size_t count) {
    return static_cast<std::size_t>(value.whole_number(0, static_cast<int>(count) - 1));
}

// One number for each frame of an envelope.
std::vector<int> envelope_column(const JsonValue& envelope, const std::string& name, int least, int most) {
    if (const auto version = envelope.find("version")) check_tracker_version(*version);
    const int length = envelope.member("envelopeLength").whole_number(1, longest_tracker_list);
    const JsonValue column = envelope.member(name);
    std::vector<int> numbers;
    for (const JsonValue& item : filled_list(column)) numbers.push_back(item.whole_number(least, most));
    if (std::ssize(numbers) < length)
        column.fail(fmt::format("`{}` has {} items, but `envelopeLength` is {}", name, numbers.size(), length));
    numbers.resize(static_cast<std::size_t>(length));
    return numbers;
}

TrackerSong::Instrument read_tracker_instrument(const JsonValue& saved) {
    const std::vector<int> pitches = envelope_column(saved, "frequencies", -8, 7);
    const std::vector<int> volumes = envelope_column(saved, "volumes", 0, 15);
    const int waveform = saved.member("waveform").whole_number(0, TrackerSong::both_pure_tones);
    TrackerSong::Instrument instrument;
    for (std::size_t i = 0; i < pitches.size(); ++i) instrument.frames.push_back({waveform, pitches[i], volumes[i]});
    instrument.release_start =
        static_cast<std::size_t>(saved.member("releaseStart").whole_number(1, static_cast<int>(pitches.size())));
    instrument.sustain_start = index_below(saved.member("sustainStart"), instrument.release_start);
    return instrument;
}

TrackerSong::Drum read_tracker_drum(const JsonValue& saved) {
    const std::vector<int> waveforms = envelope_column(saved, "waveforms", 0, 15);
    const std::vector<int> pitches = envelope_column(saved, "frequencies", 0, 31);
    const std::vector<int> volumes = envelope_column(saved, "volumes", 0, 15);
    TrackerSong::Drum drum{.is_overlay = saved.member("overlay").flag()};
    for (std::size_t i = 0; i < pitches.size(); ++i) drum.frames.push_back({waveforms[i], pitches[i], volumes[i]});
    return drum;
}

// The file keeps stale numbers in the members that a kind of row has no use for.
TrackerSong::Row read_tracker_row(const JsonValue& saved, const TrackerSong& song) {
    using enum TrackerSong::Row::Kind;
    TrackerSong::Row row{
        static_cast<TrackerSong::Row::Kind>(saved.member("type").whole_number(0, static_cast<int>(slide)))};
    if (row.kind == note) {
        row.number = index_below(saved.member("number"), song.instruments.size());
        row.value = saved.member("value").whole_number(0, 63);
    }
    if (row.kind == drum) row.number = index_below(saved.member("number"), song.drums.size());
    if (row.kind == slide) row.value = saved.member("value").whole_number(-7, 7);
    return row;
}

std::array<int, 2> read_speeds(const JsonValue& owner) {
    return {owner.member("evenspeed").whole_number(1, 128), owner.member("oddspeed").whole_number(1, 128)};
}

TrackerSong::Channel read_channel(const JsonValue& saved, const std::optional<JsonValue>& start, std::size_t patterns) {
    const std::vector<JsonValue> sequence = filled_list(saved.member("sequence"));
    TrackerSong::Channel channel{.start = start ? index_below(*start, sequence.size()) : 0};
    for (const JsonValue& item : sequence) {
        TrackerSong::Entry& entry = channel.entries.emplace_back();
        entry.pattern = index_below(item.member("patternindex"), patterns);
        const int target = item.member("gototarget").whole_number(-1, static_cast<int>(sequence.size()) - 1);
        if (target >= 0) entry.jump = static_cast<std::size_t>(target);
    }
    return channel;
}

}  // namespace

TrackerSong read_tracker_song(const Asset& file) {
    const JsonValue saved = JsonValue::parse(file, JsonValue::RepeatedKeys::refused);
    if (const auto version = saved.is_object() ? saved.find("version") : std::nullopt) check_tracker_version(*version);
    if (!saved.is_object() || !saved.find("channels"))
        file.fail("is not a TIATracker song", "name the `.ttt` file that TIATracker saves");

    TrackerSong song{.is_pal = saved.member("tvmode").text() == "pal"};
    for (const JsonValue& each : filled_list(saved.member("instruments")))
        song.instruments.push_back(read_tracker_instrument(each));
    for (const JsonValue& each : filled_list(saved.member("percussion"))) song.drums.push_back(read_tracker_drum(each));
    // Files from before patterns had speeds of their own lack this.
    const std::optional<JsonValue> has_one_speed = saved.find("globalspeed");
    for (const JsonValue& each : filled_list(saved.member("patterns"))) {
        TrackerSong::Pattern pattern{.speeds = read_speeds(!has_one_speed || has_one_speed->flag() ? saved : each)};
        for (const JsonValue& row : filled_list(each.member("notes")))
            pattern.rows.push_back(read_tracker_row(row, song));
        song.patterns.push_back(std::move(pattern));
    }
    const std::vector<JsonValue> channels = saved.member("channels").list();
    if (channels.size() != song.channels.size()) saved.member("channels").fail("a song must have two channels");
    for (std::size_t i = 0; i < channels.size(); ++i)
        song.channels[i] =
            read_channel(channels[i], saved.find(fmt::format("startpattern{}", i)), song.patterns.size());
    return song;
}

}  // namespace woodgrain::compiler::assets
