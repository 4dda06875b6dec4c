#include "tools/media/zipped_rom.h"

#include <fmt/format.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <memory>
#include <set>
#include <utility>
#include <vector>

#include "support/diagnostics.h"
#include "support/text.h"

namespace woodgrain::tools {

namespace {

constexpr std::size_t largest_zipped_rom = 4 << 20;
constexpr std::size_t most_roms_named = 20;

// A Mac adds a `._` twin for each file, mostly in a folder of their own.
bool is_rom_name(std::string_view name) {
    const std::string_view base = name.substr(name.find_last_of("/\\") + 1);
    if (base.starts_with("._") || name.find("__MACOSX") != std::string_view::npos) return false;
    return std::ranges::any_of(std::array<std::string_view, 3>{".bin", ".a26", ".rom"}, [&](std::string_view ending) {
        return base.size() > ending.size() && equals_ignoring_case(base.substr(base.size() - ending.size()), ending);
    });
}

class RomArchive {
public:
    RomArchive(std::string_view bytes, std::string path) : path_(std::move(path)) {
        zip_error_t error;
        zip_error_init(&error);
        zip_source_t* const source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
        zip_.reset(zip_open_from_source(source, ZIP_RDONLY, &error));
        zip_error_fini(&error);
        if (zip_) return;
        zip_source_free(source);
        refuse("this zip file is damaged or incomplete", "download it again");
    }

    // Copies of one ROM, such as game.bin and game.a26, count once.
    std::vector<zip_stat_t> roms() const {
        std::vector<zip_stat_t> found;
        std::set<std::pair<zip_uint64_t, zip_uint32_t>> seen;
        const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(zip_.get(), 0));
        for (zip_uint64_t index = 0; index < count; ++index) {
            zip_stat_t entry;
            if (zip_stat_index(zip_.get(), index, 0, &entry) != 0 || !is_rom_name(entry.name)) continue;
            if (seen.emplace(entry.size, entry.crc).second) found.push_back(entry);
        }
        return found;
    }

    std::string read(const zip_stat_t& entry) const {
        if (entry.size > largest_zipped_rom) {
            refuse(
                fmt::format("`{}` has {} bytes, and no ROM has over {}", entry.name, entry.size, largest_zipped_rom));
        }
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(zip_.get(), entry.index, 0),
                                                                      zip_fclose);
        if (!file) refuse(fmt::format("cannot unzip `{}`: {}", entry.name, zip_strerror(zip_.get())));
        std::string bytes(static_cast<std::size_t>(entry.size), '\0');
        // The checksum is tested by the read that finds the end.
        char beyond = 0;
        if (zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes) ||
            zip_fread(file.get(), &beyond, 1) != 0) {
            refuse(fmt::format("`{}` is damaged in this zip file", entry.name), "download it again");
        }
        return bytes;
    }

    [[noreturn]] void refuse(std::string message, std::string hint = {}) const {
        Diagnostic diagnostic = Diagnostic::about_file(path_, std::move(message));
        diagnostic.hint = std::move(hint);
        throw InputError(diagnostic);
    }

private:
    std::string path_;
    std::unique_ptr<zip_t, decltype(&zip_discard)> zip_{nullptr, zip_discard};
};

}  // namespace

bool is_zip(std::string_view bytes) { return bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6"); }

std::string unzip_rom(std::string_view archive, const std::string& path) {
    const RomArchive zip(archive, path);
    const std::vector<zip_stat_t> roms = zip.roms();
    if (roms.size() == 1) return zip.read(roms.front());
    if (roms.empty()) zip.refuse("this zip file holds no ROM", "a ROM's name ends in .bin, .a26 or .rom");

    std::vector<std::string_view> names(std::min(roms.size(), most_roms_named));
    std::transform(roms.begin(), roms.begin() + std::ssize(names), names.begin(),
                   [](const zip_stat_t& rom) { return rom.name; });
    zip.refuse(fmt::format("this zip file holds {} ROMs: `{}`{}", roms.size(), fmt::join(names, "`, `"),
                           names.size() < roms.size() ? " and others" : ""),
               "unzip the one that you want");
}

}  // namespace woodgrain::tools
