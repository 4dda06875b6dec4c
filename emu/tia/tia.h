// The TIA as the bus sees it. Nothing clocks it: each access says what time it is, and the part concerned catches up.
#pragma once

#include <optional>
#include <variant>

#include "emu/cpu/cycles.h"
#include "emu/tia/audio.h"
#include "emu/tia/fast_video.h"
#include "emu/tia/inputs.h"
#include "emu/tia/reference_video.h"

namespace woodgrain::emu::tia {

struct TiaOptions {
    ScreenFormat format = ntsc_format;
    bool reference = false;
    bool sound = false;
};

class Tia {
public:
    explicit Tia(const TiaOptions& options);

    static constexpr Register register_at(Address address) { return static_cast<Register>(address % register_count); }
    // Reading the collision latches changes nothing.
    static constexpr bool selects_collisions(Address address) { return (address & 0x08) == 0; }

    // Whether a read is known to change nothing. Then it may be left out, if its byte is thrown away.
    bool ignores_read(Address address) const { return selects_collisions(address) || !inputs_.notices_reads(); }
    // Whether a write is known to do nothing, as most of a kernel's writes do. Then it may be left out.
    bool ignores(Register reg, std::uint8_t value) const { return idle_values_[index_of(reg)] == value; }
    // `now` is the end of the access's cycle. WSYNC is for the board to carry out, with `next_line_start`.
    void write(Register reg, std::uint8_t value, Cycles now) { writers[index_of(reg)](*this, value, now); }
    std::uint8_t last_written(Register reg) const { return written_[index_of(reg)]; }
    // Drives only the top two bits.
    std::uint8_t read(Address address, Cycles now);

    // The first moment from `now` on at which a scanline begins.
    Cycles next_line_start(Cycles now) const {
        constexpr auto length = static_cast<std::uint64_t>(cycles_per_scanline.count);
        const std::uint64_t into_line = (static_cast<std::uint64_t>(now.count) + length - line_phase_ - 1) % length;
        return now + Cycles{static_cast<std::int64_t>(length - 1 - into_line)};
    }

    void set_paddle(std::size_t index, std::optional<std::uint8_t> position, Cycles now);
    void set_button(std::size_t index, bool pressed) { inputs_.set_button(index, pressed); }
    void pull_up(std::size_t paddle_line, bool is_high) { inputs_.pull_up(paddle_line, is_high); }

    void set_painting(bool paints);
    const Screen& screen() const;
    std::span<const std::int16_t> last_frame_audio() const;

private:
    static constexpr std::uint16_t no_idle_value = 0x100;

    // Each register has a function of its own, in which its delay and its meaning are constants.
    using Writer = void (*)(Tia&, std::uint8_t, Cycles);
    static const std::array<Writer, register_count> writers;

    template <Register reg>
    static void write_to(Tia& tia, std::uint8_t value, Cycles now);
    WOODGRAIN_INLINE void note_idle_graphics(const FastVideo& video);
    void write_generally(Register reg, std::uint8_t value, Time now);

    std::array<std::uint16_t, register_count> idle_values_;
    std::array<std::uint8_t, register_count> written_{};
    std::uint64_t line_phase_ = 0;  // the cycle, modulo 76, on which lines begin
    std::variant<FastVideo, ReferenceVideo> video_;
    Inputs inputs_;
    std::optional<Audio> audio_;
};

}  // namespace woodgrain::emu::tia
