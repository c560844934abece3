10 SAVE "elevenchars"
