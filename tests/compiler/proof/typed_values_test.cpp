// Random expressions over every type, against a model that works with true values. Each is built once with the
// optimiser and once without, and then run on many inputs.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <tuple>

#include "compiler/driver/compiler.h"
#include "emu/console/console.h"
#include "tests/compiler/proof/dice.h"

namespace woodgrain::proof {
namespace {

enum class Type { byte, signed_byte, word, fixed_4_4, fixed_8_8 };

struct TypedVariable {
    const char* name;
    const char* declaration;
    Type type;
    int length;  // an array's index is `i`, which is 0 or 1
};

constexpr std::array<TypedVariable, 11> typed_variables{{
    {"b0", "b0", Type::byte, 1},
    {"b1", "b1", Type::byte, 1},
    {"s0", "s0 as signed", Type::signed_byte, 1},
    {"sa", "sa[2] as signed", Type::signed_byte, 2},
    {"w0", "w0 as word", Type::word, 1},
    {"w1", "w1 as word", Type::word, 1},
    {"wa", "wa[2] as word", Type::word, 2},
    {"u0", "u0 as 4.4", Type::fixed_4_4, 1},
    {"ua", "ua[2] as 4.4", Type::fixed_4_4, 2},
    {"p0", "p0 as 8.8", Type::fixed_8_8, 1},
    {"pa", "pa[2] as 8.8", Type::fixed_8_8, 2},
}};

bool has_two_bytes(Type type) { return type == Type::word || type == Type::fixed_8_8; }
int unit_of(Type type) { return type == Type::fixed_8_8 ? 256 : type == Type::fixed_4_4 ? 16 : 1; }

int stored_as(Type type, long long number) {
    if (type == Type::signed_byte || type == Type::fixed_4_4) return static_cast<std::int8_t>(number);
    return static_cast<int>(number & (has_two_bytes(type) ? 0xFFFF : 0xFF));
}

struct TypedState {
    std::array<std::array<int, 2>, typed_variables.size()> values{};  // in each one's unit
    int index = 0;
    int score = 0;

    bool operator==(const TypedState&) const = default;
};

struct OutOfRange {};

// `least` and `most` are what it could be for any input.
struct Term {
    std::string text;
    std::function<long long(const TypedState&)> value;
    long long least = 0;
    long long most = 0;
    bool is_typed = false;
};

struct Place {
    std::string text;
    Type type;
    std::size_t variable;
    std::function<std::size_t(const TypedState&)> element;
};

struct TypedStatement {
    std::string text;
    std::function<void(TypedState&)> run;
};

class TypedStatements {
public:
    explicit TypedStatements(Dice& dice) : dice_(dice) {}

    TypedStatement next() {
        const int roll = dice_.below(100);
        if (roll < 40) return store(place({Type::byte, Type::signed_byte, Type::word, Type::word}), 1);
        if (roll < 55) return store(place({Type::fixed_8_8}), 256);
        if (roll < 62) return store(place({Type::fixed_4_4}), 16);
        if (roll < 80) return test(1);
        if (roll < 90) return test(dice_.pick({16, 256}));
        return roll < 96 ? score_sum() : score_test();
    }

private:
    Place place(std::initializer_list<Type> types) {
        const Type type = dice_.pick(types);
        const TypedVariable* variable = nullptr;
        while (variable == nullptr || variable->type != type)
            variable = &typed_variables[static_cast<std::size_t>(dice_.below(typed_variables.size()))];
        const int form = variable->length == 1 ? 0 : dice_.between(1, 4);
        const std::string name = variable->name;
        constexpr std::array subscripts{"", "[i]", "[i]", "[1]", "[i ^ 1]"};
        return {name + subscripts[static_cast<std::size_t>(form)], type,
                static_cast<std::size_t>(variable - typed_variables.data()), [=](const TypedState& state) {
                    return static_cast<std::size_t>(form == 0   ? 0
                                                    : form == 3 ? 1
                                                    : form == 4 ? state.index ^ 1
                                                                : state.index);
                }};
    }

    static Term read(const Place& from, int unit) {
        const int scale = unit / unit_of(from.type);
        const bool is_signed = stored_as(from.type, -1) < 0;
        return {from.text,
                [=](const TypedState& state) { return state.values[from.variable][from.element(state)] * scale; },
                is_signed ? -128 * scale : 0, (is_signed ? 127 : stored_as(from.type, -1)) * scale,
                from.type != Type::byte};
    }

    static Term number(int value, std::string text) {
        return {std::move(text), [=](const TypedState&) { return value; }, value, value};
    }

