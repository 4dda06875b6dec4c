#include "compiler/targets/dpcplus/dpcplus_chip.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/codegen/context.h"
#include "compiler/targets/dpcplus/dpcplus_needs.h"

namespace woodgrain::compiler {
namespace {

constexpr int virtual_sprite_count = 9;
constexpr int request_fetcher = 4;  // see WG_KEEP_REQUEST_PAGE in DPCplus_kernel.asm

// Values for CALLFUNCTION.
constexpr int copy_from_rom = 1;
constexpr int run_arm_code = 255;

void write_register(Context& context, const std::string& name, Operand constant) {
    context.out.emit(isa::Mnemonic::lda, immediate(std::move(constant)));
    context.out.emit(isa::Mnemonic::sta, at(context.address(name)));
}

bool may_move_fetcher(const Value& value) {
    return value.contains([](const Value& part) {
        using enum Value::Kind;
        return part.kind == call || part.kind == playfield_test || part.kind == virtual_collision;
    });
}

}  // namespace

Operand dpc_pointer_high(const Operand& label) {
    const Operand page = Operand::formula("&", {label.high_byte(), Operand::hex(0x0F)});
    const Operand halved = Operand::formula("/", {label.high_byte(), Operand::number(2)});
    return Operand::formula("|", {page, Operand::formula("&", {halved, Operand::hex(0x70)})});
}

Operand dpc_shape_pointer(const Context& context, int player) {
    return context.address("playerpointers").plus(2 * (player - 1));
}

Operand dpc_colour_pointer(const Context& context, int player) {
    return dpc_shape_pointer(context, player + virtual_sprite_count);
}

// DFxHI keeps only four bits, so the address needs no mask.
void point_fetcher(Context& context, const Operand& place, int fetcher) {
    write_register(context, fmt::format("DF{}LOW", fetcher), place.low_byte());
    write_register(context, fmt::format("DF{}HI", fetcher), place.high_byte());
}

// The fetcher must still be on its page after the last byte.
int fetcher_for(const Context& context, const Operand& place, int size) {
    const int request_page = context.checked.address_of("C_function") / page_size;
    const int first = place.value.value_or(0);
    const bool stays_on_page = first / page_size == request_page && (first + size) / page_size == request_page;
    return stays_on_page && context.target.has(statements_own_chip) ? request_fetcher : 0;
}

Argument open_display_ram(Context& context, const Operand& place, int size) {
    const int fetcher = fetcher_for(context, place, size);
    write_register(context, fmt::format("DF{}LOW", fetcher), place.low_byte());
    if (fetcher != request_fetcher) write_register(context, fmt::format("DF{}HI", fetcher), place.high_byte());
    return at(context.address(fmt::format("DF{}WRITE", fetcher)));
}

void write_to_display_ram(Context& context, const Operand& place, std::span<const Value> values) {
    const bool waits_on_stack = std::any_of(values.begin(), values.end(), may_move_fetcher);
    for (auto value = values.rbegin(); waits_on_stack && value != values.rend(); ++value) {
        if (value->kind == Value::Kind::constant) continue;
        context.values.load_a(*value);
        context.out.emit(isa::Mnemonic::pha);
    }
    const Argument port = open_display_ram(context, place, static_cast<int>(values.size()));
    const Value* in_a = nullptr;
    for (const Value& value : values) {
        const bool is_constant = value.kind == Value::Kind::constant;
        if (waits_on_stack && !is_constant) {
            context.out.emit(isa::Mnemonic::pla);
        } else if (!is_constant || in_a == nullptr || *in_a != value) {
            context.values.load_a(value);
        }
        in_a = &value;
        context.out.emit(isa::Mnemonic::sta, port);
    }
}

void copy_to_display_ram(Context& context, const Operand& place, const Operand& table, int size) {
    point_fetcher(context, place);
    const Operand fetcher = Operand::number(0);
    for (const Operand& parameter : {table.low_byte(), dpc_pointer_high(table), fetcher, Operand::number(size)}) {
        write_register(context, "PARAMETER", parameter);
    }
    write_register(context, "CALLFUNCTION", Operand::number(copy_from_rom));
}

void run_arm_helper(Context& context) { write_register(context, "CALLFUNCTION", Operand::number(run_arm_code)); }

}  // namespace woodgrain::compiler
