#include "compiler/features/text/inputs.h"

#include "compiler/sema/bind_statements.h"
#include "compiler/sema/held_values.h"
#include "compiler/sema/shown_colour.h"

namespace woodgrain::compiler::text {
namespace {

// A variable of the input's type, so that the rules of assignment hold.
Expr variable_at(int place, Input::Kind kind, Span where, Analysis& analysis) {
    Symbol& variable = analysis.symbols[analysis.symbols.add_unlisted(SymbolKind::variable, {"wg_text_value", {}})];
    variable.is_var = true;
    variable.operand = analysis.memory.operand(place);
    if (kind == Input::Kind::signed_byte) variable.type = ast::Type::signed_byte;
    if (kind == Input::Kind::word) {
        variable.type = ast::Type::word;
        variable.high = variable.operand.plus(1);
    }
    return name_expr(variable, where);
}

}  // namespace

bound::Statements store_inputs(const std::vector<Input>& inputs, std::span<const Expr* const> values,
                               const InputPlaces& places, Resolver& resolver) {
    Analysis& analysis = resolver.analysis();
    bound::Statements steps;
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        const Input& input = inputs[index];
        const Expr& value = *values[index];
        if (input.kind != Input::Kind::score) {
            add_assignment(variable_at(places[index], input.kind, value.span, analysis), value, resolver, steps);
            if (input.kind != Input::Kind::colour || !analysis.target.converts_colours()) continue;
            const Value colour = Value::load(analysis.memory.operand(places[index]));
            steps.push_back({{}, bound::Assign{colour, shown_colour(analysis.target, colour)}});
            continue;
        }
        for (int byte = 0; byte < input.bytes(); ++byte) {
            steps.push_back({{},
                             bound::Assign{Value::load(analysis.memory.operand(places[index] + byte)),
                                           Value::load(analysis.symbols[value.symbol].operand.plus(byte))}});
        }
    }
    return steps;
}

}  // namespace woodgrain::compiler::text
