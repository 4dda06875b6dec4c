#include "emu/console/timer_loop.h"

#include <algorithm>
#include <optional>

#include "emu/console/board.h"
#include "emu/cpu/alu.h"

namespace woodgrain::emu {

namespace {

enum LoopOpcode : std::uint8_t {
    bit_absolute = 0x2C,
    ldy_absolute = 0xAC,
    lda_absolute = 0xAD,
    ldx_absolute = 0xAE,
    cpy_immediate = 0xC0,
    cmp_immediate = 0xC9,
    cpx_immediate = 0xE0,
};

// A branch's opcode is ffv10000: the flag that it tests, and the value that makes it jump.
enum class BranchFlag { negative, overflow, carry, zero };

struct TimerLoop {
    BranchFlag flag;
    bool repeats_if;
    std::uint8_t compared_with;  // 0 leaves N and Z as the load set them
    Cycles turn;

    bool repeats(int reading) const {
        const std::uint8_t difference = low_byte(reading - compared_with);
        switch (flag) {
            case BranchFlag::negative: return (difference >= 0x80) == repeats_if;
            case BranchFlag::overflow: return ((reading & 0x40) != 0) == repeats_if;
            case BranchFlag::carry: return (reading >= compared_with) == repeats_if;
            default: return (difference == 0) == repeats_if;
        }
    }
};

bool compares_loaded_register(std::uint8_t load, std::uint8_t next) {
    return (load == lda_absolute && next == cmp_immediate) || (load == ldx_absolute && next == cpx_immediate) ||
           (load == ldy_absolute && next == cpy_immediate);
}

std::optional<TimerLoop> decode_timer_loop(const Board& board, Address start) {
    const auto plain_rom = [&](int address) {
        const auto at = static_cast<Address>(address);
        return is_cartridge(at) ? board.cartridge.direct(at) : nullptr;
    };
    // The longest loop, and the byte that its branch reads past it.
    constexpr int longest = 8;
    const std::uint8_t* const code = plain_rom(start);
    if (code == nullptr || plain_rom(start + longest - 1) != code + longest - 1) return std::nullopt;

    const bool compares = compares_loaded_register(code[0], code[3]);
    const std::size_t length = compares ? 7 : 5;
    const std::uint8_t branch = code[length - 2];
    if ((branch & 0x1F) != 0x10 || code[length - 1] != 0x100 - length) return std::nullopt;

    const auto flag = static_cast<BranchFlag>(branch >> 6);
    const bool is_bit = code[0] == bit_absolute;
    const bool depends_on_reading = flag == BranchFlag::negative || (flag == BranchFlag::overflow && is_bit) ||
                                    (flag == BranchFlag::carry && compares) || (flag == BranchFlag::zero && !is_bit);
    if (!depends_on_reading) return std::nullopt;

    // A branch across a page makes one more read, which must do nothing either. Under fast fetch, an $A9 that the
    // loop reads by the way might turn the next read into a fetcher's.
    const int end = start + static_cast<int>(length);
    const bool crosses_page = (end ^ start) > 0xFF;
    if (crosses_page && plain_rom((end & 0xFF00) | (start & 0xFF)) == nullptr) return std::nullopt;
    if (board.cartridge->fast_fetch_limit() != 0 &&
        (crosses_page || std::find(code, code + length, Board::lda_immediate) != code + length)) {
        return std::nullopt;
    }
    return TimerLoop{flag, (branch & 0x20) != 0, compares ? code[4] : std::uint8_t{0},
                     Cycles{7 + (compares ? 2 : 0) + (crosses_page ? 1 : 0)}};
}

}  // namespace

Cycles idle_time_in_timer_loop(const Board& board, Address address, Address pc) {
    const Timer& timer = board.riot.timer();
    const Cycles read_at = board.now + Cycles{1};
    int reading = board.riot.peek(address, read_at);
    // A read lowers a flag that is up, and so is not idle.
    if (timer.has_expired(read_at) || (Riot::selects_flags(address) && reading != 0)) return {};
    const std::optional<TimerLoop> loop = decode_timer_loop(board, static_cast<Address>(pc - 3));
    if (!loop || !loop->repeats(reading)) return {};

    while (reading > 0 && loop->repeats(reading - 1)) --reading;
    const std::int64_t turns = ((timer.falls_below(reading) - read_at).count - 1) / loop->turn.count;
    return {turns * loop->turn.count};
}

}  // namespace woodgrain::emu
