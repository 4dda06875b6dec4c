// The interpreter's memory and expressions. Operands are worked out from left to right.
#pragma once

#include <cstdint>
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

inline int modulo(std::int64_t number, int range) { return static_cast<int>((number % range + range) % range); }

// Numbers and their sums are worked out exactly.
std::optional<int> constant_value(const Expr& expr);

// What a variable of the type holds, in its units, once the number is stored in it.
int stored_as(Type type, std::int64_t number);

// A value that is worked out in 16 bits, with the least and the most that it could be for any input.
struct Amount {
    std::int64_t value = 0;
    std::int64_t least = 0;
    std::int64_t most = 0;

    static Amount exactly(std::int64_t number) { return {number, number, number}; }
    static Amount of_type(Type type, int number);
    Amount combined(Op op, const Amount& other) const;
    // Its true value. One that could pass 16 bits wraps round, and has one only if it then needs no sign.
    int settled() const;
};

class Evaluator {
public:
    // Runs a routine whose arguments are in place, and gives its result.
    using Caller = std::function<int(int section)>;

    Evaluator(const Program& program, Caller call);

    int read(int cell) const;
    void write(int cell, int value);
    void forget(int cell);
    void open_stream(int section);
    void draw();
    int step_rand();

    int byte(const Expr& expr);
    Amount amount(const Expr& expr, int unit);
    int converted(const Expr& expr, Type type);  // as an assignment, an argument or a result
    bool holds(const Expr& test);
    bool compares(Op op, const Expr& first, const Expr& second);
    int call(const Expr& expr);
    void store(const Expr& place, int value);
    void assign(const Expr& place, const Expr& value);
    void assign_decimal(const Expr& place, const Expr& value);
    void step(const Expr& place, int by);

    int score() const;
    void set_score(std::int64_t points);
    std::int64_t points(const Expr& term);

    Trace trace;

private:
    // A function's arguments hide the temps that everything else shares.
    using Arguments = std::vector<std::optional<std::uint8_t>>;

    bool is_argument(int cell) const;
    int cell_of(const Expr& place);
    int& element_of(const Expr& var);
    void start_variables(int section);
    int stored(const Expr& expr);
    int binary(const Expr& expr);
    int signed_quotient(const Expr& expr);
    int arithmetic(Op op, int left, int right);
    bool compares_fractions(Op op, const Expr& first, const Expr& second);
    int read_port(int address);
    int decimal(const Expr& expr);

    const Program& program_;
    Caller call_;
    Memory memory_;
    Arguments arguments_;
    std::vector<std::vector<int>> variables_;
    std::span<const std::uint8_t> stream_;
    int stream_section_ = -1;
    std::optional<std::uint32_t> dpc_random_;
};

}  // namespace woodgrain::proof
