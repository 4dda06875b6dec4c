// A display kernel, as the compiler sees it. Each has a folder here, and its 6502 source in one under kernels/.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/syntax/ast.h"
#include "compiler/targets/cartridges/cartridge_ram.h"

namespace woodgrain::compiler {

struct Analysis;
struct CheckedProgram;
struct Context;
struct Target;
class KernelCode;

struct KernelFacts {
    std::string_view name;                // as `set kernel` and messages say it
    std::string_view folder;              // under kernels/
    std::string_view header;              // the RAM map
    std::string_view display;             // the file that draws; a program with one of that name brings its own kernel
    std::vector<std::string_view> files;  // its sections; a file of the same name beside the program wins
    std::vector<std::string_view> fixed_files;  // those of batari Basic's names that a program cannot replace

    int player_count = 2;
    std::map<ast::Picture::Kind, std::size_t> most_rows;  // of each block that it has
    std::set<ast::Command::Kind> commands;
    std::vector<std::string_view> scroll_directions;  // with none, `pfscroll` takes a number of rows

    std::string_view temps_lost_in_drawscreen = "123456";
    // With drawscreen's return address, if it borrows the stack's far end. A minikernel's call comes out of this.
    std::optional<int> stack_bytes_at_draw = 8;

    bool has_hardware_rand = false;     // which steps whenever it is read
    bool compares_any_players = false;  // `collision` works between virtual sprites
    bool watches_a_register = false;    // as `readpaddle` or `collision(…)` among its options asks
    bool has_only_ntsc_frames = false;  // sixty a second, whatever `set tv` says
    bool fills_its_bank = false;
    bool has_short_pictures = false;  // which can fill the gaps between tables that must cross no page
    int bytes_before_display = 0;     // where batari Basic puts that file in a ROM without banks
};

// How it wants a sprite's picture laid out and placed.
struct SpriteRules {
    bool is_bottom_first = true;
    int height_bias = 0;               // playerNheight, less the number of rows
    bool player0_needs_blank = false;  // a zero before its rows, where its pointer points
    bool may_cross_pages = false;
    int least_low_byte = 0;
    std::set<int> coloured;            // the sprites that take a colour for each row
    bool has_virtual_sprites = false;  // all but player0, which are reflected through their NUSIZ
    // What a virtual sprite's x and y must be over player0's, for the same place on screen.
    int virtual_x = 0;
    int virtual_y = 0;
    bool y_is_foot = false;  // of a sprite, rather than its top
    bool y_counts_up = false;
    int screen_height = 0;  // in units of y
    int hidden_player0_y = 0;
    int hidden_y = 0;
    bool wraps_round = false;  // so that a tall hidden sprite would show at the top
};

// In blocks. 256 is no limit.
struct PlayfieldSize {
    int columns = 32;
    int rows = 256;
};

class Kernel {
public:
    explicit Kernel(KernelFacts kernel_facts) : facts(std::move(kernel_facts)) {}
    Kernel(const Kernel&) = delete;
    Kernel& operator=(const Kernel&) = delete;
    virtual ~Kernel() = default;

    // Once the settings are in `target`: adds its own switches, and may choose the cartridge. Throws InputError at
    // options that it has no time for.
    virtual void configure(Target& target) const = 0;
    // Once the whole program is known: adds switches for what it can do without.
    virtual void specialise(Analysis& /*program*/) const {}
    // Those that it needs after its RAM map.
    virtual std::vector<std::string_view> further_headers(const Target& /*target*/) const { return {}; }
    // The names that batari Basic gives the tables of the program's playfield with this number, counted from 0.
    virtual std::vector<std::string> playfield_names(int /*number*/) const { return {}; }
    // The variables of its RAM map, besides the letters, that it leaves to this program. Names are bound by now.
    virtual std::vector<std::string> spare_variables(const Analysis& program) const = 0;
    // What it leaves of the cartridge's RAM.
    virtual CartridgeRam spare_cartridge_ram(const Analysis& program) const = 0;

    virtual PlayfieldSize playfield_size(const CheckedProgram& /*program*/) const { return {}; }

    virtual SpriteRules sprite_rules(const CheckedProgram& program) const = 0;
    // The BASIC that sets it up as `target` does, to show white sprites on grey, and hides them all.
    virtual std::string empty_stage(const Target& target) const = 0;

    virtual std::unique_ptr<KernelCode> make_code(Context& context) const = 0;

    const KernelFacts facts;
};

}  // namespace woodgrain::compiler
