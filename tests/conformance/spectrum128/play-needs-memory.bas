1 REM with no room for its voices
10 CLEAR PEEK 23653+256*PEEK 23654+400: PRINT "little room"
20 PLAY "c","c","c","c","c","c","c","c"
