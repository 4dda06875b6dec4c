#include "apps/window/savekey_file.h"

#include <algorithm>

#include "apps/cli/outputs.h"
#include "apps/cli/paths.h"
#include "apps/cli/platform.h"
#include "emu/controllers/eeprom.h"
#include "support/diagnostics.h"

namespace woodgrain::cli {

SaveKeyFile::SaveKeyFile(const std::string& path)
    : path_(path.empty() ? join_path(user_data_folder(), "woodgrain/savekey_eeprom.dat") : path), seen_(read()) {}

std::vector<std::uint8_t> SaveKeyFile::read() const {
    // A ROM may have just the same size.
    if (!has_extension(path_, ".dat") || !is_free_for(path_, OutputKind::savekey)) {
        throw InputError({.message = "a SaveKey is kept in a .dat file of 32768 bytes, and this is not one",
                          .hint = "name another with --savekey",
                          .file = path_});
    }
    const std::string bytes = read_file_if_present(path_).value_or("");
    std::vector<std::uint8_t> contents(bytes.begin(), bytes.end());
    contents.resize(emu::savekey_size, emu::Eeprom::erased);
    return contents;
}

void SaveKeyFile::keep(std::span<const std::uint8_t> chip) {
    if (std::ranges::equal(chip, seen_)) return;
    for (std::size_t at = 0; at < chip.size(); ++at) {
        if (chip[at] != seen_[at]) own_pages_.insert(at - at % emu::Eeprom::page_size);
    }
    pass_over(chip);
    unwritten_ = seen_;
    flush();
}

// All the game's pages go together, so that the file holds them as the chip once did, even after a rewind.
void SaveKeyFile::flush() {
    if (unwritten_.empty()) return;
    std::vector<std::uint8_t> contents = read();
    for (const std::size_t page : own_pages_) std::copy_n(&unwritten_[page], emu::Eeprom::page_size, &contents[page]);
    if (const std::string folder = folder_of(path_); !folder.empty()) make_folders(folder);
    Outputs outputs;
    outputs.add(path_, OutputKind::savekey);
    outputs.write(std::vector<OutputFile>{{path_, as_text(contents)}});
    unwritten_.clear();
}

}  // namespace woodgrain::cli
