#include "compiler/targets/assembly_files.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/assembler/kernel_files.h"
#include "support/diagnostics.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

constexpr std::string_view generated_hint = "the file of that name is woodgrain's own output, which is never included";

bool has_sections(const SourceFile& file) { return file.text().find(section_mark) != std::string_view::npos; }

std::string nearest_stock_file(const std::string& name) {
    const std::string wanted = name.find('.') == std::string::npos ? name + ".asm" : name;
    for (const EmbeddedFile& file : kernel_files()) {
        const std::string_view stock = file.name.substr(file.name.rfind('/') + 1);
        if (stock != name && (equals_ignoring_case(wanted, stock) || is_near_miss(wanted, stock)))
            return std::string(stock);
    }
    return {};
}

}  // namespace

bool is_generated_assembly(std::string_view text) {
    constexpr std::string_view opening = "; ---- ";
    constexpr std::string_view continuation = ";      ";  // a long name wraps the heading
    constexpr std::size_t longest_heading = 4096;
    std::string heading;
    for (const std::string_view line : split_lines(text.substr(0, longest_heading))) {
        if (line.empty() && heading.empty()) continue;
        if (!line.starts_with(heading.empty() ? opening : continuation)) break;
        heading += line.substr(opening.size());
    }
    return heading.find(", compiled by woodgrain;") != std::string::npos;
}

bool Runtime::replaces(std::string_view name) const {
    return std::any_of(libraries.begin(), libraries.end(),
                       [&](const AssemblyFile& file) { return !file.is_stock && file.name == name; });
}

AssemblyFiles::AssemblyFiles(FileReader read_file, std::vector<std::string> folders)
    : read_file_(std::move(read_file)), folders_(std::move(folders)) {}

const SourceFile* AssemblyFiles::find_own(const std::string& name) {
    return std::ranges::count(kernel_->fixed_files, name) == 0 ? find_in_folders(name) : nullptr;
}

std::vector<const SourceFile*> AssemblyFiles::find_unused() {
    std::vector<const SourceFile*> unused;
    for (const std::string_view name : kernel_->fixed_files) {
        if (const SourceFile* file = find_in_folders(std::string(name))) unused.push_back(file);
    }
    return unused;
}

const SourceFile* AssemblyFiles::find_in_folders(const std::string& name) {
    for (const std::string& folder : folders_) {
        const std::string path = join_path(folder, name);
        auto [entry, is_new] = by_path_.emplace(path, nullptr);
        if (is_new) {
            if (const auto bytes = read_file_(path)) entry->second = &files_.emplace_back(path, decode_text(*bytes));
        }
        if (entry->second == nullptr) continue;
        if (!is_generated_assembly(entry->second->text())) return entry->second;
        passed_over_.insert(name);
    }
    return nullptr;
}

const SourceFile* AssemblyFiles::find_stock(const std::string& name) {
    for (const std::string_view folder : {kernel_->folder, std::string_view("common")}) {
        const std::string path = join_path(folder, name);
        const auto content = find_embedded(kernel_files(), path);
        if (!content) continue;
        const SourceFile*& file = by_path_["<" + path + ">"];
        if (file == nullptr) file = &files_.emplace_back("<" + path + ">", std::string(*content));
        return file;
    }
    return nullptr;
}

AssemblyFile AssemblyFiles::load(const Word& name) {
    const SourceFile* own = find_own(name.text);
    const SourceFile* file = own != nullptr ? own : find_stock(name.text);
    if (file == nullptr) {
        if (passed_over_.contains(name.text))
            throw InputError(name.span, fmt::format("cannot include `{}`", name.text), std::string(generated_hint));
        const std::string stock = nearest_stock_file(name.text);
        throw InputError(
            name.span, fmt::format("there is no file `{}`", name.text),
            stock.empty() ? "it is sought beside the program, then in the -I folders" : did_you_mean(stock));
    }
    if (looks_binary(file->text())) throw InputError(name.span, fmt::format("`{}` is not a text file", name.text));
    assembler::Summariser out;
    paste(*file, own == nullptr, out, 0);
    return {out.finish(), name.text, own == nullptr, name.span};
}

assembler::Summary AssemblyFiles::paste_includes(const AssemblyText& lines) {
    assembler::Summariser out;
    for (const TextLine& line : lines) paste_line(line, nullptr, false, out, 0);
    return out.finish();
}

void AssemblyFiles::paste(const SourceFile& file, bool is_stock, assembler::Summariser& out, int depth) {
    const std::string_view name = file.name();
    const bool is_header = is_stock ? name.ends_with(".h>") : name.ends_with("vcs.h") || name.ends_with("macro.h");
    const bool is_sectioned = is_stock && has_sections(file);
    if ((is_header || is_sectioned) && !pasted_once_.insert(&file).second) return;
    if (is_sectioned) out.add({std::string(preamble_mark)});
    for (int number = 1; number <= file.line_count(); ++number) {
        const std::string_view text = file.line_text(number);
        if (!paste_line({std::string(text), Span::of(file, text)}, &file, is_stock, out, depth)) break;
    }
    if (is_sectioned) out.add({std::string(preamble_mark)});
}

bool AssemblyFiles::paste_line(const TextLine& line, const SourceFile* parent, bool is_stock,
                               assembler::Summariser& out, int depth) {
    using assembler::Operation;
    if (++line_count_ > most_lines)
        throw InputError(line.span, fmt::format("the program's assembly has more than {} lines", most_lines));
    const Operation operation = out.add(line);
    if (operation == Operation::incdir) folders_.push_back(join_path(folders_[0], out.so_far().includes.back().name));
    if (operation == Operation::include)
        include({out.so_far().includes.back().name, line.span}, parent, is_stock, out, depth);
    if (operation != Operation::end || parent == nullptr) return true;
    out.drop_directive();
    return false;
}

void AssemblyFiles::include(const Word& wanted, const SourceFile* parent, bool is_stock, assembler::Summariser& out,
                            int depth) {
    const std::string& name = wanted.text;
    if (name == "2600basic_variable_redefs.h") return out.drop_directive();  // Those names are in the .asm itself.
    if (depth >= deepest_include)
        throw InputError(wanted.span, fmt::format("includes nest more than {} deep here; does `{}` include itself?",
                                                  deepest_include, name));

    const SourceFile* own = find_own(name);
    if (own == nullptr && parent != nullptr && !is_stock && !folder_of(parent->name()).empty()) {
        folders_.push_back(folder_of(parent->name()));
        own = find_own(name);
        folders_.pop_back();
    }
    const SourceFile* file = own != nullptr ? own : find_stock(name);
    if (file == nullptr && !passed_over_.contains(name)) return;
    out.drop_directive();
    if (file == nullptr) {
        // The assembler would find it. This fails instead, unless a condition skips it.
        out.add({fmt::format(" echo \"{}\"", generated_hint), wanted.span});
        out.add({" err", wanted.span});
        return;
    }
    if (own == nullptr && !is_stock && has_sections(*file)) return requested_.push_back(wanted);
    paste(*file, own == nullptr, out, depth + 1);
}

const WordSet& stock_names() {
    static const WordSet names = [] {
        assembler::Summariser headers;
        for (const EmbeddedFile& file : kernel_files()) {
            if (!file.name.ends_with(".h")) continue;
            for (const std::string_view line : split_lines(file.content)) headers.add({std::string(line)});
        }
        WordSet found;
        for (const assembler::Definition& definition : headers.so_far().definitions) {
            if (definition.is_global()) found.insert(definition.name);
        }
        return found;
    }();
    return names;
}

}  // namespace woodgrain::compiler
