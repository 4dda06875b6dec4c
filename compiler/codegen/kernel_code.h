// The code for statements whose meaning depends on the kernel. A kernel is asked only for those that its facts list.
// What only it can find wrong is thrown as InputError.
#pragma once

#include "compiler/codegen/sprite_code.h"
#include "compiler/sema/bound.h"

namespace woodgrain::compiler {

class KernelCode {
public:
    explicit KernelCode(Context& context) : context_(context) {}
    KernelCode(const KernelCode&) = delete;
    KernelCode& operator=(const KernelCode&) = delete;
    virtual ~KernelCode() = default;

    virtual void lower(const bound::Picture& picture) = 0;
    virtual void lower(const bound::Playfield& playfield) = 0;
    virtual void lower(const bound::ScoreColours& /*colours*/) {}
    virtual void lower(const bound::Plot& /*plot*/) {}
    virtual void lower(const bound::ClearPlayfield& /*clear*/) {}
    virtual void lower(const bound::Scroll& /*scroll*/) {}
    virtual void lower(const bound::ScrollTables& /*scroll*/) {}
    virtual void lower(const bound::Transfer& /*transfer*/) {}
    virtual void lower(const bound::MoveStack& /*move*/) {}
    // Works out a playfield_test or a virtual_collision, and gives the branch that is taken when it holds.
    virtual isa::Mnemonic test(const Value& condition) = 0;

    // What a sprite's pointer must hold for a picture at this address.
    virtual Operand pointer_high_byte(const Operand& address) const { return address.high_byte(); }
    // Points the sprite in X at the picture, and reflects it. May spoil X.
    virtual void point_sprite(const SpriteCode& sprites, const ChosenPicture& picture) = 0;

    // After the last statement.
    virtual void finish() {}

protected:
    // Adds a table to the pictures' bank, where it crosses no page.
    Operand add_picture(const std::string& name, std::vector<Operand> bytes, int least_low_byte = 0);
    void store(const Operand& address, Operand constant);
    void store_pointer(const Operand& pointer, const Operand& address);
    void copy(const ChosenPicture& picture, ChosenPicture::Part part, const Argument& to);
    // `lives:`, which every kernel's minikernels read alike.
    void set_life_icon(const bound::Picture& picture);

    Context& context_;
};

// Eight blocks of a playfield row from `first`, the leftmost in bit 7, or in bit 0 if `is_mirrored`.
Operand playfield_byte(const TextLine& row, std::size_t first, bool is_mirrored);

}  // namespace woodgrain::compiler
