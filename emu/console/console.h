// An Atari 2600, a frame at a time. This is the emulator library's public header.
//
//     Console console(rom);
//     console.set_controls({.switches = {.reset = true}});
//     console.run_frame();
//     show(console.pixels());
//
// Consoles share nothing that changes, so each may run on its own thread.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "emu/controllers/controller.h"
#include "emu/cpu/cycles.h"

namespace woodgrain::emu {

inline constexpr int frame_width = 160;
constexpr int frame_height(Tv tv) { return tv == Tv::pal ? 274 : 228; }
// Two samples a scanline.
constexpr int samples_per_second(Tv tv) { return (cycles_per_second(tv) + 19) / 38; }

// Both give the same results. `reference` steps every colour clock, and is many times slower.
enum class TiaModel { fast, reference };

struct ConsoleOptions {
    std::optional<Tv> tv;               // detected from the ROM's frames if absent
    std::string cartridge;              // a name such as "F8SC"; detected from the ROM's bytes if empty
    std::optional<std::uint64_t> seed;  // randomises power-on RAM, registers, timer and bank
    bool sound = false;                 // whether `audio` is produced
    TiaModel tia = TiaModel::fast;
    // Whether the CPU waits while ARM code runs, as on a Harmony. In Stella it does not.
    bool charge_arm_time = false;
    // Whether a stray read of cartridge RAM's write port or of a DPC+ register throws. The console can go on after it.
    bool trap_bus_faults = false;
    // A keypad or a Genesis pad is detected from the ROM's bytes where there is no choice. A SaveKey never is.
    ControllerChoices ports{};
    std::vector<std::uint8_t> savekey_contents{};  // whatever this leaves out is erased
};

struct Switches {
    bool reset = false;
    bool select = false;
    bool black_and_white = false;
    bool left_difficulty_a = false;
    bool right_difficulty_a = false;

    bool operator==(const Switches&) const = default;
};

struct Controls {
    std::array<Joystick, 2> joysticks{};
    Switches switches{};
    // Absent if not plugged in. 0 is no resistance, so the input charges at once; 255 is the full megohm.
    // The buttons of paddles 0 to 3 are wired as joystick 0's right and left, then joystick 1's.
    std::array<std::optional<std::uint8_t>, 4> paddles{};
    std::array<Keypad, 2> keypads{};

    bool operator==(const Controls&) const = default;
};

// Why a console cannot go on. The message includes the address.
class EmulationError : public std::runtime_error {
public:
    enum class Kind { jam, no_frame, never_reached, cartridge_fault, bus_fault };

    EmulationError(Kind kind, Address address, int bank, const std::string& message)
        : std::runtime_error(message), kind_(kind), address_(address), bank_(bank) {}

    Kind kind() const { return kind_; }
    Address address() const { return address_; }  // of the 6507's instruction
    int bank() const { return bank_; }            // from 0

private:
    Kind kind_;
    Address address_;
    int bank_;
};

struct CpuRegisters {
    Address pc = 0;
    std::uint8_t a = 0;
    std::uint8_t x = 0;
    std::uint8_t y = 0;
    std::uint8_t s = 0;
    std::uint8_t p = 0;

    bool operator==(const CpuRegisters&) const = default;
};

struct ExecutedInstruction {
    int bank = 0;  // from 0, as it was fetched
    Address address = 0;
    std::uint8_t opcode = 0;
    Cycles start;                    // since power-on
    Cycles cycles;                   // with any wait for WSYNC or for ARM code
    std::uint8_t stack_pointer = 0;  // afterwards
    std::uint64_t arm_cycles = 0;    // that it set off
    std::optional<Address> written;  // the last, if it wrote several
};

class InstructionObserver {
public:
    virtual ~InstructionObserver() = default;
    // May call the console's const members.
    virtual void executed(const ExecutedInstruction& instruction) = 0;
};

class Machine;

// All of a console at one moment, its picture included: about 50 KB. Copies are cheap, and share their data.
class SavedState {
private:
    friend class Console;
    std::shared_ptr<const Machine> machine_;
    std::int64_t bookmark_ = 0;
};

class Console {
public:
    // Throws InputError (support/diagnostics.h) if the ROM or the cartridge's name cannot be used.
    explicit Console(std::span<const std::uint8_t> rom, const ConsoleOptions& options = {});
    Console(Console&&) noexcept;
    Console& operator=(Console&&) noexcept;
    ~Console();

