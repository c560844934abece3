# Hi-res drivers keep their flags in the calculator's last memory.
10 POKE 16504,99
20 LIST 30
30 PRINT PEEK 16504
