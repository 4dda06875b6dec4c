#include "tests/compiler/proof/random_lines.h"

#include <algorithm>
#include <utility>

#include "tests/compiler/proof/random_habits.h"
#include "tests/compiler/proof/random_statements.h"

namespace woodgrain::proof {
namespace {

using StatementKind = Statement::Kind;

Statement naming(StatementKind kind, int label) { return {.kind = kind, .labels = {label}}; }

class RandomLines {
public:
    RandomLines(Dice& dice, const Program& program, RandomValues& values, int section, bool has_assembly)
        : dice_(dice),
          program_(program),
          values_(values),
          statements_(dice, program, values, section),
          has_assembly_(has_assembly),
          section_(section),
          next_label_(first_local_label * (section + 1)) {}

    Block section_body() {
        Block body;
        if (section_ == 0) add_first_values(body);
        const bool is_main = is_in(Section::Kind::main);
        add_lines(body, is_main ? dice_.between(4, 7) : dice_.between(1, program_.has_deep_calls ? 2 : 3), 0);
        const int next = section_ + 1;
        if (program_.has_deep_calls && next < program_.section_count() && !program_.is_main(next))
            body.push_back(statements_.call_of(next));
        // No drawscreen shows a local.
        if (const auto local = program_.section(section_).is_routine() ? values_.var({}, -1) : std::nullopt)
            statements_.add_showing(body, *local);
        if (!is_main && dice_.percent(85)) body.push_back(way_back());
        return body;
    }

private:
    bool is_in(Section::Kind kind) const { return program_.section(section_).kind == kind; }

    Expr counter_at(int nesting) const {
        return plain_variable(cell::letter('q') + (is_in(Section::Kind::main) ? nesting : 2 - nesting));
    }

    // Most come from a table, or an optimiser could work out the whole program.
    void add_first_values(Block& block) {
        const Expr counter = counter_at(0);
        if (program_.indexes_letters) {
            const Statement copy =
                assignment({Expr::Kind::element, cell::letter('a'), "a", {counter}}, values_.table_entry(counter));
            const int last = dice_.percent(80) ? table_size - 1 : 1;
            block.push_back({StatementKind::loop, {counter, plain_number(0), plain_number(last)}, {}, {copy}});
        }
        block.push_back(
            assignment(counter, combined({Expr::Kind::port, port::joysticks, "SWCHA"}, Op::divide, plain_number(16))));
        for (char name = 'a'; name <= 'f' && !program_.indexes_letters; ++name)
            block.push_back(statements_.from_table(plain_variable(cell::letter(name)), counter));
        block.push_back(assignment(plain_variable(cell::rand), plain_number(dice_.between(1, 255))));
        add_temp_values(block);
        add_var_values(block, counter);
        block.push_back(statements_.small_variable_change());
    }

    void add_temp_values(Block& block) {
        for (int i = 0; i < values_.temp_count(); ++i)
            block.push_back(assignment(plain_variable(cell::temp1 + i), values_.ordinary_variable()));
    }

    void add_var_values(Block& block, const Expr& index) {
        for (int count = 3; count > 0; --count) {
            if (const auto place = values_.var({}, -1)) block.push_back(statements_.from_table(*place, index));
        }
    }

    void add_lines(Block& block, int count, int nesting) {
        for (int line = 0; line < count; ++line) {
            const int roll = dice_.below(100);
            if (roll < 30 && nesting < 2) {
                add_nest(block, nesting);
            } else if (roll < 33) {
                add_on_goto(block);
            } else if (roll < 37 && is_in(Section::Kind::main)) {
                block.push_back({StatementKind::drawscreen});
                if (dice_.percent(50)) add_temp_values(block);
            } else if (roll < 40 && has_assembly_) {
                const Op op = dice_.pick({Op::add, Op::subtract, Op::bit_xor});
                const Expr sum{.kind = Expr::Kind::binary,
                               .parts = {values_.ordinary_variable(), values_.ordinary_variable()},
                               .op = op};
                block.push_back({StatementKind::assign_in_assembly, {values_.ordinary_variable(), sum}});
            } else if (roll < 54) {
                block.push_back(choice(true));
            } else if (roll < 66) {
                add_habit(dice_, values_, block);
            } else {
                add_simple(block);
            }
        }
    }

