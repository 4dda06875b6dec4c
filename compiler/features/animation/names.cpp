#include "compiler/features/animation/names.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compiler/features/animation/library.h"
#include "compiler/targets/assembly_files.h"
#include "support/diagnostics.h"
#include "support/text.h"

namespace woodgrain::compiler::animation {
namespace {

std::set<std::string> value_names_in(const Statements& program) {
    std::set<std::string> names;
    for_each_statement(program, [&](const Statement& statement) {
        if (const auto* define = statement.as<ast::Define>()) names.insert(define->name.text);
        if (const auto* autodim = statement.as<ast::Autodim>()) names.insert(autodim->name.text);
        if (const auto* var = statement.as<ast::Var>()) names.insert(var->name.text);
        if (const auto* data = statement.as<ast::Data>()) names.insert(data->name.text);
        if (const auto* function = statement.as<ast::Function>()) names.insert(function->name.text);
    });
    return names;
}

// A name in another script would be all underscores.
std::string tag_of(const DeclaredName& declared) {
    const auto is_ascii = [](char c) { return is_letter(c) || is_digit(c); };
    return std::ranges::any_of(declared.name.text, is_ascii) ? imported_name(declared.name.text)
                                                             : fmt::format("tag{}", declared.position);
}

// Namesakes in one sheet are numbered: Loop_1, Loop_2.
std::vector<std::string> distinct_tags(std::span<const DeclaredName> declared, AnimationNames& names) {
    std::map<std::string, int> counts;
    for (const DeclaredName& each : declared) ++counts[each.sheet + "." + tag_of(each)];
    std::map<std::string, int> last_numbers;
    std::vector<std::string> tags;
    for (const DeclaredName& each : declared) {
        std::string& tag = tags.emplace_back(tag_of(each));
        const std::string qualified = each.sheet + "." + tag;
        if (each.sheet.empty() || counts[qualified] == 1) continue;
        std::string suffix;
        do {
            suffix = fmt::format("_{}", ++last_numbers[qualified]);
        } while (counts.contains(qualified + suffix));
        for (const std::string& name : {tag, qualified}) names.ambiguous[name].push_back(qualified + suffix);
        tag += suffix;
    }
    return tags;
}

}  // namespace

std::string imported_name(std::string_view text) {
    std::string name;
    for (const char c : trim(text)) {
        if (!is_utf8_continuation(c)) name += is_word_character(c) ? c : '_';
    }
    return name.empty() || is_digit(name.front()) ? "_" + name : name;
}

std::optional<std::size_t> AnimationNames::find(std::string_view name) const {
    for (std::size_t number = 0; number < by_number.size(); ++number) {
        if (std::ranges::count(by_number[number], name, &Word::text) > 0) return number;
    }
    return std::nullopt;
}

void AnimationNames::refuse_ambiguous(const Word& name) const {
    const auto choices = ambiguous.find(name.text);
    if (choices == ambiguous.end()) return;
    throw InputError(name.span, fmt::format("`{}` could mean more than one thing: write `{}`", name.text,
                                            fmt::join(choices->second, "` or `")));
}

std::size_t AnimationNames::get(const Word& name) const {
    if (const auto number = find(name.text)) return *number;
    refuse_ambiguous(name);
    std::vector<std::string_view> known;
    for (const std::vector<Word>& words : by_number) {
        for (const Word& word : words) known.emplace_back(word.text);
    }
    fail_unknown("animation", name, known);
}

AnimationNames name_animations(std::span<const DeclaredName> declared, const Statements& program) {
    AnimationNames names;
    const std::vector<std::string> tags = distinct_tags(declared, names);
    const std::set<std::string> values = value_names_in(program);
    for (std::size_t number = 0; number < declared.size(); ++number) {
        const auto& [name, sheet, position] = declared[number];
        std::vector<Word>& words = names.by_number.emplace_back();
        if (sheet.empty()) {
            words.push_back(name);
            continue;
        }
        const std::string& tag = tags[number];
        const std::string qualified = fmt::format("{}.{}", sheet, tag);
        if (std::ranges::count(tags, tag) > 1 || names.ambiguous.contains(tag) || values.contains(tag) ||
            stock_names().contains(tag)) {
            names.ambiguous[tag].push_back(qualified);
        } else {
            words.push_back({tag, name.span});
        }
        words.push_back({qualified, name.span});
    }
    // The program's own `animation` keeps its name.
    std::erase_if(names.ambiguous, [&](const auto& entry) { return names.find(entry.first).has_value(); });
    return names;
}

}  // namespace woodgrain::compiler::animation
