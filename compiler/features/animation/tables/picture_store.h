// Puts runs of picture rows, or of their colours, in ROM. Each is stored once. If all fit in a page they become one
// table, in which they overlap where they can, so that a pointer's high byte is the same for all.
#pragma once

#include "compiler/codegen/emitter.h"
#include "compiler/features/animation/library.h"

namespace woodgrain::compiler::animation {

class PictureStore {
public:
    struct Address {
        Operand table;
        int offset = 0;
    };

    // `pattern` says where the tables go, and names the single one.
    explicit PictureStore(ir::Table pattern) : pattern_(std::move(pattern)) {}

    // `name` is for the assembly and for messages. Gives the bytes that this adds, before any overlapping.
    int add(const Bytes& bytes, Word name);
    void write(Emitter& out);

    bool is_one_table() const { return is_one_table_; }
    const Address& address_of(const Bytes& bytes) const { return addresses_.at(bytes); }

private:
    Operand write_table(Emitter& out, const Word& name, const Bytes& bytes) const;

    ir::Table pattern_;
    std::vector<Bytes> runs_;
    std::vector<Word> names_;
    std::map<Bytes, Address> addresses_;
    bool is_one_table_ = false;
};

// A short string of bytes that holds every run.
Bytes overlap_runs(std::vector<Bytes> runs);

}  // namespace woodgrain::compiler::animation
