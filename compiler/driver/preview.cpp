#include "compiler/driver/preview.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/driver/front_end.h"
#include "compiler/features/animation/preview_program.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

std::vector<std::size_t> chosen_animations(const animation::Library& library, const std::string& path,
                                           const std::string& name) {
    if (library.animations.empty())
        throw InputError(Diagnostic::about_file(path, "this program declares no animation"));
    std::vector<std::size_t> chosen;
    std::vector<std::string_view> names;
    for (const animation::Animation& each : library.animations) {
        if (name.empty() || library.names.find(name) == names.size()) chosen.push_back(names.size());
        names.emplace_back(each.name.text);
    }
    if (!chosen.empty()) return chosen;
    const std::string nearest = nearest_word(name, names);
    throw InputError(Diagnostic::about_file(
        path, fmt::format("there is no animation `{}`{}", name, nearest.empty() ? "" : "; " + did_you_mean(nearest))));
}

PreviewRom build_preview_rom(const animation::PreviewProgram& program, const Word& name) {
    const std::string path = "preview.bas";
    Result built = compile(path, {.read_file = [&](const std::string& wanted) {
                               return wanted == path ? std::optional(program.text) : std::nullopt;
                           }});
    if (!built.succeeded) {
        const auto error = std::ranges::find(built.diagnostics, Severity::error, &Diagnostic::severity);
        throw InputError(name.span, fmt::format("`{}` can't be previewed: {}", name.text, error->message));
    }
    return {name.text, std::move(built.rom), built.cartridge, program.frames};
}

}  // namespace

Preview compile_preview(const std::string& path, const std::string& animation, const Options& options) {
    Preview preview;
    Messages messages;
    for (const std::string& name : options.silenced_warnings) messages.silence(name);
    messages.attempt([&] {
        const FrontEnd front(path, options.include_folders, options.read_file, messages);
        if (messages.has_errors()) return;
        const animation::Plan& plan = front.animator.plan();
        preview.is_pal = front.checked.target.is_pal;
        for (const std::size_t number : chosen_animations(plan.library, path, animation)) {
            preview.roms.push_back(
                build_preview_rom(write_preview_program(plan.library, plan.usage, front.checked.target, number),
                                  plan.library.animations[number].name));
        }
    });
    if (messages.has_errors()) preview.roms.clear();
    preview.diagnostics = messages.sorted();
    return preview;
}

}  // namespace woodgrain::compiler
