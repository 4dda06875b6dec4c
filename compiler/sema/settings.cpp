// batari Basic reads only the first letters of many settings, and published games rely on that.
#include "compiler/sema/settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "compiler/sema/controls.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

struct Spelling {
    std::string_view word;
    std::size_t letters_read = std::string_view::npos;
};

std::string_view choose(const Word& written, std::string_view what, const std::vector<Spelling>& spellings) {
    const std::string lower = to_lower(written.text);
    std::vector<std::string_view> words;
    for (const Spelling& spelling : spellings) {
        if (lower == to_lower(spelling.word)) return spelling.word;
        words.push_back(spelling.word);
    }
    for (const Spelling& spelling : spellings) {
        if (lower.starts_with(to_lower(spelling.word.substr(0, spelling.letters_read)))) return spelling.word;
    }
    throw InputError(written.span, fmt::format("there is no {} `{}`", what, written.text),
                     suggest_choice(written.text, words));
}

const Word& first_value(const ast::Set& set) {
    if (set.values.empty()) throw InputError(set.setting.span, fmt::format("`set {}` needs a value", set.setting.text));
    if (set.values[0].text == "=")
        throw InputError(set.values[0].span, fmt::format("`set {}` takes its value without `=`", set.setting.text));
    return set.values[0];
}

class SettingsReader {
public:
    SettingsReader(std::span<const Kernel* const> kernels, int last_bank, RomSize automatic, Messages& messages)
        : kernels_(kernels),
          messages_(messages),
          target_{.kernel = kernels[0]},
          last_bank_(last_bank),
          automatic_(automatic) {}

    void read(const ast::Set& set) {
        source_ = set.setting.span;
        const std::string_view setting = choose(set.setting, "setting",
                                                {{"tv"},
                                                 {"smartbranching"},
                                                 {"dpcspritemax"},
                                                 {"romsize"},
                                                 {"optimization", 5},
                                                 {"kernel_options", 10},
                                                 {"kernel"},
                                                 {"debug"},
                                                 {"legacy"},
                                                 {"savekey"},
                                                 {"warning"}});
        if (setting == "tv") read_tv(first_value(set));
        if (setting == "romsize") read_romsize(set.values.empty() ? first_value(set) : set.values[0]);
        if (setting == "kernel") read_kernel(first_value(set));
        if (setting == "kernel_options") options_.insert(options_.end(), set.values.begin(), set.values.end());
        if (setting == "optimization") read_optimisation(set);
        if (setting == "warning") read_warning(set);
        if (setting == "debug") {
            define(choose(first_value(set), "debugging mode", {{"cyclescore"}, {"cycles"}}) == "cycles" ? "debugcycles"
                                                                                                        : "debugscore",
                   1);
        }
        if (setting == "legacy") {
            const double version =
                set.values.empty() ? 0 : std::clamp(std::strtod(set.values[0].text.c_str(), nullptr), 0.0, 100.0);
            define("legacy", version > 0 ? static_cast<int>(100 * version) : 0);
        }
        if (setting == "dpcspritemax") {
            const Word& count = first_value(set);
            if (count.text.size() != 1 || count.text[0] < '1' || count.text[0] > '9') {
                throw InputError(count.span, fmt::format("dpcspritemax goes from 1 to 9, not {}", count.text));
            }
            define("dpcspritemax", count.text[0] - '0');
        }
    }

    Target finish(std::string_view wanted_tv) {
        if (!wanted_tv.empty()) use_tv(wanted_tv);
        // Published games rely on such a kernel's 262 scanlines, so only a conversion changes them.
        const bool may_slow = !target_.kernel->facts.has_only_ntsc_frames || !wanted_tv.empty();
        if (may_slow && target_.tv_name() == "pal") {
            target_.frames_a_second = 50;
            target_.scanlines = 312;
        }
        for (const Word& option : options_) {
            if (!messages_.attempt([&] { read_kernel_option(option); })) messages_.close();
        }
        if (has_row_colours_ || has_row_heights_)
            define(!has_row_heights_ ? "PFcolors" : !has_row_colours_ ? "PFheights" : "PFcolorandheight", 1);
        if (target_.has_automatic_size) take_automatic_size();
        if (kilobytes_ > 4) {
            define("bankswitch", kilobytes_);
            define("bs_mask", kilobytes_ / 4 - 1);
        }
        target_.cartridge = kilobytes_ <= 4 ? plain_cartridge(kilobytes_) : atari_cartridge(kilobytes_, has_superchip_);
        messages_.attempt([&] { target_.kernel->configure(target_); });
        const Cartridge& cartridge = target_.cartridge;
        target_.has_automatic_banks = cartridge.has_banks() && last_bank_ == 0;
        if (cartridge.name == "2K") define("ROM2k", 1);
        if (cartridge.has_superchip) define("superchip", 1);
        if (cartridge.has_banks())
            target_.switches["bankswitch_hotspot"] = {Operand::hex(cartridge.first_hotspot), source_};
        return std::move(target_);
    }

private:
    void define(const std::string& name, int value) { target_.switches[name] = {Operand::number(value), source_}; }

