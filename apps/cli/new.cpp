// `woodgrain new`: copies samples/starter/, which is embedded, for one kernel, and renames it after the game.
//
// In game.bas.in, a line such as `@standard dpc+` or `@all` names the kernels that get the lines after it. A file in a
// kernel's folder replaces the one above.
#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "apps/cli/commands.h"
#include "apps/cli/options.h"
#include "apps/cli/outputs.h"
#include "apps/cli/paths.h"
#include "apps/cli/terminal.h"
#include "support/diagnostics.h"
#include "support/disk.h"
#include "support/embedded.h"
#include "support/file_reader.h"
#include "support/text.h"
#include "tools/regress/recording.h"

namespace woodgrain {
std::span<const EmbeddedFile> template_files();
}

namespace woodgrain::cli {
namespace {

struct NewArguments {
    std::string folder;
    std::string kernel = "standard";
};

// File systems allow 255 bytes, and extensions and snapshots' names need some of them.
constexpr std::size_t longest_game_name = 200;

struct StarterFile {
    std::string name;
    std::string content;
};

// The folder's last part, so that `games/moth/` and `.` both give a name.
std::string game_name(const std::string& folder) {
    if (folder.empty()) throw UsageError("the game needs a name");
    std::string name = file_name_of(real_path(folder));

    // A test could not quote some of these, and Windows allows none of them in a file's name.
    constexpr std::string_view refused = R"("*:<>?\|)";
    const auto is_refused = [&](char c) {
        return static_cast<unsigned char>(c) < ' ' || refused.find(c) != std::string_view::npos;
    };
    if (std::ranges::any_of(name, is_refused)) {
        throw UsageError(fmt::format("a game's name cannot have a control character or any of {}", refused));
    }
    if (!tools::test_can_name(name)) throw UsageError("a game's name must be UTF-8, with no spaces but plain ones");
    if (name.empty() || name.starts_with('.') || name.starts_with('-')) {
        throw UsageError("a game's name cannot be empty, or start with `.` or `-`");
    }
    if (name.size() > longest_game_name) {
        throw UsageError(fmt::format("a game's name has at most {} bytes", longest_game_name));
    }
    return name;
}

std::string lines_for_kernel(std::string_view text, std::string_view kernel) {
    std::string kept;
    bool is_wanted = true;
    for (const std::string_view line : split_lines(text)) {
        if (line.starts_with('@')) {
            is_wanted = line == "@all" || line.find(kernel) != std::string_view::npos;
        } else if (is_wanted) {
            kept.append(line).push_back('\n');
        }
    }
    return kept;
}

// The templates call the game `game`.
StarterFile renamed_for(const std::string& game, std::string_view name, std::string_view content) {
    constexpr std::string_view stem = "game";
    constexpr std::string_view game_line = "game game.bas";
    if (name.ends_with(".in")) name.remove_suffix(3);
    StarterFile file{std::string(name), std::string(content)};
    if (name.starts_with(stem)) file.name.replace(0, stem.size(), game);
    if (has_extension(name, ".wgtest")) {
        file.content.replace(content.find(game_line), game_line.size(), fmt::format(R"(game "{}.bas")", game));
    }
    return file;
}

std::vector<StarterFile> starter_files(const std::string& game, std::string_view kernel) {
    std::vector<StarterFile> files;
    for (const EmbeddedFile& file : template_files()) {
        if (file.name.find('/') != std::string_view::npos) continue;
        const auto own =
            std::ranges::find(template_files(), fmt::format("{}/{}", kernel, file.name), &EmbeddedFile::name);
        const std::string_view content = own != template_files().end() ? own->content : file.content;
        files.push_back(renamed_for(game, file.name, content));
        if (has_extension(files.back().name, ".bas")) files.back().content = lines_for_kernel(content, kernel);
    }
    return files;
}

void fill_folder(const std::string& folder, std::span<const StarterFile> files) {
    const bool existed = path_exists(folder);
    if (existed && !is_empty_folder(folder)) {
        Diagnostic refusal = Diagnostic::about_file(folder, "this exists already");
        refusal.hint = "choose another name, or an empty folder";
        throw InputError(refusal);
    }
    make_folders(folder);
    try {
        Outputs outputs;
        std::vector<OutputFile> contents;
        for (const StarterFile& file : files) {
            contents.push_back({join_path(folder, file.name), file.content});
            outputs.add(contents.back().path, OutputKind::source);
        }
        outputs.write(contents);
    } catch (const InputError&) {
        if (!existed && is_empty_folder(folder)) remove_if_present(folder);
        throw;
    }
}

// As it must be typed to a shell, for the names that people give games.
std::string as_typed(const std::string& path) {
    return path.find_first_of(" '&;#()") == std::string::npos ? path : fmt::format(R"("{}")", path);
}

ExitStatus start_game(const NewArguments& arguments) {
    const std::string game = game_name(arguments.folder);
    const std::vector<StarterFile> files = starter_files(game, arguments.kernel);
    fill_folder(arguments.folder, files);
    for (const StarterFile& file : files) print_line("Made " + join_path(arguments.folder, file.name));
    print_line("");
    print_line(fmt::format("Play it:  woodgrain run {} --watch", as_typed(join_path(arguments.folder, game + ".bas"))));
    print_line("Test it:  woodgrain test " + as_typed(arguments.folder));
    return ExitStatus::success;
}

}  // namespace

Action define_new(CLI::App& command) {
    const auto arguments = std::make_shared<NewArguments>();
    command.description("Start a game: a small animated program, its art and a test");
    command.add_option("NAME", arguments->folder, "The folder to make, which names the game")
        ->type_name("")
        ->required();
    command.add_option("--kernel", arguments->kernel, "The display kernel (default standard)")
        ->transform(one_of({"standard", "multisprite", "dpc+"}))
        ->type_name("standard|multisprite|dpc+");
    command.footer("The folder must be new or empty, so nothing is ever overwritten.");
    return [arguments] { return start_game(*arguments); };
}

}  // namespace woodgrain::cli
