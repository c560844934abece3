1 REM the bytes that tell a 48K from a 128K
10 PRINT PEEK 75;" ";PEEK 76;" ";PEEK 2898;" ";PEEK 2899