    void add_nest(Block& block, int nesting) {
        const int roll = dice_.below(100);
        if (roll < 24) return block.push_back(loop(nesting));
        if (roll < 38) return add_skipped_lines(block, nesting);
        if (roll < 43 && nesting == 0) return add_repeated_lines(block);
        if (roll < 57) return block.push_back(block_if(nesting));
        if (roll < 71) return add_tested_loop(block, nesting);
        block.push_back(roll < 85 || !values_.has_vars() ? select(nesting) : sweep(nesting));
    }

    // One statement on many inputs.
    Statement sweep(int nesting) {
        Statement loop{StatementKind::loop, {counter_at(nesting), plain_number(0), plain_number(7)}};
        add_var_values(loop.body, loop.values[0]);
        const Expr place = values_.var({}, -1).value_or(Expr());
        loop.body.push_back(statements_.var_change(place));
        statements_.add_showing(loop.body, place);
        loop.body.push_back(statements_.register_write({.kind = Expr::Kind::inverse, .parts = {values_.condition(0)}}));
        return loop;
    }

    Statement block_if(int nesting) {
        Statement made{.kind = StatementKind::block_if,
                       .values = {values_.condition(dice_.below(3))},
                       .is_short_form = dice_.percent(70)};
        add_lines(made.body, dice_.between(1, 2), nesting + 1);
        if (dice_.percent(30)) {
            made.otherwise.push_back(block_if(nesting));
        } else {
            add_lines(made.otherwise, dice_.below(2), nesting + 1);
        }
        return made;
    }

    void add_loop_body(Statement& loop, StatementKind exit, int nesting) {
        exits_.push_back(exit);
        add_lines(loop.body, dice_.between(1, 3), nesting + 1);
        exits_.pop_back();
    }

    // A count-down is part of its test, or of its way out.
    void add_tested_loop(Block& block, int nesting) {
        const Expr counter = counter_at(nesting);
        block.push_back(assignment(counter, plain_number(dice_.between(1, 4))));
        const bool is_do = dice_.percent(60);
        Statement loop{.kind = is_do ? StatementKind::do_loop : StatementKind::while_loop,
                       .body = {{StatementKind::decrement, {counter}}},
                       .tests_last = is_do && dice_.percent(50),
                       .is_until = is_do && dice_.percent(50)};
        Expr test = combined(counter, loop.is_until ? Op::equal : Op::greater, plain_number(0));
        if (dice_.percent(50))
            test = combined(std::move(test), loop.is_until ? Op::either : Op::both, values_.joinable_condition(0));
        add_loop_body(loop, is_do ? StatementKind::exit_do : StatementKind::exit_while, nesting);
        if (loop.is_until && dice_.percent(40)) {
            loop.body.push_back({StatementKind::choice, {test}, {}, {{StatementKind::exit_do}}});
        } else {
            loop.values = {test};
        }
        block.push_back(std::move(loop));
    }

    Statement select(int nesting) {
        const auto typed = dice_.percent(25) ? values_.var({Type::signed_byte, Type::word}, 0) : std::nullopt;
        const bool is_small = !typed && dice_.percent(70);
        Statement made{.kind = StatementKind::select,
                       .values = {typed      ? *typed
                                  : is_small ? values_.below(8, 1)
                                             : combined(values_.steady_place(), Op::add, values_.byte(1))},
                       .is_short_form = dice_.percent(70)};
        const auto number = [&] {
            return is_small ? plain_number(dice_.below(8)) : literal_for(dice_, made.values[0].type);
        };
        for (int cases = dice_.between(1, 5); cases > 0; --cases) {
            Statement one_case{StatementKind::one_case};
            const bool is_else = cases == 1 && !made.body.empty() && dice_.percent(50);
            for (int count = is_else ? 0 : dice_.pick({1, 1, 2, 3}); count > 0; --count) {
                Expr test{.kind = Expr::Kind::binary,
                          .parts = {dice_.percent(8) ? plain_variable(cell::letter('u')) : number()},
                          .op = dice_.percent(is_small ? 90 : 50) ? Op::equal : values_.comparison_operator()};
                if (dice_.percent(20))
                    test = {.kind = Expr::Kind::binary, .parts = {number(), number()}, .op = Op::both};
                std::ranges::sort(test.parts, {}, &Expr::number);
                one_case.values.push_back(std::move(test));
            }
            dice_.percent(25) ? add_lines(one_case.body, dice_.below(2), nesting + 1) : add_simple(one_case.body);
            made.body.push_back(std::move(one_case));
        }
        return made;
    }