    void read_tv(const Word& value) {
        use_tv(choose(value, "TV standard", {{"ntsc"}, {"pal60", 4}, {"pal"}}));
        target_.has_pal_colours = target_.is_pal;
    }

    void use_tv(std::string_view tv) {
        const bool is_slow = tv == "pal";
        target_.is_pal = tv != "ntsc";
        target_.is_pal60 = tv == "pal60";
        define("overscan_time", is_slow ? 82 : 37);
        define("vblank_time", is_slow ? 58 : 43);
    }

    // With room for every bank that the program names.
    void take_automatic_size() {
        kilobytes_ = automatic_.kilobytes;
        has_superchip_ = automatic_.has_superchip;
        while (last_bank_ > 1 && kilobytes_ / 4 < last_bank_ && kilobytes_ < RomSize{}.kilobytes) kilobytes_ *= 2;
    }

    // batari Basic reads two characters, so it takes `8kb` and `32` but not `8`.
    void read_romsize(const Word& value) {
        const std::string size = to_lower(value.text);
        if (size == "auto" ? has_written_size_ : target_.has_automatic_size)
            throw InputError(value.span, "`romsize` can't be both `auto` and a size", "leave out one of the two lines");
        has_written_size_ = size != "auto";
        if (size == "auto") {
            target_.has_automatic_size = true;
            return messages_.note_addition();
        }
        if (size == "8keb")
            throw InputError(value.span, "`8kEB` cartridges are not supported yet", "`8k` holds as much");
        const std::string message = fmt::format("there is no ROM size `{}`", value.text);
        const std::string hint = size == "="
                                     ? "leave out the `=`"
                                     : "the sizes are 2k, 4k, 8k, 16k, 32k and 64k, from 8k with SC, and `auto`";
        for (const int kilobytes : {2, 4, 8, 16, 32, 64}) {
            const std::string plain = fmt::format("{}k", kilobytes);
            if (!size.starts_with(plain.substr(0, 2))) continue;
            if (kilobytes == 4 && kilobytes_ != 4)
                return messages_.warn(Warning::slip, value.span,
                                      fmt::format("`romsize` is {}k already, and stays so", kilobytes_));
            if (kilobytes_ != 4 && kilobytes_ != kilobytes)
                throw InputError(value.span,
                                 fmt::format("`romsize` is {}k already, so it can't be `{}`", kilobytes_, value.text));
            kilobytes_ = kilobytes;
            has_superchip_ = kilobytes >= 8 && size.starts_with(plain + "sc");
            if (size != plain + (has_superchip_ ? "sc" : ""))
                messages_.warn(Warning::unknown_romsize, value.span,
                               fmt::format("{}, so it is taken as `{}`", message, plain), hint);
            return;
        }
        // A published 4K game has `romsize =`.
        if (last_bank_ > 1 || size != "=") throw InputError(value.span, message, hint);
        messages_.warn(Warning::unknown_romsize, value.span, message + ", so this is a 4k game", hint);
    }

    void read_kernel(const Word& value) {
        if (value.text.starts_with("option"))
            throw InputError(source_.through(value.span), fmt::format("there is no setting `kernel {}`", value.text),
                             did_you_mean("kernel_options"));
        if (to_lower(value.text).starts_with("pxe"))
            throw InputError(value.span, "the PXE kernel is not supported yet");
        std::vector<Spelling> names;
        for (const Kernel* kernel : kernels_)
            names.push_back({kernel->facts.name, leading_word(kernel->facts.name).size()});
        const Kernel* chosen = *std::ranges::find(kernels_, choose(value, "kernel", names),
                                                  [](const Kernel* kernel) { return kernel->facts.name; });
        if (target_.kernel != kernels_[0] && target_.kernel != chosen)
            throw InputError(value.span, fmt::format("the kernel is {} already, so it can't be `{}`",
                                                     target_.kernel->facts.name, value.text));
        target_.kernel = chosen;
        target_.kernel_source = source_;
    }

