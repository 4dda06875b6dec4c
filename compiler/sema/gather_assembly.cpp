#include "compiler/sema/gather_assembly.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "compiler/sema/assembly_segments.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

// The 6502 cannot reach DPC+'s graphics bank, but sprites can be pointed at tables there.
void refuse_code(const Statement& statement) {
    const auto* data = statement.as<ast::Data>();
    const auto* assignment = statement.as<ast::Assign>();
    const bool is_table = data != nullptr && !data->pointer;
    const bool is_filler =
        assignment != nullptr && assignment->target.is_name("temp1") && assignment->value.is_name("temp1");
    if (is_table || is_filler || statement.as<ast::Bank>() != nullptr || statement.as<ast::Assembly>() != nullptr ||
        statement.as<ast::Include>() != nullptr || statement.as<ast::Define>() != nullptr)
        return;
    throw InputError(statement.span,
                     fmt::format("`{}` can't run in bank 7, which DPC+ keeps for graphics",
                                 statement.span.text().substr(0, statement.span.text().find_first_of(" \n"))),
                     "only `data` and `asm` tables can go there");
}

// Data counts, since it can be run as well, unless it is known to be a table.
bool may_be_code(assembler::Operation operation, bool is_table) {
    using enum assembler::Operation;
    if (operation == instruction || operation == macro_call) return true;
    return !is_table && (operation == dc || operation == dv || operation == ds || operation == hex ||
                         operation == incbin || operation == include || operation == align);
}

class AssemblyGatherer {
public:
    explicit AssemblyGatherer(Analysis& analysis)
        : analysis_(analysis), runtime_(analysis.runtime), files_(analysis.files), messages_(analysis.messages) {}

    void gather() {
        const KernelFacts& kernel = analysis_.target.kernel->facts;
        files_.use_kernel(kernel);
        warn_of_unused_files();
        std::vector<std::string_view> headers{"vcs.h", "macro.h", kernel.header};
        for (const std::string_view name : analysis_.target.kernel->further_headers(analysis_.target))
            headers.push_back(name);
        for (const std::string_view name : headers) {
            AssemblyFile file = files_.load({std::string(name)});
            if (!file.is_stock) note_names(file);
            runtime_.headers.push_back(std::move(file));
        }
        for (const std::string_view name : kernel.files) add_library({std::string(name)});
        place_own_kernel(kernel);
        const Word footer{"2600basicfooter.asm"};
        if (files_.find_own(footer.text) != nullptr) {
            runtime_.footer = files_.load(footer);
            note_names(*runtime_.footer);
        }
        for_each_statement(analysis_.syntax,
                           [&](const Statement& statement) { messages_.attempt([&] { read(statement); }); });
        for (const Word& name : std::vector(files_.requested_libraries())) add_library(name);
        add_modules();
    }

private:
    struct Module {
        Word name;
        bool is_late = false;  // batari Basic ignores an include once the kernel or the banks are chosen
    };

    void warn_of_unused_files() {
        for (const SourceFile* file : files_.find_unused()) {
            messages_.warn(Warning::file_not_used, Span::of(*file, std::string_view(file->text()).substr(0, 0)),
                           "this file is not used, since woodgrain's own version of it can't be replaced",
                           "whatever was changed in it is not in the ROM");
        }
    }

    // A program's own kernel was timed at the address that batari Basic gives it, where some branches cross pages.
    // That is the start of its bank, except that without banks it may follow the start-up code.
    void place_own_kernel(const KernelFacts& facts) {
        if (analysis_.target.cartridge.has_banks() || facts.bytes_before_display == 0 || !analysis_.has_own_kernel())
            return;
        const auto kernel = std::ranges::find(runtime_.libraries, facts.display, &AssemblyFile::name);
        if (runtime_.replaces("startup.asm")) {
            std::iter_swap(kernel, std::ranges::find(runtime_.libraries, "startup.asm", &AssemblyFile::name));
        } else {
            kernel->lines.insert(kernel->lines.begin(), {fmt::format("    ds {}, $FF", facts.bytes_before_display)});
            static_cast<assembler::Summary&>(*kernel) = assembler::summarise(kernel->lines);
        }
    }

    bool holds_code(Bank bank) const {
        const std::vector<BankLayout>& banks = analysis_.target.cartridge.banks;
        const auto layout = std::ranges::find(banks, bank, &BankLayout::bank);
        return layout == banks.end() || layout->holds_code;
    }

    void read(const Statement& statement) {
        if (const auto* bank = statement.as<ast::Bank>()) bank_ = std::max(bank_, Bank{bank->number});
        if (!holds_code(bank_)) refuse_code(statement);
        if (const auto* set = statement.as<ast::Set>()) {
            const std::string setting = to_lower(set->setting.text);
            is_late_ =
                is_late_ || setting == "kernel" || (setting == "romsize" && analysis_.target.cartridge.has_banks());
        }
        if (const auto* assembly = statement.as<ast::Assembly>())
            add_block(statement, files_.paste_includes(assembly->lines));
        const auto* include = statement.as<ast::Include>();
        if (include == nullptr) return;
        if (include->kind == ast::Include::Kind::list) return read_list(include->file);
        if (files_.find_own(include->file.text) == nullptr) return add_library(include->file);
        if (include->kind == ast::Include::Kind::module) return modules_.push_back({include->file, is_late_});
        loaded_.insert(include->file.text);
        add_block(statement, files_.load(include->file));
    }

