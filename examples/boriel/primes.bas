' Lists the primes up to a number that the player picks.

DIM found AS UBYTE

' A function takes its arguments from the stack, and gives a word back in HL or a byte in A.
FUNCTION Square(n AS UINTEGER) AS UINTEGER
    RETURN n * n
END FUNCTION

FUNCTION IsPrime(n AS UINTEGER) AS UBYTE
    DIM divisor AS UINTEGER = 2
    WHILE divisor < 256 AND Square(divisor) <= n
        IF n MOD divisor = 0 THEN RETURN 0
        divisor = divisor + 1
    END WHILE
    RETURN n > 1
END FUNCTION

DIM n, tens AS UINTEGER
DIM key AS STRING

CLS
PRINT "How many tens (1 to 9)?"
DO
    key = INKEY$
LOOP UNTIL key >= "1" AND key <= "9"
tens = CODE(key) - CODE("0")

FOR n = 1 TO tens * 10
    IF IsPrime(n) THEN
        PRINT n; " ";
        found = found + 1
    END IF
NEXT n
PRINT
PRINT found; " primes"
