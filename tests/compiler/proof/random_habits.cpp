#include "tests/compiler/proof/random_habits.h"

#include <utility>

namespace woodgrain::proof {
namespace {

class Habits {
public:
    Habits(Dice& dice, RandomValues& values, Block& block)
        : dice_(dice),
          values_(values),
          block_(block),
          subject_(values.steady_place()),
          pivot_(dice.byte()),
          bit_(dice.pick({0, 0, 1, 6, 7})) {}

    void add() {
        const auto habit = dice_.pick(
            {&Habits::clamp, &Habits::wrap, &Habits::latch, &Habits::choose, &Habits::look_up, &Habits::sum_up});
        (this->*habit)();
    }

private:
    Expr near_pivot() { return plain_number((pivot_ + dice_.pick({0, 0, 0, 1, 0xFF, 2})) & 0xFF); }
    Expr subject_bit() {
        return {.kind = Expr::Kind::bit, .parts = {subject_, plain_number(dice_.percent(80) ? bit_ : dice_.below(8))}};
    }

    Expr subject_test() {
        if (dice_.percent(40)) {
            const Op op = values_.comparison_operator();
            return combined(subject_, op, near_pivot());
        }
        Expr test =
            dice_.percent(75) ? subject_bit() : combined(subject_, Op::bit_and, plain_number(dice_.pick({1, 3, 0xC0})));
        return dice_.percent(50) ? Expr{.kind = Expr::Kind::inverse, .parts = {std::move(test)}} : test;
    }

    void add_if(Expr condition, Block body, Block otherwise = {}) {
        block_.push_back({Statement::Kind::choice, {std::move(condition)}, {}, std::move(body), std::move(otherwise)});
    }

    void add_step(int most) {
        const Op op = dice_.pick({Op::add, Op::subtract});
        block_.push_back(assignment(subject_, combined(subject_, op, plain_number(dice_.between(1, most)))));
    }

    void clamp() {
        if (dice_.percent(40)) add_step(3);
        const Expr limit = dice_.percent(30) ? values_.ordinary_variable() : plain_number(pivot_);
        const Op op = values_.comparison_operator();
        add_if(combined(subject_, op, limit), {assignment(subject_, dice_.percent(70) ? limit : near_pivot())});
    }

    void wrap() {
        add_step(1);
        Block body{assignment(subject_, plain_number(0))};
        if (dice_.percent(30)) body.push_back(assignment(values_.ordinary_variable(), near_pivot()));
        const Op op = dice_.pick({Op::equal, Op::greater, Op::at_least, Op::unequal});
        add_if(combined(subject_, op, near_pivot()), std::move(body));
    }

    void latch() {
        Block body{{Statement::Kind::assign, {subject_bit(), plain_number(dice_.below(2))}}};
        if (dice_.percent(25))
            block_.push_back({Statement::Kind::assign, {subject_bit(), plain_number(dice_.below(2))}});
        add_if(subject_test(), std::move(body));
    }

    void choose() {
        const Expr other = values_.ordinary_variable();
        if (dice_.percent(30)) {
            const Expr bit{.kind = Expr::Kind::bit, .parts = {other, plain_number(bit_)}};
            const int first = dice_.below(2);
            return add_if(subject_test(), {assignment(bit, plain_number(first))},
                          {assignment(bit, plain_number(1 - first))});
        }
        Block body{assignment(other, values_.number())};
        Block otherwise{assignment(other, values_.number())};
        if (dice_.percent(30)) block_.push_back(std::exchange(otherwise, {}).front());
        add_if(subject_test(), std::move(body), std::move(otherwise));
    }

    void look_up() {
        std::vector<Expr> places;
        for (int count = dice_.between(1, 3); count > 0; --count) places.push_back(values_.ordinary_variable());
        for (int i = dice_.between(2, 3); i > 0; --i) {
            Block body;
            for (const Expr& place : places) body.push_back(assignment(place, values_.number()));
            add_if(combined(subject_, Op::equal, plain_number((pivot_ + i) & 0xFF)), std::move(body));
        }
    }

    void sum_up() {
        const Expr other = values_.byte(1);
        Expr sum = subject_;
        for (int count = dice_.between(2, 4); count > 0; --count) {
            Expr term = dice_.pick({subject_, other, plain_number(pivot_)});
            if (dice_.percent(40)) term = combined(std::move(term), Op::multiply, values_.number());
            sum = combined(std::move(sum), dice_.pick({Op::add, Op::subtract}), std::move(term));
        }
        block_.push_back(assignment(values_.ordinary_variable(), std::move(sum)));
    }

    Dice& dice_;
    RandomValues& values_;
    Block& block_;
    Expr subject_;
    int pivot_;
    int bit_;
};

}  // namespace

void add_habit(Dice& dice, RandomValues& values, Block& block) {
    Habits habits(dice, values, block);
    for (int count = dice.between(1, 3); count > 0; --count) habits.add();
}

}  // namespace woodgrain::proof
