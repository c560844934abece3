10 DIM a(3): LET a(2)=7: SAVE !"array" DATA a(): LOAD !"array" DATA b(): PRINT b(2)
20 LET x=5: SAVE !"program" LINE 40: LET x=6: LOAD !"program"
30 STOP
40 PRINT x: LOAD !"array" DATA b$()
