// Finds a line's fields and recognises its operation.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/assembler/interner.h"
#include "compiler/assembler/statement.h"

namespace woodgrain::assembler {

// The position after the string or the character constant that starts at `at`.
std::size_t skip_quotation(std::string_view text, std::size_t at);

// Takes `/* */` comments out of one line after another.
class BlockComments {
public:
    // Nothing if the line stays as it is. What a comment says moves behind a `;`, so that a listing still shows it.
    std::optional<std::string> strip(std::string_view line);
    bool is_open() const { return is_open_; }
    // Where the last comment opened, if that was in the last line.
    std::optional<std::size_t> opened_at() const { return opened_at_; }

private:
    bool is_open_ = false;
    std::optional<std::size_t> opened_at_;
};

class LineSplitter {
public:
    explicit LineSplitter(Interner& names);

    // `text` must outlive the statement.
    Statement split(std::string_view text, const SourceText* source = nullptr, int line = 0);

    // Operations are the same in either case. Any that is not built in is taken for a macro.
    TextId operation_id(std::string_view name);
    std::string_view operation_name(TextId id) const { return operations_.text(id); }
    bool is_built_in(TextId id) const { return index_of(id) < built_in_.size(); }
    std::vector<std::string_view> built_in_names() const;

private:
    struct BuiltIn {
        Operation operation = Operation::none;
        Suffix suffix = Suffix::none;
        isa::Mnemonic mnemonic = isa::Mnemonic::brk;
    };

    void recognise_operation(Statement& statement);

    Interner& names_;
    Interner operations_;
    std::vector<BuiltIn> built_in_{BuiltIn()};  // by TextId
    std::vector<char> folded_;
};

}  // namespace woodgrain::assembler
