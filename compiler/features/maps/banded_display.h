// What the kernels share whose maps the 6502 reads for itself.
#pragma once

#include <map>

#include "compiler/features/maps/bands.h"
#include "compiler/features/maps/display.h"

namespace woodgrain::compiler::maps {

class BandedDisplay : public Display {
public:
    int store(const Map& map, const Target& target, SpareBanks& banks) override;
    void test(const Writer& emit, const Map& map, const Place& place) const override;

protected:
    static void refuse_rows(const ast::ShowMap& written);
    std::span<const Band> bands_of(const Map& map) const { return bands_.at(&map); }

private:
    std::map<const Map*, std::vector<Band>> bands_;
};

}  // namespace woodgrain::compiler::maps
