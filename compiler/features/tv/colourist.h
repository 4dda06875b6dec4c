// In a build for another TV, finds the places whose colours must be converted; ValueCode::assign() then does so.
//
// The kernel keeps some colours in RAM, and a program may read those back, as in `scorecolor = scorecolor + 2`. It must
// find what it wrote, so it gets a byte of its own under that name, which is converted before each frame.
#pragma once

#include <vector>

#include "compiler/sema/feature.h"
#include "compiler/sema/symbols.h"

namespace woodgrain::compiler::tv {

class Colourist final : public Feature {
public:
    void allocate(Analysis& analysis) override;
    void start_code(Context& context) override;
    void before_frame(Context& context) override;
    std::string report(const RomSizes& table_sizes) const override;

private:
    struct Copy {
        Operand kernels;
        Operand programs;
    };

    void give_own_bytes(Analysis& analysis, const std::vector<int>& addresses, const Expr& read);
    void move_name(Analysis& analysis, Symbol& symbol, const Operand& own);

    std::vector<Copy> copies_;
    std::optional<int> status_bar_;  // the kernel's byte
    bool is_converting_ = false;
};

}  // namespace woodgrain::compiler::tv
