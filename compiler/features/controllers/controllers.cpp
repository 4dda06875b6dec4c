#include "compiler/features/controllers/controllers.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/codegen/port_code.h"
#include "compiler/features/controllers/readers.h"
#include "compiler/sema/controls.h"
#include "compiler/sema/resolver.h"
#include "compiler/syntax/walk_names.h"
#include "support/text.h"

namespace woodgrain::compiler::controllers {
namespace {

// `keypad0star` is the part `star` of the keypad in port 0.
struct Form {
    Device device;
    std::string part;
};

std::optional<Form> form_of(const Expr& expr) {
    if (expr.kind != Expr::Kind::name || expr.symbol != SymbolId::none) return std::nullopt;
    const std::string name = to_lower(expr.text);
    if (std::ranges::count(further_control_names(), name) == 0) return std::nullopt;
    const std::size_t digit = name.find_first_of("01");
    const Kind kind = name.starts_with("joy")      ? Kind::genesis
                      : name.starts_with("keypad") ? Kind::keypad
                                                   : Kind::driving;
    return Form{{kind, name[digit] - '0'}, name.substr(digit + 1)};
}

bool sets_savekey(const Analysis& analysis) {
    bool is_set = false;
    for_each_statement(analysis.syntax, [&](const Statement& statement) {
        const auto* set = statement.as<ast::Set>();
        is_set = is_set || (set != nullptr && equals_ignoring_case(set->setting.text, "savekey"));
    });
    return is_set;
}

// `bit` and `bmi` on the fire button and on the paddle lines that the device has.
std::vector<int> mark_of(Device device) {
    std::vector<int> inputs{0x0C + device.port, 0x09 + 2 * device.port};
    if (device.kind == Kind::keypad) inputs.push_back(0x08 + 2 * device.port);
    std::vector<int> bytes;
    for (const int address : inputs) bytes.insert(bytes.end(), {0x24, address, 0x30});
    return bytes;
}

}  // namespace

std::string Device::name() const {
    return fmt::format("{}{}", kind == Kind::genesis ? "genesis" : kind == Kind::keypad ? "keypad" : "driving", port);
}

void Controllers::allocate(Analysis& analysis) {
    for_each_name(analysis.syntax, [&](const NameUse& use) {
        const std::optional<Form> form = form_of(use.name);
        if (form && !form->part.starts_with("fire")) uses_.try_emplace(form->device, Use{use.name.span});
    });
    for (auto& [device, use] : uses_) {
        if (device == Device{Kind::keypad, 1} && sets_savekey(analysis))
            throw InputError(use.first, "the SaveKey is in the right port, so a keypad can't be", "use `keypad0`");
        const std::string owner = fmt::format("`{}`", use.first.text());
        const int address =
            analysis.memory.allocate({.owner = owner, .where = use.first, .count = 1, .spares_letters = true})[0];
        analysis.memory.set_purpose(address, device.name());
        use.state = analysis.memory.operand(address);
    }
}

bool Controllers::owns(const Expr& expr) const { return form_of(expr).has_value(); }

Value Controllers::value(const Expr& expr, Resolver& resolver) {
    const Value test = condition(expr, resolver).value();
    const Form form = form_of(expr).value();
    return form.part == "key" ? key_down(uses_.at(form.device).state) : Value::as_number(test);
}

std::optional<Value> Controllers::condition(const Expr& expr, Resolver& resolver) {
    const std::optional<Form> form = form_of(expr);
    if (!form) return std::nullopt;
    resolver.analysis().messages.note_addition();
    const auto& [device, part] = *form;
    if (part == "fire") return is_fire_held(device.port);
    Use& use = uses_.try_emplace(device, Use{expr.span}).first->second;
    use.bank = resolver.bank();
    if (device.kind == Kind::genesis) return is_second_button_held(device.port);
    if (device.kind == Kind::driving) return has_turned(use.state, part == "right");
    if (part == "key") return is_any_key_down(use.state);
    return is_key_down(use.state, part == "star" ? star_key : part == "hash" ? hash_key : part.back() - '0');
}

void Controllers::start_code(Context& context) {
    for (const auto& [device, use] : uses_) {
        if (device.kind == Kind::driving) {
            // It is read as a joystick is, so only this tells the window to plug one in.
            context.out.program().equates.push_back({"wg_" + device.name(), Operand::number(1)});
        } else {
            add_controller_mark(context, use.bank, device.name(), mark_of(device));
        }
    }
}

void Controllers::before_frame(Context& context) {
    for (auto& entry : uses_) {
        const Device device = entry.first;
        Use& use = entry.second;
        if (device.kind == Kind::genesis) continue;
        if (!use.reader) {
            const Bank interrupted = context.out.bank();
            context.out.enter_bank(bank_with_room(context.target, interrupted));
            use.reader = context.out.routine(device.name() + ".reader", [&] {
                context.out.set_source(use.first);
                (device.kind == Kind::keypad ? scan_keypad : follow_wheel)(context, device.port, use.state);
                context.out.leave();
            });
            context.out.enter_bank(interrupted);
        }
        context.out.call(*use.reader);
    }
}

std::string Controllers::report(const RomSizes& /*table_sizes*/) const {
    std::string text;
    for (const auto& [device, use] : uses_) {
        text += fmt::format("  {}: {}\n", device.name(),
                            device.kind == Kind::genesis ? "no RAM" : "1 byte of RAM, read before each frame");
    }
    return text.empty() ? text : "Controllers:\n" + text + "\n";
}

}  // namespace woodgrain::compiler::controllers
