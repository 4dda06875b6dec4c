// The statements whose meaning depends on the kernel. Mistakes are thrown as InputError.
#pragma once

#include <memory>

#include "compiler/ir/program.h"
#include "compiler/sema/value.h"

namespace woodgrain::compiler {

struct Context;

class KernelCode {
public:
    explicit KernelCode(Context& context) : context_(context) {}
    KernelCode(const KernelCode&) = delete;
    KernelCode& operator=(const KernelCode&) = delete;
    virtual ~KernelCode() = default;

    virtual void picture(const ast::Picture& picture) = 0;
    virtual void playfield(const ast::Playfield& playfield) = 0;
    virtual void command(const ast::Command& command) = 0;
    // Works out a playfield_test or a virtual_collision, and gives the branch that is taken when it holds.
    virtual isa::Mnemonic test(const Value& condition) = 0;
    // After the last statement.
    virtual void finish() {}

protected:
    std::vector<Operand> bytes_of(const ast::Picture& picture);
    // Adds a table to the pictures' bank, where it crosses no page.
    Operand add_picture(const std::string& name, std::vector<Operand> bytes, int least_low_byte = 0);
    void store(const Operand& address, Operand constant);
    void store_pointer(const Operand& pointer, const Operand& address);
    // `lives:`, which every kernel's minikernels read alike.
    void set_life_icon(const ast::Picture& picture);
    // Refuses a player that this kernel lacks.
    void check_players(const ast::Picture& picture);
    [[noreturn]] void refuse(const Word& statement) const;

    Context& context_;
};

// Eight blocks of a playfield row from `first`, the leftmost in bit 7, or in bit 0 if `is_mirrored`.
Operand playfield_byte(const TextLine& row, std::size_t first, bool is_mirrored);

std::unique_ptr<KernelCode> make_standard_code(Context& context);
std::unique_ptr<KernelCode> make_multisprite_code(Context& context);
std::unique_ptr<KernelCode> make_dpc_plus_code(Context& context);

}  // namespace woodgrain::compiler
