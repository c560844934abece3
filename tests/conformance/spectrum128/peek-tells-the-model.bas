1 REM the bytes that tell a 128K from a 48K
10 PRINT PEEK 75;" ";PEEK 76;" ";PEEK 2898;" ";PEEK 2899;" ";PEEK 23388
20 PAUSE 0
