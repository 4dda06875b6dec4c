#include "compiler/features/maps/banded_display.h"

#include "compiler/features/maps/block_test.h"

namespace woodgrain::compiler::maps {

int BandedDisplay::store(const Map& map, const Target& target, SpareBanks& banks) {
    std::vector<Band>& bands = bands_[&map] = cut_into_bands(map, target.cartridge.has_banks());
    int bytes = 0;
    for (Band& band : bands) {
        band.bank = target.has_automatic_banks || bands.size() == 1 ? map.bank : banks.take(band.size());
        bytes += band.size();
    }
    return bytes;
}

void BandedDisplay::test(const Writer& emit, const Map& map, const Place& place) const {
    test_block(emit, map, bands_of(map), place);
}

void BandedDisplay::refuse_rows(const ast::ShowMap& written) {
    if (written.rows)
        throw InputError(written.rows->span, "only the DPC+ kernel takes `rows`", "this one's window fills the screen");
}

}  // namespace woodgrain::compiler::maps
