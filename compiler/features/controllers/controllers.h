// The named forms for a Genesis pad's second button, keypads and driving controllers.
//
// The last two can't be read at a glance: a keypad's row takes 400 µs to settle, and a wheel only shows that it has
// moved. So each has a byte of RAM that is brought up to date before every frame, and its names test that.
#pragma once

#include <map>

#include "compiler/ir/program.h"
#include "compiler/sema/feature.h"

namespace woodgrain::compiler::controllers {

enum class Kind { genesis, keypad, driving };

struct Device {
    Kind kind = Kind::genesis;
    int port = 0;

    std::string name() const;
    auto operator<=>(const Device&) const = default;  // NOLINT(modernize-use-nullptr): misreads <=>
};

class Controllers final : public Feature {
public:
    void allocate(Analysis& analysis) override;

    bool owns(const Expr& expr) const override;
    Value value(const Expr& expr, Resolver& resolver) override;
    std::optional<Value> condition(const Expr& expr, Resolver& resolver) override;

    void start_code(Context& context) override;
    void before_frame(Context& context) override;
    std::string report(const RomSizes& table_sizes) const override;

private:
    struct Use {
        Span first;
        Operand state = Operand::external();  // a Genesis pad has none
        Bank bank{1};
        std::optional<ir::BlockId> reader;
    };

    std::map<Device, Use> uses_;
};

}  // namespace woodgrain::compiler::controllers
