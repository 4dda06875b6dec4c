#include "tools/debug/call_stack.h"

#include <algorithm>

namespace woodgrain::tools {
namespace {

namespace opcodes {
constexpr std::uint8_t brk = 0x00, jsr = 0x20, rti = 0x40, pha = 0x48, jmp = 0x4C, rts = 0x60, jmp_indirect = 0x6C;
}

constexpr int call_bytes = 3;
constexpr std::size_t deepest_stack = 128;  // more than RAM could hold

bool goes_far(std::uint8_t opcode) {
    using namespace opcodes;
    return opcode == rts || opcode == jsr || opcode == jmp || opcode == jmp_indirect || opcode == rti || opcode == brk;
}

}  // namespace

void CallStack::follow(const emu::ExecutedInstruction& instruction, const emu::Console& console,
                       const SourceMap& source) {
    next_ = Start::nothing;
    if (!is_drawing_) cycles_used_ += instruction.cycles;
    // Most instructions are the kernel's, and it comes to the program only by a jump.
    if (is_drawing_ && !goes_far(instruction.opcode)) return;

    const int bank = console.bank();
    const emu::Address address = console.registers().pc;
    const CodePlace place(bank, address);
    if (is_in_program_) since_push_ = instruction.opcode == opcodes::pha ? 0 : std::min(since_push_ + 1, 0xFF);
    if (is_call(instruction, console)) push(instruction);
    if (instruction.opcode == opcodes::rts) return_to(place, instruction.stack_pointer);

    const std::optional<std::uint32_t> origins = source.code().origins_of(bank, address);
    is_in_program_ = origins.has_value();
    if (origins) {
        set_drawing(false);
        look_ahead(*origins, place, console, source);
    } else if (place == source.code().drawscreen) {
        set_drawing(true);
    }
}

// In a 64K game, a call pushes its return address by hand, with the bank in the top four bits, and then jumps.
bool CallStack::is_call(const emu::ExecutedInstruction& instruction, const emu::Console& console) const {
    if (instruction.opcode == opcodes::jsr) return true;
    if (instruction.opcode != opcodes::jmp || !is_in_program_ || since_push_ > 2) return false;
    const auto pushed = [&](int offset) {
        return console.peek(static_cast<std::uint8_t>(instruction.stack_pointer + offset));
    };
    return (pushed(2) << 8 | pushed(1)) % 0x1000 == (instruction.address + call_bytes - 1) % 0x1000;
}

void CallStack::push(const emu::ExecutedInstruction& instruction) {
    if (calls_.size() == deepest_stack) calls_.erase(calls_.begin() + 1);
    const CodePlace after(instruction.bank, static_cast<emu::Address>(instruction.address + call_bytes));
    calls_.push_back(
        {.return_place = after.index(), .stack_pointer = instruction.stack_pointer, .is_from_kernel = is_drawing_});
}

// An `rts` is not always a return: jump tables and bank switches end in one too.
void CallStack::return_to(CodePlace place, std::uint8_t stack_pointer) {
    for (std::size_t call = calls_.size(); call-- > 1;) {
        if (calls_[call].return_place != place.index() || calls_[call].stack_pointer + 2 != stack_pointer) continue;
        set_drawing(calls_[call].is_from_kernel);
        calls_.resize(call);
        return;
    }
}

void CallStack::look_ahead(std::uint32_t origins, CodePlace place, const emu::Console& console,
                           const SourceMap& source) {
    const CodeMap& code = source.code();
    const std::uint32_t next = source.statement_at(origins, statement());
    const bool is_assembly = code.statements[next].is_assembly;
    const bool goes_on = calls_.back().statement == next && calls_.back().line_entry != place.index();
    if (goes_on && !is_assembly) return;
    if (source.is_glue(next, place, console.peek(console.registers().pc & 0x1FFF) == opcodes::jmp)) return;

    // Between BASIC statements, a call whose return address is gone has been left by `pop`, or for good.
    calls_kept_ = calls_.size();
    while (!is_assembly && calls_kept_ > 1 && calls_[calls_kept_ - 1].stack_pointer < console.registers().s)
        --calls_kept_;

    const Call& call = calls_.back().statement ? calls_.back() : calls_[calls_kept_ - 1];
    const bool is_on_same_line = call.statement && code.statements[*call.statement].line == code.statements[next].line;
    next_ = !is_on_same_line || call.line_entry == place.index() ? Start::line
            : goes_on                                            ? Start::instruction
                                                                 : Start::statement;
    next_statement_ = next;
    next_place_ = place.index();
}

void CallStack::enter_next() {
    if (next_ == Start::nothing) return;
    calls_.resize(calls_kept_);
    Call& call = calls_.back();
    if (!call.statement) call.first_statement = next_statement_;
    call.statement = next_statement_;
    if (next_ == Start::line) call.line_entry = next_place_;
}

void CallStack::set_drawing(bool is_drawing) {
    if (is_drawing_ && !is_drawing) cycles_used_ = {};
    is_drawing_ = is_drawing;
}

std::vector<CallStack::Call> CallStack::calls() const {
    std::vector<Call> shown = calls_;
    std::erase_if(shown, [](const Call& call) { return !call.statement; });
    return shown;
}

int CallStack::depth() const {
    return static_cast<int>(std::ranges::count_if(calls_, [](const Call& call) { return call.statement.has_value(); }));
}

std::optional<std::uint32_t> CallStack::statement() const {
    for (auto call = calls_.rbegin(); call != calls_.rend(); ++call) {
        if (call->statement) return call->statement;
    }
    return std::nullopt;
}

}  // namespace woodgrain::tools
