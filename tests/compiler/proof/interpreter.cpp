#include "tests/compiler/proof/interpreter.h"

#include <algorithm>
#include <utility>

#include "tests/compiler/proof/evaluator.h"

namespace woodgrain::proof {
namespace {

constexpr int most_statements = 2000;
constexpr std::size_t most_frames = 5;

// How a statement ends.
struct Flow {
    enum class Kind { onwards, test_failed, jump, leave, pop_and_jump, pop_and_leave, exit_loop };
    Kind kind = Kind::onwards;
    int number = 0;                                   // the label, or the function's result
    Statement::Kind loop = Statement::Kind::nothing;  // that `exit` leaves

    bool goes_on() const { return kind == Kind::onwards || kind == Kind::test_failed; }
    // What is left of it once it has stopped a loop of that kind.
    Flow past(Statement::Kind stopped) const { return kind == Kind::exit_loop && loop == stopped ? Flow{} : *this; }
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
    Flow run_from(int number) {
        for (;;) {
            const Section& section = program_.section(number);
            section_ = &section;
            if (!section.stream.empty()) values_.open_stream(number);
            const Flow flow = run(section.body);
            if (flow.kind == Flow::Kind::jump) {
                number = flow.number;
            } else if (section.kind != Section::Kind::main || !program_.is_main(++number)) {
                return flow;
            }
        }
    }

    Flow call(int section) {
        callers_.push_back(section_);
        const Flow flow = run_from(section);
        section_ = callers_.back();
        callers_.pop_back();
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
            if (!flow.goes_on() && (flow.kind != Flow::Kind::jump || statement == block.end())) return flow;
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
            case Kind::flip_block:
            case Kind::label: break;
            case Kind::assign:
            case Kind::assign_in_assembly: values_.assign(values[0], values[1]); break;
            case Kind::assign_decimal: values_.assign_decimal(values[0], values[1]); break;
            case Kind::increment: values_.step(values[0], 1); break;
            case Kind::decrement: values_.step(values[0], -1); break;
            case Kind::set_score:
            case Kind::add_to_score: change_score(statement); break;
            case Kind::multiply_score:
                values_.set_score(std::int64_t{values_.score()} * values_.byte(values[0]));
                break;
            case Kind::call: values_.call(values[0]); break;
            case Kind::rerand: values_.step_rand(); break;
            case Kind::drawscreen:
                require(values_.trace.snapshots.size() < most_frames);
                values_.draw();
                break;
            case Kind::choice: return run_choice(statement);
            case Kind::loop: return values[0].type == Type::byte ? run_loop(statement) : run_typed_loop(statement);
            case Kind::block_if: return run_lines(values_.holds(values[0]) ? statement.body : statement.otherwise);
            case Kind::while_loop:
            case Kind::do_loop: return repeat(statement);
            case Kind::select: return run_select(statement);
            case Kind::exit_for: return {Flow::Kind::exit_loop, 0, Kind::loop};
            case Kind::exit_while: return {Flow::Kind::exit_loop, 0, Kind::while_loop};
            case Kind::exit_do: return {Flow::Kind::exit_loop, 0, Kind::do_loop};
            default: return transfer(statement);
        }
        return {};
    }

    void change_score(const Statement& change) {
        std::int64_t total = change.kind == Statement::Kind::add_to_score ? values_.score() : 0;
        for (const Expr& term : change.values) total += values_.points(term);
        values_.set_score(total);
    }

    // A test that fails on a block's last line means nothing to what is round the block.
    Flow run_lines(const Block& block) {
        const Flow flow = run(block);
        return flow.goes_on() ? Flow{} : flow;
    }

    Flow repeat(const Statement& loop) {
        for (bool is_first = true;; is_first = false) {
            const bool has_test = !loop.values.empty() && !(is_first && loop.tests_last);
            if (has_test && values_.holds(loop.values[0]) == loop.is_until) return {};
            const Flow flow = run(loop.body);
            if (!flow.goes_on()) return flow.past(loop.kind);
            require(++statements_run_ < most_statements);
        }
    }

