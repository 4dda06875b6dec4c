// The interpreter's memory and expressions. Operands are worked out from left to right.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <stdexcept>

#include "tests/compiler/proof/trace.h"
#include "tests/compiler/proof/tree.h"

namespace woodgrain::proof {

struct NoMeaning : std::exception {};

inline void require(bool has_meaning) {
    if (!has_meaning) throw NoMeaning();
}

// Numbers and their sums are worked out exactly.
std::optional<int> constant_value(const Expr& expr);

class Evaluator {
public:
    // Runs a function whose arguments are in place.
    using Caller = std::function<int(int section)>;

    Evaluator(const Program& program, Caller call);

    int read(int cell) const;
    void write(int cell, int value);
    void forget(int cell);
    void open_stream(std::span<const std::uint8_t> bytes);
    void draw();
    int step_rand();

    int byte(const Expr& expr);
    bool holds(const Expr& test);
    void assign(const Expr& place, const Expr& value);
    void assign_decimal(const Expr& place, const Expr& value);
    void change_score(const std::vector<Expr>& terms, bool keeps_score);

    int bank = 1;
    Trace trace;

private:
    int cell_of(const Expr& place);
    void store(const Expr& place, int value);
    int binary(const Expr& expr);
    int signed_operation(const Expr& expr);
    int arithmetic(Op op, int left, int right);
    int call(const Expr& expr);
    int read_port(int address);
    int decimal(const Expr& expr);
    int fixed_point(const Expr& expr, int unit);

    const Program& program_;
    Caller call_;
    Memory memory_;
    std::span<const std::uint8_t> stream_;
    int stream_bank_ = 0;
    int open_functions_ = 0;
};

}  // namespace woodgrain::proof
