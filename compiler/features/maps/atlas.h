// Maps, as the rest of the compiler sees them.
//
// declarations -> a Map each -> the kernel's Display, which packs those that are read as the game runs
#pragma once

#include <deque>

#include "compiler/features/maps/display.h"
#include "compiler/sema/feature.h"

namespace woodgrain::compiler::maps {

class Atlas final : public Feature {
public:
    Atlas() = default;
    // For a preview: this stands in for the rows of whatever map the program declares.
    explicit Atlas(Map stand_in) : stand_in_(std::move(stand_in)) {}

    const std::deque<Map>& maps() const { return maps_; }

    void declare(Analysis& analysis) override;
    void check(Analysis& analysis) override;
    void allocate(Analysis& analysis) override;
    std::optional<bound::Extension> bind(const Statement& statement, Resolver& resolver) override;
    bool owns(const Expr& expr) const override;
    Value value(const Expr& expr, Resolver& resolver) override;
    Value place(const Expr& expr, Resolver& resolver) override;
    void start_code(Context& context) override;
    void before_frame(Context& context) override;
    std::string report(const RomSizes& table_sizes) const override;

private:
    void declare(const ast::Map& written, Bank bank, Analysis& analysis);
    Map& refer_to(const Word& name, Analysis& analysis);

    std::optional<Map> stand_in_;
    std::deque<Map> maps_;
    std::set<Bank> named_banks_;
    std::unique_ptr<Display> display_;  // none without maps
    std::map<const Map*, int> stored_bytes_;
};

}  // namespace woodgrain::compiler::maps
