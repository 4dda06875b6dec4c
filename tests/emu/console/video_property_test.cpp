// The fast TIA must give the reference's pixels, scanlines and collisions for any writes at any times, and the
// same scanlines and collisions when it paints nothing.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <random>
#include <string>

#include "emu/tia/tia.h"

namespace woodgrain::emu::tia {
namespace {

// Short frames, so that many fit in a test.
constexpr ScreenFormat small_format{.first_line = 2, .rows = 40, .lines = 46, .frames_per_second = 60};

// Drives both models with one random stream of accesses. Each seed draws its own mix of registers and its own pace,
// since the interesting cases need both bursts of one kind of write and long calms.
class Duel {
public:
    explicit Duel(unsigned seed) : dice_(seed) {
        unpainted_->set_painting(false);
        for (unsigned reg = 0; reg <= index_of(Register::cxclr); ++reg) {
            const auto chosen = static_cast<Register>(reg);
            if (chosen == Register::vsync || chosen == Register::wsync) continue;
            if (chosen == Register::rsync && below(4) != 0) continue;
            const bool favoured = chosen != Register::rsync && below(chosen == Register::hmove ? 2 : 6) == 0;
            registers_.insert(registers_.end(), favoured ? 12 : 1, chosen);
        }
        longest_gap_ = std::array<unsigned, 4>{4, 12, 40, 150}[below(4)];
        holds_still_ = seed % 2 != 0;
    }

    testing::AssertionResult run_frame() {
        const Cycles end = now_ + Cycles{cycles_per_scanline.count * (small_format.lines - 6 + below(8))};
        while (now_ < end) {
            wait();
            if (below(12) != 0) {
                write_something();
            } else if (!collisions_agree()) {
                return testing::AssertionFailure() << "collisions differ at cycle " << now_.count;
            }
        }
        write(Register::vsync, 2);
        wait();
        write(Register::vsync, 0);
        return pictures_agree();
    }

private:
    unsigned below(std::size_t limit) { return static_cast<unsigned>(dice_() % limit); }

    void wait() {
        now_ += Cycles{below(100) == 0 ? below(500) : below(longest_gap_)};
        // The edges of the blank are where the two models differ most.
        if (below(16) == 0) now_ = fast_->next_line_start(now_) + Cycles{below(2) == 0 ? below(27) : 68 + below(8)};
    }

    void write(Register reg, std::uint8_t value) {
        now_ += Cycles{1};
        if (!fast_->ignores(reg, value)) fast_->write(reg, value, now_);
        if (!unpainted_->ignores(reg, value)) unpainted_->write(reg, value, now_);
        reference_->write(reg, value, now_);
    }

    void write_something() {
        const Register reg = registers_[below(registers_.size())];
        auto value = static_cast<std::uint8_t>(dice_());
        if (below(4) == 0) value = below(2) == 0 ? reference_->last_written(reg) : 0;
        const bool is_motion = reg >= Register::hmp0 && reg <= Register::hmbl;
        if (is_motion && holds_still_ && below(8) != 0) value = 0x80;  // takes no pulse
        const bool hides_things = reg == Register::vblank || reg == Register::resmp0 || reg == Register::resmp1;
        write(reg, hides_things && below(2) == 0 ? 0 : value);
    }

    bool collisions_agree() {
        now_ += Cycles{1};
        for (Address reg = 0; reg < 8; ++reg) {
            const std::uint8_t expected = reference_->read(reg, now_);
            if (fast_->read(reg, now_) != expected || unpainted_->read(reg, now_) != expected) return false;
        }
        if (below(2) == 0) write(Register::cxclr, 0);
        return true;
    }

    testing::AssertionResult pictures_agree() const {
        const int lines = reference_->screen().last_frame_lines();
        if (fast_->screen().last_frame_lines() != lines || unpainted_->screen().last_frame_lines() != lines) {
            return testing::AssertionFailure() << "the scanline counts differ";
        }
        const auto pixels = fast_->screen().pixels();
        const auto expected = reference_->screen().pixels();
        if (std::ranges::equal(pixels, expected)) return testing::AssertionSuccess();
        const auto at = std::ranges::mismatch(pixels, expected).in1 - pixels.begin();
        return testing::AssertionFailure()
               << "pixel " << at % line_pixels << " of row " << at / line_pixels << " differs";
    }

    std::mt19937 dice_;
    std::vector<Register> registers_;
    unsigned longest_gap_ = 1;
    bool holds_still_ = false;
    Cycles now_;
    std::unique_ptr<Tia> fast_ = std::make_unique<Tia>(TiaOptions{.format = small_format});
    std::unique_ptr<Tia> unpainted_ = std::make_unique<Tia>(TiaOptions{.format = small_format});
    std::unique_ptr<Tia> reference_ = std::make_unique<Tia>(TiaOptions{.format = small_format, .reference = true});
};

unsigned seed_count() {
    const char* const wanted = std::getenv("WOODGRAIN_TIA_SEEDS");
    return wanted != nullptr ? static_cast<unsigned>(std::stoul(wanted)) : 300;
}

TEST(FastVideo, AgreesWithTheReferenceOnRandomWrites) {
    for (unsigned seed = 0; seed < seed_count(); ++seed) {
        Duel duel(seed);
        for (int frame = 0; frame < 8; ++frame) ASSERT_TRUE(duel.run_frame()) << "seed " << seed << ", frame " << frame;
    }
}

}  // namespace
}  // namespace woodgrain::emu::tia
