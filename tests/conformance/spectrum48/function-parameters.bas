10 DEF FN a(x,y)=x*10+y: DEF FN a$(x$,x)=x$(x)+VAL$ "x$"+STR$ VAL "x": DEF FN b()=x
20 LET x=7: DIM y(2): LET y(1)=5: DEF FN c(y)=y+y(1)+FN b()
30 PRINT FN a(1,FN a(2,3));" ";FN a$("abc",2);" ";FN c(1);" ";FN A(x,x)
40 DEF FN d(p,q$)=PEEK (PEEK 23563+256*PEEK 23564+4): PRINT FN d(99,"")
