// DPC+: six 4K banks, with a coprocessor's registers in place of the first 128 bytes of each.
//
//     flash   0000 driver   0C00 six banks          6C00 display data   7C00 frequency table
//     RAM     0000 driver   0C00 display data       1C00 frequency table, and the ARM's stack
#pragma once

#include "emu/arm/harmony.h"
#include "emu/cart/cartridge.h"
#include "emu/cart/dpc_fetchers.h"
#include "emu/cart/dpc_music.h"
#include "emu/cart/dpc_random.h"

namespace woodgrain::emu {

// The driver sets up everything at power-on, so there is nothing to randomise.
class DpcPlusCartridge final : public Cartridge {
public:
    DpcPlusCartridge(Flash::Bytes flash, FractionOnLowWrite fraction_rule);

    std::string_view name() const override { return "DPC+"; }
    std::uint8_t read(Address address, std::uint8_t data_bus, Cycles now) override;
    void write(Address address, std::uint8_t value, Cycles now) override;
    ReadEffect effect_of_read(Address address) const override;
    std::uint8_t peek(Address address) const override;
    void poke(Address address, std::uint8_t value) override;
    std::span<std::uint8_t> hidden_ram() override { return display(); }
    std::span<const std::uint8_t> hidden_ram() const override { return display(); }
    int bank_count() const override { return banks; }
    int bank_at(Address /*address*/) const override { return bank_; }
    std::uint64_t arm_cycles() const override { return static_cast<std::uint64_t>(harmony_.busy_cycles().count); }
    bool has_fast_fetch() const override { return true; }
    void set_tv(Tv tv) override { tv_ = tv; }

private:
    static constexpr int banks = 6;

    std::unique_ptr<Cartridge> clone() const override { return std::make_unique<DpcPlusCartridge>(*this); }
    void map_pages() override;
    void switch_bank(Address address);
    std::span<const std::uint8_t> bank_bytes() const;
    std::span<std::uint8_t, dpc_display_size> display();
    std::span<const std::uint8_t, dpc_display_size> display() const;

    template <class Fetcher>
    std::uint8_t take(Fetcher& fetcher);
    std::uint8_t read_otherwise(Address address, Cycles now);
    std::uint8_t register_value(unsigned offset) const;
    std::uint8_t generator_value(unsigned offset) const;
    void write_register(unsigned offset, std::uint8_t value);
    void write_control(unsigned offset, std::uint8_t value);
    void write_generator(unsigned offset, std::uint8_t value);

    void call_function(std::uint8_t function, Cycles now);
    std::span<std::uint8_t> copy_destination();
    void call_arm(Cycles now);

    std::array<DataFetcher, 8> fetchers_{};
    std::array<FractionalFetcher, 8> fractional_fetchers_{};
    FractionOnLowWrite fraction_rule_;
    DpcRandom random_;
    DpcMusic music_;
    std::array<std::uint8_t, 4> parameters_{};
    std::size_t parameter_count_ = 0;
    int bank_ = banks - 1;
    Tv tv_ = Tv::ntsc;
    Harmony harmony_;
};

}  // namespace woodgrain::emu
