# Unstacking to eight bits gives sizes and signs apart.
# Line 1 holds this code, from 16514:
#   one:    rst 20h
#           call 0D92h
#           call 0C02h
#           ld b,a
#           ret
#   two:    rst 20h
#           call 0D92h
#           rst 20h
#           call 0D92h
#           call 0BF5h
#           ld b,d
#           ld c,e
#           ret
1 REM \E7\CD\92\0D\CD\02\0C\47\C9\E7\CD\92\0D\E7\CD\92\0D\CD\F5\0B\42\4B\C9
10 PRINT USR 16514,3
20 PRINT USR 16514,-3
30 PRINT USR 16523,-1,2
40 PRINT USR 16523,1,-2
50 PRINT USR 16514,256
