 ; ---------------------------------------------------------------- Effects

 ; A row is a tone, a pitch and a volume. A higher priority is not cut short by a lower.

 sound sonar
 4, 11, 9 for 4
 4, 11, 5 for 6
 4, 11, 2 for 14
 4, 11, 4 for 4
 4, 11, 1 for 14
end

 sound whoosh
 8, 14, 4 for 3
 8, 9, 6 for 5
 8, 6, 4 for 4
 8, 4, 2 for 4
end

 sound bubbles priority 1
 12, 16, 9 for 2
 12, 10, 8 for 2
 12, 13, 7 for 2
 12, 7, 6 for 2
 12, 9, 4 for 2
 12, 5, 3 for 2
end

 sound thud priority 1
 6, 14, 12 for 3
 6, 20, 9 for 4
 6, 28, 5 for 6
end

 sound chime priority 2
 4, 17, 8 for 4
 4, 14, 8 for 4
 4, 11, 9 for 4
 4, 8, 9 for 5
 4, 8, 5 for 5
 4, 8, 2 for 6
end

 sound alarm priority 2
 4, 15, 8 for 6
 4, 23, 8 for 6
 4, 15, 8 for 6
 4, 23, 8 for 6
end

 sound crunch priority 3
 8, 8, 14 for 5
 8, 16, 12 for 8
 8, 24, 9 for 10
 8, 31, 6 for 12
 8, 31, 3 for 14
end

 ; ---------------------------------------------------------------- Tunes

 ; The console has few pitches that are in tune. These tunes keep to the notes of
 ; A minor that are; `woodgrain build minnow.bas --report` would list any others.

 instrument pipe tone 4 volume 5 7 7 6 6 6 5 5 5 5 4 4 4 4 4 4 3
 instrument harp tone 12 volume 8 7 6 5 5 4 4 3 3 2 2 1
 instrument drip tone 12 volume 5 5 4 4 3 3 2 2 2 1 1 1 1 0

 ; A shanty, with six quavers to the bar.
 music title_tune tempo 150 loop
 voice 0 pipe
 E5:4 A5:8 A5:8 B5:8 C6:8 | B5:4 G5:8 D5:4.      | C5:4 E5:8 A5:4 G5:8 | E5:4. -:4 D5:8
 C5:8 D5:8 E5:8 G5:4 E5:8 | D5:8 E5:8 G5:8 B5:4. | C6:4 A5:8 B5:4 G5:8 | A5:4. -:4.
 voice 1 harp
 A3:4 E4:8 C4:4 E4:8 | G3:4 D4:8 G3:4 D4:8 | F3:4 C4:8 F4:4 C4:8 | E3:4 G3:8 E4:4 G3:8
 C4:4 E4:8 G3:4 E4:8 | G3:4 D4:8 G3:4 D4:8 | F3:4 C4:8 E3:4 E4:8 | A3:4 E4:8 A3:4.
end

 ; One voice, which leaves the other to the effects.
 music dive_tune tempo 120 loop
 voice 0 drip
 A3:8 C4:8 E4:8 A4:8 E4:8 C4:8 | A3:8 C4:8 E4:8 A4:4.
 F3:8 A3:8 C4:8 F4:8 C4:8 A3:8 | G3:8 D4:8 G3:8 E3:4.
end

 music surfaced_tune tempo 180
 voice 0 pipe
 C5:8 E5:8 G5:8 C6:4 G5:8 | A5:8 B5:8 G5:8 C6:4.
 voice 1 harp
 C4:4. E4:4. | G3:4. C4:4.
end

 music victory_tune tempo 180 loop
 voice 0 pipe
 G5:4 C6:8 C6:8 B5:8 C6:8 | E6:4 C6:8 G5:4. | A5:4 C6:8 G5:4 E5:8 | D5:8 E5:8 G5:8 D5:4.
 G5:4 C6:8 C6:8 B5:8 C6:8 | E6:4 C6:8 A5:4. | G5:4 E5:8 D5:4 B5:8 | C6:4. -:4.
 voice 1 harp
 C4:4 E4:8 G3:4 E4:8 | C4:4 E4:8 G3:4 E4:8 | F3:4 C4:8 E3:4 C4:8 | G3:4 D4:8 G3:4 D4:8
 C4:4 E4:8 G3:4 E4:8 | A3:4 E4:8 F3:4 C4:8 | G3:4 C4:8 G3:4 D4:8 | C4:4 G3:8 C4:4.
end

 music lament tempo 120
 voice 0 pipe
 E5:4 D5:8 C5:4 B4:8 | C5:4.
 voice 1 harp
 A3:4. E3:4. | A3:4.
end
