 sound jump priority 2
 4, 20, 8 for 3
 4, 16, 6
end
 instrument bell tone 12 volume 12 9 6 3
 music theme tempo 133 loop
 voice 0 bell
 C4:8 F#4:8. Bb3:4+16 | -:4
 voice 1 bell
 A3:1
end
