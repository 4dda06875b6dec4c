// A random animation program, both as a model::Game with a script and as BASIC.
//
// Each seed switches its own set of features on, since the engine is different for each set.
#pragma once

#include <map>

#include "tests/compiler/animation/model.h"

namespace woodgrain::model {

// Each frame the program puts its sprites back at home(), runs the script's commands and the ticks, and then leaves
// the properties of actor `frame % actors` in a to f. g is the handlers' log.
struct RandomGame {
    static constexpr int frames = 48;

    Game game;
    std::multimap<int, Command> script;  // by frame, from 1
    std::vector<int> ticks;              // the actors that each frame animates, in order
    std::set<int> coloured_sprites;
    int compared_animation = 0;  // bits 4 and 5 of e are .animation = this, and .animation > this
    std::string text;

    static RandomGame make(Kernel kernel, unsigned seed);
    static Sprite home(int sprite) { return {.x = 40 + 9 * sprite, .y = 30 + 5 * sprite}; }
};

}  // namespace woodgrain::model
