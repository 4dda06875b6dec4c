// The test is at `next`. What a loop leaves in its counter follows batari Basic, because programs read it;
// docs/language.md has the rules. Unlike there, a counter that passes 0 or 255 always ends its loop.
#include "compiler/codegen/loop_code.h"

#include "compiler/codegen/context.h"

namespace woodgrain::compiler {

using enum isa::Mnemonic;

namespace {

class LoopCloser {
public:
    LoopCloser(Context& context, const OpenLoop& loop)
        : out_(context.out),
          values_(context.values),
          loop_(*loop.statement),
          body_(loop.body),
          done_(out_.new_block()) {}

    void close() {
        const auto step = loop_.step ? loop_.step->known() : 1;
        const auto limit = loop_.limit.known();
        // At the end of its line, a step of 1 or -1 is a step like any other.
        const bool stops_at_edge = loop_.step && loop_.ends_line && limit == (step == 1 ? 0xFF : 0);
        if (!step) {
            step_by_variable();
        } else if (step == 1 && !stops_at_edge) {
            count_up();
        } else if (step == 0xFF && limit && !stops_at_edge && !may_wrap_at_once(-1, *limit)) {
            count_down(*limit);
        } else {
            step_by_number(*step);
        }
        out_.place(done_);
    }

private:
    // A counter that starts beyond its limit could wrap round to the near side of it.
    bool may_wrap_at_once(int step, int limit) const {
        const std::optional<int> known_start = loop_.start.known();
        if (!known_start) return limit != (step < 0 ? 0 : 0xFF);
        const int start = *known_start;
        return step < 0 ? start < limit && start + step < 0 : start > limit && start + step > 0xFF;
    }

    void repeat_while(Operator op, const Value& limit) {
        values_.branch(Value::comparison(op, loop_.counter, limit), body_, done_);
    }

    void count_up() {
        if (loop_.limit.known() == 0xFF) {
            values_.step(loop_.counter, true);
            return out_.branch(bne, body_, done_);
        }
        values_.compare(loop_.counter, loop_.limit);
        values_.step(loop_.counter, true);
        out_.branch(bcc, body_, done_);
    }

    void count_down(int limit) {
        values_.step(loop_.counter, false);
        if (limit == 1) return out_.branch(bne, body_, done_);
        limit == 0 ? repeat_while(Operator::not_equal, Value::constant(0xFF))
                   : repeat_while(Operator::greater_equal, loop_.limit);
    }

    void add_step() {
        const Argument step = values_.load_pair(loop_.counter, *loop_.step);
        out_.emit(clc);
        out_.emit(adc, step);
    }

    void store_counter() { out_.emit(sta, values_.argument_for(loop_.counter)); }

    void step_by_number(int step) {
        const bool rises = step < 0x80;
        const isa::Mnemonic on_wrap = rises ? bcs : bcc;
        const auto limit = loop_.limit.known();
        add_step();
        const bool wraps_at_limit = limit && (rises ? step + *limit > 0xFF : 0x100 - step >= *limit);
        if (wraps_at_limit || (limit && may_wrap_at_once(rises ? step : step - 0x100, *limit)))
            out_.branch(on_wrap, done_);
        store_counter();
        if (!limit) out_.branch(on_wrap, done_);
        repeat_while(rises ? Operator::less_equal : Operator::greater_equal, loop_.limit);
    }

    void step_by_variable() {
        const ir::BlockId falling = out_.new_block();
        values_.load_with_flags(*loop_.step);
        out_.branch(bmi, falling);
        for (const bool rises : {true, false}) {
            if (!rises) out_.place(falling);
            out_.emit(clc);
            out_.emit(adc, values_.argument_for(loop_.counter));
            store_counter();
            out_.branch(rises ? bcs : bcc, done_);
            repeat_while(rises ? Operator::less_equal : Operator::greater_equal, loop_.limit);
        }
    }

    Emitter& out_;
    ValueCode& values_;
    const bound::For& loop_;
    ir::BlockId body_;
    ir::BlockId done_;
};

}  // namespace

OpenLoop open_loop(Context& context, const bound::For& loop) {
    context.values.assign(loop.counter, loop.start);
    const OpenLoop open{&loop, context.out.new_block()};
    context.out.place(open.body);
    return open;
}

void close_loop(Context& context, const OpenLoop& loop) { LoopCloser(context, loop).close(); }

}  // namespace woodgrain::compiler