    // batari Basic reads four letters. Only two of its words change what a program does.
    void read_optimisation(const ast::Set& set) {
        if (set.values.empty()) return;
        const Word& value = set.values[0];
        const std::string start = to_lower(value.text.substr(0, 4));
        if (start == "inli" || start == "none") target_.inlines_rand = start != "none";
        if (start == "noin" || start == "none") target_.data_is_out_of_line = start != "none";
        constexpr auto words = std::to_array<std::string_view>({"speed", "size", "inlinerand", "noinlinedata", "none"});
        if (std::ranges::any_of(words, [&](std::string_view word) { return word.substr(0, 4) == start; })) return;
        messages_.error(value.span, fmt::format("there is no optimization `{}`", value.text),
                        suggest_choice(value.text, words));
    }

    void read_warning(const ast::Set& set) {
        const Word& name = first_value(set);
        if (set.values.size() != 2 || to_lower(set.values[1].text) != "off")
            throw InputError(name.span, "expected `set warning NAME off`");
        if (messages_.silence(name.text)) return;
        // Warnings come and go, and that must not stop a program from building.
        messages_.warn(Warning::slip, name.span, fmt::format("there is no warning `{}` to switch off", name.text),
                       did_you_mean(nearest_word(name.text, warning_name_list)));
    }

    void read_kernel_option(const Word& value) {
        source_ = value.span;
        const std::string_view option = choose(value, "kernel option",
                                               {{"readpaddle"},
                                                {"collision"},
                                                {"player1colors"},
                                                {"playercolors"},
                                                {"no_blank_lines", 13},
                                                {"pfcolors"},
                                                {"pfheights"},
                                                {"background"}});
        const bool can_watch = target_.kernel->facts.watches_a_register;
        if (option == "collision") {
            if (can_watch) read_watched_collision(value);
        } else if (option == "pfcolors" || option == "pfheights") {
            (option == "pfcolors" ? has_row_colours_ : has_row_heights_) = true;
        } else {
            define(option == "background" ? "backgroundchange" : std::string(option), 1);
            if (option == "playercolors") define("player1colors", 1);
            if (option == "readpaddle" && can_watch)
                target_.switches["DPC_kernel_options"] = {Operand::hex(0x48), source_};
        }
    }

    // The kernel is given the register, plus $40 if the bit is 7.
    void read_watched_collision(const Word& value) {
        const std::string_view text = value.text;
        const std::size_t open = text.find('(');
        const std::size_t comma = text.find(',');
        if (open >= comma || comma == std::string_view::npos || !text.ends_with(')'))
            throw InputError(value.span, "expected `collision(object,object)`");
        const RegisterBit bit =
            collision_bit({std::string(text.substr(open + 1, comma - open - 1)), value.span},
                          {std::string(text.substr(comma + 1, text.size() - comma - 2)), value.span});
        target_.switches["DPC_kernel_options"] = {Operand::number(bit.address + (bit.mask == 0x80 ? 0x40 : 0)),
                                                  source_};
    }

    std::span<const Kernel* const> kernels_;
    Messages& messages_;
    Target target_;
    Span source_;
    std::vector<Word> options_;
    int last_bank_;  // that a `bank` line names, or 0
    RomSize automatic_;
    bool has_written_size_ = false;
    int kilobytes_ = 4;
    bool has_superchip_ = false;
    bool has_row_colours_ = false;
    bool has_row_heights_ = false;
};

}  // namespace

Target read_settings(const Statements& statements, std::span<const Kernel* const> kernels, RomSize automatic,
                     std::string_view wanted_tv, Messages& messages) {
    int last_bank = 0;
    for_each_statement(statements, [&](const Statement& statement) {
        if (const auto* bank = statement.as<ast::Bank>()) last_bank = std::max(last_bank, bank->number);
    });
    SettingsReader reader(kernels, last_bank, automatic, messages);
    for_each_statement(statements, [&](const Statement& statement) {
        const auto* set = statement.as<ast::Set>();
        if (set != nullptr && !messages.attempt([&] { reader.read(*set); })) messages.close();
    });
    return reader.finish(wanted_tv);
}

}  // namespace woodgrain::compiler
