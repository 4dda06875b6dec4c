// What is stored where: cells, temps, `var`s, the score and `rand`. arithmetic.cpp works with the values.
#include "tests/compiler/proof/evaluator.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace woodgrain::proof {
namespace {

constexpr std::array score_weights{10'000, 100, 1};

int to_packed(int number) { return number / 10 * 16 + number % 10; }

int from_packed(int digits) {
    require(digits / 16 < 10 && digits % 16 < 10);
    return digits / 16 * 10 + digits % 16;
}

}  // namespace

Evaluator::Evaluator(const Program& program, Caller call)
    : program_(program), call_(std::move(call)), variables_(program.variables.size()) {
    for (const int cell : program.own_cells) write(cell, 0);
    set_score(0);
    start_variables(Variable::global);
}

void Evaluator::start_variables(int section) {
    for (std::size_t number = 0; number < variables_.size(); ++number) {
        const Variable& variable = program_.variables[number];
        if (variable.section != section) continue;
        std::vector<int>& elements = variables_[number];
        const std::vector<Expr>& values = variable.first_values;
        elements.assign(static_cast<std::size_t>(std::max(variable.length, 1)), 0);
        for (std::size_t i = 0; i < elements.size() && !values.empty(); ++i)
            elements[i] = converted(values[i % values.size()], variable.type);
    }
}

bool Evaluator::is_argument(int cell) const {
    return cell >= cell::temp1 && cell < cell::temp1 + std::ssize(arguments_);
}

int Evaluator::read(int cell) const {
    const std::optional<std::uint8_t> value = is_argument(cell)
                                                  ? arguments_[static_cast<std::size_t>(cell - cell::temp1)]
                                                  : memory_[static_cast<std::size_t>(cell)];
    if (!value) throw NoMeaning();
    return *value;
}

void Evaluator::write(int cell, int value) {
    const auto byte = static_cast<std::uint8_t>(value);
    if (is_argument(cell)) {
        arguments_[static_cast<std::size_t>(cell - cell::temp1)] = byte;
    } else if (cell == cell::rand && program_.kernel == Kernel::dpc_plus) {
        dpc_random_ = 0x2B000000U + byte * 0x010101U;
    } else {
        memory_[static_cast<std::size_t>(cell)] = byte;
    }
}

void Evaluator::forget(int cell) {
    (is_argument(cell) ? arguments_[static_cast<std::size_t>(cell - cell::temp1)]
                       : memory_[static_cast<std::size_t>(cell)])
        .reset();
}

void Evaluator::open_stream(int section) {
    stream_ = program_.section(section).stream;
    stream_section_ = section;
    forget(cell::stream_pointer);
    forget(cell::stream_pointer + 1);
}

void Evaluator::draw() {
    trace.events.push_back({Event::Kind::drawscreen});
    Snapshot& snapshot = trace.snapshots.emplace_back(Snapshot{memory_, {}});
    // A temp is promised to the lines that read it, and its value may wait elsewhere until then.
    std::fill_n(snapshot.cells.begin() + cell::temp1, 6, std::nullopt);
    for (std::size_t number = 0; number < variables_.size(); ++number) {
        const Variable& variable = program_.variables[number];
        for (std::size_t i = 0; i < variables_[number].size() && variable.section == Variable::global; ++i)
            snapshot.variables[variable.length == 0 ? variable.name : fmt::format("{}[{}]", variable.name, i)] =
                variables_[number][i];
    }
    if (program_.kernel != Kernel::dpc_plus) return;
    // That kernel tells of a collision in temp4.
    memory_[cell::temp1 + 3].reset();
    forget(cell::temp1 + 3);
}

int Evaluator::step_rand() {
    if (program_.kernel == Kernel::dpc_plus) {
        if (!dpc_random_) throw NoMeaning();
        const std::uint32_t next = std::rotr(*dpc_random_, 11) ^ ((*dpc_random_ & 0x400U) != 0 ? 0x10ADAB1EU : 0U);
        dpc_random_ = next;
        return static_cast<int>(next % 256);
    }
    const int old = read(cell::rand);
    int falls_out = old % 2;
    if (program_.has_rand16) {
        const int other = 2 * read(cell::rand16) + falls_out;
        write(cell::rand16, other);
        falls_out = other / 256;
    }
    write(cell::rand, (old / 2) ^ (falls_out * 0xB4));
    return read(cell::rand) ^ (program_.has_rand16 ? read(cell::rand16) : 0);
}

int Evaluator::cell_of(const Expr& place) {
    return place.kind == Expr::Kind::element ? (place.number + byte(place.parts[0])) % 256 : place.number;
}

int& Evaluator::element_of(const Expr& var) {
    const auto index = static_cast<std::size_t>(var.parts.empty() ? 0 : byte(var.parts[0]));
    std::vector<int>& elements = variables_[static_cast<std::size_t>(var.number)];
    require(index < elements.size());
    return elements[index];
}

int Evaluator::read_port(int address) {
    trace.events.push_back({Event::Kind::read, address});
    if (address == port::joysticks) return program_.holds_up_and_fire ? 0xEF : 0xFF;
    return program_.holds_up_and_fire ? 0x00 : 0x80;
}

// Anything but a number or an operator, in the units of its type.
int Evaluator::stored(const Expr& expr) {
    using Kind = Expr::Kind;
    switch (expr.kind) {
        case Kind::entry: return program_.tables.at(expr.number).at(static_cast<std::size_t>(byte(expr.parts[0])));
        case Kind::port: return read_port(expr.number);
        case Kind::control: return (read_port(expr.number) & expr.second) == 0 ? 1 : 0;
        case Kind::new_rand: return step_rand();
        case Kind::sread:
            require(!stream_.empty() && stream_section_ == expr.number);
            return std::exchange(stream_, stream_.subspan(1)).front();
        case Kind::score: return score();
        case Kind::var: return element_of(expr);
        case Kind::call: return call(expr);
        case Kind::fixed_dim:
            return expr.type == Type::fixed_8_8 ? read(expr.number) * 256 + read(expr.second)
                                                : stored_as(expr.type, read(expr.number));
        default: return read(cell_of(expr));
    }
}

int Evaluator::call(const Expr& expr) {
    const Section& routine = program_.section(expr.number);
    std::vector<std::size_t> parameters;
    for (std::size_t number = 0; number < variables_.size(); ++number) {
        if (program_.variables[number].section == expr.number && program_.variables[number].is_parameter)
            parameters.push_back(number);
    }
    std::vector<int> values;
    values.reserve(expr.parts.size());
    for (const Expr& part : expr.parts)
        values.push_back(
            converted(part, routine.is_routine() ? program_.variables[parameters[values.size()]].type : Type::byte));
    start_variables(expr.number);
    for (std::size_t i = 0; i < parameters.size(); ++i) variables_[parameters[i]] = {values[i]};
    Arguments callers = std::exchange(arguments_, Arguments(static_cast<std::size_t>(routine.temp_arguments)));
    for (int i = 0; i < routine.temp_arguments; ++i) write(cell::temp1 + i, values[static_cast<std::size_t>(i)]);
    const int result = call_(expr.number);
    arguments_ = std::move(callers);
    return result;
}

void Evaluator::store(const Expr& place, int value) {
    switch (place.kind) {
        case Expr::Kind::port: return trace.events.push_back({Event::Kind::write, place.number, value});
        case Expr::Kind::var: element_of(place) = stored_as(place.type, value); return;
        case Expr::Kind::bit: {
            const int bits = stored(place.parts[0]);
            const int mask = 1 << byte(place.parts[1]);
            return store(place.parts[0], value != 0 ? bits | mask : bits & ~mask);
        }
        default:
            if (place.type != Type::fixed_8_8) return write(cell_of(place), value);
            write(place.number, value >> 8);
            return write(place.second, value);
    }
}

void Evaluator::assign(const Expr& place, const Expr& value) {
    store(place, converted(value, place.kind == Expr::Kind::bit ? Type::bit : place.type));
}

void Evaluator::step(const Expr& place, int by) {
    if (place.kind == Expr::Kind::score) return set_score(score() + by);
    store(place, stored(place) + by);
}

int Evaluator::decimal(const Expr& expr) {
    if (expr.kind != Expr::Kind::binary || expr.op > Op::subtract) return from_packed(byte(expr));
    const int left = decimal(expr.parts[0]);
    return modulo(arithmetic(expr.op, left, decimal(expr.parts[1])), 100);
}

void Evaluator::assign_decimal(const Expr& place, const Expr& value) { store(place, to_packed(decimal(value))); }

int Evaluator::score() const {
    int total = 0;
    for (int cell = cell::score; const int weight : score_weights) total += weight * from_packed(read(cell++));
    return total;
}

void Evaluator::set_score(std::int64_t points) {
    for (int cell = cell::score; const int weight : score_weights)
        write(cell++, to_packed(modulo(points, 1'000'000) / weight % 100));
}

// A letter on its own is two packed digits.
std::int64_t Evaluator::points(const Expr& term) {
    if (const auto number = constant_value(term)) return *number;
    if (term.kind == Expr::Kind::score) return score();
    if (term.kind == Expr::Kind::negate) return -points(term.parts[0]);
    if (term.kind == Expr::Kind::variable) return from_packed(byte(term));
    const bool is_product = term.kind == Expr::Kind::binary && term.op == Op::multiply;
    const std::int64_t factor = is_product ? constant_value(term.parts[1]).value_or(0) : 0;
    return factor > 0 ? factor * amount(term.parts[0], 1).settled() : amount(term, 1).settled();
}

}  // namespace woodgrain::proof