    Term whole_leaf() {
        if (dice_.percent(70)) return read(place({Type::byte, Type::signed_byte, Type::word}), 1);
        const int value = dice_.pick(
            {dice_.byte(), dice_.between(1, 10), -dice_.between(1, 128), 256, 512, 1000, dice_.below(65536)});
        return number(value, std::to_string(value));
    }

    // Only sums that stay within 16 bits for any input have one true value wherever they stand.
    static bool always_fits(const Term& term) {
        return term.least < 0 ? term.least >= -32768 && term.most <= 32767 : term.most <= 65535;
    }

    static Term combine(const Term& a, char op, const Term& b) {
        const auto apply = [op](long long x, long long y) {
            if (op == '/' && (y == 0 || (x == -128 && y == -1))) throw OutOfRange();
            return op == '+'   ? x + y
                   : op == '-' ? x - y
                   : op == '*' ? x * y
                   : op == '/' ? x / y
                   : op == '&' ? x & y
                   : op == '|' ? x | y
                               : x ^ y;
        };
        Term term{fmt::format("({} {} {})", a.text, op, b.text),
                  [=](const TypedState& state) { return apply(a.value(state), b.value(state)); }, -65536, 65536,
                  a.is_typed || b.is_typed};
        if (op == '+' || op == '-' || op == '*') {
            std::tie(term.least, term.most) = std::minmax(
                {apply(a.least, b.least), apply(a.least, b.most), apply(a.most, b.least), apply(a.most, b.most)});
        } else if (op == '/') {
            const long long size = std::max(-a.least, a.most);
            term.least = b.least < 0 ? -size : std::min(a.least, 0LL);
            term.most = b.least < 0 ? size : std::max(a.most, 0LL);
        } else if (op == '&' && b.least >= 0) {
            term.least = 0;
            term.most = b.most;
        }
        if (!always_fits(a) || !always_fits(b)) term.most = 65536;
        return term;
    }

    Term whole(int depth, bool must_fit) {
        if (depth == 0) return whole_leaf();
        for (;;) {
            const char op = dice_.pick({'+', '+', '-', '-', '*', '*', '/', '/', '/', '&', '|', '^'});
            const Term a = whole(dice_.below(depth), op == '/');
            const Term b = whole(dice_.below(depth), op == '/');
            if (op == '/' && b.least == 0 && b.most == 0) continue;
            const Term term = dice_.percent(5) ? negated(a) : combine(a, op, b);
            if (term.is_typed && (!must_fit || always_fits(term))) return term;
        }
    }

    static Term negated(const Term& term) {
        Term opposite = combine(number(0, "0"), '-', term);
        opposite.text = "(-" + term.text + ")";
        return opposite;
    }

    Term fixed(int unit, int depth, bool must_fit) {
        if (depth == 0 && dice_.percent(75))
            return read(place({unit == 16 ? Type::fixed_4_4 : Type::fixed_8_8, Type::fixed_4_4}), unit);
        if (depth == 0) {
            const int sixteenths = dice_.below(128);
            return number(sixteenths * unit / 16, fmt::format("{:.4f}", sixteenths / 16.0));
        }
        for (;;) {
            const char op = dice_.pick({'+', '+', '-', '-', '*', '/'});
            const Term a = fixed(unit, dice_.below(depth), op == '/');
            const int constant = dice_.between(1, 9);
            const Term whole_part =
                dice_.percent(50)
                    ? read(place({Type::byte, Type::signed_byte}), op == '+' || op == '-' ? unit : 1)
                    : number(op == '+' || op == '-' ? constant * unit : constant, std::to_string(constant));
            const Term term = combine(
                a, op,
                (op == '+' || op == '-') && dice_.percent(65) ? fixed(unit, dice_.below(depth), false) : whole_part);
            if (!must_fit || always_fits(term)) return term;
        }
    }

    TypedStatement store(const Place& to, int unit) {
        const int depth = dice_.below(4);
        Term term = unit == 1 ? whole(depth, false) : fixed(unit, depth, false);
        if (dice_.percent(40)) {
            const char op = dice_.pick({'+', '+', '-', '*', '/'});
            const int small = dice_.pick({1, 2, 2, 3, 4, 8});
            const bool scales = op == '*' || op == '/';
            const Term amount = scales || (unit == 1 && dice_.percent(30)) ? number(small, std::to_string(small))
                                : unit == 1                                ? whole(dice_.below(2), false)
                                                                           : fixed(unit, 0, false);
            term = combine(read(to, unit), op, amount);
        }
        // A plain byte is worked out in 16 bits only beside a wider type, and a lone number must fit its place.
        if (!term.is_typed && to.type != Type::word && unit == 1) return next();
        return {to.text + " = " + term.text, [=](TypedState& state) {
                    state.values[to.variable][to.element(state)] = stored_as(to.type, term.value(state));
                }};
    }

