; Names for the TIA and RIOT registers.
