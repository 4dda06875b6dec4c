// Puts off the signals that would end the program, such as Ctrl+C or a closed terminal, until it has tidied up.
#pragma once

#include <utility>
#include <vector>

namespace woodgrain::cli {

class HeldInterrupts {
public:
    // What becomes of a signal that arrived, once this is destroyed.
    enum class Afterwards { deliver, forget };

    explicit HeldInterrupts(Afterwards afterwards);
    HeldInterrupts(const HeldInterrupts&) = delete;
    HeldInterrupts& operator=(const HeldInterrupts&) = delete;
    ~HeldInterrupts();

    static bool has_arrived();

private:
    Afterwards afterwards_;
    std::vector<std::pair<int, void (*)(int)>> earlier_handlers_;
};

}  // namespace woodgrain::cli