    // A fixed-point loop counts in quarters, which are exact in decimal.
    std::vector<Expr> typed_range(const Expr& counter) {
        const Type type = counter.type;
        const int least = type == Type::signed_byte ? -128 : type == Type::fixed_4_4 ? -32 : 0;
        const int most = type == Type::word ? 0xFFFF : type == Type::fixed_8_8 ? 1023 : -least - 1;
        const int size = dice_.pick({1, 1, 2, 3, type == Type::word ? 256 : 4, dice_.between(1, most / 4)});
        const int step = dice_.percent(40) ? -size : size;
        const int limit = dice_.pick({least, most, 0, std::min(most, 256), dice_.between(least, most)});
        const int start = std::clamp(limit - step * dice_.between(1, 4) - dice_.below(2), least, most);
        const auto written = [&](int number) {
            return unit_of(type) == 1 ? plain_number(number) : plain_fraction(25 * number);
        };
        const bool starts_past_limit = step > 0 ? start > limit : start < limit;
        std::vector<Expr> values{counter, written(starts_past_limit ? limit : start), written(limit)};
        if (dice_.percent(20)) values[dice_.percent(50) ? 1 : 2] = values_.var({type}, -1).value_or(counter);
        if (step != 1 || unit_of(type) != 1) values.push_back(written(step));
        return values;
    }

    Statement jump_if(Expr condition, int label) {
        return {.kind = StatementKind::choice,
                .values = {std::move(condition)},
                .body = {naming(StatementKind::go_to, label)},
                .is_short_form = dice_.percent(50)};
    }

    void add_skipped_lines(Block& block, int nesting) {
        const int label = next_label_++;
        block.push_back(jump_if(values_.condition(1), label));
        labels_ahead_.push_back(label);
        add_lines(block, dice_.between(1, 3), nesting + 1);
        labels_ahead_.pop_back();
        if (has_assembly_ && !program_.section(section_).is_routine() && dice_.percent(25))
            block.push_back(naming(StatementKind::go_to_in_assembly, label));
        block.push_back(naming(StatementKind::label, label));
    }

    void add_repeated_lines(Block& block) {
        const int label = next_label_++;
        const Expr counter = plain_variable(cell::letter('t'));
        block.push_back(assignment(counter, plain_number(dice_.between(1, 4))));
        block.push_back(naming(StatementKind::label, label));
        add_lines(block, dice_.between(1, 3), 1);
        block.push_back(assignment(counter, combined(counter, Op::subtract, plain_number(1))));
        block.push_back(jump_if(counter, label));
    }

    void add_on_goto(Block& block) {
        const int first = std::exchange(next_label_, next_label_ + 3);
        Statement jump{StatementKind::go_to, {values_.below(4, 1)}};
        for (int count = dice_.between(2, 4); count > 0; --count) jump.labels.push_back(first + dice_.below(3));
        block.push_back(std::move(jump));
        for (int i = 0; i < 2; ++i) {
            block.push_back(naming(StatementKind::label, first + i));
            add_simple(block);
            if (dice_.percent(60)) block.push_back(naming(StatementKind::go_to, first + 2));
        }
        block.push_back(naming(StatementKind::label, first + 2));
    }

    Statement loop(int nesting) {
        const int step = dice_.pick({1, 1, 1, -1, -1, 2, -2, dice_.between(3, 127), -dice_.between(3, 128)});
        const int limit =
            dice_.percent(50) ? dice_.pick({0, 1, 127, 128, 254, 255, step > 0 ? 255 : 0}) : dice_.below(256);
        const int start = std::clamp(limit - step * dice_.between(-1, 5) - dice_.below(2), 0, 255);
        const auto in_variable = [&] {
            Expr variable = values_.ordinary_variable();
            return dice_.percent(30) ? combined(std::move(variable), Op::add, plain_number(1)) : variable;
        };
        const bool starts_past_limit = step > 0 ? start > limit : start < limit;  // an error, if it is written so
        Statement loop{StatementKind::loop,
                       {counter_at(nesting),
                        dice_.percent(15) || starts_past_limit ? values_.ordinary_variable() : plain_number(start),
                        dice_.percent(20) ? in_variable() : plain_number(limit)}};
        if (dice_.percent(15)) {
            loop.values.push_back(in_variable());
        } else if (step != 1 || dice_.percent(25)) {
            loop.values.push_back(plain_number(step));
        }
        loop.is_short_form = dice_.percent(30);
        const auto counter =
            dice_.percent(35)
                ? values_.var({Type::byte, Type::signed_byte, Type::word, Type::fixed_4_4, Type::fixed_8_8}, -1)
                : std::nullopt;
        // Loops within loops keep their letters, since two may not share a counter.
        if (counter && counter->parts.empty() && exits_.empty()) loop.values[0] = *counter;
        if (loop.values[0].type != Type::byte) loop.values = typed_range(loop.values[0]);
        add_loop_body(loop, StatementKind::exit_for, nesting);
        return loop;
    }

