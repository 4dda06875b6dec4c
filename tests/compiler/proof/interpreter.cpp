#include "tests/compiler/proof/interpreter.h"

#include <algorithm>
#include <utility>

#include "tests/compiler/proof/evaluator.h"

namespace woodgrain::proof {
namespace {

constexpr int most_statements = 2000;
constexpr std::size_t most_frames = 5;
constexpr std::size_t most_open_calls = 3;
constexpr std::size_t most_open_calls_at_draw = 2;

// How a statement ends.
struct Flow {
    enum class Kind { onwards, test_failed, jump, leave, pop_and_jump, pop_and_leave };
    Kind kind = Kind::onwards;
    int number = 0;  // the label, or the function's result
};

class Interpreter {
public:
    explicit Interpreter(const Program& program)
        : program_(program), values_(program, [this](int section) { return call(section).number; }) {}

    std::variant<Trace, Undefined> run_program() {
        try {
            run_from(0);
        } catch (const NoMeaning&) {
            return Undefined{running_};
        }
        values_.draw();
        return std::move(values_.trace);
    }

private:
    struct OpenCall {
        int from_bank;
        bool is_function;
    };

    Flow run_from(int number) {
        for (;;) {
            const Section& section = program_.section(number);
            values_.bank = section.bank;
            if (!section.stream.empty()) values_.open_stream(section.stream);
            const Flow flow = run(section.body);
            if (flow.kind == Flow::Kind::jump) {
                number = flow.number;
            } else if (section.kind != Section::Kind::main || !program_.is_main(++number)) {
                return flow;
            }
        }
    }

    Flow call(int section) {
        require(calls_.size() < most_open_calls);
        calls_.push_back({values_.bank, program_.section(section).kind == Section::Kind::function});
        const Flow flow = run_from(section);
        values_.bank = calls_.back().from_bank;
        calls_.pop_back();
        return flow;
    }

    Flow run(const Block& block) {
        for (auto statement = block.begin(); statement != block.end(); ++statement) {
            const Statement* outer = std::exchange(running_, &*statement);
            const Flow flow = run(*statement);
            if (flow.kind == Flow::Kind::jump) {
                const auto label = std::ranges::find_if(block, [&](const Statement& other) {
                    return other.kind == Statement::Kind::label && other.labels[0] == flow.number;
                });
                if (label < statement) require(statements_run_ < most_statements);
                statement = label;
            }
            running_ = outer;
            const bool goes_on = flow.kind == Flow::Kind::onwards || flow.kind == Flow::Kind::test_failed;
            if (!goes_on && (flow.kind != Flow::Kind::jump || statement == block.end())) return flow;
            if (flow.kind == Flow::Kind::test_failed && statement + 1 == block.end()) return flow;
        }
        return {};
    }

    Flow run(const Statement& statement) {
        using Kind = Statement::Kind;
        const std::vector<Expr>& values = statement.values;
        ++statements_run_;
        switch (statement.kind) {
            case Kind::nothing:
            case Kind::label: break;
            case Kind::assign:
            case Kind::assign_in_assembly: values_.assign(values[0], values[1]); break;
            case Kind::assign_decimal: values_.assign_decimal(values[0], values[1]); break;
            case Kind::increment: values_.write(values[0].number, values_.read(values[0].number) + 1); break;
            case Kind::decrement: values_.write(values[0].number, values_.read(values[0].number) - 1); break;
            case Kind::set_score:
            case Kind::add_to_score: values_.change_score(values, statement.kind == Kind::add_to_score); break;
            case Kind::rerand: values_.step_rand(); break;
            case Kind::drawscreen:
                require(values_.trace.memories.size() < most_frames && calls_.size() <= most_open_calls_at_draw &&
                        std::ranges::none_of(calls_, &OpenCall::is_function));
                values_.draw();
                break;
            case Kind::choice: return run_choice(statement);
            case Kind::loop: return run_loop(statement);
            default: return transfer(statement);
        }
        return {};
    }

