// Everything in a console that changes, as one value that can be copied, and the loops that run it.
#pragma once

#include "emu/console/board.h"
#include "emu/console/console.h"
#include "emu/cpu/alu.h"

namespace woodgrain::emu {

class Machine {
public:
    Machine(std::unique_ptr<Cartridge> cartridge, Tv tv, const ConsoleOptions& options);
    // A copy of a machine that has not run yet, which it keeps for the next time that it is switched on.
    static std::unique_ptr<Machine> switch_on(const std::shared_ptr<const Machine>& unused);
    std::unique_ptr<Machine> after_power_cycle() const;

    Tv tv() const { return tv_; }
    const Alu& cpu() const { return cpu_; }
    Board& board() { return board_; }
    const Board& board() const { return board_; }
    const tia::Screen& screen() const { return board_.tia.screen(); }
    int bank() const;
    std::int64_t frames_ended() const;

    void set_controls(const Controls& controls);

    // Each returns false if the time limit comes first, and throws EmulationError if the console breaks down.
    bool run_to_frame_start(Cycles limit, InstructionObserver* observer);
    bool run_to_address(Address address, std::optional<int> bank, Cycles limit, InstructionObserver* observer);

    // An error that names the next instruction's address after `what`.
    EmulationError error_here(EmulationError::Kind kind, const std::string& what) const;

private:
    void randomise(std::uint64_t seed);
    template <class Condition, class Action>
    bool run_until(Condition is_done, Cycles limit, Action run);
    void run_until_stopped();
    void step(InstructionObserver* observer);
    void finish_call();
    EmulationError error_at(Address address, int bank, EmulationError::Kind kind, const std::string& what) const;

    Tv tv_;
    bool charges_arm_time_;
    std::shared_ptr<const Machine> unused_;
    std::int64_t frames_before_power_on_ = 0;
    Alu cpu_;
    std::optional<EmulationError> breakdown_;  // a broken console stays broken
    Board board_;
};

}  // namespace woodgrain::emu
