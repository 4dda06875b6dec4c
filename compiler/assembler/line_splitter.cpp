#include "compiler/assembler/line_splitter.h"

#include <algorithm>
#include <array>

#include "compiler/assembler/limits.h"
#include "support/text.h"

namespace woodgrain::assembler {
namespace {

struct Directive {
    std::string_view name;
    Operation operation;
    Suffix suffix = Suffix::none;
};

constexpr auto directives = std::to_array<Directive>({
    {"=", Operation::equ},
    {"align", Operation::align},
    {"byte", Operation::dc, Suffix::byte},
    {"dc", Operation::dc},
    {"ds", Operation::ds},
    {"dv", Operation::dv},
    {"echo", Operation::echo},
    {"eif", Operation::endif},
    {"else", Operation::else_},
    {"end", Operation::end},
    {"endif", Operation::endif},
    {"endm", Operation::endm},
    {"eqm", Operation::eqm},
    {"equ", Operation::equ},
    {"err", Operation::err},
    {"hex", Operation::hex},
    {"if", Operation::if_},
    {"ifconst", Operation::ifconst},
    {"ifnconst", Operation::ifnconst},
    {"ifndef", Operation::ifnconst},
    {"incbin", Operation::incbin},
    {"incdir", Operation::incdir},
    {"include", Operation::include},
    {"list", Operation::list},
    {"long", Operation::dc, Suffix::long_word},
    {"mac", Operation::mac},
    {"macro", Operation::mac},
    {"mexit", Operation::mexit},
    {"org", Operation::org},
    {"processor", Operation::processor},
    {"rend", Operation::rend},
    {"repeat", Operation::repeat},
    {"repend", Operation::repend},
    {"rorg", Operation::rorg},
    {"seg", Operation::seg},
    {"set", Operation::set},
    {"setstr", Operation::setstr},
    {"setsym", Operation::setsym},
    {"subroutine", Operation::subroutine},
    {"trace", Operation::trace},
    {"word", Operation::dc, Suffix::word},
});

struct SuffixSpelling {
    std::string_view first_letters;
    std::string_view second_letters;  // empty for any
    Suffix suffix;
};

// DASM heeds only two letters, so `.w`, `.word` and `.abs` are alike. The first row that fits counts.
constexpr auto suffix_spellings = std::to_array<SuffixSpelling>({
    {"bdz", "x", Suffix::byte_x},
    {"bdz", "y", Suffix::byte_y},
    {"bdz", "", Suffix::byte},
    {"aew", "x", Suffix::word_x},
    {"aew", "y", Suffix::word_y},
    {"aew", "", Suffix::word},
    {"0i", "n", Suffix::indirect},
    {"0i", "xy", Suffix::other_processor},
    {"0i", "", Suffix::implied},
    {"l", "", Suffix::long_word},
    {"r", "", Suffix::relative},
    {"s", "", Suffix::swapped_word},
    {"u", "", Suffix::uninitialised},
});

Suffix read_suffix(std::string_view text) {
    const auto fits = [text](std::size_t at, std::string_view letters) {
        return letters.empty() || (at < text.size() && letters.find(to_lower(text[at])) != std::string_view::npos);
    };
    for (const SuffixSpelling& spelling : suffix_spellings) {
        if (fits(0, spelling.first_letters) && fits(1, spelling.second_letters)) return spelling.suffix;
    }
    return Suffix::none;
}

constexpr auto is_notable = [] {
    std::array<bool, 256> table{};
    for (const char c : std::string_view(";'\"{")) table[static_cast<unsigned char>(c)] = true;
    return table;
}();

// The line without its comment and trailing blanks.
std::string_view code_of(std::string_view text, bool& has_parameter) {
    std::size_t at = 0;
    while (at < text.size()) {
        const char c = text[at];
        if (!is_notable[static_cast<unsigned char>(c)]) {
            ++at;
        } else if (c == ';') {
            break;
        } else if (c == '{') {
            has_parameter = true;
            ++at;
        } else {
            at = skip_quotation(text, at);
        }
    }
    while (at > 0 && is_blank(text[at - 1])) --at;
    return text.substr(0, at);
}

std::size_t skip_blanks(std::string_view text, std::size_t at) {
    while (at < text.size() && is_blank(text[at])) ++at;
    return at;
}

Field field_between(std::size_t begin, std::size_t end) {
    return {static_cast<std::uint16_t>(begin), static_cast<std::uint16_t>(end)};
}

}  // namespace

std::size_t skip_quotation(std::string_view text, std::size_t at) {
    if (text[at] == '\'') return std::min(at + 2, text.size());
    const std::size_t close = text.find('"', at + 1);
    return close == std::string_view::npos ? text.size() : close + 1;
}

std::optional<std::string> BlockComments::strip(std::string_view line) {
    opened_at_.reset();
    if (!is_open_ && line.find("/*") == std::string_view::npos) return std::nullopt;
    std::string code;
    std::string comment;
    std::size_t at = 0;
    while (at < line.size()) {
        std::size_t next = at + 1;
        if (is_open_) {
            const std::size_t close = line.find("*/", at);
            comment += line.substr(at, close - at);
            if (close == std::string_view::npos) break;
            is_open_ = false;
            next = close + 2;
        } else if (line.substr(at, 2) == "/*") {
            is_open_ = true;
            opened_at_ = at;
            next = at + 2;
        } else if (line[at] == ';') {
            comment += line.substr(next);
            break;
        } else {
            if (line[at] == '"' || line[at] == '\'') next = skip_quotation(line, at);
            code += line.substr(at, next - at);
        }
        at = next;
    }
    return comment.empty() ? code : code + " ;" + comment;
}

LineSplitter::LineSplitter(Interner& names) : names_(names) {
    for (const Directive& directive : directives) {
        operations_.intern(directive.name);
        built_in_.push_back({directive.operation, directive.suffix});
    }
    for (int number = 0; number < isa::mnemonic_count; ++number) {
        const auto mnemonic = static_cast<isa::Mnemonic>(number);
        if (mnemonic == isa::Mnemonic::jam) continue;  // DASM lacks it, so programs define a macro of that name.
        operations_.intern(isa::name_of(mnemonic));
        built_in_.push_back({Operation::instruction, Suffix::none, mnemonic});
    }
}

Statement LineSplitter::split(std::string_view text, const SourceText* source, int line) {
    Statement statement{
        .characters = text.data(), .source = source, .length = static_cast<std::uint32_t>(text.size()), .line = line};
    const std::string_view code = code_of(text, statement.has_parameter);
    if (code.empty()) return statement;
    if (code.size() > longest_statement) {
        statement.operation = Operation::too_long;
        statement.has_parameter = false;
        return statement;
    }

    // A label starts in the first column or after `^`. A leading `#`, as in `#if`, counts as a blank.
    std::size_t at = skip_blanks(code, 0);
    const bool has_label = code[at] == '^' || (at == 0 && code[at] != '#');
    if (code[at] == '^' || code[at] == '#') at = skip_blanks(code, at + 1);
    if (has_label) {
        const std::size_t begin = at;
        bool is_joined = false;
        for (; at < code.size() && !is_blank(code[at]) && code[at] != '=' && code[at] != ':'; ++at) {
            is_joined = is_joined || code[at] == ',';
        }
        statement.label = field_between(begin, at);
        if (at > begin && !is_joined) statement.label_id = names_.intern(statement.text(statement.label));
        at = skip_blanks(code, at < code.size() && code[at] == ':' ? at + 1 : at);
    }
    if (at == code.size()) return statement;

    const std::size_t begin = at++;
    while (code[begin] != '=' && at < code.size() && !is_blank(code[at])) ++at;
    statement.name = field_between(begin, at);
    statement.operand = field_between(skip_blanks(code, at), code.size());
    recognise_operation(statement);
    return statement;
}

void LineSplitter::recognise_operation(Statement& statement) {
    std::string_view name = statement.text(statement.name);
    if (name.starts_with('.')) name.remove_prefix(1);
    if (const auto dot = std::ranges::find(name, '.'); dot != name.end()) {
        statement.suffix = read_suffix({dot + 1, name.end()});
        name = {name.begin(), dot};
    }
    statement.name_id = operation_id(name);
    if (!is_built_in(statement.name_id)) {
        statement.operation = Operation::macro_call;
        return;
    }
    const BuiltIn& built_in = built_in_[index_of(statement.name_id)];
    statement.operation = built_in.operation;
    statement.mnemonic = built_in.mnemonic;
    if (built_in.suffix != Suffix::none) statement.suffix = built_in.suffix;
}

TextId LineSplitter::operation_id(std::string_view name) {
    if (folded_.size() < name.size()) folded_.resize(name.size());
    std::ranges::transform(name, folded_.begin(), [](char c) { return to_lower(c); });
    return operations_.intern({folded_.data(), name.size()});
}

std::vector<std::string_view> LineSplitter::built_in_names() const {
    std::vector<std::string_view> names;
    for (std::size_t id = 1; id < built_in_.size(); ++id) names.push_back(operations_.text(static_cast<TextId>(id)));
    return names;
}

}  // namespace woodgrain::assembler
