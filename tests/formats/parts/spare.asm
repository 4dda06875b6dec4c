; Only here so that the game needs its test's `include` line.
spare = 1
