10 DEF FN a(x)=FN a(x): PRINT FN a(1)
