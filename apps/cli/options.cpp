#include "apps/cli/options.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "emu/cart/load_cartridge.h"
#include "support/text.h"

namespace woodgrain::cli {
namespace {

std::string cartridge_help() {
    std::string help = "The cartridge type (default: detected):";
    constexpr int names_in_a_row = 11;
    int count = 0;
    for (const std::string_view name : emu::cartridge_names()) {
        help += fmt::format("{}{}", count++ % names_in_a_row == 0 ? '\n' : ' ', name);
    }
    return help;
}

void add_port_option(CLI::App& command, std::size_t port, std::optional<emu::Controller>& choice) {
    const std::vector<std::string> names(emu::controller_names.begin(), emu::controller_names.end());
    const auto plug_in = [&choice, names](const std::string& name) {
        choice = static_cast<emu::Controller>(std::ranges::find(names, name) - names.begin());
    };
    const std::string help = fmt::format("In the {} port: {}", port == 0 ? "left" : "right", fmt::join(names, ", "));
    command.add_option_function<std::string>(fmt::format("--port{}", port), plug_in, help)
        ->transform(one_of(names))
        ->type_name("KIND");
}

}  // namespace

CLI::Validator whole_number(std::uint64_t least, std::uint64_t most) {
    const auto make_plain = [least, most](std::string& text) {
        std::uint64_t number = 0;
        const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
        if (problem != std::errc() || end != text.data() + text.size() || number < least || number > most) {
            return fmt::format("`{}` is not a whole number from {} to {}", text, least, most);
        }
        text = std::to_string(number);
        return std::string();
    };
    return {make_plain, ""};
}

CLI::Validator frame_number() { return whole_number(1, tools::most_frames); }

CLI::Validator one_of(const std::vector<std::string>& choices) {
    const auto respell = [choices](std::string& text) {
        const auto chosen = std::ranges::find_if(
            choices, [&](const std::string& choice) { return equals_ignoring_case(choice, text); });
        if (chosen == choices.end()) return fmt::format("`{}` is not one of {}", text, fmt::join(choices, ", "));
        text = *chosen;
        return std::string();
    };
    return {respell, ""};
}

void add_force_flag(CLI::App& command, bool& force) {
    command.add_flag("--force", force, "Replace files even if they are not earlier outputs");
}

void add_build_flags(CLI::App& command, BuildFlags& flags, const std::string& tv_option) {
    command.add_option("-I,--include", flags.include_folders, "Also look for included files here")
        ->type_name("DIR")
        ->allow_extra_args(false);
    command.add_option("-D,--define", flags.definitions, "Define a constant, or replace a `const`'s value")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
    command.add_option(tv_option, flags.tv, "Build for this TV, with the program's colours and speeds converted")
        ->transform(one_of({"ntsc", "pal", "pal60"}))
        ->type_name("ntsc|pal|pal60");
    command.add_option("-O", flags.optimisation, "-O0 turns the optimiser off; -Os gives up speed for ROM")
        ->transform(one_of({"0", "1", "s"}))
        ->type_name("0|1|s");
    command.add_option("--no-warning", flags.silenced_warnings, "Switch off the warning that ends in [NAME]")
        ->delimiter(',')
        ->type_name("NAME")
        ->allow_extra_args(false);
    command.add_option("--dpc-driver", flags.dpc_driver, "The Harmony's driver, for DPC+ on a real console")
        ->type_name("FILE");
}

void add_play_options(CLI::App& command, PlayOptions& options, const std::string& game_help) {
    tools::PlayRequest& request = options.request;
    const auto set_tv = [&request](const std::string& tv) {
        request.console.tv = tv == "pal" ? emu::Tv::pal : tv == "pal60" ? emu::Tv::pal60 : emu::Tv::ntsc;
    };
    command.add_option("GAME", request.game, game_help)->required()->type_name("");
    command.add_option("--input", request.input, "Take the controls from an input script or a .wgtest file")
        ->type_name("FILE");
    command.add_option_function<std::string>("--tv", set_tv, "The TV standard (default: detected)")
        ->transform(one_of({"ntsc", "pal", "pal60"}))
        ->type_name("ntsc|pal|pal60");
    for (std::size_t port = 0; port < request.console.ports.size(); ++port)
        add_port_option(command, port, request.console.ports[port]);
    command.add_option("--cart", request.console.cartridge, cartridge_help())->type_name("TYPE");
    command.add_option("--seed", request.console.seed, "Randomise power-on RAM, registers, timer and bank")
        ->transform(whole_number(0))
        ->type_name("N");
    add_build_flags(command, options.build);
}

}  // namespace woodgrain::cli
