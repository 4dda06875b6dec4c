#include "apps/cli/platform.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <filesystem>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <fcntl.h>
#include <io.h>
#include <windows.h>
// This needs windows.h before it.
#include <shellapi.h>
#else
#include <unistd.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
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

void use_binary_streams() {
    for (std::FILE* stream : {stdin, stdout}) _setmode(_fileno(stream), _O_BINARY);
}

std::string read_standard_input() {
    std::array<char, 4096> buffer{};
    const int count = _read(_fileno(stdin), buffer.data(), static_cast<unsigned>(buffer.size()));
    return {buffer.data(), static_cast<std::size_t>(std::max(count, 0))};
}

void set_environment(const char* name, const std::string& value) { _putenv_s(name, value.c_str()); }

std::string user_data_folder() {
    const wchar_t* folder = _wgetenv(L"APPDATA");
    const std::u8string path = std::filesystem::path(folder != nullptr ? folder : L".").generic_u8string();
    return {path.begin(), path.end()};
}

bool may_have_display() { return true; }

void hand_over_to(const std::string& program, char** /*argv*/) {
    std::array<wchar_t, 32768> self{};
    GetModuleFileNameW(nullptr, self.data(), static_cast<DWORD>(self.size()));
    const std::filesystem::path path = std::filesystem::path(self.data()).replace_filename(program + ".exe");
    STARTUPINFOW start{.cb = sizeof(STARTUPINFOW)};
    PROCESS_INFORMATION child{};
    if (!CreateProcessW(path.c_str(), GetCommandLineW(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start, &child))
        return;
    SetConsoleCtrlHandler(nullptr, TRUE);  // Ctrl+C is for the child.
    WaitForSingleObject(child.hProcess, INFINITE);
    DWORD status = 1;
    GetExitCodeProcess(child.hProcess, &status);
    std::exit(static_cast<int>(status));
}

#else

std::vector<std::string> start_up(int argc, char** argv) { return {argv, argv + argc}; }

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool may_write_in(const std::string& folder) { return access(folder.c_str(), W_OK) == 0; }

void use_binary_streams() {}

std::string read_standard_input() {
    std::array<char, 4096> buffer{};
    ssize_t count = 0;
    do {
        count = read(STDIN_FILENO, buffer.data(), buffer.size());
    } while (count < 0 && errno == EINTR);
    return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

void set_environment(const char* name, const std::string& value) { setenv(name, value.c_str(), 1); }

std::string user_data_folder() {
    if (const char* folder = std::getenv("XDG_DATA_HOME"); folder != nullptr && *folder != '\0') return folder;
    const char* home = std::getenv("HOME");
#ifdef __APPLE__
    constexpr const char* under_home = "/Library/Application Support";
#else
    constexpr const char* under_home = "/.local/share";
#endif
    return std::string(home != nullptr ? home : ".") + under_home;
}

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

void hand_over_to(const std::string& program, char** argv) {
#ifdef __APPLE__
    std::array<char, 4096> buffer{};
    auto size = static_cast<std::uint32_t>(buffer.size());
    _NSGetExecutablePath(buffer.data(), &size);
    const char* self = buffer.data();
#else
    const char* self = "/proc/self/exe";
#endif
    std::error_code ignored;
    execv(std::filesystem::canonical(self, ignored).replace_filename(program).c_str(), argv);
}

#endif

}  // namespace woodgrain::cli
