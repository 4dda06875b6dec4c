// Statements are drawn freely; the interpreter then points at any that has no meaning, and it is taken out.
// Variables have roles: a-p take anything, q-s count loops, t counts jumps back, u is below 8, v is below 2,
// w and x point into sdata, and y is packed decimal.
#include "tests/compiler/proof/random_program.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tests/compiler/proof/interpreter.h"
#include "tests/compiler/proof/random_habits.h"
#include "tests/compiler/proof/random_values.h"

namespace woodgrain::proof {
namespace {

using StatementKind = Statement::Kind;

Statement naming(StatementKind kind, int label) { return {.kind = kind, .labels = {label}}; }

Program random_outline(Dice& dice) {
    Program program;
    program.banks = dice.pick({1, 1, 1, 2, 2, 4, 8, 16});
    program.has_superchip = program.banks > 1 && dice.percent(40);
    program.has_rand16 = dice.percent(25);
    program.holds_up_and_fire = dice.percent(50);
    const auto bytes = [&](int count) {
        std::vector<std::uint8_t> values(static_cast<std::size_t>(count));
        std::ranges::generate(values, [&] { return static_cast<std::uint8_t>(dice.byte()); });
        return values;
    };
    for (int bank = 0; bank < program.banks; ++bank) program.tables.push_back(bytes(table_size));
    const std::vector<int> banks{1, program.banks, dice.between(1, program.banks), dice.between(1, program.banks)};
    for (const Section::Kind kind : {Section::Kind::main, Section::Kind::subroutine, Section::Kind::function}) {
        for (int count = dice.between(kind == Section::Kind::function ? 0 : 2, 3); count > 0; --count) {
            const int bank = program.sections.empty() ? 1 : dice.pick_from(banks);
            program.sections.push_back({kind, bank, bytes(dice.percent(20) ? 12 : 0)});
        }
    }
    return program;
}

class RandomStatements {
public:
    RandomStatements(Dice& dice, Program& program)
        : dice_(dice), program_(program), values_(dice, program), has_assembly_(dice.percent(50)) {}

    Block section_body(int number) {
        section_ = number;
        values_.enter_section(number);
        Block body;
        if (number == 0) add_first_values(body);
        add_lines(body, is_in(Section::Kind::main) ? dice_.between(5, 9) : dice_.between(1, 4), 0);
        if (!is_in(Section::Kind::main)) body.push_back(way_back());
        return body;
    }

private:
    bool is_in(Section::Kind kind) const { return program_.section(section_).kind == kind; }

    // Most come from a table, or an optimiser could work out the whole program.
    void add_first_values(Block& block) {
        const Expr counter = plain_variable(cell::letter('q'));
        const Statement copy = assignment({Expr::Kind::element, cell::letter('a'), "a", {counter}},
                                          {Expr::Kind::entry, 0, "table1", {counter}});
        const int last = dice_.percent(80) ? table_size - 1 : 1;
        block.push_back({StatementKind::loop, {counter, plain_number(0), plain_number(last)}, {}, {copy}});
        block.push_back(assignment(plain_variable(cell::rand), plain_number(dice_.between(1, 255))));
        add_temp_values(block);
        block.push_back(small_variable_change());
    }

    void add_temp_values(Block& block) {
        for (int i = 0; i < values_.temp_count(); ++i)
            block.push_back(assignment(plain_variable(cell::temp1 + i), values_.ordinary_variable()));
    }

