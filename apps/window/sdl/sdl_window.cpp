// The Window that SDL2 makes: a 4:3 picture that fits itself to any size, and woodgrain's own keys.
#include <fmt/core.h>

#include <cstdlib>
#include <optional>
#include <string_view>

#include "apps/cli/platform.h"
#include "apps/cli/running.h"
#include "apps/window/sdl/controllers.h"
#include "apps/window/sdl/speaker.h"
#include "apps/window/window.h"
#include "support/diagnostics.h"

namespace woodgrain::cli {
namespace {

constexpr int window_height = 3 * emu::frame_height(emu::Tv::ntsc);
constexpr int window_width = window_height * 4 / 3;

[[noreturn]] void refuse_window(std::string_view why) {
    throw InputError(
        {.message = fmt::format("there is no display to open a window on{}", why), .hint = windowless_hint});
}

template <typename Object>
SdlPointer<Object> own(Object* object, void (*destroy)(Object*)) {
    if (object == nullptr) refuse_window(fmt::format(" ({})", SDL_GetError()));
    return {object, destroy};
}

class SdlSession {
public:
    SdlSession() {
        SDL_SetMainReady();
        SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "nearest");
        if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) refuse_window(fmt::format(" ({})", SDL_GetError()));
        // With no display SDL falls back on drivers that show nothing.
        const std::string_view driver = SDL_GetCurrentVideoDriver();
        if ((driver == "offscreen" || driver == "dummy" || driver == "evdev") &&
            std::getenv("SDL_VIDEODRIVER") == nullptr) {
            SDL_Quit();
            refuse_window("");
        }
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);  // The keyboard is enough if this fails.
        SDL_StopTextInput();
    }
    SdlSession(const SdlSession&) = delete;
    SdlSession& operator=(const SdlSession&) = delete;
    ~SdlSession() { SDL_Quit(); }
};

std::optional<Requests::Action> action_of(const SDL_KeyboardEvent& key) {
    using enum Requests::Action;
    const bool alt = (key.keysym.mod & KMOD_ALT) != 0;
    const bool control = (key.keysym.mod & KMOD_CTRL) != 0;
    const SDL_Keycode code = key.keysym.sym;
    if (code == SDLK_PERIOD || (alt && code == SDLK_RIGHT)) return step;
    if (code == SDLK_COMMA || (alt && code == SDLK_LEFT)) return step_back;
    if (key.repeat != 0) return std::nullopt;
    if (code == SDLK_ESCAPE || (control && code == SDLK_q)) return quit;
    if (code == SDLK_p) return alt ? phosphor : pause;
    if (code == SDLK_PAUSE) return pause;
    if (code == SDLK_F12) return screenshot;
    if (control && code == SDLK_r) return restart;
    return std::nullopt;
}

bool asks_for_full_screen(const SDL_KeyboardEvent& key) {
    return key.repeat == 0 && key.keysym.sym == SDLK_RETURN && (key.keysym.mod & KMOD_ALT) != 0;
}

class SdlWindow : public Window {
public:
    SdlWindow()
        : window_(own(SDL_CreateWindow("woodgrain", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, window_width,
                                       window_height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI),
                      SDL_DestroyWindow)),
          renderer_(own(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC), SDL_DestroyRenderer)) {
        SDL_RenderSetLogicalSize(renderer_.get(), logical_width, logical_height);
    }

    Requests poll() override {
        Requests requests;
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            controllers_.handle(event);
            if (event.type == SDL_QUIT) requests.actions.push_back(Requests::Action::quit);
            if (event.type != SDL_KEYDOWN || controllers_.is_on_keypad(event.key.keysym)) continue;
            if (const auto action = action_of(event.key)) requests.actions.push_back(*action);
            if (asks_for_full_screen(event.key)) toggle_full_screen();
        }
        requests.rewind = controllers_.is_held(SDL_SCANCODE_BACKSPACE);
        requests.fast_forward = controllers_.is_held(SDL_SCANCODE_TAB);
        return requests;
    }

    emu::Controls take_controls() override { return controllers_.take(); }
    void plug_in_paddle(int paddle) override { controllers_.plug_in_paddle(paddle); }
    void plug_in(std::size_t port, emu::Controller controller) override { controllers_.plug_in(port, controller); }

    void show(const tools::Image& frame) override {
        if (frame.pixels.size() != colours_.size()) {
            texture_ = own(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                             frame.width, frame.height),
                           SDL_DestroyTexture);
            colours_.resize(frame.pixels.size());
        }
        for (std::size_t at = 0; at < colours_.size(); ++at) {
            colours_[at] = frame.palette[frame.pixels[at]].packed();
        }
        SDL_UpdateTexture(texture_.get(), nullptr, colours_.data(), frame.width * int{sizeof(Uint32)});
        SDL_RenderClear(renderer_.get());
        SDL_RenderCopy(renderer_.get(), texture_.get(), nullptr, nullptr);
        SDL_RenderPresent(renderer_.get());
    }

    void set_title(const std::string& title) override {
        if (title != title_) SDL_SetWindowTitle(window_.get(), title.c_str());
        title_ = title;
    }

    double play_sound(std::span<const std::int16_t> samples, int samples_per_second) override {
        return speaker_.play(samples, samples_per_second);
    }

private:
    void toggle_full_screen() {
        const bool is_full = (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) != 0;
        SDL_SetWindowFullscreen(window_.get(), is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    }

    SdlSession session_;
    SdlPointer<SDL_Window> window_;
    SdlPointer<SDL_Renderer> renderer_;
    SdlPointer<SDL_Texture> texture_{nullptr, nullptr};
    std::vector<Uint32> colours_;
    std::string title_;
    Controllers controllers_;
    Speaker speaker_;
};

}  // namespace

std::unique_ptr<Window> open_window() {
    if (!may_have_display()) refuse_window("");
    return std::make_unique<SdlWindow>();
}

}  // namespace woodgrain::cli
