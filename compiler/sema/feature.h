// A part of the language that brings its own declarations, statements, RAM and code, as animation does.
//
// One object serves one compilation. Its steps are called in the order below, and each step of every feature comes
// before the next step of any. A mistake is thrown as InputError or added to the messages; the later steps are still
// called, so that one mistake hides no other.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "compiler/sema/bound.h"
#include "support/diagnostics.h"
#include "support/readout.h"

namespace woodgrain::compiler {

struct Analysis;
class Resolver;

// Bytes of ROM by name, over all banks.
using RomSizes = std::map<std::string, int, std::less<>>;

class Feature {
public:
    Feature() = default;
    Feature(const Feature&) = delete;
    Feature& operator=(const Feature&) = delete;
    virtual ~Feature() = default;

    // Adds its names. The program's dims and consts come later, and may use them.
    virtual void declare(Analysis& /*analysis*/) {}
    // Checks its declarations, and finds how the program uses them. Every name in an expression has its symbol by now.
    virtual void check(Analysis& /*analysis*/) {}
    // Takes its RAM from the memory model.
    virtual void allocate(Analysis& /*analysis*/) {}

    // Nothing if the statement is not its own.
    virtual std::optional<bound::Extension> bind(const Statement& /*statement*/, Resolver& /*resolver*/) {
        return std::nullopt;
    }
    // Whether an expression, such as `hero.step`, is its own. Only then are value() and place() asked for it.
    virtual bool owns(const Expr& /*expr*/) const { return false; }
    virtual Value value(const Expr& /*expr*/, Resolver& /*resolver*/) { return {}; }
    virtual Value place(const Expr& expr, Resolver& /*resolver*/) {
        throw InputError(expr.span, "this can't be assigned to");
    }
    // A better test than the plain one, for any condition that has its expressions in it.
    virtual std::optional<Value> condition(const Expr& /*expr*/, Resolver& /*resolver*/) { return std::nullopt; }

    // Before the first statement's code.
    virtual void start_code(Context& /*context*/) {}
    // Code that runs just before each frame is drawn; see Context::prepare_frame().
    virtual void before_frame(Context& /*context*/) {}
    // Whether it changes the kernel's variables just while the kernel runs. Then the program's code, even after
    // `vblank`, never comes between these two. They may spoil the registers, but not the temps.
    virtual bool lends_to_kernel() const { return false; }
    virtual void enter_kernel(Context& /*context*/) {}
    virtual void leave_kernel(Context& /*context*/) {}
    // After the last statement's code, and the routines that it calls.
    virtual void finish_code(Context& /*context*/) {}
    // Its part of `--report`.
    virtual std::string report(const RomSizes& /*table_sizes*/) const { return {}; }
    // Its names for tests and traces.
    virtual Readouts readouts() const { return {}; }
};

using Features = std::span<const std::unique_ptr<Feature>>;

}  // namespace woodgrain::compiler
