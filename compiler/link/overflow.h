// How full each bank is, and the errors for a program that does not fit.
#pragma once

#include "compiler/link/code_stream.h"
#include "compiler/sema/messages.h"

namespace woodgrain::compiler::link {

struct BankUse {
    Bank bank{1};
    int free = 0;     // or minus the bytes that are lacking
    int padding = 0;  // what went on avoiding stray reads
    int kernel_bytes = 0;
    int picture_bytes = 0;
    int compiled_bytes = 0;
    std::map<std::uint32_t, int> assembly_bytes;  // by its index in the program
    std::vector<CodeStream::Usage> parts;         // the code under each label, and each table and picture

    void add(const Piece& piece);
};

// An error for each bank that is too full: by how much, and what is largest in it.
void report_full_banks(const Target& target, const std::vector<BankUse>& banks, Messages& messages);

// The same for the ROM as a whole, where the author has not chosen the banks.
void report_full_rom(const Target& target, const std::vector<BankUse>& banks, int excess, Messages& messages);

}  // namespace woodgrain::compiler::link