    Tv tv() const;
    std::string_view cartridge_name() const;
    int bank_count() const;

    Controller controller(std::size_t port) const;  // 0 is the left
    // Empty if none is plugged in. Valid until the console next runs.
    std::span<const std::uint8_t> savekey_contents() const;

    // Held from now on.
    void set_controls(const Controls& controls);
    // Switches off and on, with no controls held. Only the count of frames and a SaveKey's contents last.
    void power_cycle();

    // Runs to the end of the instruction that next switches VSYNC off. The first call skips the start-up code
    // first, as `run_to_first_frame` does. Throws EmulationError, also after ten seconds of console time.
    void run_frame();
    // Runs to the start of frame 1, the first time that VSYNC is switched off; does nothing if that is past.
    void run_to_first_frame();
    // Runs until VSYNC is next switched off, or for about `most`, and gives whether it was. Throws EmulationError.
    bool run_to_next_frame(Cycles most);
    // Runs until the next instruction is at `address` (comparing 13 bits), in `bank` if one is given. Frames that
    // end on the way are counted. Throws EmulationError, also after ten seconds of console time.
    void run_until(Address address, std::optional<int> bank = std::nullopt);

    bool is_past_start_up() const;
    // How many frames have ended. `pixels`, `scanlines` and `audio` describe the last, until the console next runs.
    std::int64_t frame_number() const;
    // frame_width x frame_height(tv()), by rows. Each is a TIA colour value >> 1, and 0 while blanked.
    std::span<const std::uint8_t> pixels() const;
    int scanlines() const;
    // Mono and unfiltered, from 0 (silence) to 32767. Empty unless the options asked for sound.
    std::span<const std::int16_t> audio() const;

    std::span<const std::uint8_t, 128> ram() const;  // $80-$FF
    CpuRegisters registers() const;
    int bank() const;  // where the next instruction is, from 0
    Cycles cycles() const;
    std::uint64_t arm_cycles() const;

    // What a read would give, with none of its side effects. Cartridge RAM shows at both of its ports, and
    // the display RAM of DPC+ at $D000 to $DFFF.
    std::uint8_t peek(Address address) const;
    // The last value written to a TIA register, $00-$2C, which no read can tell. WSYNC keeps none.
    std::uint8_t last_written(Address tia_register) const;
    // Sets RAM, cartridge RAM or a register, taking no time and switching no bank.
    void poke(Address address, std::uint8_t value);

    // A number for whoever works the controls, such as a place in a script. It is saved and restored with the rest.
    std::int64_t bookmark() const { return bookmark_; }
    void set_bookmark(std::int64_t bookmark) { bookmark_ = bookmark; }

    SavedState save() const;
    // The state may come from any console; this one takes on its ROM and options.
    void restore(const SavedState& state);

    // A console that paints nothing runs faster, and differs only in that `pixels` stays as it was: collisions are
    // still exact. The choice outlasts `restore` and `power_cycle`. Paint two frames before relying on the picture
    // again, as a short frame may show rows of the one before.
    void set_painting(bool paints);

    // Reports every instruction from now on, until given null. An observed console runs several times slower.
    void observe(InstructionObserver* observer);

private:
    std::unique_ptr<Machine> machine_;
    InstructionObserver* observer_ = nullptr;
    bool paints_ = true;
    std::int64_t bookmark_ = 0;
};

}  // namespace woodgrain::emu
