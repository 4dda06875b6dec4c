// `joy[n].left` and its like, so that two players can share code.
#pragma once

#include <set>

#include "compiler/sema/feature.h"

namespace woodgrain::compiler::joysticks {

class Joysticks final : public Feature {
public:
    bool owns(const Expr& expr) const override;
    Value value(const Expr& expr, Resolver& resolver) override;
    std::optional<Value> condition(const Expr& expr, Resolver& resolver) override;
    void start_code(Context& context) override;

private:
    Value is_held(const Expr& expr, Resolver& resolver);

    std::set<std::string> indexed_rows_;
};

}  // namespace woodgrain::compiler::joysticks
