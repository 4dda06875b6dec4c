#include "apps/cli/client_input.h"

#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <utility>

#include "apps/cli/platform.h"

namespace woodgrain::cli {

struct ClientInput::Shared {
    static constexpr std::chrono::seconds time_to_finish{3};

    void read_all() {
        for (bool is_open = true; is_open;) {
            const std::string bytes = read_standard_input();
            is_open = !bytes.empty();
            const std::lock_guard lock(mutex);
            unread += bytes;
            is_closed = !is_open;
            has_news.notify_one();
        }
        std::this_thread::sleep_for(time_to_finish);
        std::_Exit(EXIT_SUCCESS);
    }

    std::mutex mutex;
    std::condition_variable has_news;
    std::string unread;
    bool is_closed = false;
};

ClientInput::ClientInput() : shared_(std::make_shared<Shared>()) {
    std::thread([shared = shared_] { shared->read_all(); }).detach();
}

std::optional<std::string> ClientInput::take(std::chrono::steady_clock::time_point deadline) {
    std::unique_lock lock(shared_->mutex);
    // Even a wait that is over costs a call of the system, and this is asked after every frame.
    if (deadline > std::chrono::steady_clock::now())
        shared_->has_news.wait_until(lock, deadline, [&] { return shared_->is_closed || !shared_->unread.empty(); });
    if (shared_->is_closed && shared_->unread.empty()) return std::nullopt;
    return std::exchange(shared_->unread, {});
}

}  // namespace woodgrain::cli
