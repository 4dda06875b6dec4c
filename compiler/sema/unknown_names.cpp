#include "compiler/sema/unknown_names.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/sema/controls.h"
#include "compiler/syntax/advice.h"
#include "compiler/syntax/keywords.h"
#include "compiler/targets/assembly_files.h"
#include "support/line_name.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

std::string_view without_number(std::string_view name) {
    return name.substr(0, name.find_last_not_of("0123456789") + 1);
}

// For `var48`: "the last is `var47`".
std::string hint_for_numbered(std::string_view name, std::span<const std::string_view> known) {
    const std::string_view stem = without_number(name);
    const auto number_in = [&](std::string_view word) { return parse_decimal(word.substr(stem.size())).value_or(-1); };
    std::string_view last;
    int count = 0;
    for (const std::string_view word : known) {
        if (word == stem || without_number(word) != stem) continue;
        if (++count == 1 || number_in(word) > number_in(last)) last = word;
    }
    return count > 1 && number_in(name) > number_in(last) ? fmt::format("the last is `{}`", last) : "";
}

std::string hint_for_name(const std::string& name, const Symbols& symbols) {
    if (std::string advice = advice_on_name(name); !advice.empty()) return advice;
    std::vector<std::string_view> known;
    for (const Symbol& symbol : symbols.all()) {
        if ((symbol.is_value() || symbol.kind == SymbolKind::def) && !symbol.name.starts_with("wg_"))
            known.emplace_back(symbol.name);
    }
    if (std::string hint = hint_for_numbered(name, known); !hint.empty()) return hint;
    for (const std::string_view control : control_names()) known.push_back(control);
    known.insert(known.end(), {"thisbank", "otherbank"});
    if (const std::string nearest = nearest_word(name, known); !nearest.empty()) return did_you_mean(nearest);
    if (const std::string spaced = with_space_restored(name); governs_assignment(leading_word(spaced)))
        return fmt::format("is a space missing, as in `{}`? If not, name it with `dim`", spaced);
    return name == leading_word(name) ? fmt::format("declare it, with `var {0}` or `dim {0} = a`", name) : "";
}

std::string hint_for_control(const std::string& name) {
    if (std::string advice = advice_on_name(name); !advice.empty()) return advice;
    if (const std::string nearest = nearest_word(name, control_names()); !nearest.empty()) return did_you_mean(nearest);
    return to_lower(name[0]) == 'j' ? "`joy0` and `joy1` have `up`, `down`, `left`, `right` and `fire`"
                                    : "the switches are `reset`, `select`, `bw`, `leftb` and `rightb`";
}

}  // namespace

const Symbol* find_object(std::string_view name, const Symbols& symbols) {
    const auto found = std::ranges::find_if(
        symbols.all(), [&](const Symbol& symbol) { return symbol.kind == SymbolKind::object && symbol.name == name; });
    return found != symbols.all().end() ? &*found : nullptr;
}

InputError unknown_name_error(const Word& name, const Symbols& symbols) {
    const std::string& text = name.text;
    const auto error = [&](std::string_view complaint, std::string hint = {}) {
        return InputError::unknown_name(
            text, name.span, fmt::format(fmt::runtime(complaint), text, symbols.kernel_name), std::move(hint));
    };
    if (symbols.find_label(text) != nullptr) return error("`{0}` is a label, not a variable");
    if (const Symbol* object = find_object(text, symbols)) {
        return error("`{0}` is not a variable or a number",
                     fmt::format("{} declares it as something else", line_name(object->source, name.span)));
    }
    const auto is_its_def = [&](const Symbol& symbol) { return symbol.kind == SymbolKind::def && symbol.name == text; };
    if (const auto def = std::ranges::find_if(symbols.all(), is_its_def); def != symbols.all().end()) {
        const bool is_below =
            def->source.file == name.span.file ? def->source.offset < name.span.offset : name.spelling.file != nullptr;
        if (is_below) return error("the def `{0}` uses itself");
        return error("`{0}` is used before its `def`",
                     fmt::format("move {} above this one", line_name(def->source, name.span)));
    }
    if (stock_names().contains(text)) {
        const bool is_port = is_one_of(without_number(text), {"r", "w"});
        return is_port ? error("`{0}` needs a Superchip", "choose a size such as `set romsize 8kSC`")
                       : error("the {1} kernel has no `{0}`", "it belongs to another, which `set kernel` chooses");
    }
    if (to_lower(text).starts_with("joy") || to_lower(text).starts_with("switch"))
        return error("there is no control `{0}`", hint_for_control(text));
    return error("there is no variable or constant `{0}`", hint_for_name(text, symbols));
}

}  // namespace woodgrain::compiler
