// The counters are shift registers of five and four bits, kept side by side as NNNNN'WWWW. Both shift right, and the
// last W is the output. The taps and gates are those that the Stella team found for the chip.
#include "emu/tia/voice.h"

#include <array>
#include <bit>

namespace woodgrain::emu::tia {

namespace {

constexpr unsigned noise_bits = 0b11111'0000;
constexpr unsigned wave_bits = 0b00000'1111;

// A signal in the circuit, as a function of the counters.
using Wire = bool (*)(unsigned counters);

// The feedback of a maximal-length counter. All zeros would stick, so that state feeds back a one.
template <unsigned stages, unsigned taps>
bool polynomial(unsigned counters) {
    return std::popcount(counters & taps) == 1 || (counters & stages) == 0;
}

template <unsigned stages, unsigned pattern>
bool reads(unsigned counters) {
    return (counters & stages) == pattern;
}

constexpr Wire high = reads<0, 0>;
constexpr Wire poly4 = polynomial<wave_bits, 0b00000'0011>;
constexpr Wire poly5 = polynomial<noise_bits, 0b00101'0000>;
constexpr Wire poly9 = polynomial<noise_bits | wave_bits, 0b00001'0001>;
constexpr Wire noise = reads<0b00001'0000, 0b00001'0000>;
constexpr Wire twice_in_31 = reads<0b11110'0000, 0b00010'0000>;
constexpr Wire divide_by_2 = reads<0b1000, 0>;
// A twisted ring of three stages. The second term leads it out of the stray cycle 010, 101.
bool divide_by_6(unsigned counters) { return reads<0b0010, 0>(counters) || reads<0b1100, 0b1000>(counters); }

struct Wiring {
    Wire noise_input;
    Wire wave_enable;
    Wire wave_input;
};

// By AUDC, with the period in pulses.
constexpr std::array<Wiring, 16> wirings{{
    {high, high, high},                 // steady
    {poly5, high, poly4},               // 15
    {poly5, twice_in_31, poly4},        // 465
    {poly5, noise, poly4},              // 465
    {poly9, high, divide_by_2},         // 2
    {poly5, high, divide_by_2},         // 2
    {poly5, twice_in_31, divide_by_2},  // 31
    {poly5, noise, divide_by_2},        // 31
    {poly9, high, noise},               // 511
    {poly5, high, noise},               // 31
    {poly5, twice_in_31, noise},        // 31
    {poly5, noise, noise},              // steady
    {poly9, high, divide_by_6},         // 6
    {poly5, high, divide_by_6},         // 6
    {poly5, twice_in_31, divide_by_6},  // 93
    {poly5, noise, divide_by_6},        // 93
}};

unsigned shifted(unsigned counters, unsigned stages, bool input) {
    return ((counters & stages) >> 1 & stages) | (input ? std::bit_floor(stages) : 0);
}

// Only the wave's input follows AUDC at once; the other two signals were settled after the pulse before.
unsigned after_pulse(unsigned counters, const Wiring& held, const Wiring& present) {
    const unsigned wave =
        held.wave_enable(counters) ? shifted(counters, wave_bits, present.wave_input(counters)) : counters & wave_bits;
    return shifted(counters, noise_bits, held.noise_input(counters)) | wave;
}

}  // namespace

int Voice::sample(VoiceSettings at_start, VoiceSettings at_end) {
    if (has_pulsed_ && samples_since_pulse_ == 0) held_control_ = at_start.control;
    // The divider has five bits, so one that is already past a new AUDF goes all the way round.
    if (samples_since_pulse_++ % 32 == at_start.frequency) {
        counters_ = after_pulse(counters_, wirings[held_control_], wirings[at_end.control]);
        samples_since_pulse_ = 0;
        has_pulsed_ = true;
    }
    return counters_ % 2 == 0 ? 0 : at_end.volume;
}

}  // namespace woodgrain::emu::tia
