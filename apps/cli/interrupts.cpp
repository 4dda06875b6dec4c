#include "apps/cli/interrupts.h"

#include <array>
#include <atomic>
#include <csignal>

namespace woodgrain::cli {
namespace {

#ifdef _WIN32
constexpr std::array ending_signals{SIGINT, SIGTERM, SIGBREAK};
#else
constexpr std::array ending_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXFSZ};
#endif

std::atomic<int> arrived_signal = 0;

void note_signal(int number) {
    std::signal(number, note_signal);  // Windows would go back to the default.
    arrived_signal = number;
}

}  // namespace

HeldInterrupts::HeldInterrupts(Afterwards afterwards) : afterwards_(afterwards) {
    for (const int number : ending_signals) {
        const auto earlier = std::signal(number, note_signal);
        if (earlier == SIG_IGN) std::signal(number, SIG_IGN);  // as under nohup
        earlier_handlers_.emplace_back(number, earlier);
    }
}

HeldInterrupts::~HeldInterrupts() {
    for (const auto& [number, handler] : earlier_handlers_) std::signal(number, handler);
    const int number = arrived_signal.exchange(0);
    if (number != 0 && afterwards_ == Afterwards::deliver) std::raise(number);
}

bool HeldInterrupts::has_arrived() { return arrived_signal != 0; }

}  // namespace woodgrain::cli
