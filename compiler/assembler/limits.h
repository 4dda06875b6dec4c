// What keeps absurd input from using all the time or memory. docs/assembler.md states these figures.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>

namespace woodgrain::assembler {

struct Limits {
    int passes = 40;
    std::int64_t output_size = 4 << 20;  // and the highest origin
    std::int64_t steps = 100'000'000;    // over all passes: about one for each line, operand and operator
};

constexpr std::size_t longest_statement = 65'535;
constexpr std::size_t deepest_includes_and_macros = 256;
constexpr std::size_t deepest_conditions = 4096;
constexpr int deepest_formulas = 256;
constexpr std::size_t most_symbols = 1'000'000;

// Wording a fault takes far longer than assembling a line.
constexpr std::size_t steps_per_fault = 100;

// Ends the assembly. The pass that catches it knows the place.
class LimitExceeded : public std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Work that keeps memory is charged for it, so that this one count bounds both.
class Budget {
public:
    static constexpr std::size_t bytes_per_step = 2;

    explicit Budget(std::int64_t steps) : left_(steps) {}

    void spend(std::size_t steps) {
        left_ -= static_cast<std::int64_t>(steps);
        if (left_ < 0) throw LimitExceeded("this expands to more than the assembler's limit of work");
    }
    void spend_memory(std::size_t bytes) { spend(bytes / bytes_per_step); }
    bool is_spent() const { return left_ < 0; }

private:
    std::int64_t left_;
};

}  // namespace woodgrain::assembler
