#include "compiler/driver/language.h"

#include <algorithm>
#include <array>

#include "compiler/features/animation/animator.h"
#include "compiler/features/controllers/controllers.h"
#include "compiler/features/joysticks/joysticks.h"
#include "compiler/features/maps/atlas.h"
#include "compiler/features/saves/saves.h"
#include "compiler/features/sound/jukebox.h"
#include "compiler/features/text/typesetter.h"
#include "compiler/features/tv/colourist.h"
#include "compiler/targets/dpcplus/dpcplus_kernel.h"
#include "compiler/targets/multisprite/multisprite_kernel.h"
#include "compiler/targets/standard/standard_kernel.h"
#include "support/text.h"

namespace woodgrain::compiler {

std::span<const Kernel* const> all_kernels() {
    static const std::array kernels{&standard_kernel(), &multisprite_kernel(), &dpc_plus_kernel()};
    return kernels;
}

std::vector<std::unique_ptr<Feature>> all_features() {
    std::vector<std::unique_ptr<Feature>> features;
    features.push_back(std::make_unique<maps::Atlas>());
    features.push_back(std::make_unique<sound::Jukebox>());  // before the steps that may name a sound
    features.push_back(std::make_unique<animation::Animator>());
    features.push_back(std::make_unique<joysticks::Joysticks>());
    features.push_back(std::make_unique<text::Typesetter>());  // after the sheets that its screens show
    features.push_back(std::make_unique<controllers::Controllers>());
    features.push_back(std::make_unique<saves::Saves>());
    features.push_back(std::make_unique<tv::Colourist>());
    return features;
}

std::unique_ptr<Analysis> analyse_file(const std::string& path, const Options& options, Messages& messages,
                                       RomSize automatic_size) {
    for (const std::string& name : options.silenced_warnings) messages.silence(name);
    if (!is_one_of(options.tv, {"", "ntsc", "pal", "pal60"}))
        throw InputError(Diagnostic::about_file(path, "there is no TV standard `" + options.tv + "`"));
    const auto bytes = options.read_file ? options.read_file(path) : std::nullopt;
    if (!bytes) throw InputError(Diagnostic::about_file(path, "there is no such file"));
    std::vector<std::string> folders = options.include_folders;
    folders.insert(folders.begin(), folder_of(path));
    const auto analyse_once = [&](Messages& own_messages, bool keeps_all_code, bool is_crowded) {
        auto analysis = std::make_unique<Analysis>(path, decode_text(*bytes), AssemblyFiles(options.read_file, folders),
                                                   Language{all_kernels(), all_features()}, own_messages);
        analysis->basic_files.define(options.definitions);
        analysis->wanted_tv = options.tv;
        analysis->keeps_all_code = keeps_all_code;
        analysis->automatic_size = automatic_size;
        analysis->memory.prefer_cartridge(is_crowded);
        analyse(*analysis);
        return analysis;
    };
    // Features take RAM in turn, so an early one may have had zero-page bytes that only a later one can't do without.
    const auto analyse_with = [&](Messages& own_messages, bool keeps_all_code) {
        const Messages before = own_messages;
        auto analysis = analyse_once(own_messages, keeps_all_code, false);
        if (!analysis->memory.has_run_out() || analysis->memory.cartridge_ram().count == 0) return analysis;
        own_messages = before;
        return analyse_once(own_messages, keeps_all_code, true);
    };
    auto analysis = analyse_with(messages, false);
    for (const OutsideWrite& write : options.outside_writes)
        analysis->set_from_outside.insert(analysis->address_of(write.name) + write.offset);
    if (analysis->switched_off.empty()) return analysis;
    // Code that is switched off is still checked, by a second reading with all of it left in.
    Messages about_all;
    analyse_with(about_all, true);
    for (const Diagnostic& found : about_all.all()) {
        const auto is_there = [&](Span off) { return off.line() == found.line && off.file->name() == found.file; };
        if (found.severity == Severity::error && found.line > 0 &&
            std::ranges::any_of(analysis->switched_off, is_there))
            messages.add(found);
    }
    return analysis;
}

}  // namespace woodgrain::compiler
