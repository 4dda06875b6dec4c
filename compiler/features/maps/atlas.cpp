#include "compiler/features/maps/atlas.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/features/maps/read_map.h"
#include "compiler/sema/declaration_checks.h"
#include "compiler/targets/dpcplus/dpcplus_kernel.h"
#include "compiler/targets/multisprite/multisprite_kernel.h"
#include "support/text.h"

namespace woodgrain::compiler::maps {
namespace {

const std::string& name_of_map(const Map& map) { return map.name.text; }

Value resolve_last_row(const Expr& rows, Resolver& resolver) {
    const Symbols& symbols = resolver.analysis().symbols;
    if (exact_constant(rows, symbols))
        return Value::constant(constant_number(symbols, rows, "`rows`", 1, longest_side) - 1);
    return Value::arithmetic(Operator::subtract, resolver.value(rows), Value::constant(1));
}

}  // namespace

void Atlas::declare(Analysis& analysis) {
    Bank bank{1};
    for_each_statement(analysis.syntax, [&](const Statement& statement) {
        if (const auto* start = statement.as<ast::Bank>()) bank = std::max(bank, Bank{start->number});
        named_banks_.insert(bank);
        if (const auto* written = statement.as<ast::Map>())
            analysis.messages.attempt([&] { declare(*written, bank, analysis); });
    });
}

void Atlas::declare(const ast::Map& written, Bank bank, Analysis& analysis) {
    const Word& name = written.name;
    analysis.messages.note_addition();
    if (const auto earlier = std::ranges::find(maps_, name.text, name_of_map); earlier != maps_.end())
        fail_repeated("a map", name, earlier->name);
    Map& map = maps_.emplace_back(Map{.name = name, .symbol = analysis.declare_object(name), .bank = bank});
    if (stand_in_) {
        map.rows = stand_in_->rows;
        map.colours = stand_in_->colours;
    } else {
        analysis.messages.attempt([&] { read_map(written, analysis, map); });
    }
    // After a mistake they still have values, so that each use is not another.
    const bool is_read = !map.rows.empty();
    analysis.declare_constant({name.text + ".width", name.span}, is_read ? map.width() : 64);
    analysis.declare_constant({name.text + ".height", name.span}, is_read ? map.height() : 64);
}

void Atlas::check(Analysis& analysis) {
    if (maps_.empty()) return;
    for (const Map& map : maps_) {
        const Symbol* other = analysis.symbols.find(map.name.text);
        if (analysis.scopes.routines.contains(map.name.text) ||
            (other != nullptr && other->kind == SymbolKind::function))
            analysis.messages.error(map.name.span,
                                    fmt::format("there is already a function or sub `{}`", map.name.text));
    }
    const Kernel* kernel = analysis.target.kernel;
    display_ = kernel == &dpc_plus_kernel()      ? make_dpc_plus_display()
               : kernel == &multisprite_kernel() ? make_multisprite_display()
                                                 : make_standard_display(analysis);
}

void Atlas::allocate(Analysis& analysis) {
    if (display_) display_->allocate(analysis);
}

Map& Atlas::refer_to(const Word& name, Analysis& analysis) {
    const auto map = std::ranges::find(maps_, name.text, name_of_map);
    if (map == maps_.end()) {
        std::vector<std::string_view> names;
        for (const Map& each : maps_) names.emplace_back(each.name.text);
        throw InputError::unknown_name(name.text, name.span, fmt::format("there is no map `{}`", name.text),
                                       names.empty() ? fmt::format("declare it, as in `map {0} \"{0}.png\"`", name.text)
                                                     : did_you_mean(nearest_word(name.text, names)));
    }
    analysis.refer(map->symbol, name, Reference::Use::read);
    return *map;
}

std::optional<bound::Extension> Atlas::bind(const Statement& statement, Resolver& resolver) {
    const auto* written = statement.as<ast::ShowMap>();
    if (written == nullptr) return std::nullopt;
    Map& map = refer_to(written->name, resolver.analysis());
    Window window;
    if (written->corner) window.corner = resolve_place(written->corner->x, written->corner->y, resolver);
    if (written->rows) window.last_row = resolve_last_row(*written->rows, resolver);
    if (!display_ || map.rows.empty()) return bound::Extension{[](Context& /*context*/) {}};
    display_->check(*written, window, map);
    return bound::Extension{[this, &map, window](Context& context) { display_->show(Writer(context), map, window); }};
}

bool Atlas::owns(const Expr& expr) const {
    return expr.kind == Expr::Kind::call && std::ranges::count(maps_, expr.text, name_of_map) > 0;
}

Value Atlas::value(const Expr& expr, Resolver& resolver) {
    Map& map = refer_to(name_of(expr), resolver.analysis());
    if (expr.operands.size() != 2) {
        throw InputError(expr.span, fmt::format("the map `{}` takes a column and a row", expr.text),
                         fmt::format("write `{}(x, y)`", expr.text));
    }
    const Place block = resolve_place(expr.operands[0], expr.operands[1], resolver);
    if (!display_ || map.rows.empty()) return Value::load(Operand::external());
    if (block.is_known())
        return Value::constant(map.is_lit(block.x.known().value_or(0), block.y.known().value_or(0)) ? 1 : 0);

    map.is_tested = true;
    const bound::Extension test{[this, &map, block](Context& context) { display_->test(Writer(context), map, block); }};
    Value result{.kind = Value::Kind::call};
    result.steps = std::make_shared<const bound::Statements>(bound::Statements{{{}, test}});
    return result;
}

Value Atlas::place(const Expr& expr, Resolver& /*resolver*/) {
    throw InputError(expr.span, "a map is in ROM, so its blocks can't be changed", "`pfpixel` changes the playfield");
}

void Atlas::start_code(Context& context) {
    SpareBanks banks(context.target.cartridge, named_banks_);
    for (const Map& map : maps_) {
        if (map.is_scrolled || map.is_tested) stored_bytes_[&map] = display_->store(map, context.target, banks);
    }
}

void Atlas::before_frame(Context& context) {
    if (display_) display_->before_frame(Writer(context));
}

std::string Atlas::report(const RomSizes& /*table_sizes*/) const {
    if (maps_.empty()) return {};
    std::string text = "Maps, in bytes of blocks\n";
    for (const Map& map : maps_) {
        const auto stored = stored_bytes_.find(&map);
        const bool is_stored = stored != stored_bytes_.end();
        text += fmt::format("  {:>5}    map {}: {} by {}{}\n", is_stored ? stored->second : 0, map.name.text,
                            map.width(), map.height(), is_stored ? "" : "; only the parts that are shown are stored");
    }
    return text + "\n";
}

}  // namespace woodgrain::compiler::maps
