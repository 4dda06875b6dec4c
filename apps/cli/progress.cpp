#include "apps/cli/progress.h"

#include <fmt/core.h>

#include <cstdio>

#include "apps/cli/platform.h"

namespace woodgrain::cli {
namespace {

constexpr std::chrono::milliseconds progress_delay{500};
constexpr std::chrono::milliseconds progress_interval{100};

}  // namespace

Progress::Progress(std::int64_t total, std::string unit)
    : total_(total),
      unit_(std::move(unit)),
      is_wanted_(is_terminal(stderr)),
      start_(Clock::now()),
      next_update_(start_ + progress_delay) {}

void Progress::show(std::int64_t done) {
    if (!is_wanted_ || done == 0) return;
    const Clock::time_point now = Clock::now();
    if (now < next_update_) return;
    next_update_ = now + progress_interval;
    const double share = static_cast<double>(done) / static_cast<double>(total_);
    const double seconds_left = std::chrono::duration<double>(now - start_).count() * (1 - share) / share;
    const std::string line =
        fmt::format("\r{} of {} {} ({:.0f}%), {:.0f} s left\x1b[K", done, total_, unit_, 100 * share, seconds_left);
    std::fputs(line.c_str(), stderr);
    is_showing_ = true;
}

void Progress::erase() {
    if (is_showing_) std::fputs("\r\x1b[K", stderr);
    is_showing_ = false;
}

}  // namespace woodgrain::cli
