// The code for `playfield:` blocks. Most have large plain areas or rows that repeat, so each takes the cheapest of
// three forms. The last two call a routine, which the blocks of a bank pay for together.
#pragma once

#include <map>
#include <vector>

#include "compiler/codegen/context.h"

namespace woodgrain::compiler {

struct PlayfieldShape;

class PlayfieldBlocks {
public:
    using Bytes = std::vector<int>;

    enum class Form {
        copy,  // a loop over a table of every byte
        fill,  // the commonest byte everywhere, and then a store for each other one
        runs,  // a table of rows, each with the place where it stops repeating
    };

    PlayfieldBlocks(Context& context, const PlayfieldShape& shape);

    void define(const bound::Playfield& playfield);

private:
    struct Plan {
        int uses = 0;
        Form form = Form::copy;
        std::size_t run_list = 0;
        int first_run = 0;
    };
    using Plans = std::map<Bytes, Plan>;

    struct Run {
        Bytes row;
        int top = 0;  // the offset of its highest row
    };
    using Runs = std::vector<Run>;

    Bytes bytes_of(const bound::Playfield& playfield) const;
    // Bottom first.
    Runs runs_of(const Bytes& bytes) const;

    int cost(Form form, const Bytes& bytes, int uses) const;
    // Gives each block the cheapest of these forms, and returns the total with their routines.
    int choose_among(const std::vector<Form>& forms, Plans& plans) const;
    void choose_forms(Plans& plans);

    void copy(const Bytes& bytes);
    void fill(const Bytes& bytes);
    void write_fill_routine(int rows);
    void write_run_routine(const Runs& runs);
    Operand add_table(const std::string& name, const Bytes& bytes);

    Context& context_;
    const int row_size_;
    const int most_bytes_;
    const Operand write_port_;
    std::map<Bank, Plans> plans_;
    std::vector<Runs> run_lists_;
};

}  // namespace woodgrain::compiler
