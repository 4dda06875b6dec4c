#include <exception>
#include <string>

#include "apps/cli/commands.h"
#include "apps/cli/platform.h"
#include "apps/cli/terminal.h"

int main(int argc, char** argv) {
    using namespace woodgrain::cli;
    try {
        CommandLine line;
        add_new_command(line);
        add_build_command(line);
        add_asm_command(line);
        add_run_command(line);
        add_test_command(line);
        add_profile_command(line);
        add_preview_command(line);
        const ExitStatus status = line.run(start_up(argc, argv));
        if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return static_cast<int>(status);
        report({.message = "cannot write to standard output"});
        return static_cast<int>(ExitStatus::failure);
    } catch (const std::exception& error) {
        report({.message = std::string("internal error: ") + error.what()});
        return static_cast<int>(ExitStatus::failure);
    }
}
