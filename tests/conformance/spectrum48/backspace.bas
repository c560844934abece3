10 PRINT "top"'CHR$ 8;"a"''CHR$ 8;"b"
20 PRINT "cd";CHR$ 8;CHR$ 8;"e";CHR$ 9;CHR$ 1;CHR$ 31
30 PRINT " \a";CHR$ 203;" \::";CHR$ 203
