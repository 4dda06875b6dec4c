#include "compiler/features/animation/step_sounds.h"

#include "compiler/features/sound/jukebox.h"

namespace woodgrain::compiler::animation {

void find_cues(const Library& library, Usage& usage, Analysis& analysis) {
    auto* jukebox = analysis.feature<sound::Jukebox>();
    if (jukebox == nullptr) return;  // as in a preview
    for (std::size_t number = 0; number < library.animations.size(); ++number) {
        for (const Step& step : library.animations[number].steps) {
            if (!step.sound) continue;
            const Word& name = *step.sound;
            // A cue would keep the sound in the ROM.
            if (!usage.animations.contains(number) && jukebox->catalogue().find(name.text) != nullptr) continue;
            analysis.messages.attempt([&] { usage.cues.emplace(name.text, jukebox->cue(name, analysis)); });
        }
    }
}

int cue_number(const Usage& usage, const Step& step) {
    const auto cue = step.sound ? usage.cues.find(step.sound->text) : usage.cues.end();
    return cue == usage.cues.end() ? 0 : 1 + static_cast<int>(std::distance(usage.cues.begin(), cue));
}

}  // namespace woodgrain::compiler::animation
