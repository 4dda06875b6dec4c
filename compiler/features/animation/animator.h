// The animation language, as the rest of the compiler sees it.
//
// declarations -> Library -> Usage -> Plan -> tables/ -> engine/, which writes ordinary IR. files/ reads PNG and JSON.
#pragma once

#include <memory>

#include "compiler/codegen/actor_code.h"
#include "compiler/driver/compiler.h"
#include "compiler/features/animation/declarations.h"
#include "compiler/features/animation/engine/commands.h"
#include "compiler/features/animation/engine/properties.h"
#include "compiler/features/animation/engine/ticks.h"

namespace woodgrain::compiler::animation {

class Animator final : public ActorCode {
public:
    // Checks the declarations, and gives the actors their RAM.
    Animator(CheckedProgram& checked, const Imports& imports, const FileReader& read_file, Messages& messages);

    const Plan& plan() const { return plan_; }
    // Then making code would only report each use of what the mistake left undeclared.
    bool has_failed() const { return has_failed_; }

    void start(Context& context) override;
    bool lower(const Statement& statement) override;

    // What each sheet, table and actor costs; empty for a program without any.
    std::string report(std::span<const RomRange> ranges) const;

private:
    // Only a program that plays something has one.
    struct Engine {
        Engine(Context& context, const Plan& plan);

        Workbench bench;
        Painter painter;
        Ticks ticks;
        Commands commands;
    };

    void lower(const ast::ActorCommand& command);

    Plan plan_;
    bool has_failed_ = false;
    std::unique_ptr<Properties> properties_;
    std::unique_ptr<Engine> engine_;
};

}  // namespace woodgrain::compiler::animation
