10 LET a=65535: PRINT a+1,-a-2,a*a,-0,0*-1,INT -.5,SGN -3,ABS -a,-a,a-a,1e10,.1+.2,1/3*3=1,2^16,SQR 4,PEEK -.4
