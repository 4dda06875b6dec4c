// The start of a program for each kernel, in which every sprite has a colour of its own.
#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

namespace woodgrain {

struct Stage {
    std::string settings;
    std::string each_frame;
    int sprite_count = 2;
    int lines_a_row = 2;

    static int colour_of(int sprite) { return 0x18 + 0x10 * sprite; }

    // `setup` runs once, and `body` before each frame.
    std::string program(const std::string& setup, const std::string& body) const {
        return settings + setup + "\nmain\n" + each_frame + body + "\n drawscreen\n goto main\n";
    }
};

inline std::vector<Stage> all_stages() {
    Stage standard{" set romsize 8k\n"};
    Stage multisprite{" set kernel multisprite\n set romsize 8k\n", "", 6};
    Stage dpc_plus{" set kernel DPC+\n goto begin bank2\n bank 2\nbegin\n", "", 10, 1};
    for (int sprite = 0; sprite < dpc_plus.sprite_count; ++sprite) {
        const int colour = Stage::colour_of(sprite);
        if (sprite < standard.sprite_count) standard.each_frame += fmt::format(" COLUP{} = {}\n", sprite, colour);
        if (sprite < multisprite.sprite_count) {
            multisprite.each_frame += fmt::format(" {}COLUP{} = {}\n", sprite == 1 ? "_" : "", sprite, colour);
            multisprite.settings += fmt::format(" player{}y = 100\n", sprite);
        }
        dpc_plus.settings += fmt::format(" player{0}y = 200\n player{0}color:\n", sprite);
        for (int row = 0; row < 8; ++row) dpc_plus.settings += fmt::format(" {}\n", colour);
        dpc_plus.settings += "end\n";
    }
    return {standard, multisprite, dpc_plus};
}

}  // namespace woodgrain
