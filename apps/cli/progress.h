// A line on stderr that says how far a long job has come. It appears only on a terminal, and only after a moment.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace woodgrain::cli {

class Progress {
public:
    // `unit` is what is counted, such as "frames".
    Progress(std::int64_t total, std::string unit);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { erase(); }

    void show(std::int64_t done);
    // Makes way for other output.
    void erase();

private:
    using Clock = std::chrono::steady_clock;

    std::int64_t total_;
    std::string unit_;
    bool is_wanted_;
    bool is_showing_ = false;
    Clock::time_point start_;
    Clock::time_point next_update_;
};

}  // namespace woodgrain::cli
