// Seeded choices that come out the same with every standard library, which its distributions do not.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>
#include <vector>

namespace woodgrain::proof {

class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    int below(int limit) { return static_cast<int>(engine_() % static_cast<std::uint32_t>(limit)); }
    int between(int least, int most) { return least + below(most - least + 1); }
    bool percent(int chance) { return below(100) < chance; }

    template <typename T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[below(static_cast<int>(choices.size()))];
    }
    template <typename T>
    T pick_from(const std::vector<T>& choices) {
        return choices.begin()[below(static_cast<int>(choices.size()))];
    }

    // Often one at which a carry or a sign changes.
    int byte() {
        return percent(45) ? pick({0, 0, 1, 1, 2, 3, 4, 7, 8, 15, 16, 64, 127, 128, 129, 254, 255}) : below(256);
    }

private:
    std::mt19937 engine_;
};

}  // namespace woodgrain::proof
