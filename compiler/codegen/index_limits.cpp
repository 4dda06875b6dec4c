#include "compiler/codegen/index_limits.h"

#include <fmt/core.h>

#include "compiler/sema/scopes.h"

namespace woodgrain::compiler {

void limit_indexes(Context& context) {
    ir::Program& program = context.out.program();
    for (const Symbol& symbol : context.checked.symbols.all()) {
        // With `noinlinedata`, programs read on from one table into the next on purpose.
        const bool runs_on = symbol.kind == SymbolKind::table && context.target.data_is_out_of_line;
        // A bit array's index is not the one that the code uses.
        if (symbol.length == 0 || runs_on || symbol.type == ast::Type::bit || symbol.operand.name().empty()) continue;
        std::vector<std::string> names{std::string(symbol.operand.name())};
        // The second bytes of a two-byte array follow the first ones.
        if (symbol.is_var && (symbol.type == ast::Type::word || symbol.type == ast::Type::fixed_8_8)) {
            names.emplace_back((symbol.type == ast::Type::word ? symbol.high : symbol.fraction).name());
            program.equates.push_back({names.back(), symbol.operand.plus(symbol.length)});
        }
        if (context.messages.is_silenced(Warning::index_past_table)) continue;
        for (const std::string& name : names) {
            program.checks.indexes.emplace(
                name, ir::Limit{.most = symbol.length - 1,
                                .message = fmt::format("`{}` has no entry {{}}", public_name(symbol)),
                                .hint = fmt::format("its entries are 0 to {}", symbol.length - 1)});
        }
    }
}

ir::Limit limit_of_bit_index(const Symbol& array) {
    return {.subject = ir::Limit::Subject::a,
            .most = array.length - 1,
            .message = fmt::format("`{}` has no entry {{}}", public_name(array)),
            .hint = fmt::format("its entries are 0 to {}", array.length - 1)};
}

}  // namespace woodgrain::compiler
