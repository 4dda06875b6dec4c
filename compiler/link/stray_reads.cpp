#include "compiler/link/stray_reads.h"

#include <algorithm>
#include <array>

#include "compiler/isa/opcodes.h"

namespace woodgrain::compiler::link {
namespace {

constexpr int page_of(int offset) { return offset & -page_size; }

// An instruction starts from one offset, and may arrive at any from `first` up to `end`.
struct Reach {
    int from = 0;
    int first = 0;
    int end = 0;
};

class BankScan {
public:
    BankScan(const assembler::Result& assembled, const Cartridge& cartridge, const BankLayout& bank, int code_start)
        : assembled_(assembled), cartridge_(cartridge), bank_(bank) {
        for (const assembler::LineExtent& extent : assembled.extents) mark(extent, Byte::data);
        for (const assembler::LineExtent& extent : assembled.instructions) mark(extent, Byte::code);
        std::fill_n(bytes_.begin(), std::min(code_start, bank_size), Byte::unused);
    }

    std::optional<StrayRead> worst() const {
        std::optional<StrayRead> found;
        for (const assembler::LineExtent& instruction : assembled_.instructions) {
            if (!is_in_bank(instruction.origin)) continue;
            const Reach reach = reach_of(instruction);
            int shift = 0;
            while (shift < page_size && strays_after(reach, shift)) ++shift;
            if (shift > (found ? found->shift : 0)) found = {instruction.main_line, shift};
        }
        return found;
    }

private:
    enum class Byte : std::uint8_t { unused, code, data };

    bool is_in_bank(std::uint32_t origin) const { return origin >= bank_.origin && origin < bank_.origin + bank_size; }
    Byte at(int offset) const { return offset < bank_size ? bytes_[static_cast<std::size_t>(offset)] : Byte::unused; }

    void mark(const assembler::LineExtent& extent, Byte kind) {
        if (!is_in_bank(extent.origin)) return;
        for (std::uint32_t origin = extent.origin; origin < extent.origin + extent.size && is_in_bank(origin); ++origin)
            bytes_[origin - bank_.origin] = kind;
    }

    // An index may count from more than 0, so the base may lie before the data.
    Reach reach_from(int base) const {
        Reach reach{.from = base, .first = base};
        while (reach.first < base + page_size && at(reach.first) != Byte::data) ++reach.first;
        for (reach.end = reach.first; reach.end < base + page_size && at(reach.end) == Byte::data;) ++reach.end;
        return reach;
    }

    Reach reach_of(const assembler::LineExtent& instruction) const {
        const auto byte = [&](std::uint32_t index) {
            return assembled_.output[instruction.origin - cartridge_.first_origin() + index];
        };
        const int address = static_cast<int>(instruction.address);
        const isa::Mode mode = isa::decode(byte(0)).mode;
        if (mode == isa::Mode::relative) {
            const int next = (address + isa::size_of(mode)) % bank_size;
            const int target = next + static_cast<std::int8_t>(byte(1));
            return {next, target, target + 1};
        }
        // A pointer may be aimed at any data, so none may lie across the end of the first page.
        if (mode == isa::Mode::indirect_y) {
            int start = page_size;
            while (start > 0 && at(start) == Byte::data && at(start - 1) == Byte::data) --start;
            return reach_from(start);
        }
        if (mode != isa::Mode::absolute_x && mode != isa::Mode::absolute_y) return {};
        const int base = byte(1) | byte(2) << 8;
        const bool is_meant = base >= cartridge_.ports_address && base < cartridge_.ports_address + bank_.first_free;
        return base / bank_size == address / bank_size && !is_meant ? reach_from(base % bank_size) : Reach{};
    }

    bool strays_after(const Reach& reach, int shift) const {
        for (int to = reach.first; to < reach.end; ++to) {
            if (strays(cartridge_, reach.from + shift, to + shift)) return true;
        }
        return false;
    }

    const assembler::Result& assembled_;
    const Cartridge& cartridge_;
    const BankLayout& bank_;
    std::array<Byte, bank_size> bytes_{};
};

}  // namespace

bool strays(const Cartridge& cartridge, int from, int to) {
    return page_of(from) != page_of(to) && cartridge.reacts_to_read(page_of(from) + (to - page_of(to)));
}

std::optional<StrayRead> find_stray_read(const assembler::Result& assembled, const Cartridge& cartridge,
                                         const BankLayout& bank, int code_start) {
    return bank.holds_code ? BankScan(assembled, cartridge, bank, code_start).worst() : std::nullopt;
}

}  // namespace woodgrain::compiler::link
