10 DEF FN a(x)=1: PRINT FN a(1,2)
