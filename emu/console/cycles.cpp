namespace woodgrain::emu {}