    void add_lines(Block& block, int count, int nesting) {
        for (int line = 0; line < count; ++line) {
            const int roll = dice_.below(100);
            if (roll < 8 && nesting < 2) {
                block.push_back(loop(nesting));
            } else if (roll < 14 && nesting < 2) {
                add_skipped_lines(block, nesting);
            } else if (roll < 16 && nesting == 0) {
                add_repeated_lines(block);
            } else if (roll < 19) {
                add_on_goto(block);
            } else if (roll < 22 && is_in(Section::Kind::main)) {
                block.push_back({StatementKind::drawscreen});
                add_temp_values(block);
            } else if (roll < 26 && has_assembly_) {
                const Op op = dice_.pick({Op::add, Op::subtract, Op::bit_xor});
                const Expr sum{.kind = Expr::Kind::binary,
                               .parts = {values_.ordinary_variable(), values_.ordinary_variable()},
                               .op = op};
                block.push_back({StatementKind::assign_in_assembly, {values_.ordinary_variable(), sum}});
            } else if (roll < 44) {
                block.push_back(choice(true));
            } else if (roll < 62) {
                add_habit(dice_, values_, block);
            } else {
                add_simple(block);
            }
        }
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
        if (has_assembly_ && dice_.percent(25)) block.push_back(naming(StatementKind::go_to_in_assembly, label));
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
        for (int i = 0; i < 4; ++i) jump.labels.push_back(first + dice_.below(3));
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
                       {plain_variable(cell::letter('q') + (is_in(Section::Kind::main) ? nesting : 2 - nesting)),
                        dice_.percent(15) || starts_past_limit ? values_.ordinary_variable() : plain_number(start),
                        dice_.percent(20) ? in_variable() : plain_number(limit)}};
        if (dice_.percent(15)) {
            loop.values.push_back(in_variable());
        } else if (step != 1 || dice_.percent(25)) {
            loop.values.push_back(plain_number(step));
        }
        loop.is_short_form = dice_.percent(30);
        add_lines(loop.body, dice_.between(1, 3), nesting + 1);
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

    std::vector<int> later_sections(Section::Kind kind, bool only_in_this_bank = false) const {
        std::vector<int> numbers;
        for (int number = 0; number < static_cast<int>(program_.sections.size()); ++number) {
            const Section& section = program_.section(number);
            const bool is_near = section.bank == program_.section(section_).bank;
            if (number > section_ && section.kind == kind && (is_near || !only_in_this_bank)) numbers.push_back(number);
        }
        return numbers;
    }

    Statement way_back() {
        if (is_in(Section::Kind::function)) return {StatementKind::return_any, {values_.byte(1)}};
        const std::vector<int> later = later_sections(Section::Kind::subroutine);
        if (!later.empty() && dice_.percent(15)) return naming(StatementKind::go_to, dice_.pick_from(later));
        if (program_.banks == 1) return {StatementKind::return_any};
        return {
            dice_.pick({StatementKind::return_any, StatementKind::return_this_bank, StatementKind::return_other_bank})};
    }

    Statement way_out() {
        if (!labels_ahead_.empty() && dice_.percent(60))
            return naming(StatementKind::go_to, dice_.pick_from(labels_ahead_));
        if (is_in(Section::Kind::main)) return register_write();
        if (is_in(Section::Kind::function) || dice_.percent(60)) return way_back();
        if (dice_.percent(50)) return {StatementKind::pop_and_return};
        return naming(StatementKind::pop_and_go_to, 1);
    }

    Statement subroutine_call() {
        const bool chooses = dice_.percent(25);
        const std::vector<int> later = later_sections(Section::Kind::subroutine, chooses);
        if (later.empty()) return register_write();
        if (!chooses) return naming(StatementKind::gosub, dice_.pick_from(later));
        return {StatementKind::gosub, {values_.below(2, 1)}, {dice_.pick_from(later), dice_.pick_from(later)}};
    }

    // It shows a value that a later statement might overwrite before the next drawscreen.
    Statement register_write() {
        const int which = dice_.below(6);
        const Expr place{Expr::Kind::port, port::first_sound + which,
                         fmt::format("AUD{}{}", "CFV"[which / 2], which % 2)};
        return assignment(place, values_.byte(dice_.below(2)));
    }

    Statement small_variable_change() {
        const bool is_one_bit = dice_.percent(30);
        return assignment(plain_variable(cell::letter(is_one_bit ? 'v' : 'u')),
                          combined(values_.byte(0), Op::bit_and, plain_number(is_one_bit ? 1 : 7)));
    }

    Statement score_change() {
        Statement change{dice_.percent(25) ? StatementKind::set_score : StatementKind::add_to_score};
        for (int count = dice_.pick({1, 1, 1, 2, 3}); count > 0; --count) {
            Expr term = values_.packed_decimal(0);
            if (term.kind == Expr::Kind::number)
                term = plain_number(dice_.pick({1, 10, 100, 5000, 999'999, dice_.between(1, 999'999)}));
            change.values.push_back(dice_.percent(30) ? Expr{.kind = Expr::Kind::negate, .parts = {term}} : term);
        }
        return change;
    }

