#include "apps/cli/platform.h"

#include <algorithm>
#include <cstdlib>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <io.h>
#include <windows.h>
// This needs windows.h before it.
#include <shellapi.h>
#else
#include <dlfcn.h>
#include <unistd.h>
#endif

namespace woodgrain::cli {

#ifdef _WIN32

std::vector<std::string> start_up(int /*argc*/, char** /*argv*/) {
    SetConsoleOutputCP(CP_UTF8);
    for (const DWORD stream : {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
        DWORD mode = 0;
        if (GetConsoleMode(GetStdHandle(stream), &mode)) {
            SetConsoleMode(GetStdHandle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        }
    }
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int i = 0; i < count; ++i) {
        const int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, nullptr, 0, nullptr, nullptr);
        std::string& argument = arguments.emplace_back(static_cast<std::size_t>(size), '\0');
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, argument.data(), size, nullptr, nullptr);
        argument.pop_back();
        std::ranges::replace(argument, '\\', '/');
    }
    LocalFree(wide);
    return arguments;
}

bool is_terminal(std::FILE* stream) { return _isatty(_fileno(stream)) != 0; }

// A folder's read-only attribute does not stop files from being made in it.
bool may_write_in(const std::string& /*folder*/) { return true; }

bool may_have_display() { return true; }

void* load_sdl_library() { return LoadLibraryA("SDL2.dll"); }

void* find_function(void* library, const char* name) {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

#else

std::vector<std::string> start_up(int argc, char** argv) { return {argv, argv + argc}; }

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool may_write_in(const std::string& folder) { return access(folder.c_str(), W_OK) == 0; }

bool may_have_display() {
#ifdef __linux__
    for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"}) {
        const char* value = std::getenv(variable);
        if (value != nullptr && *value != '\0') return true;
    }
    return access("/dev/dri", F_OK) == 0;  // SDL can drive a screen without a desktop.
#else
    return true;
#endif
}

void* load_sdl_library() {
#ifdef __APPLE__
    const auto names = {"libSDL2-2.0.0.dylib", "/opt/homebrew/lib/libSDL2-2.0.0.dylib", "SDL2.framework/SDL2"};
#else
    const auto names = {"libSDL2-2.0.so.0", "libSDL2.so"};
#endif
    for (const char* name : names) {
        if (void* library = dlopen(name, RTLD_NOW)) return library;
    }
    return nullptr;
}

void* find_function(void* library, const char* name) { return dlsym(library, name); }

#endif

}  // namespace woodgrain::cli
