#include "compiler/sema/kernel_names.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/assembler/assembler.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

// Works out the definitions that need only numbers and each other.
class PlainValues {
public:
    explicit PlainValues(const Definitions& definitions) : definitions_(definitions) {}

    std::optional<int> of(const Expr& expr, std::size_t depth = 0) {
        if (expr.kind == Expr::Kind::name) {
            const auto found = definitions_.find(expr.text);
            if (found == definitions_.end() || found->second->fraction || depth > longest_definition_chain)
                return std::nullopt;
            const auto [known, is_new] = values_.emplace(expr.text, std::nullopt);
            if (is_new) known->second = of(found->second->value, depth + 1);
            return known->second;
        }
        Expr plain{.kind = expr.kind, .value = expr.value, .op = expr.op};
        for (const Expr& operand : expr.operands) {
            const auto value = of(operand, depth + 1);
            if (!value) return std::nullopt;
            plain.operands.push_back({.value = *value});
        }
        try {
            return Symbols().evaluate(plain).value;
        } catch (const InputError&) {
            return std::nullopt;  // It is reported when the definition itself is worked out.
        }
    }

private:
    const Definitions& definitions_;
    std::map<std::string, std::optional<int>> values_;
};

// A name that the kernel tests for is meant to be shared, and so is one that the program's assembly has.
WordSet private_labels(const Analysis& analysis) {
    WordSet labels{"game"};
    for (const AssemblyFile& file : analysis.runtime.libraries) {
        for (const assembler::Definition& definition : file.definitions) {
            if (definition.is_global()) labels.insert(definition.name);
        }
    }
    for (const std::string_view name : kernel_switches(analysis.runtime)) labels.erase(std::string(name));
    std::erase_if(labels, [&](const std::string& name) { return analysis.assembly_words.contains(name); });
    return labels;
}

}  // namespace

Definitions find_definitions(const Statements& statements) {
    Definitions definitions;
    for_each_statement(statements, [&](const Statement& statement) {
        if (const auto* define = statement.as<ast::Define>()) definitions.emplace(define->name.text, define);
    });
    return definitions;
}

void declare_kernel_names(Analysis& analysis) {
    analysis.symbols.kernel_labels = private_labels(analysis);
    const Definitions definitions = find_definitions(analysis.syntax);
    std::string text = " processor 6502\nBATARI_HEADERS = 1\n";
    for (const auto& [name, setting] : analysis.target.switches)
        text += fmt::format("{} = {}\n", name, setting.value.text());
    PlainValues plain_values(definitions);
    WordSet given;
    for (const auto& [name, define] : definitions) {
        const auto value = define->fraction ? std::nullopt : plain_values.of(define->value);
        if (!value || stock_names().contains(name) || analysis.target.has(name)) continue;
        text += fmt::format("{} = {}\n", name, *value);
        given.insert(name);
    }
    const int first_line = static_cast<int>(std::ranges::count(text, '\n')) + 1;
    AssemblyText lines;
    for (const AssemblyFile& file : analysis.runtime.headers)
        lines.insert(lines.end(), file.lines.begin(), file.lines.end());
    for (const TextLine& line : lines) text += line.text + "\n";
    const assembler::Result header = assembler::assemble(SourceFile("header", std::move(text)), {});
    for (const assembler::Symbol& symbol : header.symbols) {
        if (is_digit(symbol.name[0]) || given.contains(symbol.name)) continue;
        analysis.symbols.add(symbol.name,
                             {.kind = analysis.target.has(symbol.name) ? SymbolKind::constant : SymbolKind::variable,
                              .operand = Operand::number(static_cast<int>(symbol.value))});
    }
    // A header may name what only the whole program defines, so its problems count only if it gave no RAM map.
    if (analysis.symbols.find("temp1") != nullptr) return;
    for (const assembler::Problem& problem : header.problems) {
        const auto index = static_cast<std::size_t>(problem.main_line - first_line);
        analysis.messages.error(index < lines.size() ? lines[index].span : Span{}, problem.diagnostic.message);
    }
}

void declare_assembly_names(Analysis& analysis, const Definitions& definitions, const WordSet& used) {
    const auto add_if_used = [&](const std::string& name) {
        if (!used.contains(name) || analysis.symbols.find(name) != nullptr || definitions.contains(name)) return;
        analysis.symbols.add(name, {.kind = SymbolKind::assembly, .operand = Operand::external()});
    };
    for (const std::string& word : analysis.assembly_words) add_if_used(word);
    for (const std::string& name : used) {
        if (name.starts_with('.') && analysis.symbols.find_label(name.substr(1)) != nullptr) add_if_used(name);
    }
    int playfield_count = 0;
    for_each_statement(analysis.syntax, [&](const Statement& statement) {
        if (statement.as<ast::Playfield>() == nullptr) return;
        for (const std::string& name : analysis.target.kernel->playfield_names(playfield_count)) add_if_used(name);
        ++playfield_count;
    });
    for (const AssemblyFile& library : analysis.runtime.libraries) {
        for (const assembler::Definition& definition : library.definitions) {
            if (definition.kind != assembler::Definition::Kind::macro) add_if_used(definition.name);
        }
    }
}

bool is_kernel_label(const Runtime& runtime, std::string_view name) {
    return name == "game" || std::ranges::any_of(runtime.libraries, [&](const AssemblyFile& file) {
               return std::ranges::any_of(file.definitions, [&](const assembler::Definition& definition) {
                   return definition.is_global() && definition.name == name;
               });
           });
}

std::vector<std::string_view> kernel_switches(const Runtime& runtime) {
    std::vector<std::string_view> names;
    for (const std::vector<AssemblyFile>* files : {&runtime.headers, &runtime.libraries}) {
        for (const AssemblyFile& file : *files) {
            for (const assembler::Reference& reference : file.references) {
                if (reference.use == assembler::Use::tested && !reference.name.starts_with("wg_"))
                    names.push_back(reference.name);
            }
        }
    }
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

void warn_of_unread_options(const Analysis& analysis) {
    const std::vector<std::string_view> read = kernel_switches(analysis.runtime);
    for (const auto& [name, setting] : analysis.target.switches) {
        const bool is_option = is_one_of(name, {"no_blank_lines", "PFcolors", "PFheights", "PFcolorandheight",
                                                "backgroundchange", "playercolors", "dpcspritemax"});
        if (!is_option || std::ranges::binary_search(read, name) || analysis.has_own_kernel()) continue;
        analysis.messages.warn(Warning::slip, setting.source,
                               fmt::format("`{}` does nothing in the {} kernel", setting.source.text(),
                                           analysis.target.kernel->facts.name),
                               "leave it out");
    }
}

std::vector<std::string_view> font_names(const Runtime& runtime) {
    std::vector<std::string_view> names;
    const auto file = std::ranges::find(runtime.libraries, "score_graphics.asm", &AssemblyFile::name);
    if (file == runtime.libraries.end()) return names;
    for (const assembler::Definition& definition : file->definitions) {
        const bool is_number = definition.value.terms.size() == 1 && definition.value.lone_symbol().empty();
        if (is_number && !definition.name.starts_with("wg_")) names.push_back(definition.name);
    }
    return names;
}

}  // namespace woodgrain::compiler