    TypedStatement choice(const Term& a, const Term& b) {
        constexpr std::array signs{"=", "<>", "<", "<=", ">", ">="};
        const auto op = static_cast<std::size_t>(dice_.below(signs.size()));
        return {fmt::format("if {} {} {} then b0 = 1 else b0 = 2", a.text, signs[op], b.text), [=](TypedState& state) {
                    const long long x = a.value(state);
                    const long long y = b.value(state);
                    const std::array holds{x == y, x != y, x<y, x <= y, x> y, x >= y};
                    state.values[0][0] = holds[op] ? 1 : 2;
                }};
    }

    TypedStatement test(int unit) {
        const Term a = unit == 1 ? whole(dice_.below(3), true)
                                 : read(place({unit == 16 ? Type::fixed_4_4 : Type::fixed_8_8}), unit);
        const bool is_whole = unit == 1 || dice_.percent(40);
        Term b = unit == 1  ? whole(dice_.below(3), true)
                 : is_whole ? read(place({Type::byte, Type::signed_byte, Type::word}), unit)
                            : fixed(unit, dice_.below(2), true);
        // An 8.8 value is taken as signed beside 0 or a negative number, and equals a signed one with the same bits.
        const bool is_two_faced = unit == 256 && (b.least < 0 || b.most == 0);
        if ((!a.is_typed && !b.is_typed) || is_two_faced) return next();
        return dice_.percent(50) ? choice(a, b) : choice(b, a);
    }

    static Term score() {
        return {"score", [](const TypedState& state) { return state.score; }};
    }

    TypedStatement score_sum() {
        const int factor = dice_.pick({10, 100, 750, 1000, 12345});
        const Term amount = dice_.percent(30)
                                ? combine(read(place({Type::byte}), 1), '*', number(factor, std::to_string(factor)))
                                : whole(dice_.below(2), true);
        const int roll = dice_.below(10);
        const Term sum = roll == 0   ? amount
                         : roll == 1 ? combine(score(), '*', read(place({Type::byte}), 1))
                                     : combine(score(), roll < 7 ? '+' : '-', amount);
        return {"score = " + sum.text, [=](TypedState& state) {
                    state.score = static_cast<int>((sum.value(state) % 1'000'000 + 1'000'000) % 1'000'000);
                }};
    }

    TypedStatement score_test() {
        const int points = dice_.pick({0, 1, 100, 255, 10'000, 123'456});
        const Term other = dice_.percent(50) ? number(points, std::to_string(points)) : whole(0, true);
        return dice_.percent(70) ? choice(score(), other) : choice(other, score());
    }

    Dice& dice_;
};

TypedState random_state(Dice& dice) {
    TypedState state{.index = dice.below(2)};
    const int common = dice.byte();
    state.score = dice.pick({0, common, 100, 10'000, 123'456, 999'999, dice.below(70'000), dice.below(1'000'000)});
    for (std::size_t which = 0; which < typed_variables.size(); ++which) {
        const TypedVariable& variable = typed_variables[which];
        for (int element = 0; element < variable.length; ++element) {
            const int high = dice.percent(30) ? 0 : dice.byte();
            const int low = dice.percent(25) ? common : dice.byte();
            state.values[which][static_cast<std::size_t>(element)] = stored_as(variable.type, high * 256 + low);
        }
    }
    return state;
}

// A console that waits at `ready`, and runs the statement that `k` chooses.
class Bench {
public:
    Bench(const std::vector<TypedStatement>& statements, bool optimises, int named_temps)
        : built_(build(statements, optimises, named_temps)), console_(built_.rom, {}) {
        for (const compiler::NamedValue& symbol : built_.symbols) addresses_[symbol.name] = symbol.value;
        console_.run_until(address_of(".ready"));
    }

