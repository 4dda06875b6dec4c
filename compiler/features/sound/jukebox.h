// Sound and music, as the rest of the compiler sees them.
//
// declarations -> Catalogue, with a Performance for each tune -> Layout, with its Albums -> players and commands
#pragma once

#include "compiler/codegen/context.h"
#include "compiler/features/sound/layout.h"
#include "compiler/sema/feature.h"

namespace woodgrain::compiler::sound {

class Jukebox final : public Feature {
public:
    Jukebox() = default;
    // For a preview: plays just this from power-on, in place of whatever the program declares.
    explicit Jukebox(Catalogue solo) : catalogue_(std::move(solo)), is_solo_(true) {}

    const Catalogue& catalogue() const { return catalogue_; }
    // The code of `play NAME`, for another feature's use; it may spoil A, Y and the flags. Call this from check(),
    // which runs after this feature's. Throws InputError if nothing has the name.
    bound::Extension cue(const Word& name, Analysis& analysis);

    void check(Analysis& analysis) override;
    void allocate(Analysis& analysis) override;

    std::optional<bound::Extension> bind(const Statement& statement, Resolver& resolver) override;
    bool owns(const Expr& expr) const override;
    Value value(const Expr& expr, Resolver& resolver) override;
    std::optional<Value> condition(const Expr& expr, Resolver& resolver) override;

    void start_code(Context& context) override;
    void before_frame(Context& context) override;
    std::string report(const RomSizes& table_sizes) const override;
    Readouts readouts() const override;

private:
    const Piece& refer_to(const Word& name, Analysis& analysis) const;
    bound::Extension command(const std::string& name, bool is_play) const;

    Catalogue catalogue_;
    bool is_solo_ = false;
    std::optional<Layout> layout_;  // none after a mistake
    std::optional<ir::BlockId> players_;
};

}  // namespace woodgrain::compiler::sound
