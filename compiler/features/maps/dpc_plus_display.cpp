// Maps in the DPC+ kernel. The ARM helper copies windows and tests blocks, and reads any bank as easily as another.
// kernels/dpcplus/helper/map.c has the other side of the tables and of the request.
#include <algorithm>
#include <array>
#include <map>

#include "compiler/features/maps/display.h"
#include "compiler/targets/dpcplus/dpcplus_chip.h"

namespace woodgrain::compiler::maps {
namespace {

constexpr int show_request = 36;
constexpr int test_request = 37;
constexpr std::size_t rows_in_piece = 32;
constexpr int screen_blocks = 32;
// The rest of the graphics bank is left to sprites.
constexpr int most_in_graphics_bank = 2560;

struct PackedMap {
    std::vector<std::vector<Operand>> pieces;  // of the stored rows
    std::vector<Bank> banks;                   // by piece
    std::vector<Operand> index;                // each row's number among those, if rows that repeat are stored once
};

PackedMap pack_for_helper(const Map& map) {
    PackedMap packed;
    std::vector<int> stored;
    std::map<std::string_view, int> numbers;
    for (int row = 0; row < map.height(); ++row) {
        const auto [entry, is_new] = numbers.try_emplace(map.rows[static_cast<std::size_t>(row)], std::ssize(stored));
        if (is_new) stored.push_back(row);
        packed.index.push_back(Operand::number(entry->second));
    }
    if ((map.height() - std::ssize(stored)) * ((map.width() + 7) / 8) <= map.height()) {
        packed.index.clear();
        stored.clear();
        for (int row = 0; row < map.height(); ++row) stored.push_back(row);
    }
    for (std::size_t i = 0; i < stored.size(); ++i) {
        if (i % rows_in_piece == 0) packed.pieces.emplace_back();
        for (int x = 0; x < map.width(); x += 8)
            packed.pieces.back().push_back(Operand::bits(map.bits(x, stored[i], 8)));
    }
    return packed;
}

Operand add_helper_table(const Writer& emit, std::string name, std::vector<Operand> bytes, Bank bank) {
    return emit.out.add_table({.name = std::move(name),
                               .bytes = std::move(bytes),
                               .bank = bank,
                               .use = ir::Table::Use::picture,
                               .placement = ir::Table::Placement::anywhere});
}

std::vector<Operand> colours_of(const Map& map) {
    std::vector<Operand> colours;
    colours.reserve(map.colours.size());
    for (int row = 0; row < std::ssize(map.colours); ++row) colours.push_back(map.colour(row));
    return colours;
}

class DpcPlusDisplay final : public Display {
public:
    void check(const ast::ShowMap& /*written*/, const Window& window, Map& map) override {
        map.is_scrolled |= window.corner || window.last_row;
    }

    int store(const Map& map, const Target& target, SpareBanks& banks) override {
        PackedMap& packed = packed_[&map] = pack_for_helper(map);
        int bytes = static_cast<int>(packed.index.size());
        for (const std::vector<Operand>& piece : packed.pieces) {
            const auto size = static_cast<int>(piece.size());
            const bool has_room = in_graphics_bank_ + size <= most_in_graphics_bank;
            packed.banks.push_back(has_room ? target.cartridge.picture_bank : banks.take(size));
            if (has_room) in_graphics_bank_ += size;
            bytes += size;
        }
        return bytes;
    }

    void show(const Writer& emit, const Map& map, const Window& window) const override {
        if (!map.is_scrolled) {
            emit.context.kernel->lower(playfield_block(map, 0, 0, screen_blocks, map.height()));
            return emit.context.kernel->lower(bound::Picture{.kind = ast::Picture::Kind::playfield_colours,
                                                             .header = {"pfcolors", map.name.span},
                                                             .rows = colours_of(map)});
        }
        const Value last_row =
            window.last_row.value_or(Value::constant((window.corner ? longest_side : map.height()) - 1));
        const bool waits = !last_row.known();
        if (waits) {
            emit.context.values.load_a(last_row);
            emit(pha);
        }
        store_place(emit, window.corner.value_or(Place()), true);
        waits ? emit(pla) : emit.context.values.load_a(last_row);
        emit(sta, emit.temp(5));
        emit.out.call(emit.routine(map.label("window"), emit.out.bank(), [&] { ask_helper(emit, map, false); }));
    }

    void test(const Writer& emit, const Map& map, const Place& place) const override {
        store_place(emit, place, true);
        emit.out.call(emit.routine(map.label("test"), emit.out.bank(), [&] { ask_helper(emit, map, true); }), 1);
    }

private:
    Operand add_header(const Writer& emit, const Map& map) const {
        const PackedMap& packed = packed_.at(&map);
        const Bank graphics_bank = emit.context.target.cartridge.picture_bank;
        std::vector header{Operand::number(map.width() - 1), Operand::number(map.height() - 1)};
        const auto point_at = [&](std::string_view part, std::vector<Operand> bytes, Bank bank) {
            if (bytes.empty()) {
                header.insert(header.end(), 2, Operand::number(0));
                return;
            }
            const Operand table = add_helper_table(emit, map.label(part), std::move(bytes), bank);
            header.insert(header.end(), {table.low_byte(), dpc_pointer_high(table)});
        };
        point_at("rows", packed.index, graphics_bank);
        point_at("colours", map.is_scrolled ? colours_of(map) : std::vector<Operand>(), graphics_bank);
        for (std::size_t i = 0; i < packed.pieces.size(); ++i) point_at("blocks", packed.pieces[i], packed.banks[i]);
        return add_helper_table(emit, map.label("header"), std::move(header), graphics_bank);
    }

    // Takes the PlaceBytes, and a window's last row in temp5.
    void ask_helper(const Writer& emit, const Map& map, bool is_test) const {
        Context& context = emit.context;
        std::vector<ir::Equate>& equates = emit.out.program().equates;
        if (std::ranges::count(equates, "wg_has_maps", &ir::Equate::name) == 0)
            equates.push_back({.name = "wg_has_maps", .value = Operand::number(1)});

        const PlaceBytes place(emit);
        const auto load = [](const Argument& byte) { return Value::load(byte.operand); };
        write_to_display_ram(context, context.address("wg_map_place"),
                             std::array{load(place.x_low), load(place.x_high), load(place.y_low), load(place.y_high)});
        const Operand header = add_header(emit, map);
        const Operand request = context.address("C_function");
        std::vector arguments{Value::constant(is_test ? test_request : show_request),
                              Value::constant(header.low_byte()), Value::constant(dpc_pointer_high(header))};
        if (!is_test) arguments.push_back(load(emit.temp(5)));
        write_to_display_ram(context, request, arguments);
        run_arm_helper(context);
        if (!is_test) return;
        // The answer is the next byte.
        emit(lda, at(context.address("DF" + std::to_string(fetcher_for(context, request, 3)) + "DATA")));
        emit.out.leave(true);
    }

    std::map<const Map*, PackedMap> packed_;
    int in_graphics_bank_ = 0;
};

}  // namespace

std::unique_ptr<Display> make_dpc_plus_display() { return std::make_unique<DpcPlusDisplay>(); }

}  // namespace woodgrain::compiler::maps
