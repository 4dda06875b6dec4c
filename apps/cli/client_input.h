// What an editor sends on standard input, read by a thread so that the program can work while it waits.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

namespace woodgrain::cli {

// Once the input is closed, the program has a few seconds to answer what it has read. Then it is ended, however busy.
class ClientInput {
public:
    ClientInput();

    // Waits until something has come, or until then. Nothing once the input is closed and all of it is taken.
    std::optional<std::string> take(std::chrono::steady_clock::time_point deadline);

private:
    struct Shared;
    std::shared_ptr<Shared> shared_;  // A blocked read can't be cancelled, so the thread may outlive this.
};

}  // namespace woodgrain::cli
