/* Loaded into fuse-sdl, to end it after the number of frames in $FRAMES. Fuse polls for events
   until there is none, once a frame. A benchmark needs no events, so this stands in for SDL's
   function and never has one. */
#include <stdlib.h>
#include <unistd.h>

int SDL_PollEvent(void *event) {
    static long left = -1;
    (void)event;
    if (left < 0) left = atol(getenv("FRAMES"));
    if (left-- == 0) _exit(0);
    return 0;
}