    Statement choice(bool may_have_else) {
        Statement made{.kind = StatementKind::choice, .values = {values_.condition(dice_.pick({0, 1, 1, 2, 3}))}};
        const auto add_branch = [&](Block& branch, bool is_else) {
            if (dice_.percent(85)) add_simple(branch);
            if (dice_.percent(15)) {
                branch.push_back(choice(is_else));
            } else if (branch.empty() || dice_.percent(15)) {
                branch.push_back(way_out());
            }
        };
        add_branch(made.body, false);
        if (may_have_else && dice_.percent(40)) add_branch(made.otherwise, true);
        // Branches that end alike can share their tail.
        if (!made.otherwise.empty() && made.body.back().kind == StatementKind::assign &&
            made.otherwise.back().kind == StatementKind::assign && dice_.percent(30))
            made.otherwise.push_back(made.body.back());
        return made;
    }

    Statement way_back() {
        const Section& section = program_.section(section_);
        if (is_in(Section::Kind::sub)) return {.kind = StatementKind::return_any, .is_short_form = dice_.percent(50)};
        if (is_in(Section::Kind::function)) return {StatementKind::return_any, {values_.byte(1)}};
        if (is_in(Section::Kind::typed_function))
            return {StatementKind::return_any, {values_.value_for(section.result, 1)}};
        const std::vector<int> later = statements_.later_sections(Section::Kind::subroutine);
        if (!later.empty() && dice_.percent(15)) return naming(StatementKind::go_to, dice_.pick_from(later));
        if (program_.banks == 1) return {StatementKind::return_any};
        return {
            dice_.pick({StatementKind::return_any, StatementKind::return_this_bank, StatementKind::return_other_bank})};
    }

    // `pop` can't leave a routine, and needs its return address to stay on the stack.
    bool may_pop() const {
        return !program_.has_deep_calls && is_in(Section::Kind::subroutine) &&
               std::none_of(program_.sections.begin(), program_.sections.begin() + section_,
                            [](const Section& caller) { return caller.is_routine(); });
    }

    Statement way_out() {
        if (!exits_.empty() && dice_.percent(50)) return {dice_.pick_from(exits_)};
        if (!labels_ahead_.empty() && dice_.percent(60))
            return naming(StatementKind::go_to, dice_.pick_from(labels_ahead_));
        if (is_in(Section::Kind::main)) return statements_.register_write(values_.byte(1));
        if (!may_pop() || dice_.percent(60)) return way_back();
        if (dice_.percent(50)) return {StatementKind::pop_and_return};
        return naming(StatementKind::pop_and_go_to, 1);
    }

    // Some come again, as they do in games, which gives the optimiser sequences to share.
    void add_simple(Block& block) {
        if (recent_.empty() || dice_.percent(85)) {
            recent_.clear();
            for (int count = dice_.pick({1, 1, 1, 2}); count > 0; --count) recent_.push_back(statements_.any());
        }
        block.insert(block.end(), recent_.begin(), recent_.end());
    }

    Dice& dice_;
    const Program& program_;
    RandomValues& values_;
    RandomStatements statements_;
    bool has_assembly_;
    int section_;
    int next_label_;
    std::vector<int> labels_ahead_;
    std::vector<StatementKind> exits_;  // of the loops that are open
    Block recent_;
};

}  // namespace

Block random_lines(Dice& dice, const Program& program, RandomValues& values, int section, bool has_assembly) {
    values.enter_section(section);
    return RandomLines(dice, program, values, section, has_assembly).section_body();
}

}  // namespace woodgrain::proof
