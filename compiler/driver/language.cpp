#include "compiler/driver/language.h"

#include <array>

#include "compiler/features/animation/animator.h"
#include "compiler/features/sound/jukebox.h"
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
    features.push_back(std::make_unique<sound::Jukebox>());  // first, since a step of an animation may name a sound
    features.push_back(std::make_unique<animation::Animator>());
    return features;
}

std::unique_ptr<Analysis> analyse_file(const std::string& path, const Options& options, Messages& messages,
                                       RomSize automatic_size) {
    for (const std::string& name : options.silenced_warnings) messages.silence(name);
    const auto bytes = options.read_file ? options.read_file(path) : std::nullopt;
    if (!bytes) throw InputError(Diagnostic::about_file(path, "there is no such file"));
    std::vector<std::string> folders = options.include_folders;
    folders.insert(folders.begin(), folder_of(path));
    auto analysis =
        std::make_unique<Analysis>(path, decode_text(*bytes), AssemblyFiles(options.read_file, std::move(folders)),
                                   Language{all_kernels(), all_features()}, messages);
    analysis->automatic_size = automatic_size;
    analyse(*analysis);
    for (const OutsideWrite& write : options.outside_writes)
        analysis->set_from_outside.insert(analysis->address_of(write.name) + write.offset);
    return analysis;
}

}  // namespace woodgrain::compiler
