#!machine spectrum48
10: REM a line may start with a colon
20 LIST
