// Finds the files that `include` and `incbin` name, and reads each one once.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler/assembler/assembler.h"
#include "compiler/assembler/source_text.h"

namespace woodgrain::assembler {

class FileSet {
public:
    FileSet(const Options& options, LineSplitter& splitter, Budget& budget)
        : options_(options), splitter_(splitter), budget_(budget) {}

    // As `incdir` does.
    void add_folder(std::string_view folder);

    // These give null if there is no such file, and throw InputError if it cannot be used.
    SourceText* find_source(std::string_view name, const SourceFile& includer);
    const std::string* find_binary(std::string_view name, const SourceFile& includer);

private:
    struct File {
        std::string path;
        std::string bytes;
        std::optional<SourceFile> decoded;
        std::optional<SourceText> text;
    };

    File* find(std::string_view name, const std::string& own_folder);
    File* search(std::string_view name, const std::string& own_folder);
    File* read(const std::string& path);
    File* keep(const std::string& path, std::string bytes);

    const Options& options_;
    LineSplitter& splitter_;
    Budget& budget_;
    std::vector<std::string> added_folders_;
    std::map<std::string, File> by_path_;
    std::map<std::pair<std::string, std::string>, File*> by_request_;
};

}  // namespace woodgrain::assembler
