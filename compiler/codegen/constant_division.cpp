#include "compiler/codegen/constant_division.h"

namespace woodgrain::compiler {
namespace {

bool is_exact(const Reciprocal& reciprocal, int divisor) {
    for (int dividend = 0xFF; dividend >= 0; --dividend) {
        if (reciprocal.apply(dividend) != dividend / divisor) return false;
    }
    return true;
}

}  // namespace

int Reciprocal::apply(int dividend) const {
    int value = dividend / 2;
    int carry = dividend % 2;
    if (bias != 0) {
        value += bias + carry;
        carry = 0;
    }
    for (const bool is_added : adds) {
        if (is_added) value += dividend + carry;
        carry = value % 2;
        value /= 2;
    }
    return value;
}

std::optional<Reciprocal> find_reciprocal(int divisor) {
    constexpr int most_halvings = 13;
    constexpr int largest_bias = 0x7F;  // so that adding it never carries
    for (int halvings = 2; halvings <= most_halvings; ++halvings) {
        // The factor's lowest bit is the first halving, so it is odd.
        const int factor = ((1 << halvings) / divisor) | 1;
        Reciprocal reciprocal;
        for (int bit = 1; bit < halvings; ++bit) reciprocal.adds.push_back((factor >> bit & 1) != 0);
        for (; reciprocal.bias <= largest_bias; ++reciprocal.bias) {
            if (is_exact(reciprocal, divisor)) return reciprocal;
        }
    }
    return std::nullopt;
}

}  // namespace woodgrain::compiler
