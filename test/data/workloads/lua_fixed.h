/* Lua's own settings that keep addresses and the clock from steering it, so that every build
 * takes the same path through a workload. */
#define luai_makeseed(L) 1u
#define l_randomizePivot() 1u
#define STRCACHE_N 1
#define STRCACHE_M 2
