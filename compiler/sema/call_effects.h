// What a call of a sub or function may change, so that a value read before it waits in RAM only where it must.
#pragma once

#include <map>
#include <set>
#include <string>

#include "compiler/sema/analysis.h"

namespace woodgrain::compiler {

class CallEffects {
public:
    explicit CallEffects(const Analysis& analysis);

    // Whether working out `later` could change what `value` gives, or be changed by it.
    bool may_disturb(const Expr& later, const Expr& value) const;

private:
    struct Changes {
        std::set<SymbolId> vars;
        std::set<std::string> callees;
        bool has_others = false;  // letters, `dim`s and registers, which may be one another under other names
        bool has_anything = false;
    };

    bool is_only_name(SymbolId id) const;
    void note(const Statement& statement, Changes& changes) const;
    void note_calls(const Expr& expr, Changes& changes) const;
    bool is_among(const Expr& value, const Changes& changes) const;

    const Analysis& analysis_;
    std::set<SymbolId> addressed_;
    std::map<std::string, Changes> routines_;  // by their own lines
};

}  // namespace woodgrain::compiler