    // `else` runs when any test before it on the line fails.
    Flow run_choice(const Statement& choice) {
        const Flow flow = values_.holds(choice.values[0]) ? run(choice.body) : Flow{Flow::Kind::test_failed};
        return flow.kind == Flow::Kind::test_failed && !choice.otherwise.empty() ? run(choice.otherwise) : flow;
    }

    // Nothing if the number is past the list.
    std::optional<int> chosen_label(const Statement& jump) {
        const auto choice = static_cast<std::size_t>(jump.values.empty() ? 0 : values_.byte(jump.values[0]));
        return choice < jump.labels.size() ? std::optional(jump.labels[choice]) : std::nullopt;
    }

    Flow transfer(const Statement& statement) {
        using Kind = Statement::Kind;
        switch (statement.kind) {
            case Kind::go_to:
            case Kind::go_to_in_assembly: {
                const auto label = chosen_label(statement);
                return label ? Flow{Flow::Kind::jump, *label} : Flow{};
            }
            case Kind::gosub: {
                const auto label = chosen_label(statement);
                const Flow flow = label ? call(*label) : Flow{};
                if (flow.kind == Flow::Kind::pop_and_jump) return {Flow::Kind::jump, flow.number};
                return {flow.kind == Flow::Kind::pop_and_leave ? Flow::Kind::leave : Flow::Kind::onwards};
            }
            case Kind::pop_and_go_to:
                require(calls_.size() == 1 && ++escapes_ < 3);
                return {Flow::Kind::pop_and_jump, statement.labels[0]};
            case Kind::pop_and_return:
                require(calls_.size() >= 2 && std::ranges::none_of(calls_, &OpenCall::is_function));
                return {Flow::Kind::pop_and_leave};
            case Kind::return_this_bank: require(calls_.back().from_bank == values_.bank); return {Flow::Kind::leave};
            default: return {Flow::Kind::leave, statement.values.empty() ? 0 : values_.byte(statement.values[0])};
        }
    }

    Flow run_loop(const Statement& loop) {
        const int counter = loop.values[0].number;
        values_.write(counter, values_.byte(loop.values[1]));
        for (;;) {
            const int before = values_.read(counter);
            const Flow flow = run(loop.body);
            if (flow.kind != Flow::Kind::onwards && flow.kind != Flow::Kind::test_failed) return flow;
            if (!step_loop(loop, values_.read(counter) != before)) return {};
            require(++statements_run_ < most_statements);
        }
    }

    // Whether the body runs again.
    bool step_loop(const Statement& loop, bool body_moved_counter) {
        const int counter = loop.values[0].number;
        const int limit = values_.byte(loop.values[2]);
        const bool has_step = loop.values.size() > 3;
        const bool limit_is_number = loop.values[2].kind == Expr::Kind::number;
        const bool step_is_number = !has_step || loop.values[3].kind == Expr::Kind::number;
        const int raw_step = has_step ? values_.byte(loop.values[3]) : 1;
        const int step = raw_step < 128 ? raw_step : raw_step - 256;
        const int last = values_.read(counter);
        const int next = last + step;
        values_.write(counter, next);
        if (next >= 0 && next <= 255) return step >= 0 ? next <= limit : next >= limit;
        if (!has_step || !step_is_number || !limit_is_number) return false;
        if (step > 0 ? last > limit : last < limit) {
            require(!body_moved_counter);
            values_.forget(counter);
        } else if (!loop.is_short_form || (step != 1 && step != -1)) {
            values_.write(counter, last);
        }
        return false;
    }

    const Program& program_;
    Evaluator values_;
    std::vector<OpenCall> calls_;
    const Statement* running_ = nullptr;
    int statements_run_ = 0;
    int escapes_ = 0;
};

}  // namespace

std::variant<Trace, Undefined> interpret(const Program& program) { return Interpreter(program).run_program(); }

}  // namespace woodgrain::proof
