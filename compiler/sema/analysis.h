// What every name in a program means, and the bound tree. An editor needs no later stage.
#pragma once

#include <memory>
#include <span>

#include "compiler/sema/checked_program.h"
#include "compiler/sema/feature.h"
#include "compiler/sema/messages.h"
#include "compiler/sema/scopes.h"
#include "compiler/syntax/program_files.h"

namespace woodgrain::compiler {

// A use of a name. Its declaration is the symbol's `source`.
struct Reference {
    enum class Use { read, write, address, jump, expansion, in_assembly };

    SymbolId symbol{};
    Span span;  // where the name is spelt, which may be in the text of a def or the body of a macro
    Use use = Use::read;
};

// The kernels and features that a program can use.
struct Language {
    std::span<const Kernel* const> kernels;  // the default first
    std::vector<std::unique_ptr<Feature>> features;
};

// Later stages see only the CheckedProgram. Spans point into this, so it stays where it is made.
struct Analysis : CheckedProgram {
    Analysis(const std::string& path, std::string text, AssemblyFiles assembly_files, Language chosen_language,
             Messages& run_messages)
        : source(path, std::move(text)),
          files(std::move(assembly_files)),
          language(std::move(chosen_language)),
          messages(run_messages) {}

    // For a feature's names. The assembly and the symbol file get a constant too, unless the kernel has its name.
    SymbolId declare_constant(const Word& name, int value);
    SymbolId declare_object(const Word& name) { return symbols.add_unlisted(SymbolKind::object, name); }
    void refer(SymbolId symbol, const Word& name, Reference::Use use) {
        references.push_back({symbol, name.spelling.file != nullptr ? name.spelling : name.span, use});
    }

    // Null if the language lacks it.
    template <typename Kind>
    Kind* feature() const {
        for (const auto& each : language.features) {
            if (auto* found = dynamic_cast<Kind*>(each.get())) return found;
        }
        return nullptr;
    }

    SourceFile source;
    AssemblyFiles files;
    ProgramFiles basic_files{source, files.reader(), files.folders()};
    Language language;
    Messages& messages;
    RomSize automatic_size;
    std::string wanted_tv;  // as Options::tv
    Statements syntax;
    Scopes scopes;
    std::map<const Statement*, assembler::Summary>
        assembly_blocks;      // asm blocks and `inline` files, with their includes
    WordSet assembly_macros;  // in lower case
    std::vector<Reference> references;
    bool keeps_all_code = false;     // even what a constant test switches off
    std::vector<Span> switched_off;  // which is otherwise not analysed
};

// Mistakes go to the messages, and whatever they leave standing is still analysed.
void analyse(Analysis& analysis);

}  // namespace woodgrain::compiler
