#include "compiler/codegen/index_limits.h"

#include <fmt/core.h>

#include "compiler/sema/scopes.h"

namespace woodgrain::compiler {

void limit_indexes(Context& context) {
    if (context.messages.is_silenced(Warning::index_past_table)) return;
    for (const Symbol& symbol : context.checked.symbols.all()) {
        // With `noinlinedata`, programs read on from one table into the next on purpose.
        const bool runs_on = symbol.kind == SymbolKind::table && context.target.data_is_out_of_line;
        // A bit array's index is not the one that the code uses.
        if (symbol.length == 0 || runs_on || symbol.type == ast::Type::bit || symbol.operand.name().empty()) continue;
        // The second bytes of a two-byte array follow the first ones, under the same name.
        const bool has_two_bytes = symbol.type == ast::Type::word || symbol.type == ast::Type::fixed_8_8;
        const std::string name = public_name(symbol);
        context.out.program().checks.indexes.emplace(
            symbol.operand.name(), ir::Limit{.most = symbol.length * (has_two_bytes ? 2 : 1) - 1,
                                             .message = has_two_bytes ? fmt::format("`{}` has no such entry", name)
                                                                      : fmt::format("`{}` has no entry {{}}", name),
                                             .hint = fmt::format("its entries are 0 to {}", symbol.length - 1)});
    }
}

ir::Limit limit_of_bit_index(const Symbol& array) {
    return {.subject = ir::Limit::Subject::a,
            .most = array.length - 1,
            .message = fmt::format("`{}` has no entry {{}}", public_name(array)),
            .hint = fmt::format("its entries are 0 to {}", array.length - 1)};
}

}  // namespace woodgrain::compiler
