#include "emu/tia/tia.h"

#include <algorithm>
#include <utility>

#include "emu/tia/video_writes.h"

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

WOODGRAIN_INLINE void Tia::note_idle_graphics(const FastVideo& video) {
    const auto idle_value = [&](Register grp) -> std::uint16_t {
        return video.would_shift_graphics(grp) ? no_idle_value : written_[index_of(grp)];
    };
    idle_values_[index_of(Register::grp0)] = idle_value(Register::grp0);
    idle_values_[index_of(Register::grp1)] = idle_value(Register::grp1);
}

template <Register reg>
void Tia::write_to(Tia& tia, std::uint8_t value, Cycles now) {
    constexpr WriteKind kind = write_kinds[index_of(reg)];
    tia.written_[index_of(reg)] = value;
    FastVideo* const fast = std::get_if<FastVideo>(&tia.video_);
    if (kind == WriteKind::special || fast == nullptr) {
        tia.write_generally(reg, value, time_of(now));
        return;
    }
    tia.idle_values_[index_of(reg)] = kind == WriteKind::strobe ? no_idle_value : value;
    fast->write_to<reg>(value, time_of(now));
    if constexpr (kind == WriteKind::graphics) tia.note_idle_graphics(*fast);
}

constinit const std::array<Tia::Writer, register_count> Tia::writers =
    []<std::size_t... index>(std::index_sequence<index...>) {
    return std::array<Writer, register_count>{&write_to<static_cast<Register>(index)>...};
}
(std::make_index_sequence<register_count>());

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

void Tia::set_painting(bool paints) {
    std::visit([&](auto& video) { video.set_painting(paints); }, video_);
}

const Screen& Tia::screen() const {
    return std::visit([](const auto& video) -> const Screen& { return video.screen(); }, video_);
}

std::span<const std::int16_t> Tia::last_frame_audio() const {
    return audio_ ? audio_->last_frame() : std::span<const std::int16_t>();
}

}  // namespace woodgrain::emu::tia
