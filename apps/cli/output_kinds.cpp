#include "apps/cli/output_kinds.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "apps/cli/paths.h"
#include "support/disk.h"
#include "support/text.h"
#include "tools/media/image.h"
#include "tools/media/palette_files.h"
#include "tools/profile/coverage.h"
#include "tools/regress/junit.h"
#include "tools/session/loader.h"

namespace woodgrain::cli {
namespace {

// Enough for any header, and more than any ROM that a build makes.
constexpr std::size_t bytes_examined = 128 << 10;
constexpr std::size_t rom_size_step = 1024;
constexpr std::string_view png_signature = "\x89PNG";

bool has_bytes_at(std::string_view file, std::size_t offset, std::string_view bytes) {
    return file.size() >= offset && file.substr(offset).starts_with(bytes);
}

std::string little_endian(int number) { return {static_cast<char>(number), static_cast<char>(number >> 8)}; }

std::string big_endian(int number) { return {0, 0, static_cast<char>(number >> 8), static_cast<char>(number)}; }

// Art, sound and documents are no more text than a ROM is, but they announce themselves.
bool has_known_signature(std::string_view start) {
    constexpr auto signatures = std::to_array<std::string_view>(
        {png_signature, "GIF8", "\xFF\xD8\xFF", "BM", "8BPS", "gimp xcf", "RIFF", "OggS", "ID3", "fLaC", "MThd",
         "PK\x03\x04", "\x1F\x8B", "7z\xBC\xAF", "%PDF", "MZ", "\177ELF"});
    const bool is_aseprite = has_bytes_at(start, 4, "\xE0\xA5");
    return is_aseprite || std::ranges::any_of(signatures, [&](auto signature) { return start.starts_with(signature); });
}

bool is_machine_code(std::string_view start) {
    const std::string text = decode_text(start);
    return (text.find('\0') != std::string::npos || looks_binary(text)) && !has_known_signature(start);
}

bool has_form_for_tv(std::string_view start, OutputKind kind, emu::Tv tv) {
    if (kind == OutputKind::sound) {
        const std::string pcm_mono = little_endian(1) + little_endian(1);
        return has_bytes_at(start, 8, "WAVEfmt ") &&
               has_bytes_at(start, 20, pcm_mono + little_endian(emu::samples_per_second(tv)) + little_endian(0));
    }
    const int rows = kind == OutputKind::clip ? tools::gif_rows_per_scanline : tools::screenshot_rows_per_scanline;
    const int height = rows * emu::frame_height(tv);
    const int width = height * 4 / 3;
    if (kind == OutputKind::clip) return start.starts_with("GIF89a" + little_endian(width) + little_endian(height));
    return start.starts_with(png_signature) && has_bytes_at(start, 16, big_endian(width) + big_endian(height));
}

bool has_form(std::string_view start, OutputKind kind) {
    using enum OutputKind;
    switch (kind) {
        case rom: return start.size() % rom_size_step == 0 && start.size() < bytes_examined && is_machine_code(start);
        case binary: return is_machine_code(start);
        case assembly: return tools::is_generated_assembly(start);
        case listing: return start.starts_with("------- FILE ");
        case symbols: return start.starts_with("--- Symbol List");
        case savekey: return start.size() == emu::savekey_size;
        case junit: return tools::is_junit_report(start);
        case lcov: return tools::is_lcov_report(start);
        case screenshot:
        case clip:
        case sound: return has_form_for_tv(start, kind, emu::Tv::ntsc) || has_form_for_tv(start, kind, emu::Tv::pal);
        case frame:
        case palette:
        case source: break;
    }
    return false;
}

// A person's palette has the same form as ours, so only the very bytes will do.
bool is_our_palette(const std::string& path, std::string_view content) {
    return tools::encode_palette(path, emu::Tv::ntsc) == content ||
           tools::encode_palette(path, emu::Tv::pal) == content;
}

bool has_tools_name(const std::string& path, OutputKind kind) {
    using enum OutputKind;
    // batari Basic adds to the program's whole name.
    if (kind == assembly) return has_extension(path, ".asm") && tools::names_program(replace_extension(path, ""));
    if (kind != rom && kind != binary && kind != listing && kind != symbols) return false;
    constexpr std::array extensions{".bin", ".a26", ".rom", ".lst", ".sym"};
    return file_name_of(path) == "a.out" ||
           std::ranges::any_of(extensions, [&](const char* extension) { return has_extension(path, extension); });
}

}  // namespace

bool is_free_for(const std::string& path, OutputKind kind) {
    if (!path_exists(path) || is_device(path)) return true;
    if (is_folder(path)) return false;
    const std::string target = link_target(path);
    if (has_tools_name(target, kind)) return true;
    if (kind == OutputKind::frame && file_name_of(target) == file_name_of(path)) return true;
    const std::string start = read_start_of_file(path, bytes_examined);
    if (kind == OutputKind::palette && is_our_palette(target, start)) return true;
    return start.empty() || (!has_extension(target, ".wgtest") && has_form(start, kind));
}

}  // namespace woodgrain::cli