    TypedState run(int statement, TypedState state) {
        each_byte(state, [&](emu::Address address, int byte) {
            return console_.poke(address, static_cast<std::uint8_t>(byte)), byte;
        });
        console_.poke(address_of("k"), static_cast<std::uint8_t>(statement));
        console_.run_until(address_of(".done"));
        each_byte(state, [&](emu::Address address, int /*byte*/) { return console_.peek(address); });
        console_.run_until(address_of(".ready"));
        return state;
    }

private:
    static compiler::Result build(const std::vector<TypedStatement>& statements, bool optimises, int named_temps) {
        std::string text;
        for (const TypedVariable& variable : typed_variables) text += fmt::format(" var {}\n", variable.declaration);
        // The assembly stops the optimiser from knowing the inputs.
        text += " asm\n.ready nop\nend\n i = i & 1\n";
        for (int temp = 4; temp < 4 + named_temps; ++temp) text += fmt::format(" temp{0} = b1 + {0}\n", temp);
        if (named_temps > 0) text += " j = b1\n";
        for (std::size_t k = 0; k < statements.size(); ++k) text += fmt::format(" if k = {} then gosub case{}\n", k, k);
        // A temp that the arithmetic has spoilt shows as a wrong `i`.
        for (int temp = 4; temp < 4 + named_temps; ++temp)
            text += fmt::format(" if temp{0} <> j + {0} then i = 9\n", temp);
        text += " asm\n.done jmp .ready\nend\n";
        for (std::size_t k = 0; k < statements.size(); ++k)
            text += fmt::format("case{}\n {}\n return\n", k, statements[k].text);
        compiler::Result built = compiler::compile(
            "game.bas",
            {.read_file =
                 [&](const std::string& path) { return path == "game.bas" ? std::optional(text) : std::nullopt; },
             .optimises = optimises,
             .verifies_ir = true});
        if (!built.succeeded) throw std::runtime_error(render(built.diagnostics.front()));
        return built;
    }

    emu::Address address_of(const std::string& name, int offset = 0) const {
        return static_cast<emu::Address>(addresses_.at(name) + offset);
    }

    void each_byte(TypedState& state, const std::function<int(emu::Address, int)>& exchange) const {
        state.index = exchange(address_of("i"), state.index);
        int score = 0;
        for (int byte = 0, weight = 10'000; byte < 3; ++byte, weight /= 100) {
            const int digits = state.score / weight % 100;
            const int packed = exchange(address_of("score", byte), digits / 10 * 16 + digits % 10);
            score += (packed / 16 * 10 + packed % 16) * weight;
        }
        state.score = score;
        for (std::size_t which = 0; which < typed_variables.size(); ++which) {
            const TypedVariable& variable = typed_variables[which];
            for (int element = 0; element < variable.length; ++element) {
                int& value = state.values[which][static_cast<std::size_t>(element)];
                const int low_at = element + (variable.type == Type::fixed_8_8 ? variable.length : 0);
                const int high_at = element + (variable.type == Type::word ? variable.length : 0);
                const int high =
                    has_two_bytes(variable.type) ? exchange(address_of(variable.name, high_at), value >> 8) : 0;
                value =
                    stored_as(variable.type, high * 256 + exchange(address_of(variable.name, low_at), value & 0xFF));
            }
        }
    }

    compiler::Result built_;
    emu::Console console_;
    std::map<std::string, std::int64_t> addresses_;
};

std::string describe(const TypedState& state) {
    std::string text = fmt::format("i={} score={}", state.index, state.score);
    for (std::size_t i = 0; i < typed_variables.size(); ++i)
        text += fmt::format(" {}={},{}", typed_variables[i].name, state.values[i][0], state.values[i][1]);
    return text;
}

// Gives how many inputs had a true value to compare with.
int check_statement(Bench& bench, int number, const TypedStatement& statement, Dice& dice, const std::string& build) {
    int compared = 0;
    for (int input = 0; input < 24; ++input) {
        const TypedState before = random_state(dice);
        TypedState expected = before;
        try {
            statement.run(expected);
        } catch (const OutOfRange&) {
            continue;
        }
        ++compared;
        const TypedState found = bench.run(number, before);
        if (found == expected) continue;
        ADD_FAILURE() << build << ": " << statement.text << "\nfrom " << describe(before) << "\nwant "
                      << describe(expected) << "\ngot  " << describe(found);
        break;
    }
    return compared;
}

TEST(TypedValues, AreTheirTrueValuesWithAndWithoutTheOptimiser) {
    constexpr int statement_count = 16;
    const char* setting = std::getenv("WOODGRAIN_PROOF_COUNT");
    const int count = setting != nullptr ? std::stoi(setting) : 20;
    int compared = 0;
    for (int seed = 1; seed <= count && !HasFailure(); ++seed) {
        Dice dice(static_cast<std::uint32_t>(seed));
        std::vector<TypedStatement> statements;
        std::generate_n(std::back_inserter(statements), statement_count, [&] { return TypedStatements(dice).next(); });
        for (const bool optimises : {false, true}) {
            Bench bench(statements, optimises, seed % 4);
            for (int k = 0; k < statement_count; ++k) {
                compared += check_statement(bench, k, statements[static_cast<std::size_t>(k)], dice,
                                            fmt::format("seed {}, {}", seed, optimises ? "optimised" : "-O0"));
            }
        }
    }
    if (!HasFailure()) {
        EXPECT_GT(compared, count * statement_count * 40);
    }
}

}  // namespace
}  // namespace woodgrain::proof
