// Compiles a program that exists only in memory, as an editor would, and saves its ROM.
#include <woodgrain/compiler.h>

#include <cstdio>

namespace {

constexpr const char* program = R"(
 player0:
 %11111111
 %10000001
 %11111111
end
 player0x = 76 : player0y = 48
main
 if joy0left then player0x = player0x - 1
 if joy0right then player0x = player0x + 1
 COLUP0 = $1E
 drawscreen
 goto main
)";

std::optional<std::string> read_buffer(const std::string& path) {
    return path == "box.bas" ? std::optional<std::string>(program) : std::nullopt;
}

}  // namespace

int main(int argc, char** argv) {
    using namespace woodgrain;
    if (argc != 2) {
        std::fputs("usage: compile_text OUTPUT.bin\n", stderr);
        return 2;
    }
    compiler::Options options;
    options.read_file = read_buffer;
    const compiler::Result result = compiler::compile("box.bas", options);
    for (const Diagnostic& diagnostic : result.diagnostics) std::fputs(render(diagnostic).c_str(), stderr);
    if (!result.succeeded) return 1;
    try {
        write_file(argv[1], as_text(result.rom));
    } catch (const InputError& error) {
        std::fputs(render(error.diagnostic()).c_str(), stderr);
        return 1;
    }
    std::printf("a %s cartridge of %zu bytes\n", result.cartridge.c_str(), result.rom.size());
    return 0;
}
