#include <exception>
#include <string>

#include "cli/commands.h"
#include "cli/terminal.h"

int main(int argc, char** argv) {
    using namespace woodgrain::cli;
    try {
        CommandLine line;
        return static_cast<int>(line.run(argc, argv));
    } catch (const std::exception& error) {
        report({.message = std::string("internal error: ") + error.what()});
        return static_cast<int>(ExitStatus::failure);
    }
}