    // The subject is worked out once.
    Flow run_select(const Statement& select) {
        const Expr& subject = select.values[0];
        const int value = subject.type == Type::byte ? values_.byte(subject) : values_.amount(subject, 1).settled();
        const auto is = [&](Op op, const Expr& other) {
            return values_.compares(op, {Expr::Kind::number, value},
                                    {Expr::Kind::number, values_.amount(other, 1).settled()});
        };
        const auto matches = [&](const Expr& test) {
            return test.op == Op::both ? is(Op::at_least, test.parts[0]) && is(Op::at_most, test.parts[1])
                                       : is(test.op, test.parts[0]);
        };
        for (const Statement& one_case : select.body) {
            if (one_case.values.empty() || std::ranges::any_of(one_case.values, matches))
                return run_lines(one_case.body);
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
                require(callers_.size() == 1 && ++escapes_ < 3);
                return {Flow::Kind::pop_and_jump, statement.labels[0]};
            case Kind::pop_and_return: require(callers_.size() >= 2); return {Flow::Kind::pop_and_leave};
            case Kind::return_this_bank: require(callers_.back()->bank == section_->bank); return {Flow::Kind::leave};
            default:
                return {Flow::Kind::leave,
                        statement.values.empty() ? 0 : values_.converted(statement.values[0], section_->result)};
        }
    }

    Flow run_loop(const Statement& loop) {
        const Expr& counter = loop.values[0];
        values_.assign(counter, loop.values[1]);
        for (;;) {
            const int before = values_.byte(counter);
            const Flow flow = run(loop.body);
            if (!flow.goes_on()) return flow.past(loop.kind);
            if (!step_loop(loop, values_.byte(counter) != before)) return {};
            require(++statements_run_ < most_statements);
        }
    }

    // It ends one step past its last value, even where that wraps round.
    Flow run_typed_loop(const Statement& loop) {
        const Expr& counter = loop.values[0];
        const auto value_of = [&](const Expr& expr) { return values_.amount(expr, unit_of(counter.type)).settled(); };
        values_.assign(counter, loop.values[1]);
        for (;;) {
            const int before = value_of(counter);
            const Flow flow = run(loop.body);
            if (!flow.goes_on()) return flow.past(loop.kind);
            require(value_of(counter) == before && ++statements_run_ < most_statements);
            const int step = loop.values.size() > 3 ? value_of(loop.values[3]) : unit_of(counter.type);
            const int next = before + step;
            values_.store(counter, next);
            const int limit = value_of(loop.values[2]);
            if (stored_as(counter.type, next) != next || (step >= 0 ? next > limit : next < limit)) return {};
        }
    }

    // Whether the body runs again.
    bool step_loop(const Statement& loop, bool body_moved_counter) {
        const Expr& counter = loop.values[0];
        const int limit = values_.byte(loop.values[2]);
        const bool has_step = loop.values.size() > 3;
        const bool limit_is_number = loop.values[2].kind == Expr::Kind::number;
        const bool step_is_number = !has_step || loop.values[3].kind == Expr::Kind::number;
        const int raw_step = has_step ? values_.byte(loop.values[3]) : 1;
        const int step = raw_step < 128 ? raw_step : raw_step - 256;
        const int last = values_.byte(counter);
        const int next = last + step;
        values_.store(counter, next);
        if (next >= 0 && next <= 255) return step >= 0 ? next <= limit : next >= limit;
        if (!has_step || !step_is_number || !limit_is_number) return false;
        if (step > 0 ? last > limit : last < limit) {
            require(!body_moved_counter && counter.kind == Expr::Kind::variable);
            values_.forget(counter.number);
        } else if (!loop.is_short_form || (step != 1 && step != -1)) {
            values_.store(counter, last);
        }
        return false;
    }

    const Program& program_;
    Evaluator values_;
    const Section* section_ = nullptr;
    std::vector<const Section*> callers_;
    const Statement* running_ = nullptr;
    int statements_run_ = 0;
    int escapes_ = 0;
};

}  // namespace

std::variant<Trace, Undefined> interpret(const Program& program) { return Interpreter(program).run_program(); }

}  // namespace woodgrain::proof