    Statement fixed_point_change() {
        const Expr::Kind format = dice_.pick({Expr::Kind::fixed_4_4, Expr::Kind::fixed_8_8, Expr::Kind::fixed_8_8});
        const Expr variable = values_.fixed_variable(format);
        const int roll = dice_.below(100);
        if (roll < 10) return assignment(values_.ordinary_variable(), variable);
        if (roll < 20) return assignment(variable, values_.byte(1));
        if (roll < 65) return assignment(variable, values_.fixed_value(format, dice_.below(3)));
        const Expr amount = roll < 72 ? plain_number(1) : values_.fixed_value(format, 0);
        return assignment(variable, combined(variable, dice_.pick({Op::add, Op::subtract}), amount));
    }

    Statement change_in_place() {
        const Expr place = values_.console_place();
        const Expr amount = dice_.percent(50) ? plain_number(dice_.between(1, 2)) : values_.byte(dice_.below(2));
        return assignment(place, combined(place, values_.arithmetic_operator(), amount));
    }

    Statement simple() {
        using enum Statement::Kind;
        const int roll = dice_.below(100);
        if (roll < 26) return {assign, {values_.place(), values_.byte(dice_.pick({0, 1, 1, 2, 2, 3}))}};
        if (roll < 33) return {assign, {values_.place(), values_.number()}};
        if (roll < 43) return change_in_place();
        if (roll < 52) return register_write();
        if (roll < 54) return assignment(values_.place(), {Expr::Kind::port, port::joysticks, "SWCHA"});
        if (roll < 58) return {assign, {values_.bit_place(), plain_number(dice_.below(2))}};
        if (roll < 62) return {assign, {values_.bit_place(), values_.condition(0)}};
        if (roll < 64) return {dice_.pick({increment, decrement}), {values_.ordinary_variable()}};
        if (roll < 68) {
            return {assign_decimal,
                    {roll < 66 ? plain_variable(cell::letter('y')) : values_.place(), values_.packed_decimal(2)}};
        }
        if (roll < 72) return score_change();
        if (roll < 81) return fixed_point_change();
        if (roll < 84) return small_variable_change();
        if (roll < 86) return assignment(values_.place(), {Expr::Kind::new_rand, 0, "rand"});
        if (roll < 87) return {rerand};
        if (roll < 88 && is_in(Section::Kind::subroutine)) return {drawscreen};
        return subroutine_call();
    }

    // Some come again, as they do in games, which gives the optimiser sequences to share.
    void add_simple(Block& block) {
        if (std::exchange(recent_section_, section_) != section_ || dice_.percent(85)) {
            recent_.clear();
            for (int count = dice_.pick({1, 1, 1, 2}); count > 0; --count) recent_.push_back(simple());
        }
        block.insert(block.end(), recent_.begin(), recent_.end());
    }

    Dice& dice_;
    const Program& program_;
    RandomValues values_;
    bool has_assembly_;  // without any, the compiler assumes more
    int section_ = 0;
    int next_label_ = first_local_label;
    std::vector<int> labels_ahead_;
    Block recent_;
    int recent_section_ = -1;
};

void collect_removable(Block& block, std::vector<Statement*>& found) {
    for (Statement& statement : block) {
        if (statement.kind == StatementKind::nothing || statement.kind == StatementKind::label) continue;
        found.push_back(&statement);
        collect_removable(statement.body, found);
        collect_removable(statement.otherwise, found);
    }
}

}  // namespace

std::vector<Statement*> removable_statements(Program& program) {
    std::vector<Statement*> found;
    for (Section& section : program.sections) collect_removable(section.body, found);
    return found;
}

Program random_program(std::uint32_t seed) {
    Dice dice(seed);
    Program program = random_outline(dice);
    RandomStatements statements(dice, program);
    int number = 0;
    for (Section& section : program.sections) section.body = statements.section_body(number++);

    const std::vector<Statement*> removable = removable_statements(program);
    for (;;) {
        const auto outcome = interpret(program);
        const auto* fault = std::get_if<Undefined>(&outcome);
        if (fault == nullptr) return program;
        (*std::ranges::find(removable, fault->statement))->kind = StatementKind::nothing;
    }
}

}  // namespace woodgrain::proof
