#include "emu/tia/tia.h"

#include <algorithm>

namespace woodgrain::emu::tia {

namespace {

enum class WriteKind : std::uint8_t {
    setting,   // writing the same value again does nothing
    strobe,    // every write counts, if only to end a run of repeated lines
    graphics,  // a setting that also shifts other objects' delayed graphics
    special,   // concerns more than the picture
};

constexpr auto write_kinds = [] {
    using enum Register;
    std::array<WriteKind, register_count> kinds{};
    const auto set = [&](WriteKind kind, std::initializer_list<Register> registers) {
        for (const Register reg : registers) kinds[index_of(reg)] = kind;
    };
    set(WriteKind::strobe, {nusiz0, nusiz1, colupf, ctrlpf, resp0, resp1, resm0, resm1, resbl, hmove, cxclr});
    set(WriteKind::graphics, {grp0, grp1, enabl});
    set(WriteKind::special, {vsync, vblank, wsync, rsync, audc0, audc1, audf0, audf1, audv0, audv1, hmclr});
    return kinds;
}();

constexpr Time time_of(Cycles now) { return now.count * clocks_per_cycle; }

std::variant<FastVideo, ReferenceVideo> make_video(const TiaOptions& options) {
    if (options.reference) return ReferenceVideo(options.format);
    return FastVideo(options.format);
}

}  // namespace

Tia::Tia(const TiaOptions& options) : video_(make_video(options)), inputs_(options.format) {
    idle_values_.fill(no_idle_value);
    if (options.sound) audio_.emplace();
}

void Tia::write(Register reg, std::uint8_t value, Cycles now) {
    written_[index_of(reg)] = value;
    FastVideo* const fast = std::get_if<FastVideo>(&video_);
    const WriteKind kind = write_kinds[index_of(reg)];
    if (fast == nullptr || kind == WriteKind::special) [[unlikely]] {
        write_generally(reg, value, time_of(now));
    } else if (kind == WriteKind::graphics) {
        write_graphics(*fast, reg, value, time_of(now));
    } else {
        idle_values_[index_of(reg)] = kind == WriteKind::setting ? value : no_idle_value;
        fast->write(reg, value, time_of(now));
    }
}

void Tia::write_graphics(FastVideo& video, Register reg, std::uint8_t value, Time now) {
    video.write(reg, value, now);
    idle_values_[index_of(reg)] = value;
    for (const Register grp : {Register::grp0, Register::grp1}) {
        idle_values_[index_of(grp)] = video.would_shift_graphics(grp) ? no_idle_value : written_[index_of(grp)];
    }
}

void Tia::write_generally(Register reg, std::uint8_t value, Time now) {
    using enum Register;
    if (reg >= audc0 && reg <= audv1) {
        if (audio_) audio_->write(reg, value, now);
        idle_values_[index_of(reg)] = value;
        return;
    }
    const std::int64_t frames_begun = screen().frames_begun();
    std::visit([&](auto& video) { video.write(reg, value, now); }, video_);
    if (reg == vblank) inputs_.write_vblank(value, now);
    if (reg == rsync) line_phase_ = static_cast<std::uint64_t>((now + rsync_clocks) % line_clocks / clocks_per_cycle);
    if (reg == hmclr) std::fill_n(&idle_values_[index_of(hmp0)], movable_count, no_idle_value);
    if (audio_ && screen().frames_begun() != frames_begun) audio_->end_frame(now);
}

std::uint8_t Tia::read(Address address, Cycles now) {
    constexpr unsigned input_count = 6;
    const unsigned index = address & 0x07;
    if (selects_collisions(address)) {
        return std::visit([&](auto& video) { return video.read(index, time_of(now)); }, video_);
    }
    return index < input_count && inputs_.read(index, time_of(now)) ? 0x80 : 0;
}

void Tia::set_paddle(std::size_t index, std::optional<std::uint8_t> position, Cycles now) {
    inputs_.set_paddle(index, position, time_of(now));
}

const Screen& Tia::screen() const {
    return std::visit([](const auto& video) -> const Screen& { return video.screen(); }, video_);
}

std::span<const std::int16_t> Tia::last_frame_audio() const {
    return audio_ ? audio_->last_frame() : std::span<const std::int16_t>();
}

}  // namespace woodgrain::emu::tia