    // Our own start and end of a ROM stand in for the header, the footer and the bank switching that a list names.
    void read_list(const Word& name) {
        constexpr std::array<std::string_view, 7> stock_lists{"default.inc",
                                                              "bankswitch.inc",
                                                              "superchip.inc",
                                                              "multisprite.inc",
                                                              "multisprite_bankswitch.inc",
                                                              "multisprite_superchip.inc",
                                                              "DPCplus.inc"};
        const bool is_ignored = std::exchange(is_late_, true);
        const SourceFile* list = files_.find_own(name.text);
        if (list == nullptr && std::find(stock_lists.begin(), stock_lists.end(), name.text) == stock_lists.end()) {
            throw InputError(name.span, fmt::format("there is no file `{}`", name.text),
                             did_you_mean(nearest_word(name.text, stock_lists)));
        }
        if (list == nullptr || is_ignored) return;
        for (const std::string_view line : split_lines(list->text())) {
            const std::string_view entry = trim(line.substr(0, line.find(';')));
            const bool is_frame = entry.starts_with("bB") || entry.ends_with("header.asm") ||
                                  entry.ends_with("footer.asm") || entry == "banksw.asm" || entry == "DPC_ORG.asm" ||
                                  entry == "DPCstartup.asm";
            if (!entry.empty() && !is_frame) add_library({std::string(entry), Span::of(*list, entry)});
        }
    }

    void add_library(const Word& name) {
        if (!loaded_.insert(name.text).second) return;
        AssemblyFile file = files_.load(name);
        if (!file.is_stock) note(file, analysis_.target.cartridge.kernel_bank, name.text == "score_graphics.asm");
        runtime_.libraries.push_back(std::move(file));
    }

    void add_block(const Statement& statement, assembler::Summary block) {
        note(block, bank_);
        analysis_.assembly_blocks[&statement] = std::move(block);
    }

    void add_modules() {
        for (const Module& module : modules_) {
            if (!loaded_.insert(module.name.text).second) continue;
            AssemblyFile file = files_.load(module.name);
            const auto is_defined_already = [&](const assembler::Definition& definition) {
                return definition.is_global() && analysis_.assembly_labels.contains(definition.name);
            };
            if (module.is_late && std::ranges::any_of(file.definitions, is_defined_already)) continue;
            note(file, Bank{1});
            runtime_.modules.push_back(std::move(file));
        }
    }

    void note_names(const assembler::Summary& piece, bool is_table = false) {
        for (const auto& definition : piece.definitions) analysis_.assembly_words.insert(definition.name);
        for (const auto& reference : piece.references) analysis_.assembly_words.insert(reference.name);
        for (const auto& outline : piece.outlines) {
            if (outline.has_label || outline.operation != assembler::Operation::none) analysis_.has_assembly = true;
            if (may_be_code(outline.operation, is_table)) analysis_.has_assembly_code = true;
            if (outline.operation == assembler::Operation::subroutine) analysis_.assembly_has_subroutine = true;
        }
    }

    void note(assembler::Summary& piece, Bank bank, bool is_table = false) {
        segments_.adapt(piece);
        note_names(piece, is_table);
        if (!piece.unclosed.empty() && !std::exchange(analysis_.assembly_encloses_code, true)) {
            const Span opening = piece.unclosed.front();
            messages_.warn(
                Warning::not_optimised, opening,
                fmt::format("this `{}` is still open where its assembly ends, so the program is not optimised",
                            trim(opening.text())),
                "close it in the same `asm` block or file");
        }
        for (const assembler::Access& access : piece.accesses) {
            if (access.use == assembler::Use::written && access.syntax == assembler::Syntax::address)
                analysis_.assembly_stores.emplace(access.address.lone_symbol());
        }
        for (const assembler::Definition& definition : piece.definitions) {
            if (definition.kind == assembler::Definition::Kind::macro) {
                analysis_.assembly_macros.insert(to_lower(definition.name));
            } else if (!definition.name.starts_with('.')) {
                analysis_.assembly_labels.emplace(definition.name, bank);
            } else if (!definition.is_in_macro && holds_code(bank)) {
                analysis_.symbols.add_label(SymbolKind::assembly_label, {definition.name.substr(1), definition.span},
                                            bank);
            }
        }
    }

    Analysis& analysis_;
    Runtime& runtime_;
    AssemblyFiles& files_;
    Messages& messages_;
    AssemblySegments segments_;
    WordSet loaded_;
    std::vector<Module> modules_;
    Bank bank_{1};
    bool is_late_ = false;
};

}  // namespace

void gather_assembly(Analysis& analysis) { AssemblyGatherer(analysis).gather(); }

}  // namespace woodgrain::compiler
